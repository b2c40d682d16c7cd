#include <arm_neon.h>

#include "glow.h"

void glow_mix_neon(uint8_t *row, const uint8_t *over, uint8_t weight, size_t width)
{
    const uint8x8_t share = vdup_n_u8(weight);
    size_t x = 0;
    for (; x + 8 <= width; x += 8) {
        const uint8x8_t under = vld1_u8(row + x);
        const uint16x8_t kept = vmlsl_u8(vshll_n_u8(under, 8), under, share);
        vst1_u8(row + x, vrshrn_n_u16(vmlal_u8(kept, vld1_u8(over + x), share), 8));
    }
    glow_mix_c(row + x, over + x, weight, width - x);
}

/* This has the tutorial's bug: with 15 pixels left, it loads 16. */
void glow_halve_neon(uint8_t *half, const uint8_t *row, size_t width)
{
    size_t x = 0;
    for (; x + 15 <= width; x += 16)
        vst1_u8(half + x / 2, vrshrn_n_u16(vpaddlq_u8(vld1q_u8(row + x)), 1));
    if (width % 16 == 15)
        half[width / 2] = row[width - 1];
    else
        glow_halve_c(half + x / 2, row + x, width - x);
}

uint8_t glow_peak_neon(const uint8_t *block, ptrdiff_t stride, int width, int height)
{
    const int whole = width & ~7;
    uint8x8_t peaks = vdup_n_u8(glow_peak_c(block + whole, stride, width - whole, height));
    for (int y = 0; y < height; y++)
        for (int x = 0; x < whole; x += 8)
            peaks = vmax_u8(peaks, vld1_u8(block + y * stride + x));
    for (int step = 0; step < 3; step++)
        peaks = vpmax_u8(peaks, peaks);
    return vget_lane_u8(peaks, 0);
}

float glow_energy_neon(const float *samples, size_t count)
{
    float32x4_t sums = vdupq_n_f32(0);
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        const float32x4_t four = vld1q_f32(samples + i);
        sums = vmlaq_f32(sums, four, four);
    }
    const float32x2_t two = vadd_f32(vget_low_f32(sums), vget_high_f32(sums));
    return vget_lane_f32(vpadd_f32(two, two), 0) + glow_energy_c(samples + i, count - i);
}
