/* The rules of the in-order models, each on a sequence whose cycles can be counted by hand. */
#include "modelled.h"

struct example {
    const char *source;
    uint64_t cycles; /* until its last instruction has issued */
};

static void check(const char *core, const struct example *examples, size_t count)
{
    /* A call's last instruction is taken to be its return. */
    const uint64_t return_bubble = equal(core, "cortex-m85")       ? 0
                                   : starts_with(core, "cortex-m") ? 2
                                                                   : 1;
    for (const struct example *example = examples; example < examples + count; example++) {
        const struct estimate estimate = estimate_of(core, example->source, 1);
        const uint64_t cycles = estimate.cycles - return_bubble;
        if (estimate.why_none || cycles != example->cycles)
            fail_msg("%s: %d cycles on %s, not %d; %s", example->source, (int)cycles, core,
                     (int)example->cycles, estimate.why_none ? estimate.why_none : "");
    }
}

#define CHECK(core, ...)                                        \
    do {                                                        \
        static const struct example examples[] = {__VA_ARGS__}; \
        check(core, examples, COUNT_OF(examples));              \
    } while (0)

static void a55_issues_two_a_cycle(void **state)
{
    (void)state;
    CHECK("cortex-a55", {"add x4, x4, #1; add x5, x5, #1; add x6, x6, #1; add x7, x7, #1", 2},
          {"add v0.8b, v8.8b, v9.8b; add v1.8b, v8.8b, v9.8b", 1},
          {"add v0.16b, v8.16b, v9.16b; add v1.16b, v8.16b, v9.16b", 2},
          {"add v0.16b, v8.16b, v9.16b; add x4, x4, #1", 1},
          {"add x4, x4, #1; add v0.16b, v8.16b, v9.16b", 2}, {"mul w4, w8, w9; mul w5, w8, w9", 2},
          {"ldr x4, [x0]; ldr x5, [x0]", 2}, {"ldr x4, [x0]; str x5, [x1]", 1},
          {"subs w4, w4, #1; b.ne 0x8 <f>", 1}, {"b 0x8 <f>; >add x4, x4, #1", 3});
}

static void a55_waits_for_operands(void **state)
{
    (void)state;
    CHECK("cortex-a55", {"eor v0.16b, v8.16b, v9.16b; not v1.16b, v0.16b", 2},
          {"add v0.8h, v8.8h, v9.8h; not v1.16b, v0.16b", 3},
          {"uaddl2 v0.8h, v8.16b, v9.16b; not v1.16b, v0.16b", 4},
          {"sqrshrun v0.8b, v8.8h, #2; not v1.16b, v0.16b", 5},
          {"tbl v0.16b, { v8.16b, v9.16b, v10.16b }, v4.16b; not v1.16b, v0.16b", 5},
          {"fmul v0.8h, v8.8h, v9.8h; fadd v1.8h, v0.8h, v0.8h", 5},
          {"fdiv s0, s8, s9; fadd s1, s0, s0", 14}, {"fdiv d0, d8, d9; fdiv d1, d8, d9", 37},
          {"ldr w4, [x0]; add w5, w4, #1", 4}, {"add x4, x0, x1, lsl #1; ldr x5, [x4]", 3},
          {"add x4, x0, #8; add x5, x4, #8; add x6, x5, #8", 2},
          {"uabal v0.8h, v8.8b, v9.8b; uabal v1.8h, v8.8b, v9.8b", 4});
}

static void a55_forwards_accumulators(void **state)
{
    (void)state;
    CHECK("cortex-a55",
          {"umull v0.8h, v8.8b, v9.8b; umlal2 v0.8h, v8.16b, v9.16b; mla v0.8h, v8.8h, v9.h[0]", 3},
          {"umull v0.8h, v8.8b, v9.8b; mla v1.8h, v0.8h, v9.8h", 5},
          {"udot v0.4s, v8.16b, v9.16b; udot v0.4s, v8.16b, v9.4b[1]", 2},
          {"madd w4, w8, w9, w4; madd w4, w8, w9, w4", 2},
          {"madd w4, w8, w9, w4; madd w4, w4, w9, w8", 4},
          {"fmla v0.4s, v8.4s, v9.4s; fmla v0.4s, v8.4s, v9.4s", 5});
}

static void a55_moves_memory_by_size(void **state)
{
    (void)state;
    CHECK("cortex-a55", {"ldr q0, [x0]", 2}, {"ldr q0, [x0]; not v1.16b, v0.16b", 5},
          {"ld1 { v0.16b, v1.16b, v2.16b, v3.16b }, [x0]", 8},
          {"ld1 {v30.16b-v1.16b}, [x0]; not v4.16b, v0.16b", 11},
          {"ld4 { v0.4s, v1.4s, v2.4s, v3.4s }, [x0]", 9}, {"ld1r { v0.8h }, [x0]", 1},
          {"stp q0, q1, [x0]", 2}, {"ld1 { v0.8b }, [x0], #8; ld1 { v1.8b }, [x0], #8", 2},
          {"ld1 { v0.8b }, [x0], x1; ld1 { v1.8b }, [x0], x1", 3},
          {"fmla v0.4s, v8.4s, v9.4s; ldr d1, [x0]; fmla v2.4s, v8.4s, v9.4s; mov v3.d[1], x4", 2},
          {"dc zva, x0", 4});
}

static void a55_follows_addresses(void **state)
{
    (void)state;
    CHECK("cortex-a55", {"ldr d0, [x2]", 2}, {"ldr s0, [x2]", 1}, {"ldur d0, [x2, #-0x1]", 1},
          {"ldr q0, [x0, x3]", 3}, {"ldr d0, [x0, x3, lsl #3]", 1}, {"str d0, [x2]", 1},
          {"str q0, [x2]", 2}, {"ldrb w4, [x0], #1; nop; ldr d0, [x0]", 3},
          {"and x4, x2, #0xfffffffffffffff0; nop; ldr d0, [x4]", 2},
          {"str x2, [sp, #-16]!; ldr x4, [sp]; ldr d0, [x4]", 7},
          {"ldr x2, [x0]; ldr d0, [x2]", 5});
}

static void a53_differs(void **state)
{
    (void)state;
    CHECK("cortex-a53", {"ldr q0, [x2]", 4}, {"fmla v0.4s, v8.4s, v9.4s; ldr d1, [x0]", 2},
          {"fmla v0.4s, v8.4s, v9.4s; fmla v0.4s, v8.4s, v9.4s", 5},
          {"fmla v0.4s, v8.4s, v9.4s; fadd v1.4s, v0.4s, v0.4s", 9}, {"fcvtl v0.4s, v1.4h", 1});
}

static void m55_overlaps_units(void **state)
{
    (void)state;
    CHECK(
        "cortex-m55",
        {"vldrw.u32 q0, [r0], #16; vadd.i32 q1, q0, q0; vmul.i32 q2, q1, q1; vstrw.32 q2, [r1]", 4},
        {"vadd.i32 q0, q4, q5; vsub.i32 q1, q4, q5", 3},
        {"vadd.i32 q0, q4, q5; vadd.f32 q1, q4, q5", 2},
        {"vmul.i32 q0, q4, q5; add.w r0, r0, #1; vmlat.i32 q1, q4, r2", 3},
        {"vmul.i32 q0, q4, q5; vadd.i32 q1, q0, q0", 3},
        {"vqrshrnb.s16 q0, q4, #1; vmul.i16 q1, q0, q0", 4},
        {"vmlava.s16 r0, q4, q5; vmlava.s16 r0, q4, q5", 3},
        {"vldrb.u8 q0, [r0, q1]; vldrb.u8 q2, [r0]", 9},
        {"vadd.i32 q0, q4, q5; letp lr, 0x8 <f>; >vmul.i32 q1, q4, q5", 2});
}

static void m55_runs_scalar_code(void **state)
{
    (void)state;
    CHECK("cortex-m55", {".eors r0, r1; .adds r2, #1", 1}, {".eors r0, r1; .ands r2, r3", 2},
          {"add.w r0, r0, #1; add.w r1, r1, #1", 2}, {"ldr.w r0, [r1]; .adds r0, r2", 3},
          {"eor.w r0, r1, r2, ror #3; add.w r3, r0, r0", 3},
          {"smlad r0, r1, r2, r0; smlad r0, r1, r2, r0", 2}, {"push.w {r4, r5, r6, r7, r8, lr}", 3},
          {"vpush {d8-d15}", 8},
          {"vfma.f32 s0, s4, s5; vfma.f32 s1, s4, s5; vadd.f32 s2, s1, s1", 4},
          {"vadd.f64 d0, d1, d2", 15}, {"bls.n d8 <f>; >nop", 4});
}

static void a55_runs_32_bit_code(void **state)
{
    (void)state;
    CHECK("cortex-a55 a32", {"vadd.i16 d0, d8, d9; vadd.i16 d1, d8, d9", 1},
          {"vadd.i16 q0, q8, q9; vadd.i16 q1, q8, q9", 2},
          {"vmull.u8 q0, d8, d9; vmlal.u8 q0, d8, d9", 2}, {"vmull.u8 q0, d8, d9; vmvn d2, d1", 5},
          {"vmull.u8 q0, d8, d9; vmvn d3, d2", 2}, {"vld1.8 {d0-d3}, [r0]!", 4},
          {"vld1.8 {d0}, [r2]", 2}, {"vzip.8 q0, q1", 2},
          {"vmla.f32 q0, q8, q9; vadd.f32 q1, q0, q0", 9}, {"push {r4, r5, r6, lr}", 2},
          {"ldr r4, [sp]; vld1.8 {d0}, [r4]", 6}, {"ldr r4, [sp, #4]; vld1.8 {d0}, [r4]", 5},
          {"vadd.f16 q0, q8, q9; vudot.u8 q1, q8, q9", 2});
}

static void m4_issues_one_a_cycle(void **state)
{
    (void)state;
    CHECK("cortex-m4", {".eors r0, r1; .adds r2, #1", 2}, {".cmp r0, r1; .it eq", 1},
          {"smlad r0, r1, r2, r0; add.w r3, r0, r0", 2}, {"ldr.w r4, [r0]; add.w r3, r3, #1", 3},
          {"ldr.w r4, [r0]; ldr.w r5, [r0]; ldr.w r6, [r0]; nop", 5}, {"ldrd r4, r5, [r0]", 3},
          {"push.w {r4, r5, r6, lr}", 5}, {"vfma.f32 s0, s4, s5; vfma.f32 s1, s4, s5", 6},
          {"vdiv.f32 s0, s4, s5", 14}, {"bls.n d8 <f>; >nop", 4});
}

static void m85_issues_two_a_cycle(void **state)
{
    (void)state;
    CHECK("cortex-m85", {"add.w r0, r0, #1; add.w r1, r1, #1", 1},
          {"ldr.w r4, [r0]; ldr.w r5, [r0]", 1}, {"bls.n d8 <f>; >nop", 1},
          {"vadd.f32 q0, q4, q5; vmul.f32 q1, q4, q5; add.w r0, r0, #1", 2},
          {"vadd.i32 q0, q4, q5; vadd.f32 q1, q4, q5", 3},
          {"vfma.f32 q0, q4, q5; vadd.f32 q1, q0, q0", 5},
          {"vadd.f64 d0, d1, d2; vadd.f64 d3, d1, d2", 2});
}

static void names_what_it_lacks(void **state)
{
    (void)state;
    assert_string_equal(
        estimate_of("cortex-a55", "nop; udot v0.4s, v1.16b, v2.16b; svc #0", 1).why_none,
        "the model of cortex-a55 lacks 'svc #0'");
}

static void a_call_lasts_until_the_divider_is_free(void **state)
{
    (void)state;
    assert_int_equal(estimate_of("cortex-a55", "fdiv d0, d8, d9; ret", 1).cycles, 19);
    assert_int_equal(estimate_of("cortex-a55", "fadd d0, d8, d9; ret", 1).cycles, 2);
}

static void each_call_starts_empty(void **state)
{
    (void)state;
    const char *source = "fdiv d0, d0, d1; ret";
    assert_int_equal(estimate_of("cortex-a55", source, 3).cycles,
                     3 * estimate_of("cortex-a55", source, 1).cycles);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a55_issues_two_a_cycle),
                                       cmocka_unit_test(a55_waits_for_operands),
                                       cmocka_unit_test(a55_forwards_accumulators),
                                       cmocka_unit_test(a55_moves_memory_by_size),
                                       cmocka_unit_test(a55_follows_addresses),
                                       cmocka_unit_test(a53_differs),
                                       cmocka_unit_test(m55_overlaps_units),
                                       cmocka_unit_test(m55_runs_scalar_code),
                                       cmocka_unit_test(a55_runs_32_bit_code),
                                       cmocka_unit_test(m4_issues_one_a_cycle),
                                       cmocka_unit_test(m85_issues_two_a_cycle),
                                       cmocka_unit_test(names_what_it_lacks),
                                       cmocka_unit_test(each_call_starts_empty),
                                       cmocka_unit_test(a_call_lasts_until_the_divider_is_free)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
