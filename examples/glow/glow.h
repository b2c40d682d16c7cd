/* A small library for the tutorial. Each function has a version in C and one in NEON. */
#ifndef GLOW_H
#define GLOW_H

#include <stddef.h>
#include <stdint.h>

/* Mixes two rows. `weight` is the share of `over`, in 256ths. */
void glow_mix_c(uint8_t *row, const uint8_t *over, uint8_t weight, size_t width);
void glow_mix_neon(uint8_t *row, const uint8_t *over, uint8_t weight, size_t width);

/* Averages each pair of pixels. An odd one at the end is kept as it is. */
void glow_halve_c(uint8_t *half, const uint8_t *row, size_t width);
void glow_halve_neon(uint8_t *half, const uint8_t *row, size_t width);

/* The brightest pixel of a block. */
uint8_t glow_peak_c(const uint8_t *block, ptrdiff_t stride, int width, int height);
uint8_t glow_peak_neon(const uint8_t *block, ptrdiff_t stride, int width, int height);

/* The sum of the squares. */
float glow_energy_c(const float *samples, size_t count);
float glow_energy_neon(const float *samples, size_t count);

#endif
