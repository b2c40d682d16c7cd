/* Bugs that show only at some vector lengths. */
#include "planted.h"

#include <arm_sve.h>

static void twice_ref(uint32_t *x, size_t n)
{
    for (size_t i = 0; i < n; i++)
        x[i] *= 2;
}

static inline void twice_vector(uint32_t *x, size_t at, size_t end)
{
    const svbool_t active = svwhilelt_b32(at, end);
    svst1(active, x + at, svlsl_x(active, svld1(active, x + at), 1));
}

static void steps_by_128_bits(uint32_t *x, size_t n)
{
    for (size_t i = 0; i < n; i += PLANTED ? 4 : svcntw())
        twice_vector(x, i, n);
}

/* Only one vector follows a loop that takes two at a time. */
static void one_vector_of_tail(uint32_t *x, size_t n)
{
    const size_t lanes = svcntw();
    size_t i = 0;
    for (; i + 2 * lanes <= n; i += 2 * lanes) {
        twice_vector(x, i, n);
        twice_vector(x, i + lanes, n);
    }
    twice_vector(x, i, n);
    if (!PLANTED)
        twice_vector(x, i + lanes, n);
}

LC_KERNEL(twice, twice_ref)
{
    size_t n = lc_size("n", 0, 140);
    lc_call(lc_inout(uint32_t, "x", n), n);
}

LC_VARIANT(twice, sve, steps_by_128_bits);
LC_VARIANT(twice, sve, one_vector_of_tail);
