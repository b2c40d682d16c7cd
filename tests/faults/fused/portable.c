#include "fused.h"

void axpy_c(AXPY)
{
    const float gain = get_gain();
    for (size_t i = 0; i < n; i++)
        y[i] += gain * x[i];
}

void axpy_adapted(AXPY)
{
    const float gain = get_gain();
    for (size_t i = 0; i < n; i++)
        y[i] += gain * x[i];
}
