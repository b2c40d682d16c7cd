/* The spec for calls_a64.S and calls_arm.S, whose bugs are against the calling convention. */
#include "planted.h"

/* The last argument is on the stack in both execution states. */
typedef void fill_function(uint8_t *dst, int n, int, int, int, int, int, int, unsigned step);

fill_function wide_count, wide_stack_argument, free_core_register, free_vector_register,
    stale_stack, loses_core_register, loses_vector_register, loses_stack_pointer, leaves_rounding,
    leaves_flushing, leaves_tail_predication, stale_predicate, writes_callers_frame,
    needs_alignment, needs_newer_cpu, reads_under_predicate;

static void fill_ref(uint8_t *dst, int n, int a, int b, int c, int d, int e, int f, unsigned step)
{
    for (int i = 0; i < n; i++)
        dst[i] = (uint8_t)(i * step + a + b + c + d + e + f);
}

LC_KERNEL(fill, fill_ref)
{
    size_t n = lc_size("n", 0, 40); /* wider than the parameter, which is what counts */
    lc_call(lc_out(uint8_t, "dst", n), n, 0, 0, 0, 0, 0, 0, lc_int("step", 1, 3));
}

LC_VARIANT(fill, a64, wide_count);
LC_VARIANT(fill, a64, wide_stack_argument);
LC_VARIANT(fill, any, free_core_register);
LC_VARIANT(fill, any, free_vector_register);
LC_VARIANT(fill, any, stale_stack);
LC_VARIANT(fill, any, loses_core_register);
LC_VARIANT(fill, any, loses_vector_register);
LC_VARIANT(fill, any, loses_stack_pointer);
LC_VARIANT(fill, any, leaves_rounding);
LC_VARIANT(fill, any, leaves_flushing);
LC_VARIANT(fill, mve, leaves_tail_predication);
LC_VARIANT(fill, mve, stale_predicate);
LC_VARIANT(fill, mve, reads_under_predicate);
LC_VARIANT(fill, any, writes_callers_frame);
LC_VARIANT(fill, any, needs_alignment);
LC_VARIANT(fill, any, needs_newer_cpu);
