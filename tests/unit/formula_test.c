/* Which formula is found for a length. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/param.h>

#include <cmocka.h>

#include "../../harness/host/draft/formula.h"

static const char *const names[] = {"w", "h", "k"};

typedef int64_t length_of(int64_t w, int64_t h, int64_t k);

static int64_t next_size(uint32_t *state)
{
    *state = *state * 1664525 + 1013904223;
    return 1 + (*state >> 16) % 70;
}

static const char *fitted(length_of *length, uint32_t seed)
{
    index_list sizes = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        PUSH(sizes, i);
    sample_list samples = {0};
    while (samples.count < samples_needed(sizes.count)) {
        struct point point = {0};
        EACH (size, sizes)
            point.of[*size] = samples.count ? next_size(&seed) : LARGEST_DIVISOR;
        PUSH(samples, (struct sample){point, length(point.of[0], point.of[1], point.of[2])});
    }
    formula found;
    return fit_formula(samples, sizes, &found) ? formula_text(found, names) : "none";
}

#define LENGTH(name, expression)                         \
    static int64_t name(int64_t w, int64_t h, int64_t k) \
    {                                                    \
        (void)w, (void)h, (void)k;                       \
        return expression;                               \
    }

LENGTH(block, 64)
LENGTH(volume, (w * h) * k)
LENGTH(filter_state, w + k - 1)
LENGTH(chroma, (w + 1) / 2 * ((h + 1) / 2))
LENGTH(whole_words, w / 32)
LENGTH(correlation, 2 * MAX(w, h) - 1)
LENGTH(overlap, MIN(h, k))
LENGTH(decimated, w / k)
LENGTH(remainder_of_seven, w % 7)
LENGTH(longer_when_large, w + (w > 40))

static void a_length_gets_its_simplest_formula(void **state)
{
    (void)state;
    for (uint32_t seed = 1; seed <= 20; seed++) {
        assert_string_equal(fitted(block, seed), "64");
        assert_string_equal(fitted(volume, seed), "w * h * k");
        assert_string_equal(fitted(filter_state, seed), "w + k - 1");
        assert_string_equal(fitted(chroma, seed), "((w + 1) / 2) * ((h + 1) / 2)");
        assert_string_equal(fitted(whole_words, seed), "w / 32");
        assert_string_equal(fitted(correlation, seed), "2 * MAX(w, h) - 1");
        assert_string_equal(fitted(overlap, seed), "MIN(h, k)");
        assert_string_equal(fitted(decimated, seed), "w / k");
    }
}

static void a_length_that_no_formula_gives_gets_none(void **state)
{
    (void)state;
    for (uint32_t seed = 1; seed <= 20; seed++) {
        assert_string_equal(fitted(remainder_of_seven, seed), "none");
        assert_string_equal(fitted(longer_when_large, seed), "none");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_length_gets_its_simplest_formula),
        cmocka_unit_test(a_length_that_no_formula_gives_gets_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
