// The routines that compilers call from SME code. GCC before 14 has none of them, and Clang expects
// them from its own runtime. Each must also work on a CPU without SME or SVE.
    .arch_extension sve
    .arch_extension sme
    .text

#define SVE_BIT 22 // in AT_HWCAP
#define SME_BIT 23 // in AT_HWCAP2
#define SME2_BIT 37
#define STREAMING_BIT 0 // in svcr
#define ZA_BIT 1

.macro function name
    .weak   \name
    .type   \name, %function
    .variant_pcs \name
\name:
.endm

// `caps` is one of the two words in arch.c.
.macro unless caps, bit, label
    adrp    x16, \caps
    ldr     x16, [x16, :lo12:\caps]
    tbz     x16, #\bit, \label
.endm

// Moves the rows of ZA to or from where the block at `block` says.
.macro move_rows access, block
    ldr     x16, [\block]
    ldrh    w17, [\block, #8]
    cbz     x16, 2f
    mov     w15, #0
1:  cmp     w15, w17
    b.hs    2f
    \access za[w15, 0], [x16]
    .inst   0x04305830 // addsvl x16, x16, #1, which binutils 2.38 lacks
    add     w15, w15, #1
    b       1b
2:
.endm

// The procedure call standard's routines. Besides their results they change only x16, x17 and the
// flags, and the three that move ZA also x14 and x15.

// x0 gets svcr, and bits that say that SME and tpidr2_el0 exist.
function __arm_sme_state
    mov     x0, #0
    mov     x1, #0
    unless  lc_hwcap2, SME_BIT, 1f
    mrs     x0, svcr
    orr     x0, x0, #3 << 62
    mrs     x1, tpidr2_el0
1:  ret

function __arm_tpidr2_save
    unless  lc_hwcap2, SME_BIT, 2f
    mrs     x14, tpidr2_el0
    cbz     x14, 2f
    move_rows str, x14
    ret

function __arm_tpidr2_restore
    move_rows ldr, x0
    ret

function __arm_za_disable
    unless  lc_hwcap2, SME_BIT, 3f
    mrs     x14, tpidr2_el0
    cbz     x14, 2f
    move_rows str, x14
    msr     tpidr2_el0, xzr
    smstop  za
3:  ret

function __arm_get_current_vg
    mov     x0, #0
    unless  lc_hwcap2, SME_BIT, 1f
    mrs     x16, svcr
    tbnz    x16, #STREAMING_BIT, 2f
1:  unless  lc_hwcap, SVE_BIT, 3f
2:  cntd    x0
3:  ret

// The next three serve a function that keeps whatever its caller has in ZA. Their state is a block
// for tpidr2_el0, whose first word is 0 if ZA was not in use; then ZT0; then room for ZA's rows.
#define ZT0_OFFSET 16
#define ROWS_OFFSET 80

.macro unless_za_is_live label
    unless  lc_hwcap2, SME_BIT, \label
    mrs     x16, svcr
    tbz     x16, #ZA_BIT, \label
    mrs     x16, tpidr2_el0
    cbnz    x16, \label
.endm

function __arm_sme_state_size
    mov     x0, #ZT0_OFFSET
    unless_za_is_live 1f
    .inst   0x04bf5830 // rdsvl x16, #1
    mul     x0, x16, x16
    add     x0, x0, #ROWS_OFFSET
1:  ret

function __arm_sme_save
    str     xzr, [x0]
    unless_za_is_live 1f
    .inst   0x04bf5830 // rdsvl x16, #1
    add     x17, x0, #ROWS_OFFSET
    stp     x17, x16, [x0]
    msr     tpidr2_el0, x0
    unless  lc_hwcap2, SME2_BIT, 1f
    add     x16, x0, #ZT0_OFFSET
    .inst   0xe13f8200 // str zt0, [x16]
1:  ret

function __arm_sme_restore
    ldr     x16, [x0]
    cbz     x16, 4f
    smstart za
    mrs     x16, tpidr2_el0
    cbnz    x16, 3f // nobody took ZA
    str     x15, [sp, #-16]!
    move_rows ldr, x0
    ldr     x15, [sp], #16
3:  msr     tpidr2_el0, xzr
    unless  lc_hwcap2, SME2_BIT, 4f
    add     x16, x0, #ZT0_OFFSET
    .inst   0xe11f8200 // ldr zt0, [x16]
4:  ret

// The ACLE's string routines for streaming mode, where the C library's may not run.

function __arm_sc_memcpy
function __arm_sc_memmove
    cmp     x0, x1
    b.hi    2f
    mov     x3, #0
1:  cmp     x3, x2
    b.eq    3f
    ldrb    w4, [x1, x3]
    strb    w4, [x0, x3]
    add     x3, x3, #1
    b       1b
2:  cbz     x2, 3f
    sub     x2, x2, #1
    ldrb    w4, [x1, x2]
    strb    w4, [x0, x2]
    b       2b
3:  ret

function __arm_sc_memset
1:  cbz     x2, 2f
    sub     x2, x2, #1
    strb    w1, [x0, x2]
    b       1b
2:  ret

function __arm_sc_memchr
1:  cbz     x2, 2f
    ldrb    w3, [x0]
    cmp     w3, w1, uxtb
    b.eq    3f
    add     x0, x0, #1
    sub     x2, x2, #1
    b       1b
2:  mov     x0, #0
3:  ret

    .section .note.GNU-stack, "", %progbits
