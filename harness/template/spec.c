#include <lanecheck.h>

#include "average.h"

/* One case. lanecheck draws the size and the data, and runs this with each function. */
LC_KERNEL(average, average_ref)
{
    size_t n = lc_size("n", 0, 70000);
    uint8_t *a = lc_in(uint8_t, "a", n);
    uint8_t *b = lc_in(uint8_t, "b", n);
    uint8_t *dst = lc_out(uint8_t, "dst", n, .alias = "a");

    lc_call(dst, a, b, n);
}

LC_VARIANT(average, neon, average_neon);
LC_VARIANT(average, mve, average_mve);
LC_BENCH(average, "n=1024");
