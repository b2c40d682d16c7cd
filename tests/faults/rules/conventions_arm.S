/* Variants for conventions.c, for 32-bit Arm of either profile. */
#include "../bugs/planted.h"
#ifdef __arm__

.macro function name
    .global \name
    .type   \name, %function
\name:
.endm

.macro sum
    ldr     r2, [sp, #16]
    add     r0, r0, r1
    add     r0, r0, r2
    bx      lr
.endm

    .syntax unified
    .thumb
    .text
function restores_zero_mode
    vmrs    r2, fpscr
    orr     r3, r2, #1 << 24
    vmsr    fpscr, r3
#if PLANTED
    bic     r2, r2, #15 << 22
#endif
    vmsr    fpscr, r2
    sum

function clears_rounding
    vmrs    r2, fpscr
    orr     r3, r2, #3 << 22
    vmsr    fpscr, r3
#if PLANTED
    bic     r2, r3, #3 << 22
#endif
    vmsr    fpscr, r2
    sum

function adds_free_single
    vadd.f32 s0, s1, s4
#if PLANTED
    vadd.f32 s0, s0, s5
#endif
    bx      lr

function leaves_sum_wide
    add     r0, r0, r1
#if !PLANTED
    sxtb    r0, r0
#endif
    bx      lr

#ifdef __ARM_FEATURE_MVE
@ The assembler would not take the planted vpstt, whose block lacks its second instruction.
function leaves_block_open
    .inst.w 0xfe710f4d - PLANTED * 0x3f8000 @ vpst
    .inst.w 0xef200840 @ vaddt.i32 q0, q0, q0
    sum
#endif

@ It finds a slot by rounding down, which is only the one that it stored to if sp is a multiple of 16.
function assumes_16_aligned
    sub     sp, sp, #32
    str     r0, [sp, #16]
    add     r2, sp, #16
#if PLANTED
    bic     r2, r2, #15
#endif
    ldr     r0, [r2]
    add     sp, sp, #32
    sum
#endif
