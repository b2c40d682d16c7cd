/* Which neighbours of an instruction are mutants, and of what kind. */
#include <setjmp.h>
#include <stdarg.h>

#include "../../harness/host/mutate/difference.h"

#include <cmocka.h>

struct pair {
    enum instruction_set set;
    enum change change; /* CHANGES for no mutant */
    const char *before, *after;
};

static const struct pair pairs[] = {
    {A64, NEW_IMMEDIATE, "cmp x3, #0xf", "cmp x3, #0xe"},
    {A64, NEW_IMMEDIATE, "and x0, x1, #0xffffffffffffffc0", "and x0, x1, #0xffffffffffffffe0"},
    {A64, NEW_IMMEDIATE, "ldr q0, [x1]", "ldr q0, [x1, #16]"},
    {A64, NEW_IMMEDIATE, "mov w0, v1.s[1]", "mov w0, v1.s[2]"},
    {A64, NEW_IMMEDIATE, "fmov s0, #1.000e+00", "fmov s0, #1.062e+00"},
    {A64, NEW_CONDITION, "b.cc 0x10", "b.ls 0x10"},
    {A64, NEW_CONDITION, "cbz x1, 0x10", "cbnz x1, 0x10"},
    {A64, NEW_CONDITION, "csel x0, x1, x2, lt", "csel x0, x1, x2, le"},
    {A64, NEW_CONDITION, "whilelo p0.b, x4, x3", "whilels p0.b, x4, x3"},
    {A64, NEW_REGISTER, "add z0.s, p0/m, z0.s, z1.s", "add z2.s, p0/m, z2.s, z1.s"},
    {A64, NEW_REGISTER, "ld2 {v0.4s, v1.4s}, [x0]", "ld2 {v1.4s, v2.4s}, [x0]"},
    {A64, NEW_OPERATION, "uqadd v0.8b, v1.8b, v2.8b", "sqadd v0.8b, v1.8b, v2.8b"},
    {A64, NEW_OPERATION, "add v0.4s, v1.4s, v2.4s", "add v0.8h, v1.8h, v2.8h"},
    {A64, NEW_OPERATION, "add x0, x1, w2, sxtw", "add x0, x1, w2, uxtw"},
    {A64, NEW_OPERATION, "subs x0, x0, #0x1", "sub x0, x0, #0x1"},
    {A32, NEW_CONDITION, "movlt r0, #1", "movle r0, #1"},
    {A32, NEW_REGISTER, "add r0, r1, ip", "add r0, r1, r4"},
    {A32, NEW_OPERATION, "mla r0, r1, r2, r3", "mls r0, r1, r2, r3"},
    {T32, NEW_CONDITION, "it eq", "it ne"},
    {T32, NEW_OPERATION, "vmint.u8 q0, q0, q1", "vmint.s8 q0, q0, q1"},

    /* Two changes at once. */
    {A64, CHANGES, "add x0, x1, #0x1", "sub x0, x1, #0x2"},
    {A64, CHANGES, "b.cc 0x10", "b.ls 0x20"},
    {A64, CHANGES, "add x0, x1, x2", "add x3, x4, x2"},
    {A64, CHANGES, "ldr x0, [x1, #8]", "ldr x0, [x1], #8"},
    {A32, CHANGES, "vst1.8 {d16-d17}, [lr]", "vst1.8 {d24-d25}, [r1]"},

    /* The same by another name, or no slip that anyone makes. */
    {A64, CHANGES, "ldp x0, x1, [x2]", "ldnp x0, x1, [x2]"},
    {A64, CHANGES, "ld1 {v0.16b}, [x0]", "ld1 {v0.4s}, [x0]"},
    {A64, CHANGES, "add x0, x1, x2", "adds x0, x1, x2"},
    {A32, CHANGES, "vld1.8 {d0-d1}, [r1]", "vld1.32 {d0-d1}, [r1]"},
    {A32, CHANGES, "add r0, r1, r2", "addeq r0, r1, r2"},
    {A32, CHANGES, "addeq r0, r1, r2", "addseq r0, r1, r2"},
    {A32, CHANGES, "mov r0, r1", "mov pc, r1"},
    {T32, CHANGES, "sub.w r5, r3, #16", "subw r5, r3, #16"},
    {T32, CHANGES, "vldrb.u8 q0, [r1, #0]", "vldrb.u8 q0, [r1, #-0]"},
};

static bool differ(enum instruction_set set, const char *before, const char *after,
                   struct register_set in_use, struct difference *found)
{
    const struct instruction old = parse_instruction(set, 0, UINT32_MAX, before);
    const struct instruction new = parse_instruction(set, 0, UINT32_MAX, after);
    return find_difference(&old, &new, in_use, found);
}

static void changes_are_told_apart(void **state)
{
    (void)state;
    for (const struct pair *pair = pairs; pair < pairs + COUNT_OF(pairs); pair++) {
        struct difference found;
        if (!differ(pair->set, pair->before, pair->after, (struct register_set){0}, &found))
            found.change = CHANGES;
        if (found.change != pair->change)
            fail_msg("%s -> %s: %d, not %d", pair->before, pair->after, found.change, pair->change);
    }
}

static double size_of(const char *before, const char *after)
{
    const struct instruction known = parse_instruction(A64, 0, 0, "ld1\t{v3.16b}, [x7], #16");
    struct register_set in_use = {0};
    add_registers(&in_use, &known);
    struct difference found;
    assert_true(differ(A64, before, after, in_use, &found));
    return found.size;
}

static void likely_slips_are_smaller(void **state)
{
    (void)state;
    assert_true(size_of("cmp x0, #0x10", "cmp x0, #0xf") <
                size_of("cmp x0, #0x10", "cmp x0, #0x0"));
    assert_true(size_of("mov w0, w1", "mov w0, w7") < size_of("mov w0, w1", "mov w0, w3"));
    assert_true(size_of("fmov s0, s1", "fmov s0, s3") < size_of("fmov s0, s1", "fmov s0, s7"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(changes_are_told_apart),
                                       cmocka_unit_test(likely_slips_are_smaller)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
