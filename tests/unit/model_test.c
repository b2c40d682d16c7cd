/* What both sides share: the wire, settings as text, and tolerances. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include "../../harness/host/run/outcome.h"
#include "../../harness/model/hash.h"

#include <cmocka.h>

static const lc_type f32 = LC_FLOAT | 4, bf16 = LC_BRAIN | LC_FLOAT | 2;

static void any_fault_survives_the_wire(void **state)
{
    (void)state;
    struct script script = {0};
    for (uint32_t seed = 0; seed < 2000; seed++) {
        struct lc_fault sent = {.kind = seed % LC_NOT_RUN,
                                .cause = seed % LC_CAUSES,
                                .function = seed % 32,
                                .value = {lc_mix64(seed, 0) >> seed % 64, lc_mix64(seed, 1)},
                                .pc = seed};
        for (uint32_t i = 0; i < seed % LC_MAX_NAME; i++)
            sent.subject[i] = (char)(1 + lc_below(lc_mix(seed, i), 255));
        struct lc_writer *writer = restart_script(&script);
        lc_put_fault(writer, &sent);

        const text *line = text_of_script(&script);
        struct record record = open_record(intern_bytes(line->items, line->count));
        const struct lc_fault got = lc_get_fault(&record.fields);
        assert_true(record.fields.is_at_end && !record.fields.is_garbled);
        assert_true(got.kind == sent.kind && got.cause == sent.cause && got.pc == sent.pc);
        assert_memory_equal(got.words, sent.words, sizeof got.words);
        assert_string_equal(got.subject, sent.subject);
    }
}

static void a_damaged_record_is_refused(void **state)
{
    (void)state;
    static const char *const lines[] = {"",
                                        "done",
                                        "done zz",
                                        "at 1 20",
                                        "name x",
                                        "used 0",
                                        "draw 9 0 0 0 0 0 'n",
                                        "values 0 1 2 1 0 0 0 0 'x 'ff",
                                        "fault 1 1 3 0 0 0 0 0 'x"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        struct record record = open_record(lines[i]);
        assert_false(add_record(&(struct outcome){0}, &record, (settings){0}));
    }
}

static void settings_read_back_as_they_are_written(void **state)
{
    (void)state;
    static const char *const texts[] = {"n=18446744073709551615,k=-9223372036854775808,x=-0,y=0.1",
                                        "w=4|8|16,src.data=max|zero", "src.data=max,a\\=b=1",
                                        "wp.offset=-3,wp\\.offset=5"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        settings list = {0};
        assert_null(parse_settings(texts[i], &list));
        assert_string_equal(settings_text(list), texts[i]);
    }
}

static void snr_is_of_the_whole_buffer_at_any_scale(void **state)
{
    (void)state;
    for (int exponent = -900; exponent <= 900; exponent += 300) {
        const double unit = ldexp(1, exponent);
        const double expected[] = {60 * unit, 80 * unit, 0},
                     actual[] = {60 * unit, 80 * unit, unit};
        assert_int_equal(
            lc_compare(LC_FLOAT | 8, expected, actual, 3, (struct lc_tolerance){.snr = 39.9}).count,
            0);
        assert_int_equal(
            lc_compare(LC_FLOAT | 8, expected, actual, 3, (struct lc_tolerance){.snr = 40.1}).first,
            2);
    }
    const float signal[] = {1e6F, 1}, lost[] = {1e6F, NAN}, silence[] = {0, 0};
    assert_int_equal(lc_compare(f32, signal, lost, 2, (struct lc_tolerance){.snr = 1}).count, 1);
    assert_int_equal(lc_compare(f32, silence, signal, 2, (struct lc_tolerance){.snr = 1}).count, 2);
}

static void modulo_is_of_the_values_and_not_of_their_bits(void **state)
{
    (void)state;
    const struct lc_tolerance modulo = {.modulo = 7};
    assert_true(lc_matches(LC_SIGNED | 1, (uint8_t)-3, 4, modulo));
    assert_false(lc_matches(1, (uint8_t)-3, 4, modulo));
    assert_true(lc_matches(LC_SIGNED | 8, (uint64_t)INT64_MIN, 6, modulo));
}

static void only_a_tolerance_that_spans_the_type_is_vacuous(void **state)
{
    (void)state;
    assert_true(lc_is_vacuous(1, (struct lc_tolerance){.abs = 255}));
    assert_false(lc_is_vacuous(1, (struct lc_tolerance){.abs = 254.5}));
    assert_true(lc_is_vacuous(2, (struct lc_tolerance){.ulp = 5, .modulo = 11}));
    assert_false(lc_is_vacuous(2, (struct lc_tolerance){.modulo = 2}));
    assert_true(lc_is_vacuous(LC_FLOAT | 2, (struct lc_tolerance){.abs = 2 * 65504}));
    assert_false(lc_is_vacuous(bf16, (struct lc_tolerance){.abs = 2 * 65504}));
}

static void a_bfloat16_is_the_top_of_a_float(void **state)
{
    (void)state;
    for (uint64_t bits = 0; bits <= UINT16_MAX; bits++) {
        assert_int_equal(lc_is_nan(bf16, bits), lc_is_nan(f32, bits << 16));
        if (!lc_is_nan(bf16, bits))
            assert_int_equal(lc_from_double(bf16, lc_to_double(f32, bits << 16)), bits);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_fault_survives_the_wire),
        cmocka_unit_test(a_damaged_record_is_refused),
        cmocka_unit_test(settings_read_back_as_they_are_written),
        cmocka_unit_test(snr_is_of_the_whole_buffer_at_any_scale),
        cmocka_unit_test(modulo_is_of_the_values_and_not_of_their_bits),
        cmocka_unit_test(only_a_tolerance_that_spans_the_type_is_vacuous),
        cmocka_unit_test(a_bfloat16_is_the_top_of_a_float),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
