/* The NEON loop of an element-wise kernel, for AArch64 and AArch32. It moves untyped bytes and
 * leaves the arithmetic to a function that is inlined into it.
 *
 * The tail is one more vector that ends where the buffers do, overlapping the one before. It is
 * computed before anything is stored, so it is right in place and for accumulators too. A buffer
 * shorter than a vector is done in the same way, as two overlapping pieces.
 */
#ifndef LK_MAP_NEON_H
#define LK_MAP_NEON_H

#include <stdbool.h>

#include "bytes_neon.h"
#include "opaque.h"

/* `old` is what the output held, if the kernel accumulates. */
typedef uint8x16_t map_op(uint8x16_t old, uint8x16_t a, uint8x16_t b);

struct map {
    size_t size; /* of an input element */
    map_op *op;
    map_op *op_high; /* set if the kernel widens: `op` then takes the inputs' low halves */
    bool accumulates;
};

/* Gives a vector the lanes of type suffix `t`. */
#define AS(t, v) ((__typeof__(vdupq_n_##t(0)))(v))

/* Defines a map_op from an expression in `old`, `a` and `b`. */
#define MAP_OP(name, expression)                                                        \
    static inline uint8x16_t name(uint8x16_t old __attribute__((unused)), uint8x16_t a, \
                                  uint8x16_t b)                                         \
    {                                                                                   \
        return (uint8x16_t)(expression);                                                \
    }

/* The results for one vector of each input. */
struct mapped {
    uint8x16_t low, high;
};

LK_INLINE size_t map_scale(struct map m)
{
    return m.op_high ? 2 : 1;
}

/* AArch32's vector loads take no offset, but can post-increment. The barrier makes GCC do that. */
LK_INLINE void *next_vector(const void *p)
{
    uint8_t *next = (uint8_t *)p + 16;
#ifndef __aarch64__
    OPAQUE(next);
#endif
    return next;
}

LK_INLINE uint8x16_t load_next(const uint8_t **p)
{
    const uint8x16_t v = vld1q_u8(*p);
    *p = next_vector(*p);
    return v;
}

LK_INLINE void store_next(uint8_t **p, uint8x16_t v)
{
    vst1q_u8(*p, v);
    *p = next_vector(*p);
}

struct cursor {
    uint8_t *dst;
    const uint8_t *old, *a, *b;
};

LK_INLINE struct mapped map_compute(struct map m, struct cursor *at)
{
    const uint8x16_t a = load_next(&at->a), b = load_next(&at->b);
    struct mapped result;
    result.low = result.high = m.op(m.accumulates ? load_next(&at->old) : a, a, b);
    if (m.op_high)
        result.high = m.op_high(m.accumulates ? load_next(&at->old) : a, a, b);
    return result;
}

LK_INLINE void map_store(struct map m, struct cursor *at, struct mapped result)
{
    store_next(&at->dst, result.low);
    if (m.op_high)
        store_next(&at->dst, result.high);
}

LK_INLINE void map_four(struct map m, struct cursor *at)
{
#if defined __clang__ && !LK_HAS_SVE2
    /* An accumulating loop is mostly loads and stores, so move four vectors with each. That does
     * not pay with GCC 12, or when widening on AArch32: all four are copied to other registers.
     * The cores with SVE2 are quicker with pairs. */
    if (m.accumulates && (LK_IS_AARCH64 || !m.op_high)) {
        const size_t scale = map_scale(m);
        const uint8x16x4_t a = vld1q_u8_x4(at->a), b = vld1q_u8_x4(at->b);
#pragma unroll
        for (size_t first = 0; first < 4 * scale; first += 4, at->old = at->dst += 64) {
            uint8x16x4_t sums = vld1q_u8_x4(at->dst);
#pragma unroll
            for (size_t i = 0; i < 4; i++) {
                const size_t input = (first + i) / scale;
                sums.val[i] =
                    (i % scale ? m.op_high : m.op)(sums.val[i], a.val[input], b.val[input]);
            }
            vst1q_u8_x4(at->dst, sums);
        }
        at->a += 64;
        at->b += 64;
        return;
    }
#endif
    const struct mapped r0 = map_compute(m, at), r1 = map_compute(m, at);
    const struct mapped r2 = map_compute(m, at), r3 = map_compute(m, at);
    map_store(m, at, r0);
    map_store(m, at, r1);
    map_store(m, at, r2);
    map_store(m, at, r3);
}

LK_INLINE uint8x16_t map_piece(struct map m, struct cursor at, size_t offset, size_t piece)
{
    const size_t scale = map_scale(m);
    const uint8x16_t a = load_bytes(at.a + offset, piece), b = load_bytes(at.b + offset, piece);
    return m.op(m.accumulates ? load_bytes(at.old + offset * scale, piece * scale) : a, a, b);
}

/* For piece <= bytes < 2 * piece. */
LK_INLINE void map_ends(struct map m, struct cursor at, size_t bytes, size_t piece)
{
    const size_t scale = map_scale(m), offset = piece == m.size ? 0 : bytes - piece;
    const uint8x16_t first = map_piece(m, at, 0, piece), last = map_piece(m, at, offset, piece);
    store_bytes(at.dst, first, piece * scale);
    store_bytes(at.dst + offset * scale, last, piece * scale);
}

LK_INLINE void map(void *dst, const void *a, const void *b, size_t n, struct map m)
{
    const size_t bytes = n * m.size;
    struct cursor at = {dst, dst, a, b};
    if (__builtin_expect(bytes < 16, 0)) {
        if (bytes >= 8)
            map_ends(m, at, bytes, 8);
        else if (bytes >= 4)
            map_ends(m, at, bytes, 4);
        else if (m.size <= 2 && bytes >= 2)
            map_ends(m, at, bytes, 2);
        else if (m.size == 1 && bytes == 1)
            map_ends(m, at, bytes, 1);
        return;
    }

    uint8_t *const last_dst = at.dst + (bytes - 16) * map_scale(m);
    struct cursor end = {last_dst, last_dst, at.a + bytes - 16, at.b + bytes - 16};
    const struct mapped last = map_compute(m, &end);

    for (const uint8_t *stop = at.a + bytes / 64 * 64; at.a != stop;)
        map_four(m, &at);
    for (size_t i = bytes / 16 % 4; i > 0; i--)
        map_store(m, &at, map_compute(m, &at));
    map_store(m, &end, last);
}

#endif
