/* The rules of the out-of-order models, each on a loop whose pace is known from hardware or from
 * Arm's optimisation guides. */
#include "modelled.h"

enum { COPIES = 12, ROUNDS = 200 };

struct example {
    const char *source;
    double cycles; /* for each copy of it, in a long loop */
};

static double pace_of(const char *core, const char *source)
{
    strings copies = {0};
    for (int i = 0; i < COPIES; i++)
        PUSH(copies, source);
    const struct estimate estimate = estimate_loop(core, join(copies, ";"), 1, ROUNDS);
    if (estimate.why_none)
        fail_msg("%s", estimate.why_none);
    return (double)estimate.cycles / (COPIES * ROUNDS);
}

/* The loop's own branch may cost up to two cycles. */
static void check(const char *core, const struct example *examples, size_t count)
{
    for (const struct example *example = examples; example < examples + count; example++) {
        const double pace = pace_of(core, example->source);
        if (pace < 0.98 * example->cycles || pace > 1.02 * example->cycles + 2.0 / COPIES)
            fail_msg("%s: %.2f cycles on %s, not %.2f", example->source, pace, core,
                     example->cycles);
    }
}

#define CHECK(core, ...)                                        \
    do {                                                        \
        static const struct example examples[] = {__VA_ARGS__}; \
        check(core, examples, COUNT_OF(examples));              \
    } while (0)

static void ports_set_the_pace(void **state)
{
    (void)state;
    CHECK("neoverse-n1", {"add v0.8h, v8.8h, v9.8h", 0.5}, {"mul v0.8h, v8.8h, v9.8h", 2},
          {"mul v0.4h, v8.4h, v9.4h", 1}, {"sshr v0.8h, v8.8h, #1", 1},
          {"sshr v0.8h, v8.8h, #1; smull v1.4s, v8.4h, v9.4h", 1}, {"ldr q0, [x0]", 0.5},
          {"str q0, [x0]", 1}, {"ld2 {v0.8h, v1.8h}, [x0]", 1}, {"scvtf v0.8h, v8.8h", 4},
          {"add x4, x8, x9, lsr #7", 1}, {"tbl v0.16b, {v8.16b-v11.16b}, v1.16b", 1.5});
    CHECK("cortex-a78", {"mul v0.8h, v8.8h, v9.8h", 1}, {"str q0, [x0]", 0.5});
    CHECK("neoverse-v1", {"mul v0.8h, v8.8h, v9.8h", 0.5},
          {"eor3 v0.16b, v8.16b, v9.16b, v10.16b", 1});
}

static void chains_set_the_pace(void **state)
{
    (void)state;
    CHECK("neoverse-n1", {"add v0.8h, v0.8h, v9.8h", 2}, {"ldr x0, [x0]", 4},
          {"ldr q0, [x0], #16", 1}, {"fmul v0.4s, v0.4s, v9.4s", 3}, {"ld1 {v0.s}[1], [x0]", 2},
          {"fmov d0, x4; fmov x4, d0", 5}, {"adcs x4, x8, x9", 1});
    CHECK("cortex-a72", {"add v0.8h, v0.8h, v9.8h", 3});
}

static void accumulators_are_forwarded(void **state)
{
    (void)state;
    CHECK("neoverse-n1", {"uaba v0.8h, v8.8h, v9.8h", 1}, {"smlal v0.4s, v8.4h, v9.4h", 1},
          {"mla v0.8h, v8.8h, v9.8h", 2}, {"fmla v0.4s, v8.4s, v9.4s", 2},
          {"udot v0.4s, v8.16b, v9.16b", 1}, {"madd w4, w8, w9, w4", 1}, {"madd w4, w4, w9, w8", 2},
          {"fmla v0.4s, v0.4s, v9.4s", 4},
          {"uaba v0.8h, v8.8h, v9.8h; mla v0.8h, v8.8h, v9.8h", 9});
    CHECK("cortex-a72 a32", {"vmlal.u8 q0, d8, d9", 1}, {"vaba.u8 q0, q8, q9", 2});
}

static void a72_is_built_of_halves(void **state)
{
    (void)state;
    CHECK("cortex-a72", {"add v0.8h, v8.8h, v9.8h", 2.0 / 3}, {"add v0.4h, v8.4h, v9.4h", 0.5},
          {"fadd v0.4s, v8.4s, v9.4s", 1}, {"str q0, [x0]", 2}, {"sshl v0.8h, v8.8h, v9.8h", 2},
          {"shl v0.8h, v8.8h, #1", 1}, {"ld1 {v0.d}[1], [x0]", 1});
    assert_true(pace_of("cortex-a72", "ldr s0, [x0]; add v1.8h, v0.8h, v9.8h") >
                pace_of("cortex-a72", "ldr d0, [x0]; add v1.8h, v0.8h, v9.8h") + 2);
}

static void memory_is_followed(void **state)
{
    (void)state;
    CHECK("neoverse-n1", {"ldr x4, [x0]; add x4, x4, #1; str x4, [x0]", 8},
          {"ldr x4, [x0]; add x4, x4, #1; str x4, [x1]", 1}, {"ldr q0, [x2]", 0.5},
          {"ldr q0, [x2, #48]", 1}, {"str d0, [x2, #8]", 1});
}

static void sve_has_the_cores_length(void **state)
{
    (void)state;
    CHECK("neoverse-v2 128", {"mul z0.h, z8.h, z9.h", 0.5}, {"fmla z0.s, p0/m, z8.s, z9.s", 2},
          {"fmad z0.s, p0/m, z8.s, z9.s", 4},
          {"movprfx z0, z8; abs z0.h, p0/m, z9.h; mul z1.h, z8.h, z9.h", 0.5},
          {"ld1w {z0.s}, p0/z, [x0, z8.s, uxtw]", 4.0 / 3});
    CHECK("neoverse-v1 256", {"add z0.h, z8.h, z9.h", 0.5}, {"mul z0.h, z8.h, z9.h", 1});
    assert_string_equal(estimate_of("neoverse-v2 256", "add z0.h, z8.h, z9.h", 1).why_none,
                        "the vectors of neoverse-v2 have 128 bits, not 256");
    assert_non_null(estimate_of("neoverse-n1 128", "add z0.h, z8.h, z9.h", 1).why_none);
}

/* A short call is repeated, and a long one only in part. */
static void cost_grows_evenly_with_length(void **state)
{
    (void)state;
    const char *source =
        "ldr q0, [x0], #16; mul v0.8h, v0.8h, v9.8h; str q0, [x1], #16; b.ne 0x0 <f>";
    uint64_t before = estimate_loop("neoverse-n1", source, 1, 20).cycles;
    for (int rounds = 21; rounds < MAX_WINDOW; rounds++) {
        const uint64_t cycles = estimate_loop("neoverse-n1", source, 1, rounds).cycles;
        assert_in_range(cycles - before, 1, 4);
        before = cycles;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ports_set_the_pace),           cmocka_unit_test(chains_set_the_pace),
        cmocka_unit_test(accumulators_are_forwarded),   cmocka_unit_test(a72_is_built_of_halves),
        cmocka_unit_test(memory_is_followed),           cmocka_unit_test(sve_has_the_cores_length),
        cmocka_unit_test(cost_grows_evenly_with_length)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
