/* What llvm-mca is given: corrected instructions, and loops folded. */
#include <setjmp.h>
#include <stdarg.h>

#include "../../harness/host/bench/models/fold.h"
#include "../../harness/host/bench/models/mca_rules.h"
#include "../../harness/model/hash.h"

#include <cmocka.h>

enum { TRIES = 200, CODE_LENGTH = 300 };

static const char *written(const char *core, enum instruction_set set, const char *source)
{
    const struct instruction instruction = parse_instruction(set, 0, UINT32_MAX, source);
    text lines = {0};
    append_for_mca(&lines, &instruction, mca_rules_for(core)->corrections);
    return join(split(text_of(&lines), "\n"), "; ");
}

static void corrects_n1(void **state)
{
    (void)state;
    static const char *const pairs[][2] = {
        {"ld1 { v0.s }[1], [x0], x1", "ld1r { v0.2s }, [x0], x1"},
        {"ld2 { v0.b, v1.b }[9], [x0]", "ld2r { v0.8b, v1.8b }, [x0]"},
        {"mla v0.8h, v1.8h, v2.h[3]", "mla v0.8h, v1.8h, v2.8h"},
        {"smlal v0.4s, v1.4h, v2.h[3]", "smlal v0.4s, v1.4h, v2.h[3]"},
        {"str q0, [x0, x1, lsl #4]", "str d0, [x0, x1, lsl #0]"},
        {"str q0, [x0, #0xfff0]", "str d0, [x0, #0]"},
        {"str q0, [x0], #0x10", "str d0, [x0]; add x0, x0, #16"},
        {"st1 { v0.s }[1], [x3], x1", "st1 { v0.s }[1], [x3]; add x3, x3, x1"},
        {"stp x29, x30, [sp, #-0x10]!", "stp x29, x30, [sp, #-0x10]!"},
        {"bl 0x400 <f>", "b L"},
        {"blr x3", "br x3"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        assert_string_equal(written("neoverse-n1", A64, pairs[i][0]), pairs[i][1]);
}

static void corrects_only_known_cores(void **state)
{
    (void)state;
    assert_string_equal(written("cortex-a57", A32, "vld1.32 {d0[1]}, [r0:32], r1"),
                        "vld1.32 {d0[]}, [r0:32], r1");
    assert_string_equal(written("cortex-a57", A32, "vst1.8 {d0, d1}, [r0:128]!"),
                        "vst1.8 {d0, d1}, [r0:128]; add r0, r0, #16");
    assert_string_equal(written("cortex-a57", A64, "str q0, [x0]"), "str q0, [x0]");
    assert_string_equal(written("apple-m1", A64, "ld1 { v0.s }[1], [x0]"), "ld1 { v0.s }[1], [x0]");
    assert_true(mca_rules_for("apple-m1")->error == 0);
    assert_string_equal(written("cortex-m85", T32, "letp lr, 0x400 <f>"), "");
    assert_string_equal(written("cortex-m85", T32, "dlstp.8 lr, r2"), "mov lr, r2");
}

static struct instruction code[CODE_LENGTH];

static void run_through(sequence *call, size_t first, size_t length, size_t times)
{
    for (size_t i = 0; i < length * times; i++) {
        code[first + i % length].address = 4 * (first + i % length);
        PUSH(*call, &code[first + i % length]);
    }
}

static void folds_the_outer_loop(void **state)
{
    (void)state;
    sequence call = {0};
    for (int row = 0; row < 100; row++) {
        run_through(&call, 0, 3, 1);
        run_through(&call, 3, 7, 16);
    }
    const fold_list folds = find_folds(call);
    assert_int_equal(folds.count, 1);
    assert_int_equal(folds.items->period, 3 + 7 * 16);
    assert_in_range(folds.items->iterations, 90, 98);
}

static void leaves_short_loops(void **state)
{
    (void)state;
    sequence call = {0};
    run_through(&call, 0, 8, 200);
    run_through(&call, 8, 290, 20);
    assert_int_equal(find_folds(call).count, 0);
}

/* So that a call's cycles are those of what is kept, and so many times those of each body. */
static void folds_only_what_repeats(void **state)
{
    (void)state;
    size_t found = 0;
    for (uint32_t seed = 0; seed < TRIES; seed++) {
        sequence call = {0};
        for (uint32_t i = 0; i < 18; i += 3)
            run_through(&call, lc_below(lc_mix(seed, i), 40), 1 + lc_below(lc_mix(seed, i + 1), 40),
                        lc_below(lc_mix(seed, i + 2), 300));
        const fold_list folds = find_folds(call);
        size_t end = 0;
        EACH (fold, folds) {
            assert_true(fold->start >= end + fold->period);
            end = fold->start + fold->iterations * fold->period;
            assert_true(end <= call.count);
            assert_memory_equal(call.items + fold->start, call.items + fold->start - fold->period,
                                (end - fold->start) * sizeof(struct instruction *));
        }
        found += folds.count;
    }
    assert_true(found > TRIES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(corrects_n1), cmocka_unit_test(corrects_only_known_cores),
        cmocka_unit_test(folds_the_outer_loop), cmocka_unit_test(leaves_short_loops),
        cmocka_unit_test(folds_only_what_repeats)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
