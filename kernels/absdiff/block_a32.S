/* Sums of absolute differences of the H.264 partitions, for AArch32 with NEON.
 *
 * Each is straight-line code that sums into 16-bit lanes. Even a whole block, at most 256 * 255,
 * fits one of those, so nothing is widened until the end. Rows of 4 stay in core registers, where
 * USADA8 does all the work of a row.
 */
    .syntax unified
    .arm

/* `load` reads row `y`, if there is one. */
.macro next_row y, height, base, stride, load:vararg
    .if (\y) + 1 < \height
        \load, [\base], \stride
    .elseif (\y) < \height
        \load, [\base]
    .endif
.endm

/* A row of 8 takes only `low`, the lower half of `whole`. */
.macro load_row y, width, height, base, stride, whole, low
    .if \width == 16
        next_row \y, \height, \base, \stride, vld1.8 {\whole}
    .else
        next_row \y, \height, \base, \stride, vld1.8 {\low}
    .endif
.endm

.macro add_words sum, a, b
    .if .Ly == 0
        usad8   \sum, \a, \b
    .else
        usada8  \sum, \a, \b, \sum
    .endif
.endm

/* A row of 16 takes two steps, of which this is the first. */
.macro subtract width, distances, a, b
    .if \width == 16
        vabd.u8 \distances, \a, \b
    .endif
.endm

/* The dot product's 32-bit sums stay below 2^16, so they may also be added as 16-bit lanes. */
.macro accumulate width, y, sum, distances, a_low, b_low
    .if \width == 8 && (\y) == 0
        vabdl.u8 \sum, \a_low, \b_low
    .elseif \width == 8
        vabal.u8 \sum, \a_low, \b_low
    .elseif (\y) == 0
        vpaddl.u8 \sum, \distances
    .else
#ifdef __ARM_FEATURE_DOTPROD
        vudot.u8 \sum, \distances, q15
#else
        vpadal.u8 \sum, \distances
#endif
    .endif
.endm

.macro ones width
#ifdef __ARM_FEATURE_DOTPROD
    .if \width == 16
        vmov.i8 q15, #1
    .endif
#endif
.endm

.macro sad_words height
        push    {r4, lr}
    .set .Ly, 0
    .rept \height
        next_row .Ly, \height, r0, r1, ldr ip
        next_row .Ly, \height, r2, r3, ldr lr
        .if .Ly + 1 < \height
        add_words r4, ip, lr
        .endif
        .set .Ly, .Ly + 1
    .endr
        usada8  r0, ip, lr, r4
        pop     {r4, pc}
.endm

/* Uses row `y`, and loads the row two below it in its place, so that an in-order core does not
 * wait. */
.macro sad_row y, width, height, a, a_low, b, b_low
    .if (\y) >= 0
        subtract \width, q9, \a, \b
        .if \width == 8
        accumulate \width, \y, q8, q9, \a_low, \b_low
        .endif
    .endif
        load_row \y+2, \width, \height, r0, r1, \a, \a_low
        load_row \y+2, \width, \height, r2, r3, \b, \b_low
    .if (\y) >= 0 && \width == 16
        accumulate \width, \y, q8, q9
    .endif
.endm

.macro sad width, height
    .if \width == 4
        sad_words \height
        .exitm
    .endif
        ones    \width
    .set .Ly, -2
    .rept \height / 2 + 1
        sad_row .Ly, \width, \height, q0, d0, q1, d2
        sad_row .Ly+1, \width, \height, q2, d4, q3, d6
        .set .Ly, .Ly + 2
    .endr
        /* The last two additions are quicker in core registers. */
        vadd.i16 d16, d16, d17
        vmov    r0, r1, d16
        add     r0, r0, r1
        add     r0, r0, r0, lsl #16
        lsr     r0, r0, #16
        bx      lr
.endm

.macro sad_x4_words height
        ldr     ip, [sp]
        push    {r0, r4-r11, lr}
        ldm     r3, {r3-r6}
    .set .Ly, 0
    .rept \height
        next_row .Ly, \height, r1, r2, ldr r11
        next_row .Ly, \height, r3, ip, ldr r0
        next_row .Ly, \height, r4, ip, ldr lr
        add_words r7, r11, r0
        next_row .Ly, \height, r5, ip, ldr r0
        add_words r8, r11, lr
        next_row .Ly, \height, r6, ip, ldr lr
        add_words r9, r11, r0
        add_words r10, r11, lr
        .set .Ly, .Ly + 1
    .endr
        pop     {r0}
        stm     r0, {r7-r10}
        pop     {r4-r11, pc}
.endm

/* Uses row `y` of one reference, and loads the next in its place. */
.macro ref_row y, width, height, cur, cur_low, sum, base, ref, ref_low
    .if (\y) >= 0
        subtract \width, q14, \cur, \ref
        .if \width == 8
        accumulate \width, \y, \sum, q14, \cur_low, \ref_low
        .endif
    .endif
        load_row \y+1, \width, \height, \base, ip, \ref, \ref_low
    .if (\y) >= 0 && \width == 16
        accumulate \width, \y, \sum, q14
    .endif
.endm

.macro x4_row y, width, height, cur, cur_low, next, next_low
        load_row \y+1, \width, \height, r1, r2, \next, \next_low
        ref_row \y, \width, \height, \cur, \cur_low, q8, r3, q2, d4
        ref_row \y, \width, \height, \cur, \cur_low, q9, r4, q3, d6
        ref_row \y, \width, \height, \cur, \cur_low, q10, r5, q12, d24
        ref_row \y, \width, \height, \cur, \cur_low, q11, lr, q13, d26
.endm

.macro sad_x4 width, height
    .if \width == 4
        sad_x4_words \height
        .exitm
    .endif
        ldr     ip, [sp]
        push    {r4, r5, lr}
        ldm     r3, {r3-r5, lr}
        ones    \width
        x4_row  -1, \width, \height, q1, d2, q0, d0
    .set .Ly, 0
    .rept \height / 2
        x4_row  .Ly, \width, \height, q0, d0, q1, d2
        x4_row  .Ly+1, \width, \height, q1, d2, q0, d0
        .set .Ly, .Ly + 2
    .endr
        vadd.i16 d16, d16, d17
        vadd.i16 d18, d18, d19
        vadd.i16 d20, d20, d21
        vadd.i16 d22, d22, d23
        vpadd.i16 d0, d16, d18
        vpadd.i16 d1, d20, d22
        vpaddl.u16 q0, q0
        vst1.32 {q0}, [r0]
        pop     {r4, r5, pc}
.endm

#include "block_asm.h"
