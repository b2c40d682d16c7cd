/* Two-source weighting of 8-bit samples, for AArch64 and AArch32 NEON.
 *
 * Every form starts with two unsigned widening multiplies. A blend, the usual case, then needs only
 * a rounding narrow and a saturating add. The others end with the halving add and the shift that
 * biweight_bias describes.
 */
#include <arm_neon.h>

#include "weight.h"

enum form {
    BLEND,      /* gains that fit a byte and sum to at most 1: nothing clips before the offset */
    DARK_BLEND, /* with offset < 0, on AArch32, which cannot add a signed byte to an unsigned one */
    SUM,        /* weight0 >= 0, weight1 >= 0 */
    DIFFERENCE, /* weight0 >= 0, weight1 < 0 */
    NEGATED,    /* weight0 < 0, weight1 < 0 */
    ANY,        /* any signs, by struct mirror: the kernel of any size has only this and BLEND */
};

struct factors {
    uint8x16_t weight0, weight1, mask0, mask1;
    uint8x16_t offset;
    uint16x8_t excess, ceiling;
    int16x8_t bias, shift, lift;
};

#include "tiles_neon.h"

LK_INLINE bool is_blend(lk_biweight w)
{
    unsigned gain0 = fixed_gain(w.weight0, w.log2_denom, 7);
    unsigned gain1 = fixed_gain(w.weight1, w.log2_denom, 7);
    return (gain0 | gain1) <= UINT8_MAX && gain0 + gain1 <= 256;
}

LK_INLINE uint8x16_t multiplier(int form, int weight, int log2_denom, bool is_negative)
{
    int factor = form <= DARK_BLEND ? fixed_gain(weight, log2_denom, 7)
                 : form == ANY      ? mirror(weight).magnitude
                 : is_negative      ? -weight
                                    : weight;
    OPAQUE(factor); /* or GCC does the scalar work before this in vector registers */
    return vdupq_n_u8((uint8_t)factor);
}

/* The compiler drops what the form does not use. */
LK_INLINE struct factors prepare(int form, lk_biweight w)
{
    struct mirror m0 = mirror(w.weight0), m1 = mirror(w.weight1);
    return (struct factors){
        .weight0 = multiplier(form, w.weight0, w.log2_denom, form == NEGATED),
        .weight1 = multiplier(form, w.weight1, w.log2_denom, form != SUM),
        .mask0 = vdupq_n_u8(m0.mask),
        .mask1 = vdupq_n_u8(m1.mask),
        .offset = vdupq_n_u8(
            (uint8_t)(form == DARK_BLEND ? -biweight_offset(&w, 8) : biweight_offset(&w, 8))),
        .excess = vdupq_n_u16((uint16_t)(m0.excess + m1.excess)),
        .ceiling = vdupq_n_u16((uint16_t)(biweight_bias(&w) < 0 ? 0 : biweight_bias(&w))),
        .bias = vdupq_n_s16(biweight_bias(&w)),
        .lift = vdupq_n_s16((int16_t)(7 - w.log2_denom)),
        .shift = vdupq_n_s16((int16_t)-w.log2_denom),
    };
}

LK_INLINE uint16x8_t multiply_low(int form, const struct factors *f, uint8x8_t a, uint8x8_t b)
{
    uint16x8_t x = vmull_u8(a, vget_low_u8(f->weight0));
    uint8x8_t w = vget_low_u8(f->weight1);
    return form == DIFFERENCE ? vmlsl_u8(x, b, w) : vmlal_u8(x, b, w);
}

LK_INLINE uint16x8_t multiply_high(int form, const struct factors *f, uint8x16_t a, uint8x16_t b)
{
    uint16x8_t x = vmull_high_u8(a, f->weight0);
    return form == DIFFERENCE ? vmlsl_high_u8(x, b, f->weight1) : vmlal_high_u8(x, b, f->weight1);
}

LK_INLINE uint8x8_t narrow(int form, const struct factors *f, uint16x8_t products)
{
    if (form <= DARK_BLEND)
        return vqrshrn_n_u16(products, 8); /* never saturates; VRSHRN would compile to RADDHN */
    if (form == ANY)
        products = vaddq_u16(products, f->excess);
    int16x8_t x = vreinterpretq_s16_u16(products);
    x = form == NEGATED ? vhsubq_s16(f->bias, x) : vhaddq_s16(f->bias, x);
    return vqmovun_s16(vshlq_s16(x, f->shift));
}

#ifdef __aarch64__
#define ADD_OFFSET(q, form, x, offset) vsqadd##q##_u8(x, vreinterpret##q##_s8_u8(offset))
#else
#define ADD_OFFSET(q, form, x, offset) \
    ((form) == BLEND ? vqadd##q##_u8(x, offset) : vqsub##q##_u8(x, offset))
#endif

LK_INLINE uint8x8_t predict8(int form, const struct factors *f, uint8x8_t a, uint8x8_t b)
{
    if (form == ANY) {
        a = veor_u8(a, vget_low_u8(f->mask0));
        b = veor_u8(b, vget_low_u8(f->mask1));
    }
    uint8x8_t x = narrow(form, f, multiply_low(form, f, a, b));
    if (form <= DARK_BLEND)
        x = ADD_OFFSET(, form, x, vget_low_u8(f->offset));
    FINISH_ROW(x);
    return x;
}

LK_INLINE uint8x16_t narrow16(int form, const struct factors *f, uint16x8_t low, uint16x8_t high)
{
#ifdef __aarch64__
    if (form == SUM)
        return add_and_shift(low, high, f->bias, f->lift);
    if (form == NEGATED)
        return shift_down(vqsubq_u16(f->ceiling, low), vqsubq_u16(f->ceiling, high), f->lift);
#endif
    uint8x16_t x = vcombine_u8(narrow(form, f, low), narrow(form, f, high));
    return form <= DARK_BLEND ? ADD_OFFSET(q, form, x, f->offset) : x;
}

LK_INLINE uint8x16_t predict16(int form, const struct factors *f, uint8x16_t a, uint8x16_t b)
{
    if (form == ANY) {
        a = veorq_u8(a, f->mask0);
        b = veorq_u8(b, f->mask1);
    }
    uint16x8_t low = multiply_low(form, f, vget_low_u8(a), vget_low_u8(b));
    uint8x16_t x = narrow16(form, f, low, multiply_high(form, f, a, b));
    FINISH_ROW(x);
    return x;
}

#define BLEND_WITH(walk, w, ...)                                   \
    do {                                                           \
        if (LK_IS_AARCH64 || biweight_offset(&(w), 8) >= 0)        \
            walk(BLEND, prepare(BLEND, w), __VA_ARGS__);           \
        else                                                       \
            walk(DARK_BLEND, prepare(DARK_BLEND, w), __VA_ARGS__); \
    } while (0)

void lk_biweight_u8_neon(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src0, ptrdiff_t stride0,
                         const uint8_t *src1, ptrdiff_t stride1, int width, int height,
                         const lk_biweight *wp)
{
    struct planes p = TWO_SOURCES;
    if (is_blend(*wp))
        BLEND_WITH(body, *wp, p, width, height);
    else
        body(ANY, prepare(ANY, *wp), p, width, height);
    if (width & 15)
        edge(ANY, prepare(ANY, *wp), p, width, height, 1);
}
#if !LK_HAS_SVE2
LK_EXPORT(lk_biweight_u8, neon);
#endif

LK_INLINE void biweight_partition(struct planes p, int width, int height, const lk_biweight *wp)
{
    if ((wp->weight0 | wp->weight1) >= 0) {
        if (is_blend(*wp))
            BLEND_WITH(partition, *wp, p, width, height);
        else
            partition(SUM, prepare(SUM, *wp), p, width, height);
    } else if ((wp->weight0 & wp->weight1) < 0) {
        partition(NEGATED, prepare(NEGATED, *wp), p, width, height);
    } else {
        lk_biweight w = *wp;
        if (w.weight0 < 0) {
            p = (struct planes){p.dst, p.src1, p.src0};
            w.weight0 = wp->weight1;
            w.weight1 = wp->weight0;
            __asm__ volatile(""); /* keeps the branch: after a select, loads would wait for `wp` */
        }
        if (RUNS_OUT_OF_ORDER && width == 16) /* its long chains would fill the queues */
            partition_in(2, DIFFERENCE, prepare(DIFFERENCE, w), p, width, height);
        else
            partition(DIFFERENCE, prepare(DIFFERENCE, w), p, width, height);
    }
}

#define DEFINE_PARTITION(W, H)                                                                    \
    void lk_biweight_##W##x##H##_u8_neon(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src0, \
                                         ptrdiff_t stride0, const uint8_t *src1,                  \
                                         ptrdiff_t stride1, const lk_biweight *wp)                \
    {                                                                                             \
        biweight_partition(TWO_SOURCES, W, H, wp);                                                \
    }                                                                                             \
    LK_EXPORT(lk_biweight_##W##x##H##_u8, neon);
LK_PARTITIONS(DEFINE_PARTITION)
