/* Instructions in GNU objdump's words: their flow, their accesses, and the rules that they break.
 */
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include "../../harness/host/audit/rules.h"
#include "../../harness/host/isa/assembler.h"

#include <cmocka.h>

enum { PC = 0x8000, SP = 0x70000, VECTOR_BYTES = 32 };
static const uint32_t always = 0xe0000000;

static const struct instruction *parsed(enum instruction_set set, uint32_t encoding,
                                        const char *written)
{
    struct instruction *instruction = allocate(sizeof *instruction);
    *instruction = parse_instruction(set, PC, encoding, written);
    return instruction;
}

/* Register N holds N * 0x100, and the words of a vector count up in fours. */
static struct registers *usual_registers(enum instruction_set set)
{
    struct registers *registers = allocate(sizeof *registers);
    for (uint64_t i = 0; i < CORE_REGISTERS; i++)
        registers->core[i] = i * 0x100;
    registers->core[stack_pointer(set)] = SP;
    for (uint64_t i = 0; i < VECTOR_BYTES / 8; i++)
        registers->vectors[1][i] = (8 * i + 4) << 32 | 8 * i;
    registers->predicates[0][0] = UINT64_MAX;
    registers->fpscr = 4 << 16; /* no tail predication */
    return registers;
}

static const struct execution *execution_of(const struct instruction *instruction,
                                            const struct registers *registers)
{

    struct execution *execution = allocate(sizeof *execution);
    describe_execution(execution, instruction, registers, VECTOR_BYTES);
    return execution;
}

static void accesses_have_their_place_and_length(void **state)
{
    (void)state;
    static const struct {
        enum instruction_set set;
        const char *written;
        uint64_t last;
        unsigned bytes, count, alignment;
    } rows[] = {
        {A64, "ldr\tq4, [x2, x1]", 0x300, 16, 1, 1},
        {A64, "ldrsh\tx0, [x2, w1, sxtw #1]", 0x400, 2, 1, 1},
        {A64, "ldursw\tx0, [sp, #-4]", SP - 4, 4, 1, 1},
        {A64, "stp\td8, d9, [sp, #-64]!", SP - 64, 16, 1, 1},
        {A64, "ldp\tw0, w1, [x3], #8", 0x300, 8, 1, 1},
        {A64, "stlxr\tw0, x1, [x3]", 0x300, 8, 1, 1},
        {A64, "ld4\t{v30.8h-v1.8h}, [x1], x2", 0x100, 64, 1, 1},
        {A64, "st2\t{v0.s, v1.s}[1], [x1]", 0x100, 8, 1, 1},
        {A64, "ld1r\t{v0.8h}, [x1]", 0x100, 2, 1, 1},
        {A64, "ld1b\t{z0.h}, p0/z, [x1, #-2, mul vl]", 0x100 - 32, 16, 1, 1},
        {A64, "st3w\t{z0.s-z2.s}, p0, [x1, x2, lsl #2]", 0x900, 96, 1, 1},
        {A64, "ld1rqw\t{z0.s}, p0/z, [x1, #16]", 0x110, 16, 1, 1},
        {A64, "str\tp4, [sp, #3, mul vl]", SP + 12, 4, 1, 1},
        {A64, "ld1h\t{z0.s}, p0/z, [x2, z1.s, uxtw #1]", 0x200 + 56, 2, 8, 1},
        {A64, "st1w\t{z0.s}, p0, [z1.s, #8]", 36, 4, 8, 1},
        {A64, "ld1w\t{za0h.s[w12, 0]}, p0/z, [x1, xzr, lsl #2]", 0x100, 32, 1, 1},
        {A32, "ldrd\tr0, [ip, #-8]", 0xc00 - 8, 8, 1, 1},
        {A32, "ldrhs\tr0, [r2, -r1, lsr #4]", 0x1f0, 4, 1, 1},
        {A32, "strh\tr0, [fp], -r1", 0xb00, 2, 1, 1},
        {A32, "ldr\tr0, [pc, #8]\t@ 8010 <f+0x10>", PC + 16, 4, 1, 1},
        {A32, "ldmib\tr1, {r2, sl, lr}", 0x104, 12, 1, 1},
        {A32, "vpush\t{d8-d15}", SP - 64, 64, 1, 1},
        {A32, "vld1.8\t{d0-d3}, [r1 :256]!", 0x100, 32, 1, 32},
        {A32, "vst2.16\t{d0[1],d2[1]}, [r1 :32], r2", 0x100, 4, 1, 4},
        {A32, "vld1.32\t{d0[]-d1[]}, [r1]", 0x100, 4, 1, 1},
        {T32, "stmdb\tsp!, {r4, r5, lr}", SP - 12, 12, 1, 1},
        {T32, "vldrhi\td0, [r1, #8]", 0x108, 8, 1, 1},
        {T32, "vldrb.u32\tq0, [r1, #3]!", 0x103, 4, 1, 1},
        {T32, "vstrht.16\tq0, [r1], #16", 0x100, 16, 1, 2},
        {T32, "vldrw.u32\tq0, [r2, q1, uxtw #2]", 0x230, 4, 4, 4},
        {T32, "vstrw.u32\tq0, [q1, #-4]!", 8, 4, 4, 4},
        {T32, "vld42.16\t{q0, q1, q2, q3}, [r1]!", 0x100, 64, 1, 2},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const struct execution *execution = execution_of(
            parsed(rows[i].set, always, rows[i].written), usual_registers(rows[i].set));
        if (execution->count != rows[i].count ||
            execution->addresses[execution->count - 1] != rows[i].last ||
            execution->bytes != rows[i].bytes ||
            execution->instruction->access->alignment != rows[i].alignment)
            fail_msg("%s", rows[i].written);
    }
}

static void lanes_and_vector_sums_are_no_accesses(void **state)
{
    (void)state;
    assert_null(parsed(A64, 0, "mov\tv0.s[1], w2")->access);
    assert_null(parsed(A64, 0, "adr\tz0.s, [z1.s, z2.s, lsl #1]")->access);
    assert_null(parsed(A32, always, "vtbl.8\td0, {d1-d2}, d3")->access);
}

static bool is_misaligned(const struct instruction *instruction, const struct registers *registers)
{
    return check_alignment(execution_of(instruction, registers)).message != NULL;
}

static void only_what_runs_can_be_misaligned(void **state)
{
    (void)state;
    struct registers *registers = usual_registers(T32);
    registers->vectors[1][1] = UINT64_C(13) << 32; /* the last lane */
    const struct instruction *gather = parsed(T32, always, "vldrw.u32\tq0, [r2, q1]");
    assert_true(is_misaligned(gather, registers));
    registers->vpr = 0x880fff;
    assert_false(is_misaligned(gather, registers));
    registers->vpr = 0x000fff; /* outside a VPT block */
    assert_true(is_misaligned(gather, registers));
    registers->fpscr = 2 << 16;
    registers->core[A32_LR] = 3;
    assert_false(is_misaligned(gather, registers));

    const struct instruction *hinted = parsed(T32, always, "vld1eq.8\t{d0-d3}, [r1 :256]");
    registers->core[1] = 16;
    registers->status = 0x800; /* in "it eq" */
    assert_false(is_misaligned(hinted, registers));
    registers->status |= 1 << 30;
    assert_true(is_misaligned(hinted, registers));

    registers = usual_registers(A64);
    registers->core[A64_SP] += 8;
    assert_true(is_misaligned(parsed(A64, 0, "ldr\tx0, [sp, #8]"), registers));
    assert_false(is_misaligned(parsed(A64, 0, "prfm\tpldl1keep, [sp]"), registers));
    assert_false(is_misaligned(parsed(A64, 0, "ldr\tx0, [x1]"), registers));
}

/* Each line is "DEPTH INSTRUCTION", with the stack pointer that far below its first place. */
static bool breaks_stack_rule(const char *lines)
{
    struct stack_watch watch = {0};
    watch_stack(&watch, SP);
    struct registers *registers = usual_registers(A64);
    const strings steps = split(lines, ";");
    EACH (line, steps) {
        registers->core[A64_SP] = SP - (uint64_t)(16 * (**line - '0'));
        if (check_stack(&watch, execution_of(parsed(A64, 0, *line + 2), registers)).message)
            return true;
    }
    return false;
}

static void data_below_the_stack_pointer_must_not_be_read(void **state)
{
    (void)state;
    assert_true(breaks_stack_rule("0 str w0, [sp, #-8]; 0 ldrb w0, [sp, #-5]"));
    assert_true(breaks_stack_rule("0 str x0, [sp, #-16]; 1 ldr x0, [sp]"));
    assert_true(breaks_stack_rule("1 str x0, [sp]; 0 ldr x0, [sp, #-16]"));
    assert_false(breaks_stack_rule("0 str x0, [sp, #-16]!; 1 ldr x0, [sp], #16"));
    assert_false(breaks_stack_rule("0 str w0, [sp, #-8]; 0 ldr w0, [sp, #-4]"));
    assert_false(breaks_stack_rule("0 str x0, [sp, #-16]; 1 str x0, [sp]; 1 ldr x0, [sp]"));
    assert_false(breaks_stack_rule("2 str x0, [sp, #8]; 1 ret; 1 ldur q0, [sp, #-2]"));
}

static void traces_name_the_first_instruction_to_differ(void **state)
{
    (void)state;
    const struct instruction *load = parsed(A64, 0, "ldrb\tw0, [x1, x2]");
    const struct instruction *branch = parsed(A64, 0, "cbz\tw0, 8010 <f>");
    struct registers *registers = usual_registers(A64);
    address_trace one = {0}, other = {0};
    add_to_trace(&one, execution_of(branch, registers));
    add_to_trace(&one, execution_of(load, registers));
    add_to_trace(&other, execution_of(branch, registers));
    assert_non_null(strstr(compare_traces(one, other).message, "'cbz w0"));

    registers->core[0]++;
    add_to_trace(&other, execution_of(load, registers));
    assert_null(compare_traces(one, other).message);
    other.count--;
    registers->core[2]++;
    add_to_trace(&other, execution_of(load, registers));
    assert_non_null(strstr(compare_traces(one, other).message, "]' has an address"));
}

static void assert_sorts(bool (*test)(const struct instruction *), enum instruction_set set,
                         const char *those_that_do, const char *those_that_do_not)
{
    const strings yes = split(those_that_do, ";"), no = split(those_that_do_not, ";");
    EACH (written, yes)
        if (!test(parsed(set, always, *written)))
            fail_msg("missed: %s", *written);
    EACH (written, no)
        if (test(parsed(set, always, *written)))
            fail_msg("taken: %s", *written);
}

static void hazards_are_seen_without_running(void **state)
{
    (void)state;
    assert_sorts(writes_x18, A64,
                 "mov w18, #0; ldp x17, x18, [sp]; ld1 {v0.16b}, [x18], #16; str x0, [x18, #8]!;"
                 "umov x18, v0.d[0]; swp x0, x18, [x1]; stxr w18, x0, [x1]; incb x18",
                 "cmp x18, #0; str x18, [sp]; ldr x0, [x18, #18]; ldr x0, [x1, x18]; br x18;"
                 "cbz x18, 10 <f>; mov x0, x18; ldr q18, [x0]; swp x18, x0, [x1]");
    assert_sorts(may_misalign_stack, A64,
                 "sub sp, sp, #0x8; sub sp, sp, x0; mov sp, x0; str x0, [sp, #-8]!;"
                 "ldr x0, [sp], #8; ld1 {v0.16b}, [sp], x1; addpl sp, sp, #-1",
                 "sub sp, sp, #0x30; sub sp, sp, #0x1, lsl #12; stp x29, x30, [sp, #-16]!;"
                 "ldr x0, [sp], #32; ldr x0, [sp, #8]; addvl sp, sp, #-1; mov x0, sp");
    assert_sorts(may_reach_below_stack, A32,
                 "str r0, [sp, #-4]; sub r2, sp, #16; stmdb sp, {r0, r1}; ldr r0, [sp, r1]",
                 "push {r4}; str r0, [sp, #-4]!; sub sp, sp, #16; add r0, sp, #4; pld [sp, #-64]");
}

static bool ends_flow(const struct instruction *instruction)
{
    return instruction->ends_flow;
}

static bool is_indirect(const struct instruction *instruction)
{
    return instruction->is_indirect;
}

static void flow_is_read_from_either_objdump(void **state)
{
    (void)state;
    assert_sorts(ends_flow, A64, "b 10 <f>; ret; br x1; brk #0", "b.ne 10 <f>; bl 10 <f>; blr x1");
    assert_sorts(ends_flow, T32, "b.n 10 <f>; bx lr; pop {r4, pc}; ldr.w pc, [sp], #4",
                 "bls.w 10 <f>; bxeq lr; popne {r4, pc}; le lr, 10 <f>; ldr r0, [pc, #4]");
    assert_sorts(is_indirect, T32, "blx r3; bx r2; ldr pc, [r0]; mov pc, r1",
                 "bx lr; blx 10 <f>; ldmia.w sp!, {r4, pc}; tbb [pc, r0]");
    assert_int_equal(parsed(T32, always, "ble.w\t0xc4d6 <f+0x19e> @ imm = #394")->destination,
                     0xc4d6);
    assert_int_equal(parsed(A64, 0, "tbz\tw0, #3, 40c0 <f+0x8>")->destination, 0x40c0);
    assert_int_equal(parsed(A64, 0, "adrp\tx0, 41f000 <t+0x8>")->literal, 0x41f000);
    assert_int_equal(parsed(T32, 0, "ldr\tr0, [pc, #8]\t; (800c <f+0xc>)")->literal, PC + 12);
}

static const char *lacking(const char *toolchain, const char *flags, enum instruction_set set,
                           uint32_t encoding, const char *written)
{
    struct target *target = allocate(sizeof *target);
    *target = (struct target){.arch = set == A64 ? "aarch64" : "arm",
                              .toolchain = toolchain,
                              .features = split("dotprod", " "),
                              .cflags = split(flags, " "),
                              .cpu = set == T32 ? "cortex-m55" : "max"};
    target->name = format("%s %s", toolchain, flags);
    struct instruction instruction = *parsed(set, encoding, written);
    struct objection objection = {0};
    assert_null(ask_assembler(target, NULL, (instruction_list){&instruction, 1, 1}, &objection));
    return objection.lacks ? objection.lacks : objection.unpredictable ? "unpredictable" : "";
}

static void an_extension_is_claimed_by_a_feature_or_by_what_the_flags_imply(void **state)
{
    (void)state;
    static const struct {
        enum instruction_set set;
        uint32_t encoding;
        const char *written, *name, *without, *with;
    } rows[] = {
        {A64, 0x0ee0e010, "pmull v16.1q, v0.1d, v0.1d", "aes", "armv8.6-a", "armv8-a+crypto"},
        {A64, 0x6e828420, "sqrdmlah v0.4s, v1.4s, v2.4s", "rdma", "armv8-a", "armv8.1-a"},
        {A64, 0x4e421420, "fadd v0.8h, v1.8h, v2.8h", "fp16", "armv8.2-a", "armv8.2-a+sve"},
        {A64, 0x4e80a410, "smmla v16.4s, v0.16b, v0.16b", "i8mm", "armv9-a", "armv8.6-a"},
        {A64, 0x45420020, "saddlb z0.h, z1.b, z2.b", "sve2", "armv8.2-a+sve", "armv9-a"},
        {A32, 0xe71cf010, "sdiv ip, r0, r0", "idiv", "armv7-a", "armv7ve"},
        {A32, 0xf3020f54, "vmaxnm.f32 q0, q1, q2", "armv8", "armv7ve+simd -mfloat-abi=hard",
         "armv8-a+simd -mfloat-abi=hard"},
        {T32, 0xef020d44, "vadd.f32 q0, q1, q2", "mve.fp", "armv8.1-m.main+mve -mfloat-abi=hard",
         "armv8.1-m.main+mve.fp -mfloat-abi=hard"},
        {A64, 0x45029820, "smmla z0.s, z1.b, z2.b", "i8mm", "armv8.2-a+sve", "armv8.6-a+sve"},
        {A64, 0xd53b2409, "mrs x9, rndr", "rng", "armv8.6-a", "armv8.5-a+rng"},
        {A64, 0x9adf1129, "irg x9, x9", "memtag", "armv8.6-a", "armv8.5-a+memtag"},
        {A64, 0x1e7e0000, "fjcvtzs w0, d0", "armv8.3-a", "armv8.2-a", "armv8.3-a"},
        {T32, 0xfe800a00, "vmaxnm.f32 s0, s0, s0", "fpv5", "armv7e-m+fp -mfloat-abi=hard",
         "armv7e-m+fpv5 -mfloat-abi=hard"},
        {T32, 0xee254b46, "vnmul.f64 d4, d5, d6", "fp.dp", "armv7e-m+fpv5 -mfloat-abi=hard",
         "armv7e-m+fp.dp -mfloat-abi=hard"},
        {T32, 0xffb44744, "vqabs.s16 q2, q2, q3", "mve", "armv7e-m",
         "armv8.1-m.main+mve -mfloat-abi=hard"},
        {T32, 0xea528c03, "csel ip, r2, r3, eq", "armv8.1-m", "armv8-m.main", "armv8.1-m.main"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *toolchain = rows[i].set == A64 ? "aarch64-linux-gnu" : "arm-none-eabi";
        assert_string_equal(lacking(toolchain, format("-march=%s", rows[i].without), rows[i].set,
                                    rows[i].encoding, rows[i].written),
                            rows[i].name);
        assert_string_equal(lacking(toolchain, format("-march=%s", rows[i].with), rows[i].set,
                                    rows[i].encoding, rows[i].written),
                            "");
    }
    assert_string_equal(
        lacking("aarch64-linux-gnu", "", A64, 0x4e829420, "sdot v0.4s, v1.16b, v2.16b"), "");
    assert_string_equal(lacking("aarch64-linux-gnu", "", A64, 0x0e217820, "fcvtl v0.4s, v1.4h"),
                        "");
    assert_string_equal(lacking("aarch64-linux-gnu", "", A64, 0xb37e6be5, "bfc x5, #2, #27"), "");
    assert_string_equal(lacking("arm-none-eabi", "-mcpu=cortex-m4 -mfloat-abi=hard", T32,
                                0xee254b10, "vmov.32 d5[1], r4"),
                        "");
    assert_string_equal(lacking("aarch64-linux-gnu", "", A64, 0xd50320ff, "xpaclri"), "");
    assert_string_equal(lacking("aarch64-linux-gnu", "", A64, 0xa9400020, "ldp x0, x0, [x1]"),
                        "unpredictable");
    assert_string_equal(
        lacking("arm-none-eabi", "-march=armv7-a", A32, 0xe4900004, "ldr r0, [r0], #4"),
        "unpredictable");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(accesses_have_their_place_and_length),
        cmocka_unit_test(lanes_and_vector_sums_are_no_accesses),
        cmocka_unit_test(only_what_runs_can_be_misaligned),
        cmocka_unit_test(data_below_the_stack_pointer_must_not_be_read),
        cmocka_unit_test(traces_name_the_first_instruction_to_differ),
        cmocka_unit_test(hazards_are_seen_without_running),
        cmocka_unit_test(flow_is_read_from_either_objdump),
        cmocka_unit_test(an_extension_is_claimed_by_a_feature_or_by_what_the_flags_imply)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
