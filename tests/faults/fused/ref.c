#include "fused.h"

void axpy_adapter(AXPY)
{
    axpy_adapted(y, x, n);
}

void axpy_by_pointer(AXPY)
{
    axpy_slot(y, x, n);
}
