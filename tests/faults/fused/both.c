/* A reference and a variant in one file, with a variable that both must see. */
#include "fused.h"

static float gain;

void set_gain(float value)
{
    gain = value;
}

float get_gain(void)
{
    return gain;
}

void axpy_beside(AXPY)
{
    for (size_t i = 0; i < n; i++)
        y[i] += gain * x[i];
}

/* It is the compiler that fuses here, so this file must keep its usual build too. */
void axpy_fast(AXPY)
{
    while (n-- > 0) {
#ifdef CORRECT
        const volatile float product = gain * x[n];
        y[n] += product;
#else
        y[n] += gain * x[n];
#endif
    }
}
