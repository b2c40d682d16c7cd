/* What the parser and the table of semantics make of both objdumps' text. */
#include <inttypes.h>
#include <setjmp.h>
#include <stdarg.h>

#include "../../harness/host/isa/constants.h"

#include <cmocka.h>

enum { PC = 0x8000 };

struct example {
    enum instruction_set set;
    const char *written, *expected;
};

typedef void describer(text *to, const struct instruction *instruction);

static void check(describer *describe, const struct example *examples, size_t count)
{
    for (const struct example *example = examples; example < examples + count; example++) {
        const struct instruction instruction =
            parse_instruction(example->set, PC, UINT32_MAX, example->written);
        text found = {0};
        describe(&found, &instruction);
        if (!equal(trimmed(text_of(&found), found.count), example->expected))
            fail_msg("%s: '%s', not '%s'", example->written, text_of(&found), example->expected);
    }
}

static void describe_mnemonic(text *to, const struct instruction *instruction)
{
    static const char conditions[] = "eqnecsccmiplvsvchilsgeltgtle";
    append(to, "%s", instruction->stem);
    if (instruction->implicit & SETS_FLAGS)
        append(to, " s");
    if (instruction->condition != ALWAYS)
        append(to, " if %.2s", &conditions[(size_t)2 * instruction->condition]);
    if (instruction->is_predicated)
        append(to, " predicated");
    for (size_t i = 0; i < COUNT_OF(instruction->types) && instruction->types[i].bits; i++)
        append(to, " %.1s%d", &instruction->types[i].letter, instruction->types[i].bits);
}

static void mnemonics_are_taken_apart(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {A64, "adds\tx0, x1, x2", "add s"},
        {A64, "cls\tx0, x1", "cls"},
        {A64, "b.lo\t8010 <f>  // b.ul, b.last", "b if cc"},
        {A64, "whilelo\tp0.b, x0, x1", "whilelo s"},
        {A32, "addseq\tr0, r1, r2", "add s if eq"},
        {A32, "teq\tr0, #1", "teq s"},
        {A32, "smlals\tr0, r1, r2, r3", "smlal s"},
        {A32, "mulls\tr0, r1, r2", "mul if ls"},
        {A32, "ldrhs\tr0, [r1]", "ldr if cs"},
        {A32, "vcvtne.f32.u32\ts0, s1", "vcvt if ne f32 u32"},
        {A32, "vdot.bf16\tq0, q1, q2", "vdot b16"},
        {T32, "bls.n\td8 <f>", "b if ls"},
        {T32, "lslls\tr0, r1, #3", "lsl if ls"},
        {T32, "itete\tne", "it"},
        {T32, "vmovlt\ts0, s1", "vmov if lt"},
        {T32, "vmovlt.u8\tq0, q1", "vmovlt u8"},
        {T32, "vmovltt.u8\tq0, q1", "vmovlt predicated u8"},
        {T32, "vmult.i32\tq0, q1, q2", "vmul predicated i32"},
        {T32, "vcmpe.f32\ts0, s1", "vcmpe f32"},
        {T32, "vcmpe.f32\teq, q0, q1", "vcmp predicated f32"},
        {T32, "vcvtt.f16.f32\tq0, q1", "vcvtt f16 f32"},
        {T32, "vcvtt.s32.f32\tq0, q1", "vcvt predicated s32 f32"},
        {T32, "vfmat.f32\tq0, q1, q2", "vfma predicated f32"},
        {A32, "vfmat.bf16\tq0, q1, q2", "vfmat b16"},
        {T32, "vctpt.8\tr0", "vctp predicated 8"},
        {T32, "vptte.i8\teq, q0, zr", "vpt i8"}};
    check(describe_mnemonic, examples, COUNT_OF(examples));
}

/* In the one numbering, 32-bit code's q1 is v4 to v7. */
static void describe_register(text *to, unsigned number)
{
    static const char *const special[] = {"zero", "flags", "fp", "vpr", "ffr", "za"};
    if (number < ZERO_REGISTER)
        append(to, " r%u", number);
    else if (number <= ZA)
        append(to, " %s", special[number - ZERO_REGISTER]);
    else if (number < FIRST_VECTOR)
        append(to, " p%u", number - FIRST_PREDICATE);
    else
        append(to, " v%u", number - FIRST_VECTOR);
}

/* A register is NAME:BYTES/ELEMENT[LANE]. What follows an @ is the operand's place. */
static void describe_operands(text *to, const struct instruction *instruction)
{
    static const char *const places[] = {"",        "@list", "@base", "@align",
                                         "@offset", "@step", "@slice"};
    static const char *const shifts[] = {
        [LSL] = "lsl", [ASR] = "asr", [MSL] = "msl", [MUL_VL] = "vl", [SXTW] = "sxtw"};
    EACH (operand, instruction->operands) {
        if (is_register(operand)) {
            describe_register(to, operand->number);
            append(to, ":%d", operand->bytes);
        } else if (operand->kind == REAL) {
            append(to, " %g", operand->real);
        } else if (operand->kind == NAME) {
            append(to, " '%s'", operand->name);
        } else if (operand->kind == ADDRESS) {
            append(to, " &%" PRIx64, operand->value);
        } else {
            append(to, " %s%" PRId64,
                   operand->kind == SHIFT       ? shifts[operand->shift]
                   : operand->kind == CONDITION ? "if"
                                                : "#",
                   operand->value);
        }
        if (operand->is_arranged)
            append(to, "/%d", operand->element_bytes);
        if (operand->has_lane)
            append(to, "[%d]", operand->lane);
        append(to, "%s%s%s", operand->is_negated ? "-" : "", places[operand->place],
               operand->is_written_back ? "!" : "");
    }
}

static void operands_are_typed(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {A64, "add\tx0, sp, w2, sxtw #2", "r0:8 r31:8 r2:4 sxtw2"},
        {A64, "csel\tw0, wzr, w1, lt\t// lt = tstop", "r0:4 zero:4 r1:4 if11"},
        {A64, "mla\tv0.4h, v1.4h, v2.h[3]", "v0:8/2 v1:8/2 v2:2/2[3]"},
        {A64, "movi\tv0.4s, #0x7f, msl #8", "v0:16/4 #127 msl8"},
        {A64, "fmov\td0, #-1.250000000000000000e-01", "v0:8 -0.125"},
        {A64, "cbz\tw0, d8 <f+0x8>", "r0:4 &d8"},
        {A64, "adrp\tx0, 0x41f000 <t>", "r0:8 &41f000"},
        {A64, "mrs\tx0, s3_0_c10_c3_0", "r0:8 's3_0_c10_c3_0'"},
        {A64, "ld3\t{v31.8b-v1.8b}, [x0], #24",
         "v31:8/1@list v0:8/1@list v1:8/1@list r0:8@base! #24@step"},
        {A64, "st2\t{ v0.s, v1.s }[1], [x0]", "v0:4/4[1]@list v1:4/4[1]@list r0:8@base"},
        {A64, "ldr\tp1, [x0, #-2, mul vl]", "p1:0 r0:8@base #-2@offset vl0@offset"},
        {A64, "st1w\t{za0h.s[w12, 3]}, p0, [x0]",
         "za:4/4@list r12:4@slice #3@slice p0:0 r0:8@base"},
        {A32, "ldr\tsl, [fp, -ip, asr #2]!", "r10:4 r11:4@base! r12:4-@offset asr2@offset"},
        {A32, "vld1.8\t{d2[]-d3[]}, [r0 :16], r1",
         "v4:8[255]@list v6:8[255]@list r0:4@base! #16@align r1:4@step"},
        {A32, "vst1.8\t{d0}, [r0:64]!", "v0:8@list r0:4@base! #64@align"},
        {A32, "vmov.f32\tq1, #3\t@ 0x40400000", "v4:16 3"},
        {A32, "ldmdb\tr0!, {r1, lr}", "r0:4@base! r1:4@list r14:4@list"}};
    check(describe_operands, examples, COUNT_OF(examples));
}

static void describe_roles(text *to, const struct instruction *instruction)
{
    static const unsigned roles[] = {READ, WRITTEN, MERGED};
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        append(to, "%s", i ? " |" : "");
        for (unsigned number = 0; number < REGISTER_LIMIT; number++)
            if (has_register(registers_of(instruction, roles[i]), number))
                describe_register(to, number);
    }
}

/* Read | written | merged. */
static void registers_have_their_roles(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {A64, "adcs x0, x1, xzr", "r1 flags | r0 flags |"},
        {A64, "cmp x0, x1", "r0 r1 | flags |"},
        {A64, "movk x0, #1, lsl #16", "r0 | r0 |"},
        {A64, "msr nzcv, x0", "r0 | flags | flags"},
        {A64, "blr x1", "r1 | r30 |"},
        {A64, "ret", "r30 | |"},
        {A64, "ldp x0, x1, [x2], #16", "r2 | r0 r1 r2 |"},
        {A64, "stlxr w0, x1, [x2]", "r1 r2 | r0 |"},
        {A64, "ldaddal x0, x1, [x2]", "r0 r2 | r1 |"},
        {A64, "casp x0, x1, x2, x3, [x4]", "r0 r1 r2 r3 r4 | r0 r1 |"},
        {A64, "cpyfp [x0]!, [x1]!, x2!", "r0 r1 r2 flags | r0 r1 r2 flags |"},
        {A64, "ld1 {v0.s}[1], [x0]", "r0 | v0 | v0"},
        {A64, "sqxtn2 v0.16b, v1.8h", "v1 | v0 | v0"},
        {A64, "trn2 v0.8h, v1.8h, v2.8h", "v1 v2 | v0 |"},
        {A64, "umlal2 v0.4s, v1.8h, v2.8h", "v0 v1 v2 | v0 |"},
        {A64, "orr v0.4s, #1, lsl #8", "v0 | v0 |"},
        {A64, "tbl v0.8b, {v1.16b-v3.16b}, v4.8b", "v1 v2 v3 v4 | v0 |"},
        {A64, "abs z0.s, p1/m, z2.s", "p1 v2 | v0 | v0"},
        {A64, "ldff1w {z0.s}, p1/z, [x0, z2.s, uxtw]", "r0 ffr p1 v2 | ffr v0 |"},
        {A64, "cmphi p0.b, p1/z, z0.b, #3", "p1 v0 | flags p0 |"},
        {A64, "incw x0, all, mul #2", "r0 | r0 |"},
        {A64, "fmopa za0.s, p0/m, p1/m, z0.s, z1.s", "za p0 p1 v0 v1 | za | za"},
        {A32, "moveq r0, r1", "r1 flags | r0 | r0"},
        {A32, "add r0, r1, r2, lsl r3", "r1 r2 r3 | r0 |"},
        {A32, "umlal r0, r1, r2, r3", "r0 r1 r2 r3 | r0 r1 |"},
        {A32, "ldrd r0, [r2]", "r2 | r0 r1 |"},
        {A32, "strexd r0, r2, [r4]", "r2 r3 r4 | r0 |"},
        {A32, "uadd8 r0, r1, r2", "r1 r2 | r0 flags |"},
        {A32, "vmov r0, r1, d1", "v2 v3 | r0 r1 |"},
        {A32, "vmov d1, r0, r1", "r0 r1 | v2 v3 |"},
        {A32, "vzip.8 d0, d1", "v0 v1 v2 v3 | v0 v1 v2 v3 |"},
        {A32, "vmrs APSR_nzcv, fpscr", "fp | flags | flags"},
        {T32, "adds r0, #1", "r0 | r0 flags |"},
        {T32, "pop {r4, pc}", "r13 | r4 r13 r15 |"},
        {T32, "le lr, 8000 <f>", "r14 | r14 |"},
        {T32, "vshlt.u8 q0, r1", "r1 vpr v0 v1 v2 v3 | v0 v1 v2 v3 | v0 v1 v2 v3"},
        {T32, "vcmp.i8 eq, q0, r1", "r1 v0 v1 v2 v3 | vpr |"},
        {T32, "vidup.u8 q0, r2, #1", "r2 | r2 v0 v1 v2 v3 |"},
        {T32, "vaddlva.u32 r0, r1, q0", "r0 r1 v0 v1 v2 v3 | r0 r1 |"}};
    check(describe_roles, examples, COUNT_OF(examples));
}

static void describe_access(text *to, const struct instruction *instruction)
{
    const struct access *access = instruction->access;
    if (!access)
        return;
    append(to, "%s%s %u at %" PRId64, access->reads ? "r" : "", access->writes ? "w" : "",
           access->length, access->offset);
    if (access->step.kind == IMMEDIATE)
        append(to, " step %" PRId64, access->step.value);
    else if (access->step.kind)
        describe_register(to, access->step.number);
}

/* rules_test.c has the addresses and the alignments. */
static void accesses_have_a_direction_a_size_and_a_step(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {A64, "ldpsw x0, x1, [x2, #-8]!", "r 8 at -8 step -8"},
        {A64, "ld2r {v0.8h, v1.8h}, [x0], x1", "r 4 at 0 r1"},
        {A64, "ldr q0, 100 <t>", "r 16 at 256"},
        {A64, "stxp w0, x1, x2, [x3]", "w 16 at 0"},
        {A64, "swpalh w0, w1, [x2]", "rw 2 at 0"},
        {A64, "stadd w0, [x2]", "rw 4 at 0"},
        {A64, "adr z0.s, [z1.s, z2.s]", ""},
        {A32, "ldrsbt r0, [r1], #-1", "r 1 at 0 step -1"},
        {A32, "vst3.8 {d0,d2,d4}, [r0]!", "w 24 at 0 step 24"},
        {A32, "stmda r0!, {r1, r2, r3}", "w 12 at -8 step -12"},
        {T32, "vpush {s0-s31}", "w 128 at -128 step -128"},
        {T32, "vldr.16 s0, [r0, #2]", "r 2 at 2"},
        {T32, "tbh [pc, r0, lsl #1]", "r 2 at 0"},
        {T32, "vstrb.32 q0, [r0], #4", "w 4 at 0 step 4"}};
    check(describe_access, examples, COUNT_OF(examples));
}

/* What x0 or r0 holds after instructions that semicolons part. */
static struct constant computed(enum instruction_set set, const char *code, uint64_t *formed)
{
    struct constants constants = {0}, addresses = {0};
    const strings lines = split(code, ";");
    EACH (line, lines) {
        const struct instruction instruction = parse_instruction(set, PC, UINT32_MAX, *line);
        set_result(&constants, &instruction, result_of(&constants, &instruction));
        *formed = address_formed(&addresses, &instruction);
    }
    return constants.registers[0];
}

static void constants_are_followed(void **state)
{
    (void)state;
    static const struct {
        enum instruction_set set;
        bool is_known;
        const char *code;
        uint64_t number, formed;
    } rows[] = {{A64, true, "mov x0, #5; movk x0, #1, lsl #32", 0x100000005, 0},
                {A64, true, "mov w1, #-1; add w0, w1, #2", 1, 0},
                {A64, true, "mov x1, #64; mov w2, #-2; add x0, x1, w2, sxtw #3", 48, 0},
                {A64, false, "sub x0, x1, #8", (uint64_t)-8, 0},
                {A64, false, "mov x0, #5; ldp x1, x0, [x2]", 0, 0},
                {A64, true, "adrp x1, 9000 <t>; add x0, x1, #0x10", 0x9010, 0x9010},
                {A64, false, "adrp x1, 9000 <t>; ldp x2, x1, [sp]; ldr x0, [x1, #8]", 0, 0x9008},
                {A32, true, "movw r0, #16; movt r0, #2", 0x20010, 0x20010},
                {A32, true, "mvn r1, #15; mov r2, #1; add r0, r2, r1, asr #2", 0xfffffffd, 0},
                {A32, false, "mov r1, #1; add r0, r1, r1, lsl r2", 2, 0},
                {T32, true, "movs r0, #3; adds r0, #4", 7, 0},
                {T32, true, "add r0, pc, #8", PC + 12, PC + 12}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        uint64_t formed = 0;
        const struct constant found = computed(rows[i].set, rows[i].code, &formed);
        if (found.is_known != rows[i].is_known || found.number != rows[i].number ||
            formed != rows[i].formed)
            fail_msg("%s: %" PRIx64 ", and it forms %" PRIx64, rows[i].code, found.number, formed);
    }
}

/* Data that objdump takes for code gives text like this. */
static void nonsense_is_survived(void **state)
{
    (void)state;
    static const char *const lines[] = {"",
                                        "<unknown>",
                                        "ldr",
                                        "ldrd [r0]",
                                        "pop",
                                        "ldr ]!, }[",
                                        "vldmia r0, {s25-s264}",
                                        "stmia r5!, {}",
                                        "ld1 {-v0.8b}, [",
                                        "vldrb q0, [q1]",
                                        "st1w {za}, p0, [x0]",
                                        "push {r9-r2}",
                                        "ldr r0, [], #4"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        for (enum instruction_set set = A64; set <= T32; set++) {
            const struct instruction instruction = parse_instruction(set, PC, 0, lines[i]);
            assert_string_equal(instruction_text(&instruction), lines[i]);
            assert_true(instruction.operands.count <= MAX_OPERANDS);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mnemonics_are_taken_apart),
        cmocka_unit_test(operands_are_typed),
        cmocka_unit_test(registers_have_their_roles),
        cmocka_unit_test(accesses_have_a_direction_a_size_and_a_step),
        cmocka_unit_test(constants_are_followed),
        cmocka_unit_test(nonsense_is_survived)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
