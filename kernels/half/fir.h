/* The FIR for vectors of eight lanes, which NEON and MVE share.
 *
 * Each lane is one output, so a tap is an unaligned load and a multiply-add, in the reference's
 * order. `state` starts with the history: the last taps - 1 samples, rounded up to whole vectors.
 * The first outputs, the head, need the history, so their input is copied in behind it. The others
 * are filtered straight from `src`.
 *
 * Throughout, `past` is taps - 1, and `x` points to the oldest sample that the first output needs.
 *
 * The including file supplies its vector header and:
 *
 *     BLOCK          vectors of output that a long filter keeps in registers, at most 8
 *     SHORT_TAPS     the most taps whose coefficients stay in registers, 1 to 8
 *     SHORT_BLOCK    vectors of output that such a filter makes at a time
 *     first_tap()    sum[j] = c * (vector j of x), for each j below `vectors`
 *     add_tap()      sum[j] += c * (vector j of x)
 *     store_all()    (vector j of dst) = sum[j]
 *     next_sample()  x + 1
 */
#ifndef LK_HALF_FIR_H
#define LK_HALF_FIR_H

enum { STEP = BLOCK * LANES, SHORT_STEP = SHORT_BLOCK * LANES };

/* The head is shorter than past + STEP, and both it and the history are rounded up. */
_Static_assert(LK_FIR_STATE_LEN(1) >= (STEP - 1) + 2 * (LANES - 1), "the state is too short");

LK_INLINE size_t vectors_for(size_t n)
{
    return (n + LANES - 1) / LANES;
}

/* The two may overlap if `to` is below `from`. */
LK_INLINE void copy(lk_f16 *to, const lk_f16 *from, size_t vectors)
{
    for (; vectors; vectors--, to += LANES, from += LANES)
        store(to, load(from));
}

/* If a loop over taps is inlined, its caller's variables take registers, and GCC spills in it. */
#define APART static __attribute__((noinline))

/* Needs past >= 1. */
LK_INLINE void long_block(halves *sum, const lk_f16 *x, const lk_f16 *coeffs, size_t past,
                          size_t vectors)
{
    const lk_f16 *c = coeffs + past;

    first_tap(sum, x, *c, vectors);
    x = next_sample(x);
    do {
        add_tap(sum, x, *--c, vectors);
        x = next_sample(x);
    } while (--past);
}

/* From 1 to STEP - 1 outputs. Reads whole vectors. */
APART void long_part(lk_f16 *dst, const lk_f16 *x, size_t n, const lk_f16 *coeffs, size_t past)
{
    halves sum[BLOCK];
    halves last = {0};

    UNROLLED
    for (size_t vectors = 1; vectors <= BLOCK; vectors++) {
        if (vectors == vectors_for(n)) {
            long_block(sum, x, coeffs, past, vectors);
            store_all(dst, sum, vectors - 1);
            last = sum[vectors - 1];
        }
    }
    if (n % LANES)
        store_part(dst + n - n % LANES, last, n % LANES);
    else
        store(dst + n - LANES, last);
}

/* Whole blocks, up to `end`. */
APART void long_blocks(lk_f16 *dst, const lk_f16 *x, const lk_f16 *end, const lk_f16 *coeffs,
                       size_t past)
{
    for (; dst != end; dst += STEP, x += STEP) {
        halves sum[BLOCK];

        long_block(sum, x, coeffs, past, BLOCK);
        store_all(dst, sum, BLOCK);
    }
}

/* The outputs that do not make a whole block come first, in the head, because only the state has
 * room for a vector to run past the last sample. */
static void fir_long(lk_f16 *dst, const lk_f16 *src, size_t n, const lk_f16 *coeffs, size_t taps,
                     lk_f16 *state)
{
    const size_t past = taps - 1;
    const size_t history = vectors_for(past) * LANES;
    const size_t part = n % STEP;
    const size_t head = n < past ? n : past + (n - past) % STEP;
    lk_f16 *const input = state + history;

    copy(input, src, head / LANES);
    if (n % LANES)
        store(input + head - n % LANES, load_part(src + head - n % LANES, n % LANES));
    if (part)
        long_part(dst, input - past, part, coeffs, past);
    if (part < head)
        long_blocks(dst + part, input + part - past, dst + head, coeffs, past);
    if (head < n)
        long_blocks(dst + head, src + head - past, dst + n, coeffs, past);
    copy(state, n < history ? state + n : src + n - history, history / LANES);
}

LK_INLINE void short_block(halves *sum, const lk_f16 *x, const lk_f16 *c, size_t past,
                           size_t vectors)
{
    first_tap(sum, x, c[past], vectors);
    UNROLLED
    for (size_t t = 1; t <= past; t++)
        add_tap(sum, x + t, c[past - t], vectors);
}

/* With a constant `taps`, the coefficients stay in registers. The history and the head are one
 * vector each, and the lanes left at the end are a second head. */
LK_INLINE void fir_short(lk_f16 *dst, const lk_f16 *src, size_t n, const lk_f16 *coeffs,
                         size_t taps, lk_f16 *state)
{
    const size_t past = taps - 1;
    lk_f16 *const input = state + LANES;
    lk_f16 c[SHORT_TAPS];
    halves sum[SHORT_BLOCK];

    UNROLLED
    for (size_t k = 0; k < taps; k++)
        c[k] = coeffs[k];
    if (n >= LANES) {
        size_t vectors = n / LANES - 1;

        store(input, load(src));
        short_block(sum, input - past, c, past, 1);
        store(state, load(src + vectors * LANES));
        store(dst, sum[0]);
        src += LANES;
        dst += LANES;
        for (size_t i = vectors / SHORT_BLOCK; i; i--, src += SHORT_STEP, dst += SHORT_STEP) {
            short_block(sum, src - past, c, past, SHORT_BLOCK);
            store_all(dst, sum, SHORT_BLOCK);
        }
        for (size_t i = vectors % SHORT_BLOCK; i; i--, src += LANES, dst += LANES) {
            short_block(sum, src - past, c, past, 1);
            store(dst, sum[0]);
        }
    }
    n %= LANES;
    if (n) {
        store(input, load_part(src, n));
        short_block(sum, input - past, c, past, 1);
        store_part(dst, sum[0], n);
        store(state, load(state + n));
    }
}

/* Defines fir_TAPS with the public prototype. As a separate function, each saves only the registers
 * that it uses. */
#define DEFINE_SHORT_FIR(TAPS)                                                             \
    static void fir_##TAPS(lk_f16 *dst, const lk_f16 *src, size_t n, const lk_f16 *coeffs, \
                           size_t taps, lk_f16 *state)                                     \
    {                                                                                      \
        (void)taps;                                                                        \
        fir_short(dst, src, n, coeffs, TAPS, state);                                       \
    }

#endif
