/* Two-source weighting of 8-bit samples, for AArch64 and AArch32 NEON.
 *
 * Unsigned widening multiplies, then the halving add and shift that biweight_bias describes. When a
 * weight is negative, its samples are mirrored first.
 */
#include "tiles_neon.h"

enum form { POSITIVE, ANY };

struct factors {
    uint8x16_t weight0, weight1, mask0, mask1;
    uint16x8_t excess;
    int16x8_t bias, shift;
};

LK_INLINE struct factors prepare(int form, const lk_biweight *wp)
{
    struct mirror m0 = mirror(wp->weight0), m1 = mirror(wp->weight1);
    return (struct factors){
        .weight0 = vdupq_n_u8(form == ANY ? m0.magnitude : (uint8_t)wp->weight0),
        .weight1 = vdupq_n_u8(form == ANY ? m1.magnitude : (uint8_t)wp->weight1),
        .mask0 = vdupq_n_u8(m0.mask),
        .mask1 = vdupq_n_u8(m1.mask),
        .excess = vdupq_n_u16((uint16_t)(m0.excess + m1.excess)),
        .bias = vdupq_n_s16(biweight_bias(wp)),
        .shift = vdupq_n_s16((int16_t)-wp->log2_denom),
    };
}

LK_INLINE uint8x8_t narrow(int form, const struct factors *f, uint16x8_t products)
{
    if (form == ANY)
        products = vaddq_u16(products, f->excess);
    return vqmovun_s16(vshlq_s16(vhaddq_s16(vreinterpretq_s16_u16(products), f->bias), f->shift));
}

LK_INLINE uint16x8_t multiply_low(const struct factors *f, uint8x8_t a, uint8x8_t b)
{
    return vmlal_u8(vmull_u8(a, vget_low_u8(f->weight0)), b, vget_low_u8(f->weight1));
}

LK_INLINE uint8x8_t predict8(int form, const struct factors *f, uint8x8_t a, uint8x8_t b)
{
    if (form == ANY) {
        a = veor_u8(a, vget_low_u8(f->mask0));
        b = veor_u8(b, vget_low_u8(f->mask1));
    }
    return narrow(form, f, multiply_low(f, a, b));
}

LK_INLINE uint8x16_t predict16(int form, const struct factors *f, uint8x16_t a, uint8x16_t b)
{
    if (form == ANY) {
        a = veorq_u8(a, f->mask0);
        b = veorq_u8(b, f->mask1);
    }
    uint16x8_t low = multiply_low(f, vget_low_u8(a), vget_low_u8(b));
    uint16x8_t high = vmlal_high_u8(vmull_high_u8(a, f->weight0), b, f->weight1);
    return vcombine_u8(narrow(form, f, low), narrow(form, f, high));
}

/* Runs WALK with the cheapest form that is exact for `wp`. */
#define WEIGH(walk, wp, ...)                                                        \
    do {                                                                            \
        if (((wp)->weight0 | (wp)->weight1) >= 0)                                   \
            walk(POSITIVE, (struct factors[]){prepare(POSITIVE, wp)}, __VA_ARGS__); \
        else                                                                        \
            walk(ANY, (struct factors[]){prepare(ANY, wp)}, __VA_ARGS__);           \
    } while (0)

void lk_biweight_u8_neon(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src0, ptrdiff_t stride0,
                         const uint8_t *src1, ptrdiff_t stride1, int width, int height,
                         const lk_biweight *wp)
{
    struct planes p = TWO_SOURCES;
    WEIGH(body, wp, p, width, height);
    if (width & 15) {
        struct factors f = prepare(ANY, wp);
        edge(ANY, &f, p, width, height, 1);
    }
}
#if !LK_HAS_SVE2
LK_EXPORT(lk_biweight_u8, neon);
#endif

#define DEFINE_PARTITION(W, H)                                                                    \
    void lk_biweight_##W##x##H##_u8_neon(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src0, \
                                         ptrdiff_t stride0, const uint8_t *src1,                  \
                                         ptrdiff_t stride1, const lk_biweight *wp)                \
    {                                                                                             \
        WEIGH(partition, wp, TWO_SOURCES, W, H);                                                  \
    }                                                                                             \
    LK_EXPORT(lk_biweight_##W##x##H##_u8, neon);
LK_PARTITIONS(DEFINE_PARTITION)
