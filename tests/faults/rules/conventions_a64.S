// Variants for conventions.c.
#include "../bugs/planted.h"

.macro function name
    .global \name
    .type   \name, %function
\name:
.endm

.macro sum
    ldrsh   w2, [sp]
    add     w0, w0, w1, uxtb
    add     w0, w0, w2
    ret
.endm

    .text
function widens_byte
#if PLANTED
    add     w0, w0, w1
    mov     w1, #0
#endif
    sum

function widens_stacked_half
#if PLANTED
    ldr     w2, [sp]
    add     w0, w0, w1, uxtb
    add     w0, w0, w2
    ret
#endif
    sum

function restores_zero_mode
    mrs     x3, fpcr
    mov     x4, #1 << 24
    msr     fpcr, x4
#if PLANTED
    mov     x3, #0
#endif
    msr     fpcr, x3
    sum

function clears_rounding
    mrs     x3, fpcr
    orr     x4, x3, #3 << 22
    msr     fpcr, x4
#if PLANTED
    bic     x3, x4, #3 << 22
#endif
    msr     fpcr, x3
    sum

function adds_upper_lane
#if !PLANTED
    fmov    s0, s0
#endif
    faddp   s0, v0.2s
    ret

.macro place
    ldr     x2, [x2, #16]
    add     x1, x1, x2
    add     x1, x1, w3, uxtb
    scvtf   s0, x1
    fadd    s0, s0, s1
    ret
.endm

function widens_structure
#if PLANTED
    lsr     x1, x1, #24
#else
    lsr     w1, w1, #24
#endif
    place

function adds_member_lane
#if !PLANTED
    fmov    s1, s1
#endif
    faddp   s1, v1.2s
    lsr     w1, w1, #24
    place

function widens_after_structures
    lsr     w1, w1, #24
#if PLANTED
    add     w1, w1, w3
    mov     w3, #0
#endif
    place

function loses_q20
#if PLANTED
    neg     v20.4s, v0.4s
#endif
    neg     v0.4s, v0.4s
    ret

function loses_top_of_q9
    str     q9, [sp, #-16]!
    neg     v9.4s, v0.4s
    mov     v0.16b, v9.16b
#if PLANTED
    ldr     d9, [sp], #16
#else
    ldr     q9, [sp], #16
#endif
    ret
