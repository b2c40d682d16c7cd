/* Sums of absolute differences of the H.264 partitions, for AArch64.
 *
 * Each is straight-line code that sums into 16-bit lanes. Even a whole block, at most 256 * 255,
 * fits one of those, so nothing is widened until the end. A build with the dot product is laid out
 * for cores that run out of order, and one without it for Cortex-A55.
 *
 * Rows are reached by register offsets, since a post-index is one more operation.
 */

/* Loads `bytes` of row `y` into vector `n`. The base must move down after every fourth row. */
.macro load bytes, n, y, base, stride, twice, thrice
    .if (\y) % 4 == 0
        load_at \bytes, \n, \base
    .elseif (\y) % 4 == 1
        load_at \bytes, \n, \base, \stride
    .elseif (\y) % 4 == 2
        load_at \bytes, \n, \base, \twice
    .else
        load_at \bytes, \n, \base, \thrice
    .endif
.endm

.macro load_at bytes, n, address:vararg
    .if \bytes == 4
        ldr     s\n, [\address]
    .elseif \bytes == 8
        ldr     d\n, [\address]
    .else
        ldr     q\n, [\address]
    .endif
.endm

.macro step_down y, height, base, stride
    .if (\y) % 4 == 3 && (\y) + 1 < \height
        add     \base, \base, \stride, lsl #2
    .endif
.endm

.macro multiples stride, twice, thrice
        add     \twice, \stride, \stride
        add     \thrice, \stride, \stride, lsl #1
.endm

/* The four references are x5 to x8, and x9 is the offset of a row in them. */
.macro open_x4
        ldp     x5, x6, [x3]
        multiples x2, x10, x11
        ldp     x7, x8, [x3, #16]
        mov     x9, #0
.endm

/* From the 16-bit sums in v16 to v19. */
.macro close_x4 width
    .if \width == 4
        addp    v16.4h, v16.4h, v17.4h
        addp    v18.4h, v18.4h, v19.4h
        uaddlp  v16.2s, v16.4h
        uaddlp  v18.2s, v18.4h
        stp     d16, d18, [x0]
    .else
        addp    v16.8h, v16.8h, v17.8h
        addp    v18.8h, v18.8h, v19.8h
        addp    v16.8h, v16.8h, v18.8h
        uaddlp  v16.4s, v16.8h
        str     q16, [x0]
    .endif
        ret
.endm

#ifdef __ARM_FEATURE_DOTPROD

/* These two add the distances of v0 and vector `n` to `sum`. Rows of 16 use the dot product, since
 * it issues on every vector pipe and UABAL on only half of them. For that reason too, some narrow
 * sums are `spread` over two instructions. */
.macro subtract width, sum, n, spread=0, first=0
    .if \width == 16
        uabd    v\n\().16b, v0.16b, v\n\().16b
    .elseif .Ly == \first
        uabdl   v\sum\().8h, v0.8b, v\n\().8b
    .elseif \spread
        uabdl   v\n\().8h, v0.8b, v\n\().8b
    .else
        uabal   v\sum\().8h, v0.8b, v\n\().8b
    .endif
.endm

.macro accumulate width, sum, n, spread=0
    .if \width == 16
        .if .Ly == 0
        movi    v\sum\().4s, #0
        .endif
        udot    v\sum\().4s, v\n\().16b, v7.16b
    .elseif .Ly > 0 && \spread
        add     v\sum\().8h, v\sum\().8h, v\n\().8h
    .endif
.endm

.macro ones width
    .if \width == 16
        movi    v7.16b, #1
    .endif
.endm

.macro sad width, height
        multiples x1, x4, x5
        multiples x3, x6, x7
        ones    \width
    .set .Ly, 0
    .rept \height
        load    \width, 0, .Ly, x0, x1, x4, x5
        load    \width, 1, .Ly, x2, x3, x6, x7
        step_down .Ly, \height, x0, x1
        step_down .Ly, \height, x2, x3
        .if \width == 8 && \height > 4 && .Ly % 2
        subtract \width, 17, 1, first=1
        .else
        subtract \width, 16, 1
        accumulate \width, 16, 1
        .endif
        .set .Ly, .Ly + 1
    .endr
    .if \width == 8 && \height > 4
        add     v16.8h, v16.8h, v17.8h
    .endif
    .if \width == 16
        addv    s0, v16.4s
    .elseif \width == 8
        uaddlv  s0, v16.8h
    .else
        uaddlv  s0, v16.4h
    .endif
        fmov    w0, s0
        ret
.endm

.macro sad_x4 width, height
        open_x4
        ones    \width
    .set .Ly, 0
    .rept \height
        load    \width, 0, .Ly, x1, x2, x10, x11
        load_at \width, 1, x5, x9
        load_at \width, 2, x6, x9
        load_at \width, 3, x7, x9
        load_at \width, 4, x8, x9
        .if .Ly + 1 < \height
        add     x9, x9, x4
        .endif
        step_down .Ly, \height, x1, x2
        subtract \width, 16, 1, spread=1
        subtract \width, 17, 2
        subtract \width, 18, 3
        subtract \width, 19, 4
        accumulate \width, 16, 1, spread=1
        accumulate \width, 17, 2
        accumulate \width, 18, 3
        accumulate \width, 19, 4
        .set .Ly, .Ly + 1
    .endr
    .if \width == 16
        addp    v16.4s, v16.4s, v17.4s
        addp    v18.4s, v18.4s, v19.4s
        addp    v16.4s, v16.4s, v18.4s
        str     q16, [x0]
        ret
    .else
        close_x4 \width
    .endif
.endm

#else

/* Cortex-A55 can issue a load of 8 bytes beside vector arithmetic, but not one of 16. And UABAL
 * takes two cycles with room for one load, where two simpler instructions have room for two. So a
 * block is taken in pieces of at most 8 bytes, and the loads run ahead, one beside each operation.
 */
.macro count_pieces width, height
    .set .Lacross, (\width + 7) / 8
    .set .Lbytes, \width / .Lacross
    .set .Lpieces, .Lacross * \height
    .set .Lpiece, 0
.endm

/* `right` is 8 bytes after `left`. */
.macro load_piece n, height, left, right, stride, twice, thrice
    .if .Lpiece < .Lpieces && .Lpiece % .Lacross == 0
        load    .Lbytes, \n, .Lpiece/.Lacross, \left, \stride, \twice, \thrice
        step_down .Lpiece/.Lacross, \height, \left, \stride
    .elseif .Lpiece < .Lpieces
        load    .Lbytes, \n, .Lpiece/.Lacross, \right, \stride, \twice, \thrice
        step_down .Lpiece/.Lacross, \height, \right, \stride
    .endif
.endm

/* Subtracts the piece before the last, loads this one in its place, and adds the one before both. */
.macro sad_step height, a, b, distances, earlier
    .if .Lpiece == 2
        uabdl   v16.8h, v\a\().8b, v\b\().8b
    .elseif .Lpiece > 2 && .Lpiece < .Lpieces + 2
        uabdl   v\distances\().8h, v\a\().8b, v\b\().8b
    .endif
        load_piece \a, \height, x0, x8, x1, x4, x5
    .if .Lpiece == 0
        add     x4, x1, x1
    .elseif .Lpiece == 1
        add     x5, x4, x1
    .elseif .Lpiece > 3 && .Lpiece < .Lpieces + 3
        add     v16.8h, v16.8h, v\earlier\().8h
    .endif
        load_piece \b, \height, x2, x9, x3, x6, x7
    .if .Lpiece == 0
        add     x6, x3, x3
    .elseif .Lpiece == 1
        add     x7, x6, x3
    .endif
    .set .Lpiece, .Lpiece + 1
.endm

.macro sad width, height
        count_pieces \width, \height
    .if \width == 16
        add     x8, x0, #8
        add     x9, x2, #8
    .endif
    .rept .Lpieces / 2 + 2
        sad_step \height, 0, 1, 4, 5
        sad_step \height, 2, 3, 5, 4
    .endr
        uaddlv  s0, v16.8h
        fmov    w0, s0
        ret
.endm

/* Two UABD of 8 bytes share a cycle. */
.macro subtract sum, distances, n
    .if .Lpiece == 1
        uabdl   v\sum\().8h, v0.8b, v\n\().8b
    .elseif .Lpiece > 1
        uabd    v\distances\().8b, v0.8b, v\n\().8b
    .endif
.endm

.macro add_and_load sum, distances, n, ref
    .if .Lpiece > 1
        uaddw   v\sum\().8h, v\sum\().8h, v\distances\().8b
    .endif
    .if .Lpiece < .Lpieces
        load_at .Lbytes, \n, \ref, x9
    .endif
.endm

.macro sad_x4 width, height
        count_pieces \width, \height
        open_x4
    .if \width == 16
        add     x3, x1, #8
        sub     x4, x4, #8
    .endif
    .rept .Lpieces + 1
        subtract 16, 20, 1
        subtract 17, 21, 2
        subtract 18, 22, 3
        .if .Lpiece % .Lacross
        add     x9, x9, #8
        .elseif .Lpiece > 0 && .Lpiece < .Lpieces
        add     x9, x9, x4
        .endif
        subtract 19, 23, 4
        load_piece 0, \height, x1, x3, x2, x10, x11
        add_and_load 16, 20, 1, x5
        add_and_load 17, 21, 2, x6
        add_and_load 18, 22, 3, x7
        add_and_load 19, 23, 4, x8
        .set .Lpiece, .Lpiece + 1
    .endr
        close_x4 \width
.endm

#endif

#include "block_asm.h"
