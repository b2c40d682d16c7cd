/* The file of kept results is bounded, and forgets what was used longest ago. */
#include "../../harness/host/cache/store.h"
#include "scratch.h"

static void a_full_store_keeps_what_was_used_last(void **state)
{
    (void)state;
    enum { RESULT_BYTES = 1 << 20, RESULTS = MAX_STORE_BYTES / RESULT_BYTES + 4 };
    const json_t *large = json_string(format("%*s", RESULT_BYTES, "."));
    for (uint64_t key = 1; key <= RESULTS; key++) {
        struct result_store *results = open_store(".");
        assert_true(key == 1 || json_array_size(find_result(results, 1)) == 1);
        put_result(results, key, json_pack("[O]", large));
        save_store(results);
        assert_true(state_of("results.cache").size <= MAX_STORE_BYTES);
    }
    struct result_store *results = open_store(".");
    assert_null(find_result(results, 2));
    assert_non_null(find_result(results, RESULTS - 8));
    put_result(results, RESULTS, NULL);
    save_store(results);
    assert_null(find_result(open_store("."), RESULTS));
}

int main(void)
{
    const struct CMUnitTest tests[] = {IN_SCRATCH(a_full_store_keeps_what_was_used_last)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
