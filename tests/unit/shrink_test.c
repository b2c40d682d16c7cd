/* The shrinker, in process, against predicates. */
#include <setjmp.h>
#include <stdarg.h>

#include "../../harness/host/shrink/dependency.h"
#include "../../harness/host/shrink/extent.h"
#include "../../harness/host/shrink/shrink.h"
#include "../../harness/model/hash.h"

#include <cmocka.h>

/* A spec with a size, an integer and one buffer. */
struct point {
    uint64_t n;
    int64_t k;
    uint32_t knobs[LC_KNOBS];
};

struct bug {
    bool (*is_hit)(const struct bug *bug, struct point point);
    enum lc_kind kind;
    uint64_t a, b;
};

static const struct setting *setting_for(settings list, struct setting like)
{
    EACH (setting, list)
        if (setting->scope == like.scope && equal(setting->name, like.name))
            return setting;
    return NULL;
}

static int64_t add_choice(settings list, struct draw draw, struct outcome *outcome)
{
    const struct setting *setting = setting_for(list, setting_of(&draw, LC_SET_EXACT));
    draw.value = setting ? setting->integer : 0;
    draw.is_pinned = setting && setting->kind == LC_SET_EXACT;
    if (draw.kind != LC_DRAW_KNOB || draw.value)
        PUSH(outcome->draws, draw);
    return draw.value;
}

static void run_point(void *context, const struct single_case *single, struct outcome *outcome)
{
    const struct bug *bug = context;
    const settings list = single->settings;
    clear_outcome(outcome);
    struct point point;
    point.n = (uint64_t)add_choice(
        list, (struct draw){.name = "n", .kind = LC_DRAW_SIZE, .knob = LC_KNOBS, .max = -1},
        outcome);
    point.k = add_choice(
        list,
        (struct draw){
            .name = "k", .kind = LC_DRAW_INT, .knob = LC_KNOBS, .min = INT64_MIN, .max = INT64_MAX},
        outcome);
    for (enum lc_knob knob = 0; knob < LC_KNOBS; knob++)
        point.knobs[knob] =
            (uint32_t)add_choice(list,
                                 (struct draw){.name = lc_is_of_case(knob) ? LC_CASE_OWNER : "x",
                                               .kind = LC_DRAW_KNOB,
                                               .knob = knob},
                                 outcome);
    PUSH(outcome->buffers, (struct buffer){.name = "x", .address = point.knobs[LC_KNOB_OFFSET]});
    if (bug->is_hit(bug, point))
        outcome->fault =
            (struct lc_fault){.kind = bug->kind, .function = 1, .outside.bytes = 1, .subject = "x"};
}

static struct oracle oracle_of(struct bug *bug)
{
    return (struct oracle){.run_case = run_point, .context = bug, .timeout = 1};
}

static struct outcome failing_case(struct bug *bug, uint64_t n, int64_t k)
{
    struct single_case single = {0};
    PUSH(single.settings, size_setting("n", LC_SET_NEAREST, n));
    PUSH(single.settings, integer_setting("k", LC_SET_NEAREST, k));
    PUSH(single.settings, knob_setting("x", LC_KNOB_OFFSET, LC_SET_NEAREST, 43));
    PUSH(single.settings, knob_setting("x", LC_KNOB_NEGATIVE, LC_SET_NEAREST, 1));
    struct outcome outcome = {0};
    run_point(bug, &single, &outcome);
    assert_int_equal(outcome.fault.kind, bug->kind);
    return outcome;
}

static struct outcome shrunk_from(struct bug *bug, uint64_t n, int64_t k, settings pinned)
{
    const struct outcome failure = failing_case(bug, n, k);
    const struct shrunk shrunk =
        shrink(oracle_of(bug), &(struct sweep){.settings = pinned}, &failure);
    assert_true(shrunk.fails_alone);
    return shrunk.outcome;
}

static bool is_past_thresholds(const struct bug *bug, struct point point)
{
    return point.n >= bug->a && point.k <= -(int64_t)bug->b;
}

static void finds_any_threshold_exactly(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 60; seed++) {
        struct bug bug = {is_past_thresholds, LC_CLOBBER, lc_mix64(seed, 0) >> seed,
                          lc_mix64(seed, 1) >> (seed + 2)};
        const struct outcome least = shrunk_from(&bug, UINT64_MAX, INT64_MIN, (settings){0});
        assert_int_equal(find_draw(&least, "n")->value, bug.a);
        assert_int_equal(find_draw(&least, "k")->value, -(int64_t)bug.b);
        assert_int_equal(least.draws.count, 2); /* and no knob */
    }
}

static bool is_tail_of_long_path(const struct bug *bug, struct point point)
{
    return point.n >= bug->a && point.n % 16 == bug->b;
}

static void keeps_a_remainder(void **state)
{
    (void)state;
    for (uint64_t tail = 0; tail < 16; tail++) {
        struct bug bug = {is_tail_of_long_path, LC_MISMATCH, 2048, tail};
        const struct outcome least = shrunk_from(&bug, 64000 + tail, 5, (settings){0});
        assert_int_equal(find_draw(&least, "n")->value, 2048 + tail);
    }
}

static void leaves_what_the_user_set(void **state)
{
    (void)state;
    struct bug bug = {is_past_thresholds, LC_CRASH, 3, 0};
    settings pinned = {0};
    PUSH(pinned, size_setting("n", LC_SET_EXACT, 77));
    const struct outcome least = shrunk_from(&bug, 77, -9, pinned);
    assert_string_equal(settings_text(settings_of(&least, true)), "n=77,k=0");
}

static bool is_misaligned(const struct bug *bug, struct point point)
{
    return point.knobs[LC_KNOB_OFFSET] % bug->a != 0;
}

static void keeps_and_names_the_knob_that_matters(void **state)
{
    (void)state;
    struct bug bug = {is_misaligned, LC_MISALIGNED, 4, 0};
    const struct outcome least = shrunk_from(&bug, 500, 500, (settings){0});
    assert_string_equal(settings_text(settings_of(&least, true)), "n=0,k=0,x.offset=1");
    assert_string_equal(join(find_dependencies(oracle_of(&bug), &least), ","), "alignment");
}

static bool reads_too_far(const struct bug *bug, struct point point)
{
    return point.knobs[LC_KNOB_OVERREAD] < bug->a;
}

static void measures_any_extent_up_to_the_limit(void **state)
{
    (void)state;
    for (uint64_t bytes = 1; bytes < 2 * LC_MAX_SLACK; bytes += 1 + bytes / 5) {
        struct bug bug = {reads_too_far, LC_OVER_READ, bytes, 0};
        const struct outcome failure = failing_case(&bug, 1, 1);
        uint64_t pc;
        assert_int_equal(measure_extent(oracle_of(&bug), &failure, &pc),
                         bytes <= LC_MAX_SLACK ? bytes : 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_any_threshold_exactly),
        cmocka_unit_test(keeps_a_remainder),
        cmocka_unit_test(leaves_what_the_user_set),
        cmocka_unit_test(keeps_and_names_the_knob_that_matters),
        cmocka_unit_test(measures_any_extent_up_to_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
