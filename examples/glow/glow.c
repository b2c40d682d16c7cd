#include "glow.h"

void glow_mix_c(uint8_t *row, const uint8_t *over, uint8_t weight, size_t width)
{
    for (size_t x = 0; x < width; x++)
        row[x] = (uint8_t)((row[x] * (256 - weight) + over[x] * weight + 128) >> 8);
}

void glow_halve_c(uint8_t *half, const uint8_t *row, size_t width)
{
    for (size_t x = 0; x < width; x += 2)
        half[x / 2] = (uint8_t)((row[x] + row[x + (x + 1 < width)] + 1) >> 1);
}

uint8_t glow_peak_c(const uint8_t *block, ptrdiff_t stride, int width, int height)
{
    uint8_t peak = 0;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            peak = block[y * stride + x] > peak ? block[y * stride + x] : peak;
    return peak;
}

float glow_energy_c(const float *samples, size_t count)
{
    float sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += samples[i] * samples[i];
    return sum;
}
