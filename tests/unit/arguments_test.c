/* Where arguments travel. The expected places follow the parameter-passing rules of AAPCS64 and
 * AAPCS32. Junk goes into every register, and every byte of one, that a place does not name. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

// NOLINTNEXTLINE(bugprone-suspicious-include)
#include "../../harness/guest/checks/arguments.c"

#include <cmocka.h>

#define CODE(class, bytes) ((bytes) * LC_ARGUMENT_CLASSES + LC_ARG_##class)
#define STRUCTURE(bytes) CODE(STRUCTURE, bytes)
#define FLOATS(members) CODE(FLOATS_OF_4, 4 * (members))
#define DOUBLES(members) CODE(FLOATS_OF_8, 8 * (members))
#define Q_VECTORS(members) CODE(VECTORS_OF_16, 16 * (members))

enum {
    VOID = CODE(INTEGER, 0),
    I8 = CODE(INTEGER, 1),
    I16 = CODE(INTEGER, 2),
    I32 = CODE(INTEGER, 4),
    I64 = CODE(INTEGER, 8),
    I128 = CODE(INTEGER, 16),
    F16 = CODE(FLOAT, 2),
    F32 = CODE(FLOAT, 4),
    F64 = CODE(FLOAT, 8),
    F128 = CODE(FLOAT, 16),
    D_VECTOR = CODE(VECTORS_OF_8, 8),
    Q_VECTOR = Q_VECTORS(1),
    SVE_VECTOR = CODE(SCALABLE, 8),
};

struct convention {
    struct lc_arch arch;
    enum lc_pcs pcs;
};

#define AARCH64                \
    {.core_prefix = 'x',       \
     .core_arguments = 8,      \
     .result_address_core = 8, \
     .floats_in_vectors = 1,   \
     .vector_sizes = 8 + 16}
#define AARCH32(is_hard_float, sizes)      \
    {.core_prefix = 'r',                   \
     .core_arguments = 4,                  \
     .floats_in_vectors = (is_hard_float), \
     .vector_sizes = (sizes)}

static const struct convention aapcs64 = {AARCH64, LC_USUAL_PCS},
                               vector_pcs = {AARCH64, LC_OTHER_PCS};
static const struct convention vfp = {AARCH32(true, 8 + 16), LC_USUAL_PCS};
static const struct convention mve = {AARCH32(true, 16), LC_USUAL_PCS};
static const struct convention soft_float = {AARCH32(false, 8 + 16), LC_USUAL_PCS};
static const struct convention base_by_attribute = {AARCH32(true, 8 + 16), LC_OTHER_PCS};

/* The result's type comes first. */
#define ASSIGN(convention, ...)                                                     \
    lc_assign_arguments(&(convention).arch, (const uint32_t[]){__VA_ARGS__},        \
                        sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t), \
                        (convention).pcs)
#define PLACES(convention, ...) places_of(&(convention).arch, ASSIGN(convention, __VA_ARGS__))

static void print_place(FILE *out, const char *name, size_t number, size_t narrow_bytes)
{
    fprintf(out, narrow_bytes ? " %s%zu:%zu" : " %s%zu", name, number, narrow_bytes);
}

/* The bytes of a vector register that carry an argument, which must be its lowest. */
static size_t live_bytes(const struct lc_arguments *arguments, size_t number, size_t width)
{
    size_t live = 0;
    for (size_t i = 0; i < width; i++) {
        const size_t byte = number * width + i;
        if ((arguments->vector_bits[byte / 8] >> byte % 8 * 8 & 0xff) != 0xff)
            continue;
        assert_int_equal(live++, i);
        assert_true(byte / 8 < arguments->vector_words);
    }
    assert_int_equal(live > 0, arguments->used_vectors >> number & 1);
    return live;
}

/* Such as "x0 x1:4 v0:8 sp+0:1 stack=16". After a colon come the low bytes that are in use. */
static const char *places_of(const struct lc_arch *arch, struct lc_arguments arguments)
{
    static char text[512];
    const bool is_aarch64 = arch->core_prefix == 'x';
    const size_t width = is_aarch64 ? 16 : 4;
    text[1] = '\0';
    FILE *out = fmemopen(text, sizeof text, "w");
    for (size_t i = 0; i < 32; i++)
        if (arguments.used_core >> i & 1)
            print_place(out, is_aarch64 ? "x" : "r", i, i < 8 ? arguments.narrow_core[i] : 0);
    for (size_t i = 0; i < (is_aarch64 ? 8 : 16); i++) {
        const size_t live = live_bytes(&arguments, i, width);
        if (live)
            print_place(out, is_aarch64 ? "v" : "s", i, live % width);
    }
    for (size_t i = 0; i < LC_MAX_ARGUMENTS; i++)
        if (arguments.narrow_stack[i])
            print_place(out, "sp+", 8 * i, arguments.narrow_stack[i]);
    if (arguments.stack_bytes)
        print_place(out, "stack=", arguments.stack_bytes, 0);
    fclose(out);
    return text + 1;
}

static void aapcs64_leaves_the_rest_of_an_integer_place_unspecified(void **state)
{
    (void)state;
    assert_string_equal(PLACES(aapcs64, I32), "");
    assert_string_equal(PLACES(aapcs64, VOID, I8, I16, I32, I64), "x0:1 x1:2 x2:4 x3");
    assert_string_equal(PLACES(aapcs64, VOID, I64, I64, I64, I64, I64, I64, I64, I32, I8, I64, I16),
                        "x0 x1 x2 x3 x4 x5 x6 x7:4 sp+0:1 sp+16:2 stack=24");
}

static void aapcs64_aligns_a_128_bit_integer(void **state)
{
    (void)state;
    assert_string_equal(PLACES(aapcs64, VOID, I32, I128, I32), "x0:4 x2 x3 x4:4");
    /* x7 is skipped, and a later argument may not go back to it. */
    assert_string_equal(PLACES(aapcs64, VOID, I128, I128, I128, I64, I128, I32),
                        "x0 x1 x2 x3 x4 x5 x6 sp+16:4 stack=24");
    assert_string_equal(PLACES(aapcs64, VOID, I128, I128, I128, I128, I8, I128),
                        "x0 x1 x2 x3 x4 x5 x6 x7 sp+0:1 stack=32");
}

static void aapcs64_gives_each_float_and_member_a_vector_register(void **state)
{
    (void)state;
    assert_string_equal(PLACES(aapcs64, F32, F16, I64, F32, F64, F128), "x0 v0:2 v1:4 v2:8 v3");
    assert_string_equal(PLACES(aapcs64, VOID, FLOATS(3), DOUBLES(2)), "v0:4 v1:4 v2:4 v3:8 v4:8");
    assert_string_equal(PLACES(aapcs64, VOID, D_VECTOR, Q_VECTORS(2)), "v0:8 v1 v2");
}

static void aapcs64_passes_a_small_structure_in_registers_and_a_large_one_by_address(void **state)
{
    (void)state;
    assert_string_equal(PLACES(aapcs64, VOID, STRUCTURE(3), STRUCTURE(12), STRUCTURE(16)),
                        "x0:3 x1 x2:4 x3 x4");
    assert_string_equal(PLACES(aapcs64, VOID, STRUCTURE(17), I32), "x0 x1:4");
}

static void aapcs64_uses_the_stack_once_the_registers_of_a_kind_run_out(void **state)
{
    (void)state;
    /* x7 and v7 are free, but too few, and a later argument may not go back to them. */
    assert_string_equal(PLACES(aapcs64, VOID, I128, I128, I128, I64, STRUCTURE(12), I8),
                        "x0 x1 x2 x3 x4 x5 x6 sp+8:4 sp+16:1 stack=24");
    assert_string_equal(PLACES(aapcs64, VOID, Q_VECTORS(4), Q_VECTORS(3), FLOATS(3), F16, I32),
                        "x0:4 v0 v1 v2 v3 v4 v5 v6 sp+8:4 sp+16:2 stack=24");
}

static void aapcs32_leaves_the_registers_after_a_structure_free(void **state)
{
    (void)state;
    assert_string_equal(PLACES(vfp, VOID, STRUCTURE(3), I32, F32), "r0 r1 s0");
    assert_string_equal(PLACES(vfp, STRUCTURE(8), I32), "r0 r1");
}

static void only_aapcs32_extends_a_narrow_result(void **state)
{
    (void)state;
    assert_int_equal(ASSIGN(vfp, I8).narrow_result, 1);
    assert_int_equal(ASSIGN(vfp, CODE(SIGNED, 2)).narrow_result, LC_SIGNED | 2);
    assert_int_equal(ASSIGN(vfp, I32).narrow_result | ASSIGN(vfp, VOID).narrow_result |
                         ASSIGN(soft_float, F16).narrow_result | ASSIGN(aapcs64, I8).narrow_result,
                     0);
}

static void aapcs64_passes_the_address_of_a_result_in_x8(void **state)
{
    (void)state;
    assert_string_equal(PLACES(aapcs64, STRUCTURE(24), I32), "x0:4 x8");
    assert_string_equal(PLACES(aapcs64, DOUBLES(4), I32), "x0:4");
}

static void only_some_aarch64_functions_save_more_registers(void **state)
{
    (void)state;
    const struct lc_arguments plain = ASSIGN(aapcs64, VOID, Q_VECTOR);
    assert_false(plain.saves_vectors || plain.saves_scalable || plain.may_be_scalable);
    assert_true(ASSIGN(vector_pcs, VOID, Q_VECTOR).saves_vectors);
    assert_string_equal(PLACES(vector_pcs, VOID, F32), "v0:4");
    assert_true(ASSIGN(aapcs64, SVE_VECTOR, I32).saves_scalable);
    assert_true(ASSIGN(aapcs64, VOID, SVE_VECTOR).saves_scalable);
    assert_true(ASSIGN(aapcs64, VOID, SVE_VECTOR).may_be_scalable);
    assert_false(ASSIGN(base_by_attribute, VOID, F32).saves_vectors);
}

static void aapcs32_widens_narrow_integers_and_aligns_wide_ones(void **state)
{
    (void)state;
    assert_string_equal(PLACES(vfp, VOID, I8, I16, I32, I32, I8, I16), "r0 r1 r2 r3 stack=8");
    assert_string_equal(PLACES(vfp, I64, I32, I64), "r0 r2 r3");
    /* r3 is skipped, and a later argument may not go back to it. */
    assert_string_equal(PLACES(vfp, VOID, I32, I32, I32, I64, I32), "r0 r1 r2 stack=12");
    assert_string_equal(PLACES(vfp, VOID, I64, I64, I32, I64), "r0 r1 r2 r3 stack=16");
}

static void aapcs_vfp_fills_the_gaps_that_alignment_leaves(void **state)
{
    (void)state;
    assert_string_equal(PLACES(vfp, VOID, F32, I32, F64), "r0 s0 s2 s3");
    assert_string_equal(PLACES(vfp, VOID, F32, F64, F32), "s0 s1 s2 s3");
    assert_string_equal(PLACES(vfp, VOID, F32, Q_VECTOR, D_VECTOR), "s0 s2 s3 s4 s5 s6 s7");
    /* A structure's members need consecutive registers. */
    assert_string_equal(PLACES(vfp, VOID, F32, F64, FLOATS(2)), "s0 s2 s3 s4 s5");
    assert_string_equal(PLACES(vfp, VOID, F16, F16), "s0:2 s1:2");
    assert_string_equal(PLACES(vfp, FLOATS(4), I32), "r0");
    assert_string_equal(PLACES(mve, VOID, F32, Q_VECTOR), "s0 s4 s5 s6 s7");
}

static void the_base_convention_passes_floats_like_integers(void **state)
{
    (void)state;
    assert_string_equal(PLACES(soft_float, F64, F32, F64, F32), "r0 r2 r3 stack=4");
    assert_string_equal(PLACES(base_by_attribute, F64, F32, F64, F32), "r0 r2 r3 stack=4");
    assert_string_equal(PLACES(soft_float, VOID, F16, I32, F32, F64), "r0 r1 r2 stack=8");
}

/* The arguments have at least these core registers, whole vector registers and bytes of stack. */
static void assert_covers(struct lc_arguments arguments, uint32_t core, size_t first_word,
                          size_t words, size_t stack_bytes)
{
    assert_int_equal(arguments.used_core & core, core);
    for (size_t i = first_word; i < first_word + words; i++)
        assert_true(i < arguments.vector_words && arguments.vector_bits[i] == UINT64_MAX);
    assert_true(arguments.stack_bytes >= stack_bytes);
}

/* These places are not worked out exactly, but junk must stay out of the true ones. */
static void no_junk_goes_where_an_argument_may_be(void **state)
{
    (void)state;
    /* The last structure finds one register free, so all of it goes to the stack. */
    assert_covers(ASSIGN(aapcs64, VOID, I128, I128, I128, I64, STRUCTURE(16)), 0x7f, 0, 0, 16);
    assert_covers(ASSIGN(aapcs64, VOID, Q_VECTORS(4), Q_VECTORS(3), Q_VECTORS(2), I32), 1, 0, 14,
                  32);
    assert_covers(ASSIGN(aapcs64, VOID, I32, SVE_VECTOR, I32), 3, 0, 2, 0);

    /* AAPCS32 splits a structure between r1 to r3 and the stack. */
    assert_covers(ASSIGN(vfp, VOID, I32, STRUCTURE(40), F64), 0xf, 0, 1, 28);
    /* The result's address takes r0, which moves the last argument to the stack. */
    assert_covers(ASSIGN(vfp, STRUCTURE(8), I32, I32, I32, I32), 0xf, 0, 0, 4);
    assert_covers(ASSIGN(soft_float, FLOATS(2), F32), 3, 0, 0, 0);
    assert_covers(ASSIGN(vfp, VOID, Q_VECTORS(4), F64, I32), 1, 0, 8, 8);
    assert_covers(ASSIGN(soft_float, VOID, I32, Q_VECTOR), 0xd, 0, 0, 8);
    /* MVE has no 64-bit vectors, and a compiler may use d0, or r0 and r1. */
    assert_covers(ASSIGN(mve, VOID, D_VECTOR), 3, 0, 1, 0);

    /* The arguments before such a one keep their junk. */
    const struct lc_arguments mixed = ASSIGN(aapcs64, VOID, I8, F32, CODE(OTHER, 16));
    assert_int_equal(mixed.narrow_core[0], 1);
    assert_int_equal(live_bytes(&mixed, 0, 16), 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(aapcs64_leaves_the_rest_of_an_integer_place_unspecified),
        cmocka_unit_test(aapcs64_aligns_a_128_bit_integer),
        cmocka_unit_test(aapcs64_gives_each_float_and_member_a_vector_register),
        cmocka_unit_test(aapcs64_passes_a_small_structure_in_registers_and_a_large_one_by_address),
        cmocka_unit_test(aapcs64_uses_the_stack_once_the_registers_of_a_kind_run_out),
        cmocka_unit_test(aapcs32_leaves_the_registers_after_a_structure_free),
        cmocka_unit_test(only_aapcs32_extends_a_narrow_result),
        cmocka_unit_test(aapcs64_passes_the_address_of_a_result_in_x8),
        cmocka_unit_test(only_some_aarch64_functions_save_more_registers),
        cmocka_unit_test(aapcs32_widens_narrow_integers_and_aligns_wide_ones),
        cmocka_unit_test(aapcs_vfp_fills_the_gaps_that_alignment_leaves),
        cmocka_unit_test(the_base_convention_passes_floats_like_integers),
        cmocka_unit_test(no_junk_goes_where_an_argument_may_be),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
