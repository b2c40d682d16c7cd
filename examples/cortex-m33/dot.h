#ifndef DOT_H
#define DOT_H

#include <stddef.h>
#include <stdint.h>

int64_t dot_q15_ref(const int16_t *a, const int16_t *b, size_t n);
int64_t dot_q15_dsp(const int16_t *a, const int16_t *b, size_t n);

#endif
