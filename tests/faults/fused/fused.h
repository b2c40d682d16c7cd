#pragma once

#include <stddef.h>

#define AXPY float *__restrict y, const float *x, size_t n

#ifdef __cplusplus
extern "C" {
#endif

void set_gain(float value);
float get_gain(void);
void axpy_c(AXPY), axpy_beside(AXPY), axpy_adapter(AXPY), axpy_by_pointer(AXPY);
void axpy_template(AXPY), axpy_fast(AXPY);
void axpy_adapted(AXPY), axpy_pointed_to(AXPY);
extern void (*volatile axpy_slot)(AXPY);

#ifdef __cplusplus
}
#endif
