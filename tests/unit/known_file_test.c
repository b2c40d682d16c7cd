/* What a word in a list of known faults matches. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "../../harness/host/project/known_file.h"

static void only_the_star_is_special(void **state)
{
    (void)state;
    assert_true(is_match("fir_*_neon", "fir_q15_neon"));
    assert_false(is_match("fir_*_neon", "fir_q15_neon2"));
    assert_true(is_match("table.slot[0]", "table.slot[0]"));
    assert_false(is_match("table.slot[0]", "table.slot0"));
    assert_true(is_match("a?b", "a?b"));
    assert_false(is_match("fir_q?", "fir_q7"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_the_star_is_special)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
