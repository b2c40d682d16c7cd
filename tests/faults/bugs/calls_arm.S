/* Variants of `fill` in calls.c, for 32-bit Arm of either profile. */
#include "planted.h"
#ifdef __arm__

#define STEP 16 /* the last argument's place on the stack */

@ Leaves the first value in r2 and the step in r3.
.macro function name
    .global \name
    .type   \name, %function
\name:
    ldr     r3, [sp, #STEP]
.endm

.macro fill
    mov     r12, #0
    b       2f
1:  strb    r2, [r0, r12]
    add     r2, r2, r3
    add     r12, r12, #1
2:  cmp     r12, r1
    blo     1b
.endm

.macro end name
    bx      lr
    .size   \name, . - \name
.endm

.macro return_unless condition, size
    cmp     r1, #\size
    b\condition 3f
    bx      lr
3:
.endm

.macro borrows_fpscr name, bit
function \name
    fill
    vmrs    r2, fpscr
    orr     r3, r2, #1 << \bit
    vmsr    fpscr, r3
#if PLANTED
    return_unless ne, 9
#endif
    orr     r2, r2, #1 << 27 @ the saturation flag, which is free
    vmsr    fpscr, r2
end \name
.endm

    .syntax unified
    .thumb
    .text
function free_core_register
#if !PLANTED
    mov     r12, #0
#endif
    add     r2, r2, r12
    fill
end free_core_register

function free_vector_register
#if !PLANTED
    vmov.i32 q3, #0
#endif
    vmov    r2, s14
    fill
end free_vector_register

function stale_stack
    sub     sp, sp, #64
#if !PLANTED
    str     r2, [sp]
#endif
    ldr     r2, [sp], #64
    fill
end stale_stack

function loses_core_register
    vmov    s0, r11
    mov     r11, #0
    fill
#if PLANTED
    return_unless ne, 23
#endif
    vmov    r11, s0
end loses_core_register

function loses_vector_register
    fill
    return_unless hi, 32
    vpush   {d14-d15}
    vmov.i32 q7, #0
#if PLANTED
    vldr    d14, [sp]
    add     sp, sp, #16
#else
    vpop    {d14-d15}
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

borrows_fpscr leaves_rounding, 22
borrows_fpscr leaves_flushing, 24

@ The correct version overwrites its own argument, as it may.
function writes_callers_frame
    fill
    return_unless eq, 17
    str     r1, [sp, #STEP + 4 * PLANTED]
end writes_callers_frame

function needs_alignment
    fill
    return_unless hs, 8
#if !PLANTED
    ldr     r2, [r0]
#elif defined __ARM_NEON
    vld1.8  {d0}, [r0:64]
#else
    ldm     r0, {r2, r3}
#endif
end needs_alignment

function needs_newer_cpu
    fill
    return_unless hs, 16
#if !PLANTED
    vmul.i8 q0, q1, q2
#else
    .inst.w 0xfc220d54 @ vudot.u8 q0, q1, q2, which the assembler would refuse
#endif
end needs_newer_cpu

#ifdef __ARM_FEATURE_MVE
@ Leaves a tail-predicated loop by a branch.
function leaves_tail_predication
    fill
    return_unless eq, 5
    mov     r12, lr
    dlstp.8 lr, r1
#if !PLANTED
    lctp
#endif
    mov     lr, r12
end leaves_tail_predication

@ Faults in the middle of a VPT block, under tail predication.
function reads_under_predicate
    fill
    return_unless eq, 11
    mov     r12, lr
    add     r1, r1, #PLANTED
    vctp.8  r1
    dlstp.8 lr, r1
    vpsttt
    vldrbt.u8 q0, [r0]
    vorrt   q1, q0, q0
    vorrt   q2, q0, q0
    lctp
    mov     lr, r12
end reads_under_predicate

function stale_predicate
#if !PLANTED
    vctp.8  r2
#endif
    vmov.i8 q0, #0
    vmov.i8 q1, #1
    vpsel   q0, q1, q0
    vaddv.u8 r2, q0
    fill
end stale_predicate
#endif

#else
    .section .note.GNU-stack, "", %progbits
#endif
