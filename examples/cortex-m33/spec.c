#include <lanecheck.h>

#include "dot.h"

LC_KERNEL(dot_q15, dot_q15_ref)
{
    size_t n = lc_size("n", 0, 70000);
    int16_t *a = lc_in(int16_t, "a", n);
    int16_t *b = lc_in(int16_t, "b", n);

    lc_result("dot", lc_call(a, b, n));
}

LC_VARIANT(dot_q15, dsp, dot_q15_dsp);
LC_BENCH(dot_q15, "n=256");
