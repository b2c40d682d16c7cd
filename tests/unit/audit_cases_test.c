/* Which cases the audit traces, and how it varies them. */
#include <setjmp.h>
#include <stdarg.h>

#include "../../harness/host/audit/cases.h"
#include "../../harness/host/audit/variations.h"

#include <cmocka.h>

enum { BYTES = 1, WORDS = 4, PLACE = 0x1000 };

static struct outcome case_with(lc_type type, uint64_t width)
{
    struct outcome outcome = {0};
    PUSH(outcome.buffers, (struct buffer){.name = "src",
                                          .type = type,
                                          .width = width,
                                          .rows = 1,
                                          .address = PLACE,
                                          .align = type});
    return outcome;
}

/* Two loads that need a word's alignment. */
static struct suspects two_loads(void)
{
    return (struct suspects){
        .kinds = KIND(LC_MISALIGNED), .instructions.count = 2, .widest_alignment = 4};
}

/* For each case, 'T' if it is traced and '-' if not, and then '.' if the sweep may end. */
static const char *choices(struct suspects suspects, struct outcome outcome, size_t count,
                           const struct progress *progress)
{
    struct case_chooser chooser = {0};
    text seen = {0};
    for (size_t i = 0; i < count; i++) {
        const struct case_choice choice = choose_case(&chooser, &suspects, progress[i], &outcome);
        append(&seen, "%s%s", choice.is_traced ? "T" : "-", choice.wants_more ? "" : ".");
    }
    return text_of(&seen);
}

/* Blocks, suspects and unreached instructions after each case. The last takes a new path to a
 * suspect that has run already. */
static const struct progress sweep[] = {{1, 0, 20}, {2, 1, 12}, {2, 1, 12}, {3, 2, 5}, {4, 2, 0}};

static size_t cases_until_the_end(struct suspects suspects, struct progress progress)
{
    const struct outcome outcome = case_with(BYTES, 8);
    struct case_chooser chooser = {0};
    size_t count = 1;
    while (count < 10000 && choose_case(&chooser, &suspects, progress, &outcome).wants_more)
        count++;
    return count;
}

static void the_first_case_to_reach_each_suspect_is_traced(void **state)
{
    (void)state;
    assert_string_equal(choices(two_loads(), case_with(WORDS, 8), 4, sweep), "-T-T.");
}

static void so_is_a_new_path_if_it_could_misalign_a_pointer(void **state)
{
    (void)state;
    assert_string_equal(choices(two_loads(), case_with(BYTES, 8), 5, sweep), "-T-TT.");
    struct suspects on_stack = two_loads();
    on_stack.kinds = KIND(LC_STACK);
    assert_string_equal(choices(on_stack, case_with(WORDS, 8), 5, sweep), "-T-TT.");
}

static void a_large_case_is_traced_only_for_a_new_suspect(void **state)
{
    (void)state;
    assert_string_equal(choices(two_loads(), case_with(BYTES, 100000), 5, sweep), "-T-T-.");
}

static void the_search_goes_on_while_a_suspect_has_not_run(void **state)
{
    (void)state;
    assert_int_equal(cases_until_the_end(two_loads(), (struct progress){1, 1, 5}), 10000);
}

static void the_search_for_other_paths_or_callees_ends(void **state)
{
    (void)state;
    struct suspects suspects = two_loads();
    assert_int_equal(cases_until_the_end(suspects, (struct progress){1, 2, 5}), 201);
    assert_int_equal(cases_until_the_end(suspects, (struct progress){1, 2, 0}), 1);
    suspects.calls_unknown_code = true;
    assert_int_equal(cases_until_the_end(suspects, (struct progress){1, 2, 0}), 201);
}

static void a_secret_gets_the_first_cases_each_new_path_and_the_whole_sweep(void **state)
{
    (void)state;
    struct suspects suspects = two_loads();
    suspects.has_secrets = true;
    struct progress progress[12];
    for (size_t i = 0; i < COUNT_OF(progress); i++)
        progress[i] = (struct progress){i < 10 ? 1 : 2, 2, 0};
    assert_string_equal(choices(suspects, case_with(WORDS, 8), 12, progress), "TTTTTTTT--T-");
    assert_int_equal(cases_until_the_end(suspects, progress[0]), 10000);
}

static const char *variations_of(lc_type type, uint64_t demanded_at)
{
    struct trace trace = {.outcome = case_with(type, 8)};
    PUSH(trace.outcome.draws,
         (struct draw){.name = "n", .kind = LC_DRAW_SIZE, .knob = LC_KNOBS, .max = 9, .value = 8});
    PUSH(trace.demands, (struct demand){demanded_at, 4});
    const struct suspects suspects = two_loads();
    const variation_list variations = misaligning_variations(&trace, &suspects);
    strings written = {0};
    EACH (variation, variations)
        add_unique(&written, settings_text(*variation));
    return join(written, " ");
}

static void bytes_under_a_load_of_words_get_each_alignment_and_nearby_sizes(void **state)
{
    (void)state;
    assert_string_equal(variations_of(BYTES, PLACE + 4),
                        "src.end=0,src.offset=63 src.end=0,src.offset=62 n=9 n=6");
}

static void words_and_memory_outside_the_buffers_are_not_varied(void **state)
{
    (void)state;
    assert_string_equal(variations_of(WORDS, PLACE + 4), "");
    assert_string_equal(variations_of(BYTES, 2 * PLACE), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_case_to_reach_each_suspect_is_traced),
        cmocka_unit_test(so_is_a_new_path_if_it_could_misalign_a_pointer),
        cmocka_unit_test(a_large_case_is_traced_only_for_a_new_suspect),
        cmocka_unit_test(the_search_goes_on_while_a_suspect_has_not_run),
        cmocka_unit_test(the_search_for_other_paths_or_callees_ends),
        cmocka_unit_test(a_secret_gets_the_first_cases_each_new_path_and_the_whole_sweep),
        cmocka_unit_test(bytes_under_a_load_of_words_get_each_alignment_and_nearby_sizes),
        cmocka_unit_test(words_and_memory_outside_the_buffers_are_not_varied)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
