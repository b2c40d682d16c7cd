/* In this directory nothing is compared, in a different way for each variant. -DCORRECT gives each
 * something to compare. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define ARRAYS uint8_t *dst, const uint8_t *src, size_t n

void bump_ref(ARRAYS);
unsigned sum_ref(const uint8_t *x, size_t n);

/* It does whole vectors only. */
void bump_vectors(ARRAYS);
void bump_simd(ARRAYS);
