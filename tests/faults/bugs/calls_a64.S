// Variants of `fill` in calls.c, for AArch64.
#include "planted.h"

// Leaves the first value in w2 and the step in w3.
.macro function name
    .global \name
    .type   \name, %function
\name:
    ldr     w3, [sp]
.endm

.macro fill count=w1, index=w4
    mov     x4, #0
    b       2f
1:  strb    w2, [x0, x4]
    add     w2, w2, w3
    add     x4, x4, #1
2:  cmp     \index, \count
    b.lo    1b
.endm

.macro end name
    ret
    .size   \name, . - \name
.endm

.macro return_unless condition, size
    cmp     w1, #\size
    b.\condition 3f
    ret
3:
.endm

.macro borrows_fpcr name, bit
function \name
    mrs     x5, fpcr
    orr     x6, x5, #1 << \bit
    msr     fpcr, x6
    fill
#if PLANTED
    return_unless ne, 9
#endif
    msr     fpcr, x5
end \name
.endm

    .text
function wide_count
#if !PLANTED
    sxtw    x1, w1
#endif
    fill    x1, x4
end wide_count

function wide_stack_argument
#if PLANTED
    ldr     x3, [sp]
#endif
    cmp     x3, #3
    csel    w3, w3, wzr, ls
    fill
end wide_stack_argument

function free_core_register
#if !PLANTED
    mov     w9, #0
#endif
    add     w2, w2, w9
    fill
end free_core_register

function free_vector_register
#if !PLANTED
    movi    v20.16b, #0
#endif
    umov    w2, v20.b[11]
    fill
end free_vector_register

function stale_stack
    sub     sp, sp, #64
#if !PLANTED
    str     wzr, [sp]
#endif
    ldr     w2, [sp], #64
    fill
end stale_stack

function loses_core_register
    mov     x9, x28
    mov     x28, #0
    fill
#if PLANTED
    return_unless ne, 23
#endif
    mov     x28, x9
end loses_core_register

// The correct version restores only the lower half, as it may.
function loses_vector_register
    fill
    return_unless hi, 32
    fmov    x9, d15
    movi    v15.16b, #0
#if !PLANTED
    fmov    d15, x9
#endif
end loses_vector_register

function loses_stack_pointer
    sub     sp, sp, #16
    fill
#if PLANTED
    return_unless ne, 2
#endif
    add     sp, sp, #16
end loses_stack_pointer

borrows_fpcr leaves_rounding, 22
borrows_fpcr leaves_flushing, 24

// The correct version overwrites its own argument, as it may.
function writes_callers_frame
    fill
    return_unless eq, 17
    str     xzr, [sp, #8 * PLANTED]
end writes_callers_frame

function needs_alignment
    fill
    return_unless hs, 8
#if PLANTED
    ldxr    x9, [x0]
#else
    ldr     x9, [x0]
#endif
end needs_alignment

function needs_newer_cpu
    fill
    return_unless hs, 16
#if PLANTED
    .arch   armv8.2-a+dotprod
    udot    v0.4s, v1.16b, v2.16b
#else
    umull   v0.8h, v1.8b, v2.8b
#endif
end needs_newer_cpu

    .section .note.GNU-stack, "", %progbits
