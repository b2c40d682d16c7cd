/* The golden reader and printer. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "../../harness/host/golden/parse.h"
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

#define HEAD "lanecheck-golden 1\nkernel k\n"

/* From a block of the exact size, so that a sanitizer catches a read past the end. */
static struct golden_file parse_bytes(const char *contents, size_t bytes)
{
    char *exact = memcpy(allocate(bytes + 1), contents, bytes);
    const struct golden_file file = parse_golden("k.txt", exact, bytes);
    free(exact);
    return file;
}

static struct golden_file parse(const char *contents)
{
    return parse_bytes(contents, strlen(contents));
}

static const char *printed(struct golden_file file)
{
    return print_golden(&file).items;
}

static const char *reprinted(const char *contents)
{
    const struct golden_file file = parse(contents);
    assert_null(file.error);
    return printed(file);
}

static void assert_damaged(struct golden_file file, const char *start)
{
    assert_non_null(file.error);
    assert_false(file.is_miscounted);
    assert_string_equal(format("%.*s", (int)strlen(start), file.error), start);
}

static void reads_and_writes_back(void **state)
{
    (void)state;
    const struct golden_case *first = parse(sample).cases.items;
    assert_string_equal(first->params.items[0].name, "n m");
    assert_true(first->params.items[1].real == -0.1);
    assert_memory_equal(first->values.items[0].bytes, "\x80\x00\x7f\x01\x02\x03", 6);
    assert_string_equal(reprinted(sample), sample);
}

static void refuses_every_truncation(void **state)
{
    (void)state;
    for (size_t bytes = 0; bytes + 1 < strlen(sample); bytes++)
        assert_damaged(parse_bytes(sample, bytes), "k.txt:");
}

static void refuses_values_that_do_not_fit(void **state)
{
    (void)state;
    static const char *const bad[] = {"u8 1 1 256",  "u8 1 1 -1",  "s8 1 1 128",
                                      "s8 1 1 -129", "f16 1 1 1",  "f16 1 1 0x10000",
                                      "u8 2 1 1",    "u8 1 1 1 2", "u64 1 1 18446744073709551616",
                                      "u24 1 1 1"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_damaged(parse(format(HEAD "case\nout a %s end 1", bad[i])), "k.txt:4: expected ");
}

static void says_what_is_wrong_and_what_to_do(void **state)
{
    (void)state;
    assert_damaged(parse(HEAD "case\nout a s16 2 1\n1 x\nend 1\n"),
                   "k.txt:5: expected a value of type s16 but found 'x'; mend the file, or delete "
                   "it and run 'lanecheck golden --update'");
    assert_damaged(parse(HEAD "\ncase\nparam n 1\n"), "k.txt:5: the file is cut short");
    assert_damaged(parse(HEAD "case param n 1"), "k.txt:3: the file is cut short");
    assert_damaged(parse(HEAD "case out a u8 1 1 2\n"), "k.txt:3: the file is cut short");
    assert_damaged(parse(HEAD "case end 1\n<<<<<<< HEAD\n"), "k.txt:4: expected 'in', 'out'");
    assert_damaged(parse_bytes("no\n\0golden", 10), "k.txt:2: this is not the text of a golden");
    assert_damaged(parse_bytes("\xff\xfel\0", 4), "k.txt:1: the file is UTF-16; save it as UTF-8");
    assert_damaged(parse("lanecheck-golden 2\n"),
                   "k.txt:1: this lanecheck reads format version 1, not 2; upgrade lanecheck");
}

static void corrects_a_wrong_end(void **state)
{
    (void)state;
    static const char *const miscounted[] = {
        HEAD "case param n 1 case param n 2 end 1", HEAD "case param n 1 end 1 case param n 2",
        HEAD "case param n 1 end 1 case param n 2 end 2", HEAD "case param n 1\ncase param n 2\n"};
    for (size_t i = 0; i < COUNT_OF(miscounted); i++) {
        const struct golden_file file = parse(miscounted[i]);
        assert_true(file.is_miscounted && ends_with(file.error, "run 'lanecheck golden --update'"));
        assert_string_equal(printed(file), HEAD "\ncase\nparam n 1\n\ncase\nparam n 2\n\nend 2\n");
    }
    assert_true(parse(HEAD "end 0").is_miscounted);
}

static void reads_text_as_people_save_it(void **state)
{
    (void)state;
    static const char typed[] = "\xef\xbb\xbfLanecheck-Golden 1\rKernel k # mine\rCASE\r"
                                "Out\xc2\xa0"
                                "b F16 1 1 0X3C00\rEnd 1";
    assert_int_equal(parse(typed).cases.items[0].line, 3);
    assert_string_equal(reprinted(typed), "lanecheck-golden 1\nkernel k # mine\n\n"
                                          "case\nout b f16 1 1\n  0x3c00\n\nend 1\n");
    static const char crlf[] = "lanecheck-golden 1\r\nkernel k\r\n\r\ncase # a\r\n\r\nend 1\r\n";
    assert_string_equal(reprinted(crlf), crlf);
}

static const char commented[] = "# a licence\n\n# a title\nlanecheck-golden 1 # the version\n"
                                "kernel k # the name\n# on the file\n\n# on the cases\n"
                                "#lanecheck: written on armv7 with gcc\n"
                                "\n# above\n# the case\ncase # beside it\n"
                                "# above n\nparam n 3 # beside n\n"
                                "in a u8 3 2 # beside a\n  1 # one\n  2 3\n# a row\n  4 5 6 # six\n"
                                "# above b\nout b u8 1 1\n  7\n# below the case\n"
                                "\n# above the end\nend 1 # beside it\n# the last\n";

static void prints_comments_where_they_stood(void **state)
{
    (void)state;
    assert_string_equal(parse(commented).writer, "armv7 with gcc");
    assert_string_equal(reprinted(commented), commented);
    assert_string_equal(reprinted(HEAD "case param # one\n n # two\n 1 end 1"),
                        HEAD "\ncase\nparam n 1 # one\n# two\n\nend 1\n");
}

static void keeps_comments_when_their_entries_change(void **state)
{
    (void)state;
    struct golden_file file = parse(HEAD "case\n# above\nout gone u8 1 1 5 # five\n"
                                         "# on b\nout b u8 2 1 1 2 # two\nend 1");
    file.cases.items[0].values =
        parse(HEAD "case out b u8 1 1 9 result r u64 1 1 4 end 1").cases.items[0].values;
    assert_string_equal(printed(file), HEAD "\ncase\n# on b\nout b u8 1 1\n  9 # two\n"
                                            "result r u64 1 1\n  4\n# above\n# five\n\nend 1\n");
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

/* The first # of a line opens one, unless it is inside a word. */
static size_t count_comments(const char *contents)
{
    size_t count = 0;
    for (const char *c = contents; *c; c++) {
        if (*c == '#' && (c == contents || strchr(" \r\n", c[-1]))) {
            count++;
            c += strcspn(c, "\r\n") - 1;
        }
    }
    return count;
}

/* A mutant is refused with a line, or else is printed with all its comments and reads back. */
static void survives_mutation(void **state)
{
    (void)state;
    size_t accepted = 0;
    for (uint32_t seed = 0; seed < MUTANTS; seed++) {
        char mutant[2 * (sizeof sample + sizeof commented)];
        size_t bytes = strlen(strcpy(mutant, seed % 2 ? sample : commented));
        for (uint32_t i = 0; i <= seed % 3; i++)
            bytes = mutate(mutant, bytes, lc_mix(seed, i));
        mutant[bytes] = '\0';

        const struct golden_file file = parse_bytes(mutant, bytes);
        if (file.error) {
            assert_in_range(strtol(file.error + strlen("k.txt:"), NULL, 10), 1, 40);
            continue;
        }
        accepted++;
        const char *written = printed(file);
        assert_string_equal(reprinted(written), written);
        assert_int_equal(count_comments(written), count_comments(mutant));
    }
    assert_in_range(accepted, MUTANTS / 100, MUTANTS / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(reads_and_writes_back),
                                       cmocka_unit_test(refuses_every_truncation),
                                       cmocka_unit_test(refuses_values_that_do_not_fit),
                                       cmocka_unit_test(says_what_is_wrong_and_what_to_do),
                                       cmocka_unit_test(corrects_a_wrong_end),
                                       cmocka_unit_test(reads_text_as_people_save_it),
                                       cmocka_unit_test(prints_comments_where_they_stood),
                                       cmocka_unit_test(keeps_comments_when_their_entries_change),
                                       cmocka_unit_test(survives_mutation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
