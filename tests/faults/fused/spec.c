/* References outside ref.c, whose variants fuse a multiply and an add unless CORRECT is defined. A
 * reference that was fused too would let those pass. */
#include "../bugs/planted.h"
#include "fused.h"

#define AXPY_KERNEL(name, reference, variant)                 \
    LC_KERNEL(name, reference)                                \
    {                                                         \
        const size_t n = lc_size("n", 0, 40);                 \
        set_gain((float)lc_real("gain", 1, 2));               \
        lc_call(lc_inout(float, "y", n, .min = 1, .max = 2),  \
                lc_in(float, "x", n, .min = 1, .max = 2), n); \
    }                                                         \
    LC_VARIANT(name, any, variant);                           \
    LC_BENCH(name, "n=40")

AXPY_KERNEL(own_file, axpy_c, axpy_fast);
AXPY_KERNEL(same_file, axpy_beside, axpy_fast);
AXPY_KERNEL(adapter, axpy_adapter, axpy_fast);
AXPY_KERNEL(pointer, axpy_by_pointer, axpy_fast);
AXPY_KERNEL(cxx, axpy_template, axpy_fast);
