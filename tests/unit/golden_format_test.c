/* The golden reader and editor, built with the address and undefined-behaviour sanitizers. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "../../harness/host/golden/revise.h"
#include "../../harness/model/hash.h"

#include <cmocka.h>

enum { MUTANTS = 8000 };

static const char sample[] = "lanecheck-golden 1\nkernel k\n"
                             "\ncase\nparam n%20m 3\nparam gain -0.1\n"
                             "in a s8 3 2\n  -128 0 127\n  1 2 3\n"
                             "edited a s8 0 1\n"
                             "out b f16 2 1\n  0x3c00 0xfe00\n"
                             "\ncase\nparam most 18446744073709551615\n"
                             "out h bf16 1 1\n  0x3f80\n"
                             "result r s64 1 1\n  -9223372036854775808\n"
                             "result q u64 1 1\n  18446744073709551615\n"
                             "\nend 2\n";

/* From a block of the exact size, so that a read past the end is caught. */
static struct golden_error parse(const char *contents, size_t bytes, struct golden_file *file)
{
    char *exact = memcpy(allocate(bytes), contents, bytes);
    *file = (struct golden_file){0};
    const struct golden_error error = parse_golden(exact, bytes, file);
    free(exact);
    return error;
}

static void reads_and_writes_back(void **state)
{
    (void)state;
    struct golden_file file;
    assert_null(parse(sample, strlen(sample), &file).message);
    const struct golden_case *first = &file.cases.items[0];
    assert_string_equal(first->params.items[0].name, "n m");
    assert_true(first->params.items[1].real == -0.1);
    assert_memory_equal(first->values.items[0].bytes, "\x80\x00\x7f\x01\x02\x03", 6);
    assert_string_equal(golden_text(&file), sample);
}

static void refuses_every_truncation(void **state)
{
    (void)state;
    struct golden_file file;
    for (size_t bytes = 0; bytes + 1 < strlen(sample); bytes++)
        assert_non_null(parse(sample, bytes, &file).message);
}

static void refuses_values_that_do_not_fit(void **state)
{
    (void)state;
    static const char *const bad[] = {"u8 1 1 256",  "u8 1 1 -1",  "s8 1 1 128",
                                      "s8 1 1 -129", "f16 1 1 1",  "f16 1 1 0x10000",
                                      "u8 2 1 1",    "u8 1 1 1 2", "u64 1 1 18446744073709551616",
                                      "u24 1 1 1"};
    struct golden_file file;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        const char *contents = format("lanecheck-golden 1\nkernel k\ncase\nout a %s end 1", bad[i]);
        assert_int_equal(parse(contents, strlen(contents), &file).line, 4);
    }
}

static void reads_text_as_people_save_it(void **state)
{
    (void)state;
    static const char typed[] = "\xef\xbb\xbfLanecheck-Golden 1\rKernel k # mine\rCASE\r"
                                "Out\xc2\xa0"
                                "b F16 1 1 0X3C00\rEnd 1";
    struct golden_file file;
    assert_null(parse(typed, strlen(typed), &file).message);
    assert_int_equal(file.cases.items[0].line, 3);
    assert_string_equal(golden_case_text(file.cases.items), "\n\ncase\nout b f16 1 1\n  0x3c00");
}

/* `plan` has a letter for each old case: d to drop it, or else it becomes the next of `cases`. The
 * rest of those are added. */
static const char *revised(const char *old_text, const char *plan, const char *cases,
                           const char *writer)
{
    const text contents = {(char *)old_text, strlen(old_text), 0};
    struct golden_file old, now;
    parse(old_text, contents.count, &old);
    const char *now_text = format("lanecheck-golden 1 kernel k %s", cases);
    parse(now_text, strlen(now_text), &now);
    assert_int_equal(old.cases.count, strlen(plan));

    struct revision revision = {
        .contents = &contents, .old = &old, .kernel = "k", .writer = writer};
    size_t next = 0;
    for (; *plan; plan++)
        PUSH(revision.kept, *plan == 'd' ? NULL : &now.cases.items[next++]);
    for (; next < now.cases.count; next++)
        PUSH(revision.added, now.cases.items[next]);
    const text result = revise_golden(&revision);
    return text_of(&result);
}

#define HEAD "lanecheck-golden 1\nkernel k\n"

static void changes_only_the_numbers_that_differ(void **state)
{
    (void)state;
    static const char old[] = HEAD "case # mine\nin a u8 2 1 007 2\nout b u8 3 1 1 # one\n\t2 03\n"
                                   "out c f16 1 1 0x7E01 end 1";
    assert_string_equal(
        revised(old, "k", "case in a u8 2 1 7 2 out b u8 3 1 1 2 3 out c f16 1 1 0x7e00", "x"), "");
    assert_string_equal(
        revised(old, "k", "case in a u8 2 1 7 2 out b u8 3 1 1 9 3 out c f16 1 1 0x7e00", NULL),
        HEAD "case # mine\nin a u8 2 1 007 2\nout b u8 3 1 1 # one\n\t9 03\n"
             "out c f16 1 1 0x7E01 end 1");
}

static void adds_and_removes_within_a_case(void **state)
{
    (void)state;
    assert_string_equal(
        revised("lanecheck-golden 1\r\nkernel old\r\ncase param n 1 # one\r\nout gone u8 1 1 5\r\n"
                "out b u8 1 1 2\r\nend 1\r\n",
                "k", "case param n 1 param m 2 out b u8 1 1 2 result r u64 1 1 4",
                "armv7 with gcc"),
        "lanecheck-golden 1\r\nkernel k\r\n" WRITER_COMMENT "armv7 with gcc\r\n"
        "case param n 1 # one\r\nparam m 2\r\nout b u8 1 1 2\r\nresult r u64 1 1\r\n  4\r\nend "
        "1\r\n");
}

static void saves_the_cases_around_damage(void **state)
{
    (void)state;
    assert_string_equal(revised(HEAD "\ncase out a u8 1 1 x # why\n\ncase out a u8 1 1 2\n"
                                     "end 7\n# late\ncase out a u8 1 1 3\n",
                                "dkk", "case out a u8 1 1 2 case out a u8 1 1 3", NULL),
                        HEAD "\n# why\n# (a case was dropped here)\n\ncase out a u8 1 1 2\n"
                             "# late\ncase out a u8 1 1 3\n\nend 2\n");
}

static size_t mutate(char *bytes, size_t count, uint32_t random)
{
    static const char alphabet[] = "0123456789-x%# \n\r\0\xff";
    const size_t at = lc_below(lc_mix(random, 0), (uint32_t)count);
    const size_t span = lc_below(lc_mix(random, 1), (uint32_t)(count - at < 12 ? count - at : 12));
    if (random % 3 == 0) {
        bytes[at] = alphabet[lc_below(lc_mix(random, 2), sizeof alphabet)];
        return count;
    }
    const bool repeats = random % 3 == 1;
    memmove(bytes + at + (repeats ? span : 0), bytes + at + (repeats ? 0 : span),
            count - at - (repeats ? 0 : span));
    return repeats ? count + span : count - span;
}

/* A mutant is refused with a line, or else is a file that reads back as itself. */
static void survives_mutation(void **state)
{
    (void)state;
    size_t accepted = 0;
    for (uint32_t seed = 0; seed < MUTANTS; seed++) {
        char mutant[2 * sizeof sample];
        memcpy(mutant, sample, sizeof sample);
        size_t bytes = strlen(sample);
        for (uint32_t i = 0; i <= seed % 3; i++)
            bytes = mutate(mutant, bytes, lc_mix(seed, i));

        struct golden_file file, again;
        const struct golden_error error = parse(mutant, bytes, &file);
        if (error.message) {
            assert_in_range(error.line, 1, 40);
            continue;
        }
        accepted++;
        const char *written = golden_text(&file);
        assert_null(parse(written, strlen(written), &again).message);
        assert_string_equal(golden_text(&again), written);
    }
    assert_in_range(accepted, MUTANTS / 100, MUTANTS / 2);
}

static size_t count_comments(const char *contents, size_t bytes)
{
    size_t count = 0;
    for (struct span piece = {0};
         (piece = next_piece(contents, (struct span){piece.end, bytes})).start < bytes;)
        count += contents[piece.start] == '#' &&
                 !memchr(contents + piece.start, 0, piece.end - piece.start);
    return count;
}

/* Whatever the damage, the revised text is sound, and has the cases that were meant. */
static void revises_any_mutant(void **state)
{
    (void)state;
    struct golden_file whole;
    parse(sample, strlen(sample), &whole);
    for (uint32_t seed = 0; seed < MUTANTS / 4; seed++) {
        char mutant[2 * sizeof sample];
        memcpy(mutant, sample, sizeof sample);
        size_t bytes = strlen(sample);
        for (uint32_t i = 0; i <= seed % 5; i++)
            bytes = mutate(mutant, bytes, lc_mix(seed, i));
        struct golden_file old, again;
        parse(mutant, bytes, &old);

        const text contents = {mutant, bytes, 0};
        struct revision revision = {.contents = &contents, .old = &old, .kernel = "k"};
        struct golden_file meant = {.kernel = "k"};
        EACH (stored, old.cases) {
            const bool is_kept =
                !stored->damage.message && lc_mix(seed, (uint32_t)stored->line) % 4;
            PUSH(revision.kept, is_kept ? stored : NULL);
            if (is_kept)
                PUSH(meant.cases, *stored);
        }
        PUSH(revision.added, whole.cases.items[0]);
        PUSH(meant.cases, whole.cases.items[0]);

        const text result = revise_golden(&revision);
        assert_null(parse(result.items, result.count, &again).message);
        assert_string_equal(golden_text(&again), golden_text(&meant));
        assert_true(count_comments(result.items, result.count) >= count_comments(mutant, bytes));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(reads_and_writes_back),
                                       cmocka_unit_test(refuses_every_truncation),
                                       cmocka_unit_test(refuses_values_that_do_not_fit),
                                       cmocka_unit_test(survives_mutation),
                                       cmocka_unit_test(reads_text_as_people_save_it),
                                       cmocka_unit_test(changes_only_the_numbers_that_differ),
                                       cmocka_unit_test(adds_and_removes_within_a_case),
                                       cmocka_unit_test(saves_the_cases_around_damage),
                                       cmocka_unit_test(revises_any_mutant)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
