/* What a sweep covers. Each test gives it a spec that only draws, and looks at the cases. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "../../harness/generate/odds.h"
#include "../../harness/generate/sweep.h"
#include "../../harness/model/bytes.h"

enum { MOST_CASES = 30000, MOST_DRAWS = 6, SEEDS = 3 };

struct drawn {
    int64_t draws[MOST_DRAWS];
    uint32_t knobs[2][LC_KNOBS]; /* of the first two inputs */
    size_t draw_count, input_count;
    uint64_t volume;
    bool is_dropped, is_too_large;
};

static struct {
    void (*spec)(void);
    const struct lc_plan *plan;
    struct drawn cases[MOST_CASES];
    size_t count;
    uint64_t work;
} made;

#define CURRENT (&made.cases[made.count])
#define EACH_CASE(c) for (const struct drawn *c = made.cases; c < made.cases + made.count; c += 1)
#define COUNT_CASES(condition)             \
    ({                                     \
        size_t found = 0;                  \
        EACH_CASE(c) found += (condition); \
        found;                             \
    })
#define ASSERT_SOME_CASE(condition) assert_true(COUNT_CASES(condition) > 0)

static struct lc_key key_of(const char *name)
{
    return (struct lc_key){lc_hash_text(name), 0};
}

static int64_t keep(int64_t value)
{
    return CURRENT->draws[CURRENT->draw_count++] = value;
}

static uint64_t size(const char *name, uint64_t min, uint64_t max)
{
    lc_survey_note_size(made.plan->notes, key_of(name), min, max);
    const uint64_t value = lc_choose_size(made.plan, key_of(name), min, max);
    assert_true(value >= min && value <= max);
    CURRENT->volume = lc_min(CURRENT->volume * lc_min(value, UINT32_MAX), UINT32_MAX);
    return (uint64_t)keep((int64_t)value);
}

static void integer(const char *name, int64_t min, int64_t max)
{
    const int64_t value = keep(lc_choose_int(made.plan, key_of(name), min, max));
    assert_true(value >= min && value <= max);
}

static void real(const char *name, double min, double max)
{
    const double value = lc_choose_real(made.plan, key_of(name), min, max);
    assert_true(value >= min && value <= max);
    keep((int64_t)lc_bits_of(value));
}

/* Its options are 100, 101 and so on. */
static void pick(const char *name, size_t count)
{
    int64_t options[LC_MAX_CHOICES];
    for (size_t i = 0; i < count; i++)
        options[i] = 100 + (int64_t)i;
    keep((int64_t)lc_choose_pick(made.plan, key_of(name), options, count));
}

static void input(const char *name, lc_type type, uint64_t count)
{
    CURRENT->is_too_large |= count > LC_MAX_BUFFER_BYTES;
    lc_survey_note_input(made.plan->notes, key_of(name).name, type, (size_t)count);
    for (enum lc_knob knob = 0; knob < LC_KNOBS; knob++) {
        const uint32_t value = lc_choose_knob(made.plan, key_of(name), knob);
        assert_true(value <= lc_knobs[knob].max);
        CURRENT->knobs[CURRENT->input_count][knob] = value;
    }
    CURRENT->input_count++;
}

static struct lc_attempt run(void *context, const struct lc_plan *plan)
{
    (void)context;
    enum { WORK_PER_CASE = 700 };
    if (made.count >= MOST_CASES)
        abort();
    made.plan = plan;
    memset(CURRENT, 0, sizeof *CURRENT);
    CURRENT->volume = 1;
    made.spec();
    if (CURRENT->is_dropped || CURRENT->is_too_large)
        return (struct lc_attempt){.status =
                                       CURRENT->is_dropped ? LC_WAS_DROPPED : LC_WAS_TOO_LARGE};
    const uint64_t work = WORK_PER_CASE + CURRENT->volume * lc_max(CURRENT->input_count, 1);
    made.count++;
    made.work += work;
    return (struct lc_attempt){.work = work};
}

static struct lc_sweep_result sweep(void (*spec)(void), struct lc_sweep request)
{
    made.spec = spec;
    made.count = made.work = 0;
    request.run = run;
    return lc_sweep(&request);
}

#define HINTS(...)                            \
    .hints = (const uint64_t[]){__VA_ARGS__}, \
    .hint_count = LC_COUNT_OF(((const uint64_t[]){__VA_ARGS__}))
#define EACH_SEED(seed) for (uint32_t seed = 1; seed <= SEEDS; seed++)

static bool is_flush(const struct drawn *c, bool at_end)
{
    return c->knobs[0][LC_KNOB_AT_END] == at_end && c->knobs[0][LC_KNOB_OFFSET] == 0;
}

static bool has_data(const struct drawn *c, enum lc_pattern first, enum lc_pattern second)
{
    return c->knobs[0][LC_KNOB_DATA] == first && c->knobs[1][LC_KNOB_DATA] == second;
}

static bool has_value(const struct drawn *c, enum lc_pattern pattern, uint64_t value)
{
    const uint32_t *knobs = c->knobs[0];
    return knobs[LC_KNOB_DATA] == pattern &&
           ((uint64_t)knobs[LC_KNOB_VALUE_HIGH] << 32 | knobs[LC_KNOB_VALUE]) == value;
}

static void add_bytes(void)
{
    const uint64_t n = size("n", 0, 70000);
    input("a", 1, n);
    input("b", 1, n);
    lc_survey_note_output(made.plan->notes, (size_t)n);
}

static void dot_floats(void)
{
    const uint64_t n = size("n", 0, 70000);
    input("a", LC_FLOAT | 4, n);
    input("b", LC_FLOAT | 4, n);
}

static void every_small_size_meets_both_guards(void **state)
{
    (void)state;
    for (size_t bits = 128; bits <= 2048; bits *= 16) {
        sweep(add_bytes, (struct lc_sweep){.seed = 1, .vector_bits = bits});
        for (int64_t n = 0; n <= 264; n++)
            ASSERT_SOME_CASE(c->draws[0] == n && is_flush(c, true) &&
                             has_data(c, LC_DATA_RANDOM, LC_DATA_RANDOM));
        for (int64_t tail = 0; tail < 64; tail++) {
            ASSERT_SOME_CASE(c->draws[0] > 264 && c->draws[0] <= 1040 && c->draws[0] % 64 == tail &&
                             is_flush(c, true));
            ASSERT_SOME_CASE(c->draws[0] > 64 && c->draws[0] % 64 == tail && is_flush(c, false));
        }
        for (int64_t n = 0; n <= 34; n++) {
            ASSERT_SOME_CASE(c->draws[0] == n && is_flush(c, false));
            ASSERT_SOME_CASE(c->draws[0] == n && c->knobs[0][LC_KNOB_ALIAS]);
            ASSERT_SOME_CASE(c->draws[0] == n && c->knobs[0][LC_KNOB_READONLY]);
            ASSERT_SOME_CASE(c->draws[0] == n && has_data(c, LC_DATA_MIN, LC_DATA_MAX));
            ASSERT_SOME_CASE(c->draws[0] == n && has_data(c, LC_DATA_MAX, LC_DATA_MIN));
        }
    }
    for (uint32_t offset = 0; offset < 64; offset++)
        ASSERT_SOME_CASE(c->knobs[0][LC_KNOB_OFFSET] == offset);
}

static void a_block_in_the_code_lengthens_the_dense_walk(void **state)
{
    (void)state;
    sweep(add_bytes, (struct lc_sweep){.seed = 1, HINTS(0, 0xfffffe00)});
    for (int64_t n = 0; n <= 2 * 512 + 8; n++)
        ASSERT_SOME_CASE(c->draws[0] == n && is_flush(c, true));
}

static void a_brief_sweep_has_the_sizes_around_each_vector(void **state)
{
    (void)state;
    for (int64_t lanes = 32; lanes <= 256; lanes *= 2) {
        sweep(add_bytes, (struct lc_sweep){.seed = 1, .vector_bits = 8 * (size_t)lanes});
        const size_t whole = made.count;
        sweep(add_bytes,
              (struct lc_sweep){.seed = 1, .vector_bits = 8 * (size_t)lanes, .is_brief = true});
        assert_true(made.count < whole / 2);
        for (int64_t n = 0; n <= 8 * lanes + 1; n++)
            if (n <= 66 || (n + 1) % lanes <= 2)
                ASSERT_SOME_CASE(c->draws[0] == n && is_flush(c, true));
    }
    sweep(dot_floats, (struct lc_sweep){.seed = 1, .vector_bits = 512, .is_brief = true});
    ASSERT_SOME_CASE(c->draws[0] == 70000 && has_data(c, LC_DATA_MAX, LC_DATA_MAX));
}

static void weighted_sum(void)
{
    input("x", 2, size("n", 0, 70000));
    integer("gain", -1000, 3000);
    integer("offset", -5000, 70000);
    real("scale", -2, 5);
}

static void every_corner_meets_extreme_data(void **state)
{
    (void)state;
    sweep(weighted_sum, (struct lc_sweep){.seed = 1});
    for (int corner = 0; corner < 8; corner++) {
#define IS_CORNER                                                                                 \
    (c->draws[1] == (corner & 1 ? -1000 : 3000) && c->draws[2] == (corner & 2 ? -5000 : 70000) && \
     lc_double_of((uint64_t)c->draws[3]) == (corner & 4 ? -2 : 5))
        ASSERT_SOME_CASE(IS_CORNER && c->knobs[0][LC_KNOB_DATA] == LC_DATA_EXTREMES);
        for (uint32_t data = LC_DATA_MIN; data <= LC_DATA_MAX; data++)
            ASSERT_SOME_CASE(IS_CORNER && c->knobs[0][LC_KNOB_DATA] == data &&
                             c->draws[0] == 70000);
    }
}

static void a_reduction_gets_specials_and_late_extremes(void **state)
{
    (void)state;
    sweep(dot_floats, (struct lc_sweep){.seed = 1});
    for (int64_t n = 0; n <= 18; n++) {
        ASSERT_SOME_CASE(c->draws[0] == n && has_data(c, LC_DATA_NAN, LC_DATA_RANDOM));
        ASSERT_SOME_CASE(c->draws[0] == n && has_data(c, LC_DATA_RANDOM, LC_DATA_INFINITY));
        ASSERT_SOME_CASE(c->draws[0] == n && has_data(c, LC_DATA_LAST_MAX, LC_DATA_LAST_MAX));
    }
    for (int64_t n = 128; n <= 65536; n *= 2)
        ASSERT_SOME_CASE(c->draws[0] == n && has_data(c, LC_DATA_LATE, LC_DATA_LATE));
    for (int64_t n = 128; n <= 8192; n *= 2)
        assert_true(COUNT_CASES(c->draws[0] == n - 1) && COUNT_CASES(c->draws[0] == n + 1));
    ASSERT_SOME_CASE(c->draws[0] == 70000 && has_data(c, LC_DATA_LATE, LC_DATA_LATE));
    ASSERT_SOME_CASE(c->draws[0] == 70000 && has_data(c, LC_DATA_MAX, LC_DATA_MAX));
    ASSERT_SOME_CASE(c->draws[0] == 69999 && has_data(c, LC_DATA_MIN, LC_DATA_MIN));
}

static void plane(void)
{
    input("src", 1, size("w", 0, 70000) * size("h", 0, 70000));
}

static void two_sizes_meet_in_a_grid_and_in_corners(void **state)
{
    (void)state;
    sweep(plane, (struct lc_sweep){.seed = 1});
    for (int64_t i = 0; i < 34 * INT64_C(34); i++)
        ASSERT_SOME_CASE(c->draws[0] == i / 34 &&
                         (c->draws[1] == i % 34 ||
                          (lc_max(i / 34, i % 34) >= 18 && llabs(c->draws[1] - i % 34) <= 2)));
    for (int64_t i = 0; i < 9 * INT64_C(9); i++)
        ASSERT_SOME_CASE(c->draws[0] == i / 9 && c->draws[1] == i % 9 &&
                         c->knobs[0][LC_KNOB_PAGED] && is_flush(c, true));
    for (int k = 0; k < 2; k++)
        ASSERT_SOME_CASE(c->draws[k] == 70000 && c->draws[!k] > 16 &&
                         c->knobs[0][LC_KNOB_DATA] == LC_DATA_MAX);
    ASSERT_SOME_CASE(c->draws[0] == 512 && c->draws[1] == 512);
}

static void matrices(void)
{
    size("m", 1, 1000);
    size("n", 1, 1000);
    size("k", 1, 1000);
}

static void three_sizes_meet_in_all_blocks_and_large_pairs(void **state)
{
    (void)state;
    static const int64_t sides[] = {2, 4, 8, 12, 16, 24, 32, 48, 64};
    sweep(matrices, (struct lc_sweep){.seed = 1, HINTS(7, 45, 101)});
    for (size_t i = 0; i < 729; i++)
        ASSERT_SOME_CASE(c->draws[0] == sides[i % 9] && c->draws[1] == sides[i / 9 % 9] &&
                         c->draws[2] == sides[i / 81]);
    for (int k = 0; k < 3; k++)
        ASSERT_SOME_CASE(c->draws[k] <= 2 && c->draws[(k + 1) % 3] > 500 &&
                         c->draws[(k + 2) % 3] > 500);
    ASSERT_SOME_CASE(c->draws[0] == 101 && c->draws[1] == 7 && c->draws[2] == 45);
}

static void block_copy(void)
{
    pick("w", 7);
    pick("h", 10);
    integer("x", 0, 15);
    integer("y", -1000, 1000);
    real("beta", -2, 2);
}

static void few_paths_are_all_taken(void **state)
{
    (void)state;
    EACH_SEED(seed)
    {
        bool seen[7][10][2][2][3] = {0};
        sweep(block_copy, (struct lc_sweep){.seed = seed});
        EACH_CASE(c)
        {
            const double beta = lc_double_of((uint64_t)c->draws[4]);
            seen[c->draws[0]][c->draws[1]][c->draws[2] != 0][c->draws[3] != 0][beta == 0   ? 0
                                                                               : beta == 1 ? 1
                                                                                           : 2] =
                true;
        }
        assert_null(memchr(seen, false, sizeof seen));
    }
}

static void many_picks(void)
{
    pick("a", 40);
    pick("b", 30);
    pick("c", 20);
    pick("d", 10);
}

static void many_paths_are_taken_in_pairs(void **state)
{
    (void)state;
    sweep(many_picks, (struct lc_sweep){.seed = 1});
    for (int i = 0; i < 4; i++) {
        for (int j = i + 1; j < 4; j++) {
            bool seen[40][40] = {0};
            EACH_CASE(c)
            seen[c->draws[i]][c->draws[j]] = true;
            for (int k = 0; k < 40 - 10 * i; k++)
                assert_null(memchr(seen[k], false, (size_t)(40 - 10 * j)));
        }
    }
}

static void find_byte(void)
{
    input("text", 1, size("n", 0, 70000));
    integer("byte", -128, 127);
    integer("gain", INT32_MIN, INT32_MAX);
    real("scale", 0, 10);
    pick("separator", 3);
}

static void hints_become_sizes_parameters_and_data(void **state)
{
    (void)state;
    EACH_SEED(seed)
    {
        sweep(find_byte,
              (struct lc_sweep){.seed = seed,
                                HINTS(1920, 0xfffe1dc0, 0, 5003, 0x40490fdb, 0x2c3b5b7d)});
        for (int64_t n = 1919; n <= 1920 + 32; n++)
            ASSERT_SOME_CASE(c->draws[0] == n);
        for (uint32_t offset = 0; offset < 16; offset++)
            ASSERT_SOME_CASE(c->draws[0] == 1920 && !c->knobs[0][LC_KNOB_AT_END] &&
                             c->knobs[0][LC_KNOB_OFFSET] % 16 == offset);
        ASSERT_SOME_CASE(c->draws[0] == 5003);
        for (int64_t step = -1; step <= 1; step++)
            ASSERT_SOME_CASE(c->draws[2] == -123456 + step);
        ASSERT_SOME_CASE(c->draws[0] == 1920 && c->draws[2] == -123456);
        ASSERT_SOME_CASE(lc_double_of((uint64_t)c->draws[3]) == 3.14159274F);
        ASSERT_SOME_CASE(has_value(c, LC_DATA_WITH_VALUE, 0x3b));
        ASSERT_SOME_CASE(has_value(c, LC_DATA_VALUE, 0x2c) && c->draws[0] > 256 * INT64_C(64));
    }
}

static void drawn_values_become_data(void **state)
{
    (void)state;
    sweep(find_byte, (struct lc_sweep){.seed = 1});
    assert_true(COUNT_CASES(c->draws[1] != 0 &&
                            has_value(c, LC_DATA_NEAR_VALUE, (uint64_t)c->draws[1])) >= 4);
    assert_true(COUNT_CASES(has_value(c, LC_DATA_WITH_VALUE, 100 + (uint64_t)c->draws[4])) >= 4);
    for (int64_t byte = -128; byte < 128; byte++)
        ASSERT_SOME_CASE(c->draws[1] == byte);
}

static void limited(void)
{
    input("text", 1, size("n", 0, 100));
    size("limit", 0, UINT64_MAX);
}

static void unbounded(void)
{
    input("text", 1, size("n", 0, UINT64_MAX) + 1);
}

static void a_limit_comes_near_its_maximum(void **state)
{
    (void)state;
    assert_false(sweep(limited, (struct lc_sweep){.seed = 1}).is_stuck);
    for (int64_t below = 1; below <= 32; below++)
        ASSERT_SOME_CASE(c->draws[1] == -below);
    assert_true(COUNT_CASES(c->draws[1] < 0 && c->draws[1] >= -8 && c->draws[0] > 0) >= 16);
    ASSERT_SOME_CASE(c->draws[1] == INT64_MIN);
    ASSERT_SOME_CASE(c->draws[1] == INT64_C(1) << 32);

    /* It is refused before its count can wrap. */
    assert_true(sweep(unbounded, (struct lc_sweep){.seed = 1}).is_stuck);
    assert_int_equal(COUNT_CASES(c->draws[0] < 0), 0);
}

static void steep(void)
{
    const uint64_t m = size("m", 1, 600), n = size("n", 1, 600);
    input("a", 1, m * n * size("k", 1, 600) * 2000);
}

static void sizes_that_are_only_too_large_together_are_no_error(void **state)
{
    (void)state;
    assert_false(sweep(steep, (struct lc_sweep){.seed = 1}).is_stuck);
}

static void never_holds(void)
{
    CURRENT->is_dropped = true;
}

static void a_spec_that_drops_everything_is_given_up(void **state)
{
    (void)state;
    assert_true(sweep(never_holds, (struct lc_sweep){.seed = 1}).is_stuck);
}

static uint32_t hash_of_cases(void)
{
    uint32_t hash = 0;
    EACH_CASE(c)
    hash = lc_mix(hash, (uint32_t)c->draws[0] + c->knobs[0][LC_KNOB_OFFSET]);
    return hash;
}

static void a_seed_and_a_round_fix_the_cases(void **state)
{
    (void)state;
    uint32_t hashes[5];
    uint64_t work[5];
    for (uint32_t i = 0; i < 5; i++) {
        sweep(add_bytes,
              (struct lc_sweep){.seed = 1 + (i == 2), .round = i < 3 ? 0 : i - 2, HINTS(75)});
        hashes[i] = hash_of_cases();
        work[i] = made.work;
        for (uint32_t k = 0; k < i; k++)
            assert_int_equal(hashes[i] == hashes[k], i == 1);
    }
    assert_true(work[4] < work[0] / 4);
    ASSERT_SOME_CASE(c->draws[0] == 75 * INT64_C(16));
    assert_int_equal(sweep(add_bytes, (struct lc_sweep){.cases = 77}).cases, 77);
    assert_int_equal(sweep(add_bytes, (struct lc_sweep){.cases = 9999}).cases, 9999);
}

static uint32_t spec_seed;

/* Ranges of any length, anywhere. The draws check that they keep to them. */
static void any_spec(void)
{
    static const char *const names[] = {"a", "b", "c", "d", "e"};
    struct lc_dice dice = {.seed = spec_seed};
    for (uint32_t i = 0, count = lc_roll_below(&dice, 6); i < count; i++) {
        const uint64_t span =
            lc_one_in(&dice, 4) ? 0
                                : lc_roll_magnitude(&dice, lc_one_in(&dice, 2) ? 200 : UINT64_MAX);
        const uint64_t min = lc_one_in(&dice, 2) ? 0 : lc_roll_magnitude(&dice, UINT64_MAX - span);
        const uint32_t kind = lc_roll_below(&dice, 5);
        if (kind <= 1)
            size(names[i], min, min + span);
        else if (kind == 2)
            integer(names[i], (int64_t)(min + (uint64_t)INT64_MIN),
                    (int64_t)(min + span + (uint64_t)INT64_MIN));
        else if (kind == 3)
            real(names[i], -(double)min, (double)span);
        else
            pick(names[i], 1 + (size_t)(span % 9));
    }
    input("x", (lc_type)1 << lc_roll_below(&dice, 4), 10);
}

static void any_spec_gets_a_sweep_within_its_ranges(void **state)
{
    (void)state;
    for (spec_seed = 0; spec_seed < 80; spec_seed++) {
        const struct lc_sweep_result result = sweep(
            any_spec, (struct lc_sweep){.seed = spec_seed,
                                        .round = spec_seed % 4 == 0,
                                        HINTS(3, 100, UINT64_MAX - 4, 1U << 31, 0, 0x1234567890)});
        assert_false(result.is_stuck);
        assert_true(result.cases >= 200);
    }
}

/* Users' baselines rest on these. */
static void typical_values_are_as_released(void **state)
{
    (void)state;
    uint32_t hash = 0;
    for (uint32_t seed = 0; seed < 100; seed++) {
        const struct lc_plan plan = lc_plan_single(LC_MODE_TYPICAL, seed, 0);
        const struct lc_key key = key_of("x");
        hash = lc_mix(hash, (uint32_t)lc_choose_size(&plan, key, 3, 1000));
        hash = lc_mix(hash, (uint32_t)lc_choose_int(&plan, key, -128, 127));
        hash = lc_mix(hash, (uint32_t)lc_choose_int(&plan, key, INT64_MIN, INT64_MAX));
        hash = lc_mix(hash, (uint32_t)lc_bits_of(lc_choose_real(&plan, key, -4, 3)));
        hash = lc_mix(hash, (uint32_t)lc_choose_pick(&plan, key, NULL, 5));
    }
    assert_int_equal(hash, 0xc483357e);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_small_size_meets_both_guards),
        cmocka_unit_test(a_block_in_the_code_lengthens_the_dense_walk),
        cmocka_unit_test(a_brief_sweep_has_the_sizes_around_each_vector),
        cmocka_unit_test(every_corner_meets_extreme_data),
        cmocka_unit_test(a_reduction_gets_specials_and_late_extremes),
        cmocka_unit_test(two_sizes_meet_in_a_grid_and_in_corners),
        cmocka_unit_test(three_sizes_meet_in_all_blocks_and_large_pairs),
        cmocka_unit_test(few_paths_are_all_taken),
        cmocka_unit_test(many_paths_are_taken_in_pairs),
        cmocka_unit_test(hints_become_sizes_parameters_and_data),
        cmocka_unit_test(drawn_values_become_data),
        cmocka_unit_test(a_limit_comes_near_its_maximum),
        cmocka_unit_test(sizes_that_are_only_too_large_together_are_no_error),
        cmocka_unit_test(a_spec_that_drops_everything_is_given_up),
        cmocka_unit_test(a_seed_and_a_round_fix_the_cases),
        cmocka_unit_test(any_spec_gets_a_sweep_within_its_ranges),
        cmocka_unit_test(typical_values_are_as_released),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
