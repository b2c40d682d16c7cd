/* Quoting and parsing, which stand between users' text and every format. */
#include <setjmp.h>
#include <stdarg.h>

#include "../../harness/host/run/setting.h"
#include "../../harness/model/element.h"
#include "../../harness/model/hash.h"

#include <cmocka.h>

enum { TRIES = 3000 };

static const char *awkward_text(uint32_t seed)
{
    static const char alphabet[] = "ab ,=\\'\"$<&#%.[]\xc3\xa9";
    text result = {0};
    for (uint32_t i = 0; i <= seed % 6; i++)
        append_bytes(&result, &alphabet[lc_below(lc_mix(seed, i), sizeof alphabet - 1)], 1);
    return text_of(&result);
}

static void shell_words_split_back(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < TRIES; seed++) {
        strings words = {0}, back = {0};
        ADD(&words, awkward_text(seed), "", awkward_text(~seed));
        assert_true(split_words(shell_line(words), &back));
        assert_string_equal(join(back, "\n"), join(words, "\n"));
    }
}

static void settings_parse_back(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < TRIES; seed++) {
        const uint64_t bits =
            seed == 0 ? lc_bits_of(-0.0) : lc_mix64(seed, 1) & ~(UINT64_C(1) << 52);
        settings list = {0};
        PUSH(list, integer_setting("n", LC_SET_EXACT, (int64_t)lc_mix64(seed, 0)));
        PUSH(list, real_setting(awkward_text(seed), LC_SET_EXACT, lc_double_of(bits)));
        settings back = {0};
        assert_null(parse_settings(settings_text(list), &back));
        assert_int_equal(back.count, 2);
        assert_int_equal(back.items[0].integer, list.items[0].integer);
        assert_string_equal(back.items[1].name, list.items[1].name);
        assert_int_equal(lc_bits_of(back.items[1].real), bits);
    }
}

static void markup_and_bad_bytes_are_escaped(void **state)
{
    (void)state;
    assert_string_equal(xml_escaped("<a & \"\xc3\xa9\">"), "&lt;a &amp; &quot;\xc3\xa9&quot;&gt;");
    assert_string_equal(xml_escaped("\x01\xe9"), "\xef\xbf\xbd\xef\xbf\xbd");
}

static void only_whole_words_are_in_a_list(void **state)
{
    (void)state;
    assert_true(is_in_words("ld", "ld1 ld ldr") && is_in_words("ldr", "ld1  ldr"));
    assert_false(is_in_words("ld", "ld1 old") || is_in_words("a b", "a b") ||
                 is_in_words("", " a"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(shell_words_split_back),
                                       cmocka_unit_test(settings_parse_back),
                                       cmocka_unit_test(only_whole_words_are_in_a_list),
                                       cmocka_unit_test(markup_and_bad_bytes_are_escaped)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
