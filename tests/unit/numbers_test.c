/* Which numbers are read from code. This file stands in for an image that has one table. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "../../harness/host/check/numbers.h"

enum { CODE = 0x8000, TABLE = 0x500010 };
static const uint32_t vfp_encoding = 0xeeb00a00;
static const uint32_t table[] = {0x3b9aca07, 0x40490fdb, TABLE, 1000};

const uint8_t *bytes_at(const struct image *image, uint64_t address, size_t count)
{
    (void)image;
    const bool is_held = address >= TABLE && address - TABLE <= sizeof table - count;
    return is_held ? (const uint8_t *)table + (address - TABLE) : NULL;
}

const struct symbol *variable_at(const struct image *image, uint64_t address)
{
    (void)image;
    static const struct symbol symbol = {"table", TABLE, TABLE + sizeof table, true};
    return address >= symbol.start && address < symbol.end ? &symbol : NULL;
}

const struct symbol *function_at(const struct image *image, uint64_t address)
{
    (void)image, (void)address;
    return NULL;
}

/* Thresholds, a bar, and the other hints, of instructions that semicolons part. */
static const char *hints_of(enum instruction_set set, const char *code)
{
    static instruction_list instructions;
    static text shown;
    static strings lines;
    free(lines.items);
    lines = split(code, ";");
    instructions.count = shown.count = 0;
    EACH (line, lines)
        PUSH(instructions,
             parse_instruction(set, CODE + 4 * instructions.count,
                               strstr(*line, " s0, #") ? vfp_encoding : UINT32_MAX, *line));
    /* The table has a pointer, and code that starts with this builds one. */
    uint64_t places[] = {CODE, CODE + 4, TABLE + 8};
    const size_t skipped = starts_with(code, "movw r0, #16") ? 0 : 2;
    const number_list hints = numbers_in(
        &(struct listing){0}, (address_list){places + skipped, COUNT_OF(places) - skipped, 0},
        &instructions, 1);
    EACH (hint, hints)
        append(&shown,
               !*hint          ? " |"
               : *hint > 99999 ? " %#llx"
                               : " %llu",
               (unsigned long long)*hint);
    free(hints.items);
    return text_of(&shown) + 1;
}

#define ASSERT_HINTS(set, code, expected) assert_string_equal(hints_of(set, code), expected)

static void comparisons_give_thresholds(void **state)
{
    (void)state;
    ASSERT_HINTS(A64, "cmp x1, #0x780; ccmp w2, #0x1d, #0x4, ne", "1920 29 |");
    ASSERT_HINTS(A64, "cmp x1, #0x5, lsl #12", "20480 |");
    ASSERT_HINTS(A64, "cmn w1, #0x7", "0xfffffff9 |");
    ASSERT_HINTS(A64, "mov x3, #0xac44; cmp x2, x3", "44100 |");
    ASSERT_HINTS(T32, "cmp.w r1, #1920; subs.w r3, r2, #720; teq r0, #300", "1920 720 300 |");
    ASSERT_HINTS(A32, "mvn r3, #99; cmpne r0, r3", "0xffffff9c |");
}

static void ranges_and_long_numbers_are_put_together(void **state)
{
    (void)state;
    ASSERT_HINTS(A64, "sub x3, x2, #0xbb8; cmp x3, #0x3", "3003 3000 3 |");
    ASSERT_HINTS(A64, "sub x3, x2, #0x4, lsl #12; subs x3, x3, #0x321", "17185 | 16384");
    ASSERT_HINTS(T32, "subw r3, r2, #3000; cmp r3, #3", "3003 3000 3 |");
    ASSERT_HINTS(A64, "mov x0, #0xca07; movk x0, #0x3b9a, lsl #16; movk x0, #0x12, lsl #48",
                 "| 0x1200003b9aca07");
    ASSERT_HINTS(A32, "movw r3, #51719; movt r3, #15258; cmp r3, r0", "0x3b9aca07 |");
}

static void vector_and_float_immediates_are_values(void **state)
{
    (void)state;
    ASSERT_HINTS(A64, "movi v0.4s, #0x5a, lsl #8; movi v1.4s, #0x7f, msl #8", "| 23040 32767");
    ASSERT_HINTS(A64, "cmpeq p0.b, p1/z, z0.b, #10; mov z1.b, #44", "| 10 44");
    ASSERT_HINTS(A64, "fmov s0, #1.500000000000000000e+00", "| 0x3ff8000000000000");
    ASSERT_HINTS(T32, "vmov.f32 s0, #248; vmov.i8 q0, #34", "| 0xbff8000000000000 34");
    ASSERT_HINTS(A32, "vmov.f32 q8, #3; vmov.f32 q9, #0.5",
                 "| 0x4008000000000000 0x3fe0000000000000");
}

static void constant_data_is_read(void **state)
{
    (void)state;
    ASSERT_HINTS(A64, "adrp x0, 500000 <table>; ldr s0, [x0, #20]", "| 0x40490fdb");
    ASSERT_HINTS(A64, "ldr w0, 50001c <table+0xc>; cmp w1, w0", "1000 |");
    assert_non_null(strstr(hints_of(A64, "adrp x0, 500000 <table>; add x0, x0, #0x10"), " 1000"));
    assert_non_null(strstr(hints_of(A32, "movw r0, #16; movt r0, #80"), " 0x3b9aca07"));
}

static void addresses_are_left_out(void **state)
{
    (void)state;
    ASSERT_HINTS(A32, "movw r0, #16; movt r0, #80; add r1, r0, #8; cmp r2, r1",
                 "| 0x3b9aca07 0x40490fdb 1000 0x40490fdb3b9aca07");
}

static void offsets_steps_and_shifts_are_left_out(void **state)
{
    (void)state;
    ASSERT_HINTS(A64,
                 "sub sp, sp, #0x130; ldr q0, [x0, #48]; add x0, x0, #0x30; lsr x2, x2, #5;"
                 "ext v0.16b, v0.16b, v1.16b, #12; subs x2, x2, #0x18; str q0, [x1], #24",
                 "|");
    ASSERT_HINTS(T32, "adds r0, #24; vshr.u16 q0, q0, #5; vldr d0, [r1, #-24]; bx lr", "|");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(comparisons_give_thresholds),
        cmocka_unit_test(ranges_and_long_numbers_are_put_together),
        cmocka_unit_test(vector_and_float_immediates_are_values),
        cmocka_unit_test(constant_data_is_read),
        cmocka_unit_test(addresses_are_left_out),
        cmocka_unit_test(offsets_steps_and_shifts_are_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
