#include "fused.h"

void axpy_pointed_to(AXPY)
{
    const float gain = get_gain();
    for (size_t i = 0; i < n; i++)
        y[i] += gain * x[i];
}

void (*volatile axpy_slot)(AXPY);

__attribute__((constructor)) static void fill_slot(void)
{
    axpy_slot = axpy_pointed_to;
}
