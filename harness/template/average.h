#pragma once

#include <stddef.h>
#include <stdint.h>

/* dst[i] = (a[i] + b[i] + 1) / 2. `dst` may be `a`. */
void average_ref(uint8_t *dst, const uint8_t *a, const uint8_t *b, size_t n);
void average_neon(uint8_t *dst, const uint8_t *a, const uint8_t *b, size_t n);
void average_mve(uint8_t *dst, const uint8_t *a, const uint8_t *b, size_t n);
