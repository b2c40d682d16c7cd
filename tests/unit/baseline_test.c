/* Reading baselines, holding a run to one, and saving a run into one. */
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include "../../harness/host/bench/baseline_gate.h"
#include "../../harness/model/hash.h"

#include <cmocka.h>

enum { TRIES = 300 };

static const char *row_on(const char *core, const char *model, const char *variant,
                          int instructions, const char *cycles)
{
    return format("{\"target\":\"t\",\"compiler\":\"gcc\",\"opt\":\"O2\",\"kernel\":\"k\","
                  "\"variant\":\"%s\",\"params\":{\"n\":1},\"instructions\":%d,\"cycles\":%s,"
                  "\"core\":\"%s\"%s}",
                  variant, instructions, cycles, core, model ? format(",\"model\":%s", model) : "");
}

static const char *row(const char *variant, int instructions, const char *cycles)
{
    return row_on("c", "\"m\"", variant, instructions, cycles);
}

static const char *file_of(strings rows)
{
    return format("{\"version\": 1,\n \"tools\": {\"gcc\": \"9\"},\n \"results\": [\n%s\n]}\n",
                  join(rows, ",\n"));
}

#define FILE_OF(...)                                          \
    file_of((strings){.items = (const char *[]){__VA_ARGS__}, \
                      .count = COUNT_OF(((const char *[]){__VA_ARGS__}))})

static const struct baseline *parsed(const char *contents)
{
    struct baseline *baseline = allocate(sizeof *baseline);
    assert_null(parse_baseline("b.json", contents, baseline));
    return baseline;
}

static struct scope scope_for(const char *run, const char *variants)
{
    struct request *request = allocate(sizeof *request);
    request->variants = split(variants, ",");
    return (struct scope){.request = request, .run = parsed(run), .kernels = split("k", ",")};
}

static void expect_gate(enum gate expected, const char *stored, const char *run, double threshold,
                        const char *words)
{
    text findings = {0};
    const struct scope scope = scope_for(run, "");
    assert_int_equal(compare_baselines(&findings, parsed(stored), &scope, threshold, &(strings){0}),
                     expected);
    const char *printed = text_of(&findings);
    if (!strstr(printed, words))
        fail_msg("'%s' is not in: %s", words, printed);
}

static void holds_each_cost(void **state)
{
    (void)state;
    const char *stored = FILE_OF(row("a", 100, "200"));
    expect_gate(GATE_PASSED, stored, FILE_OF(row("a", 100, "199")), 0, "0 worse, 1 better");
    expect_gate(GATE_FAILED, stored, FILE_OF(row("a", 101, "100")), 0, "100 -> 101 instructions");
    expect_gate(GATE_FAILED, stored, FILE_OF(row("a", 90, "205")), 2, "200 -> 205 modelled cycles");
    expect_gate(GATE_PASSED, stored, FILE_OF(row("a", 102, "204")), 2, "0 worse, 0 better");
}

static void fails_a_row_that_loses_its_cycles(void **state)
{
    (void)state;
    const char *stored = FILE_OF(row("a", 100, "200"));
    expect_gate(GATE_FAILED, stored, FILE_OF(row("a", 100, "null")), 50, "cycles -> none");
    expect_gate(GATE_FAILED, stored, FILE_OF(row_on("c", "null", "a", 100, "null")), 0, "-> none");
    expect_gate(GATE_PASSED, FILE_OF(row("a", 100, "null")), stored, 0, "1 row compared");
}

static void compares_cycles_of_one_model_only(void **state)
{
    (void)state;
    const char *released = FILE_OF(row_on("c", NULL, "a", 100, "200"));
    expect_gate(GATE_PASSED, released, FILE_OF(row("a", 100, "900")), 0,
                "c by an unnamed model, and");
    expect_gate(GATE_FAILED, released, FILE_OF(row("a", 101, "100")), 0, "only instructions");
    const char *first = row("a", 100, "200"), *second = row_on("d", "\"m\"", "a", 100, "300");
    expect_gate(GATE_PASSED, FILE_OF(first), FILE_OF(second), 0, "cycles are not compared");
    expect_gate(GATE_PASSED, FILE_OF(first, second), FILE_OF(second, first), 0, "2 rows compared");
}

static void names_orphans_and_needs_a_match(void **state)
{
    (void)state;
    const char *a = row("a", 1, "1"), *b = row("b", 1, "1");
    expect_gate(GATE_COMPARED_NOTHING, FILE_OF(a), FILE_OF(b), 0, "gone: a of k with n=1 on t");
    expect_gate(GATE_COMPARED_NOTHING, file_of((strings){0}), FILE_OF(b), 0, "added: b");
    expect_gate(GATE_PASSED, FILE_OF(a, b), FILE_OF(b), 0, "gone: a");
}

static void gives_the_line_of_a_damaged_row(void **state)
{
    (void)state;
    struct baseline baseline;
    const char *tricky = row("{[\\\"},", 1, "1");
    assert_non_null(
        strstr(parse_baseline("b", FILE_OF(tricky, tricky, row("a", 0, "1")), &baseline),
               "b:6: a row is damaged"));
    assert_non_null(strstr(parse_baseline("b", FILE_OF("7", tricky), &baseline), "b:4:"));
    assert_non_null(strstr(parse_baseline("b", "[]", &baseline), "not a baseline"));
}

static void saving_drops_only_what_was_looked_for(void **state)
{
    (void)state;
    const char *a = row("a", 1, "1"), *b = row("b", 1, "1"), *new_b = row("b", 2, "2");
    const char *other_core = row_on("d", "\"m\"", "b", 1, "1"), *c = row("c", 1, "1");
    const struct baseline *stored = parsed(FILE_OF(a, b, other_core, c));
    struct scope scope = scope_for(FILE_OF(new_b), "b,c");
    assert_string_equal(merged_baseline(stored, &scope), FILE_OF(a, new_b, other_core));
    scope = scope_for(FILE_OF(new_b), "");
    assert_string_equal(merged_baseline(stored, &scope), FILE_OF(new_b, other_core));
}

static void saving_the_same_rows_changes_nothing(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < TRIES; seed++) {
        strings all = {0}, some = {0}, names = {0};
        for (uint32_t i = 0; i < 8; i++) {
            PUSH(all, row(format("v%u", i), (int)i + 1, i % 3 ? "5" : "null"));
            if (i == seed % 8 || lc_below(lc_mix(seed, i), 2)) {
                PUSH(some, all.items[i]);
                PUSH(names, format("v%u", i));
            }
        }
        const struct scope scope = scope_for(file_of(some), join(names, ","));
        assert_string_equal(merged_baseline(parsed(file_of(all)), &scope), file_of(all));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(holds_each_cost),
                                       cmocka_unit_test(fails_a_row_that_loses_its_cycles),
                                       cmocka_unit_test(compares_cycles_of_one_model_only),
                                       cmocka_unit_test(names_orphans_and_needs_a_match),
                                       cmocka_unit_test(gives_the_line_of_a_damaged_row),
                                       cmocka_unit_test(saving_drops_only_what_was_looked_for),
                                       cmocka_unit_test(saving_the_same_rows_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
