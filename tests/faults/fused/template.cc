#include "fused.h"

template <class T> __attribute__((noinline)) T multiply_add(T a, T x, T y)
{
    return a * x + y;
}

void axpy_template(AXPY)
{
    for (size_t i = 0; i < n; i++)
        y[i] = multiply_add(get_gain(), x[i], y[i]);
}
