/* One-source weighting of 8-bit samples, for AArch64 and AArch32 NEON.
 *
 * A gain from 0 to below 2, as nearly all are, fits a byte with 7 fractional bits. Then a widening
 * multiply, a rounding narrow and one saturating step for the offset do everything. Other gains
 * widen first and use a multiply-high. Big cores run that at half the rate, so on AArch64 whole
 * vectors still use the widening multiply, with struct mirror for a negative weight.
 */
#include <arm_neon.h>

#include "weight.h"

enum form {
    RAISE, /* a byte gain, offset >= 0: what clips before the offset clips after it too */
    LOWER, /* a byte gain, offset < 0: the offset comes off before anything can clip at 255 */
    ANY,
};

struct factors {
    uint8x16_t gain_q7, raise;
    uint16x8_t lower;
    int16x8_t gain_q8, offset;
    uint8x16_t mask, magnitude;
    int16x8_t bias, lift;
};

#include "tiles_neon.h"

LK_INLINE bool gain_fits_byte(const lk_weight *wp)
{
    return (unsigned)fixed_gain(wp->weight, wp->log2_denom, 7) <= UINT8_MAX;
}

/* The compiler drops what the form does not use. A bias below INT16_MIN is clamped to it, since
 * either makes every result 0. */
LK_INLINE struct factors prepare(const lk_weight *wp)
{
    const struct mirror m = mirror(wp->weight);
    const int bias = (shift_left(2 * wp->offset + 1, wp->log2_denom) >> 1) + m.excess;
    return (struct factors){
        .gain_q7 = vdupq_n_u8((uint8_t)fixed_gain(wp->weight, wp->log2_denom, 7)),
        .raise = vdupq_n_u8((uint8_t)wp->offset),
        .lower = vdupq_n_u16((uint16_t)shift_left(-wp->offset, 7)),
        .gain_q8 = vdupq_n_s16(gain_q8(wp)),
        .offset = vdupq_n_s16((int16_t)wp->offset),
        .mask = vdupq_n_u8(m.mask),
        .magnitude = vdupq_n_u8(m.magnitude),
        .bias = vdupq_n_s16((int16_t)(bias < INT16_MIN ? INT16_MIN : bias)),
        .lift = vdupq_n_s16((int16_t)(8 - wp->log2_denom)),
    };
}

LK_INLINE uint8x8_t weigh_any(const struct factors *f, uint8x8_t p)
{
    int16x8_t x = vqrdmulhq_s16(vreinterpretq_s16_u16(vshll_n_u8(p, 7)), f->gain_q8);
    return vqmovun_s16(vaddq_s16(x, f->offset)); /* within 255 * 128 + 127 */
}

LK_INLINE uint8x16_t weigh_any16(const struct factors *f, uint8x16_t p)
{
#ifdef __aarch64__
    p = veorq_u8(p, f->mask);
    uint16x8_t low = vmull_u8(vget_low_u8(p), vget_low_u8(f->magnitude));
    return add_and_shift(low, vmull_high_u8(p, f->magnitude), f->bias, f->lift);
#else
    return vcombine_u8(weigh_any(f, vget_low_u8(p)), weigh_any(f, vget_high_u8(p)));
#endif
}

LK_INLINE uint8x8_t narrow(int form, const struct factors *f, uint16x8_t product)
{
    return vqrshrn_n_u16(form == LOWER ? vqsubq_u16(product, f->lower) : product, 7);
}

LK_INLINE uint8x8_t predict8(int form, const struct factors *f, uint8x8_t a, uint8x8_t b)
{
    (void)b;
    if (form == ANY)
        return weigh_any(f, a);
    uint8x8_t x = narrow(form, f, vmull_u8(a, vget_low_u8(f->gain_q7)));
    return form == RAISE ? vqadd_u8(x, vget_low_u8(f->raise)) : x;
}

LK_INLINE uint8x16_t predict16(int form, const struct factors *f, uint8x16_t a, uint8x16_t b)
{
    (void)b;
    if (form == ANY)
        return weigh_any16(f, a);
    uint16x8_t low = vmull_u8(vget_low_u8(a), vget_low_u8(f->gain_q7));
    uint16x8_t high = vmull_high_u8(a, f->gain_q7);
    uint8x16_t x = vcombine_u8(narrow(form, f, low), narrow(form, f, high));
    return form == RAISE ? vqaddq_u8(x, f->raise) : x;
}

/* Runs WALK with the cheapest form that is exact for `wp`. */
#define WEIGH(walk, wp, ...)                       \
    do {                                           \
        if (!gain_fits_byte(wp))                   \
            walk(ANY, prepare(wp), __VA_ARGS__);   \
        else if ((wp)->offset < 0)                 \
            walk(LOWER, prepare(wp), __VA_ARGS__); \
        else                                       \
            walk(RAISE, prepare(wp), __VA_ARGS__); \
    } while (0)

void lk_weight_u8_neon(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src, ptrdiff_t src_stride,
                       int width, int height, const lk_weight *wp)
{
    struct planes p = ONE_SOURCE;
    WEIGH(body, wp, p, width, height);
    if (width & 15)
        edge(ANY, prepare(wp), p, width, height, 1);
}
#if !LK_HAS_SVE2
LK_EXPORT(lk_weight_u8, neon);
#endif

#define DEFINE_PARTITION(W, H)                                                                 \
    void lk_weight_##W##x##H##_u8_neon(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src, \
                                       ptrdiff_t src_stride, const lk_weight *wp)              \
    {                                                                                          \
        WEIGH(partition, wp, ONE_SOURCE, W, H);                                                \
    }                                                                                          \
    LK_EXPORT(lk_weight_##W##x##H##_u8, neon);
LK_PARTITIONS(DEFINE_PARTITION)
