/* Weighting of blocks of any size, for SVE2 at any vector length. weight.h and u16.h have the
 * arithmetic.
 *
 * Even and odd samples are widened separately and interleave again as they narrow, so nothing is
 * permuted. One predicated loop over bytes serves all four kernels.
 */
#include <arm_sve.h>

#include "planes.h"
#include "u16.h"

/* Two more forms, after those of enum u16_form. */
enum { WEIGHT_U8 = BOTH + 1, BIWEIGHT_U8 };

/* Scalars, as a structure cannot hold SVE vectors. The compiler broadcasts them once. */
struct factors {
    struct u16_factors u16;
    int16_t gain, offset; /* WEIGHT_U8 */
    struct mirror m0, m1; /* BIWEIGHT_U8 */
    int16_t bias;
    uint16_t shift;
};

LK_INLINE svuint8_t weigh_u8(const struct factors *f, svuint8_t p)
{
    svint16_t offset = svdup_s16(f->offset);
    svint16_t even = svqrdmlah(offset, svreinterpret_s16(svshllb(p, 7)), f->gain);
    svint16_t odd = svqrdmlah(offset, svreinterpret_s16(svshllt(p, 7)), f->gain);
    return svqxtunt(svqxtunb(even), odd);
}

LK_INLINE svint16_t divide(const struct factors *f, svuint16_t sum)
{
    svbool_t all = svptrue_b8();
    return svasr_x(all, svhadd_x(all, svreinterpret_s16(sum), f->bias), f->shift);
}

LK_INLINE svuint8_t biweigh_u8(const struct factors *f, svuint8_t a, svuint8_t b)
{
    a = sveor_x(svptrue_b8(), a, f->m0.mask);
    b = sveor_x(svptrue_b8(), b, f->m1.mask);
    svuint16_t excess = svdup_u16((uint16_t)(f->m0.excess + f->m1.excess));
    svuint16_t even = svmlalb(svmlalb(excess, a, f->m0.magnitude), b, f->m1.magnitude);
    svuint16_t odd = svmlalt(svmlalt(excess, a, f->m0.magnitude), b, f->m1.magnitude);
    return svqxtunt(svqxtunb(divide(f, even)), divide(f, odd));
}

LK_INLINE svuint16_t weigh_u16(int form, const struct u16_factors *f, svint16_t a, svint16_t b)
{
    svbool_t all = svptrue_b8();
    if (form == SHORT) {
        svint16_t x = svqrdmulh(svlsl_x(all, a, (uint16_t)f->shift), f->gain0);
        return svqsub(svqadd(svreinterpret_u16(x), f->lift), f->drop);
    }
    svint32_t even = svmlalb(svdup_s32(f->offset), a, f->gain0);
    svint32_t odd = svmlalt(svdup_s32(f->offset), a, f->gain0);
    if (form == LONG)
        return svmin_x(all, svqrshrunt(svqrshrunb(even, 7), odd, 7), f->max);
    even = svmlalb(even, b, f->gain1);
    odd = svmlalt(odd, b, f->gain1);
    return svmin_x(all, svqrshrunt(svqrshrunb(even, 8), odd, 8), f->max);
}

LK_INLINE svuint8_t predict(int form, const struct factors *f, svbool_t active, const uint8_t *src0,
                            const uint8_t *src1)
{
    svuint8_t a = svld1(active, src0), b = svld1(active, src1);
    if (form == WEIGHT_U8)
        return weigh_u8(f, a);
    if (form == BIWEIGHT_U8)
        return biweigh_u8(f, a, b);
    return svreinterpret_u8(weigh_u16(form, &f->u16, svreinterpret_s16(a), svreinterpret_s16(b)));
}

/* Rows go in twos, to share a predicate and the loop's overhead. An odd last row is paired with
 * itself, which is safe in place as both are loaded before either is stored. */
LK_INLINE void walk(int form, struct factors f, struct planes p, int64_t bytes, int height)
{
    if (bytes <= 0)
        return;
    for (; height > 0; height -= 2) {
        struct planes below = p;
        if (height > 1)
            move_down(&below, 1);
        int64_t x = 0;
        do {
            svbool_t active = svwhilelt_b8(x, bytes);
            svuint8_t upper = predict(form, &f, active, p.src0.at + x, p.src1.at + x);
            svuint8_t lower = predict(form, &f, active, below.src0.at + x, below.src1.at + x);
            svst1(active, p.dst.at + x, upper);
            svst1(active, below.dst.at + x, lower);
            x += (int64_t)svcntb();
        } while (x < bytes);
        move_down(&p, 2);
    }
}

void lk_weight_u8_sve2(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src, ptrdiff_t src_stride,
                       int width, int height, const lk_weight *wp)
{
    struct factors f = {.gain = gain_q8(wp), .offset = (int16_t)wp->offset};
    walk(WEIGHT_U8, f, ONE_SOURCE, width, height);
}

void lk_biweight_u8_sve2(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src0, ptrdiff_t stride0,
                         const uint8_t *src1, ptrdiff_t stride1, int width, int height,
                         const lk_biweight *wp)
{
    struct factors f = {
        .m0 = mirror(wp->weight0),
        .m1 = mirror(wp->weight1),
        .bias = biweight_bias(wp),
        .shift = (uint16_t)wp->log2_denom,
    };
    walk(BIWEIGHT_U8, f, TWO_SOURCES, width, height);
}

void lk_weight_u16_sve2(uint16_t *dst, ptrdiff_t dst_stride, const uint16_t *src,
                        ptrdiff_t src_stride, int width, int height, const lk_weight *wp,
                        int bit_depth)
{
    struct planes p = ONE_SOURCE;
    int64_t bytes = 2 * (int64_t)width;
    if (fits_short(wp, bit_depth))
        walk(SHORT, (struct factors){.u16 = short_factors(wp, bit_depth)}, p, bytes, height);
    else
        walk(LONG, (struct factors){.u16 = long_factors(wp, bit_depth)}, p, bytes, height);
}

void lk_biweight_u16_sve2(uint16_t *dst, ptrdiff_t dst_stride, const uint16_t *src0,
                          ptrdiff_t stride0, const uint16_t *src1, ptrdiff_t stride1, int width,
                          int height, const lk_biweight *wp, int bit_depth)
{
    struct factors f = {.u16 = both_factors(wp, bit_depth)};
    walk(BOTH, f, TWO_SOURCES, 2 * (int64_t)width, height);
}

LK_EXPORT(lk_weight_u8, sve2);
LK_EXPORT(lk_biweight_u8, sve2);
LK_EXPORT(lk_weight_u16, sve2);
LK_EXPORT(lk_biweight_u16, sve2);
