@ The call wrapper for 32-bit Arm, A and M profile; see struct lc_arch. Only r12 is free on entry,
@ and r12 and lr after the call, when even the stack pointer may be wrong.

#define CORE 512 /* offsets in struct lc_registers */
#define SP 640
#define FP_CONTROL 644
#define FP_STATUS 648
#define IS_IN_BLOCK 656

#if defined __ARM_FP || defined __ARM_FEATURE_MVE
#define HAS_VECTORS 1
#endif

#ifdef __ARM_FEATURE_SIMD32
#define APSR_FLAGS APSR_nzcvqg
#else
#define APSR_FLAGS APSR_nzcvq
#endif

.macro address_of register, symbol
    movw    \register, #:lower16:\symbol
    movt    \register, #:upper16:\symbol
.endm

@ Stores d0-d15, sp and fpscr in the struct at r12; uses lr.
.macro store_state
    mov     lr, sp
    str     lr, [r12, #SP]
#ifdef HAS_VECTORS
    vstmia  r12, {d0-d15}
    vmrs    lr, fpscr
    str     lr, [r12, #FP_CONTROL]
    str     lr, [r12, #FP_STATUS]
#endif
.endm

    @ Unprivileged code cannot read VPR's masks. But under an empty predicate, a vector instruction does
@ nothing if a block is open. Three more close the block. Uses r4, r5 and q4.
.macro note_open_block
    movs    r4, #0
    vmsr    p0, r4
    movs    r4, #1
    vmov    s16, r4
    vmov.i32 q4, #0
    vmov    r4, s16
    .rept 3
    vmov.i32 q4, #0
    .endr
    address_of r5, lc_returned
    str     r4, [r5, #IS_IN_BLOCK]
.endm

.syntax unified
    .thumb
    .text
    .global lc_wrapper, lc_wrapper_ready, lc_wrapper_return
    .type   lc_wrapper, %function
lc_wrapper:
    address_of r12, lc_caller + CORE
    stmia   r12, {r0-r11, lr}
    sub     r12, r12, #CORE
    store_state
    address_of r12, lc_before_call
    ldr     r12, [r12]
    blx     r12
lc_wrapper_ready:

    address_of lr, lc_given
#ifdef HAS_VECTORS
    vldmia  lr, {d0-d15}
    ldrd    r0, r1, [lr, #FP_CONTROL]
    orr     r0, r0, r1
    vmsr    fpscr, r0
    vmrs    r0, fpscr @ without the bits that this core lacks
    str     r0, [lr, #FP_CONTROL]
#endif
#ifdef __ARM_NEON
    add     r0, lr, #128
    vldmia  r0, {d16-d31}
#endif
    ldr     r0, [lr, #SP]
    mov     sp, r0
    add     lr, lr, #CORE
    ldr     r0, [lr, #4 * 12]
#ifdef __ARM_FEATURE_MVE
    vmsr    p0, r0
#endif
    msr     APSR_FLAGS, r0
    ldmia   lr, {r0-r12}
    address_of lr, lc_subject
    ldr     lr, [lr]
    blx     lr
lc_wrapper_return:
    address_of r12, lc_returned + CORE
    stmia   r12, {r0-r11}
    sub     r12, r12, #CORE
    store_state

    address_of r12, lc_caller
    ldr     lr, [r12, #SP]
    mov     sp, lr
#ifdef HAS_VECTORS
    ldr     lr, [r12, #FP_CONTROL]
    vmsr    fpscr, lr
#ifdef __ARM_FEATURE_MVE
    note_open_block
#endif
    add     lr, r12, #64
    vldmia  lr, {d8-d15}
#endif
    add     r12, r12, #CORE + 4 * 4
    ldmia   r12, {r4-r11, pc}
    .size   lc_wrapper, . - lc_wrapper
