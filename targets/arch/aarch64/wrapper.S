// The call wrapper for AArch64; see struct lc_arch. Only x16 and x17 are free on entry and after
// the call, when even the stack pointer may be wrong.

#define CORE 512 // offsets in struct lc_registers
#define SP 768
#define FP_CONTROL 776
#define FP_STATUS 784
#define SME_STATE 792

#define PREDICATES (24 * 256) // in struct lc_scalable
#define SCALABLE_BYTES (PREDICATES + 16 * 32)

#define SAVES_VECTORS 0 // bits of lc_convention
#define PASSES_SCALABLE 1
#define HAS_SME 2
#define STREAMING 0 // the bit of svcr

// Instructions of these extensions run only where lc_convention allows them.
    .arch_extension sve
    .arch_extension sme

.macro address_of register, symbol
    adrp    \register, \symbol
    add     \register, \register, :lo12:\symbol
.endm

.macro unless bit, label
    adrp    x17, lc_convention
    ldr     w17, [x17, :lo12:lc_convention]
    tbz     w17, #\bit, \label
.endm

// Loads or stores the registers that a callee may have to preserve, but for sp and fpcr.
.macro preserved access, base
    .irp n, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29
    \access x\n, [\base, #CORE + 8 * \n]
    .endr
    .irp n, 8, 9, 10, 11, 12, 13, 14, 15
    \access q\n, [\base, #16 * \n]
    .endr
    unless  SAVES_VECTORS, 8f
    .irp n, 16, 17, 18, 19, 20, 21, 22, 23
    \access q\n, [\base, #16 * \n]
    .endr
8:
.endm

// Loads or stores z and p registers in lc_scalable[index], if the prototype may have such.
.macro scalable access, index, vectors, predicates
    unless  PASSES_SCALABLE, 8f
    address_of x17, lc_scalable + \index * SCALABLE_BYTES
    .irp n, \vectors
    \access z\n, [x17, #\n, mul vl]
    .endr
    address_of x17, lc_scalable + \index * SCALABLE_BYTES + PREDICATES
    .irp n, \predicates
    \access p\n, [x17, #\n, mul vl]
    .endr
8:
.endm

#define SCALABLE_ARGUMENTS "0, 1, 2, 3, 4, 5, 6, 7", "0, 1, 2, 3"
#define SCALABLE_PRESERVED "8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23", "4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15"

// The state goes to the struct at x16.
.macro store_state index
    scalable str, \index, SCALABLE_PRESERVED
    preserved str, x16
    mov     x17, sp
    str     x17, [x16, #SP]
    mrs     x17, fpcr
    str     x17, [x16, #FP_CONTROL]
    unless  HAS_SME, 8f
    mrs     x17, svcr
    str     x17, [x16, #SME_STATE]
8:
.endm

// Writing fpcr is expensive under QEMU, and seldom needed.
.macro set_fp_control from, to
    cmp     \from, \to
    b.eq    8f
    msr     fpcr, \to
    mrs     \to, fpcr // without the bits that this core lacks
8:
.endm

    .text
    .balign 2048 // within one page, QEMU chains its jumps
    .global lc_wrapper, lc_wrapper_ready, lc_wrapper_return
    .type   lc_wrapper, %function
lc_wrapper:
    address_of x16, lc_caller
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    str     q\n, [x16, #16 * \n]
    .endr
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 30
    str     x\n, [x16, #CORE + 8 * \n]
    .endr
    scalable str, 0, SCALABLE_ARGUMENTS
    store_state 0

    // A streaming function is called in streaming mode, where the guest's C cannot run.
    ldr     x19, [x16, #SME_STATE]
    ldr     x20, [x16, #FP_CONTROL]
    tbz     x19, #STREAMING, 1f
    smstop  sm
1:  adrp    x16, lc_before_call
    ldr     x16, [x16, :lo12:lc_before_call]
    blr     x16
lc_wrapper_ready:
    tbz     x19, #STREAMING, 1f
    smstart sm

1:  address_of x30, lc_given
#ifdef __ARM_FEATURE_SVE
    // Free vectors and predicates hold junk over their whole length.
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    ldr     q\n, [x30, #16 * \n]
    .endr
    .irp n, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
    ldr     x1, [x30, #16 * \n]
    dup     z\n\().d, x1
    .endr
    ptrue   p0.d, vl2
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    sel     z\n\().d, p0, z\n\().d, z31.d
    .endr
    tbnz    x19, #STREAMING, 2f
    ubfx    x1, x1, #32, #4 // FFR may only hold a run of ones, and then zeros
    whilelo p0.b, xzr, x1
    wrffr   p0.b
2:  add     x1, x30, #256
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    ldr     p\n, [x1, #\n % 8, mul vl]
    .endr
#else
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
    ldr     q\n, [x30, #16 * \n]
    .endr
#endif
    scalable ldr, 0, SCALABLE_ARGUMENTS
    scalable str, 1, SCALABLE_PRESERVED

    ldr     x0, [x30, #FP_CONTROL]
    set_fp_control x20, x0
    str     x0, [x30, #FP_CONTROL]
    ldr     x0, [x30, #FP_STATUS]
    mrs     x1, fpsr
    cmp     x0, x1
    b.eq    1f
    msr     fpsr, x0
1:  ldr     x0, [x30, #SP]
    mov     sp, x0
    ldr     x0, [x30, #CORE + 8 * 9]
    and     x0, x0, #0xf0000000
    msr     nzcv, x0
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29
    ldr     x\n, [x30, #CORE + 8 * \n]
    .endr
    adrp    x30, lc_subject
    ldr     x30, [x30, :lo12:lc_subject]
    blr     x30
lc_wrapper_return:
    address_of x16, lc_returned
    store_state 2
    mrs     x17, fpsr
    str     x17, [x16, #FP_STATUS]
    ldr     x19, [x16, #SME_STATE]
    ldr     x20, [x16, #FP_CONTROL]

    address_of x16, lc_caller
    ldr     x17, [x16, #FP_CONTROL]
    set_fp_control x20, x17
    ldr     x17, [x16, #SME_STATE]
    eor     x19, x19, x17
    tbz     x19, #STREAMING, 1f
    tbnz    x17, #STREAMING, 1f
    smstop  sm
1:  preserved ldr, x16
    scalable ldr, 0, SCALABLE_PRESERVED
    ldr     x17, [x16, #SP]
    mov     sp, x17
    ldr     x30, [x16, #CORE + 8 * 30]
    ret
    .size   lc_wrapper, . - lc_wrapper

    .section .note.GNU-stack, "", %progbits
