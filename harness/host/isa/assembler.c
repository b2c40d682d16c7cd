#include "assembler.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../base/process.h"
#include "../base/scratch_file.h"
#include "../base/table.h"
#include "../target/tool.h"

/* A refusal does not say what is missing, and may only be of objdump's syntax. So the instruction
 * is tried on each rung of a ladder, and needs the first that takes it. Each rung adds to those
 * before it: "NAME" is an extension, and "NAME=DIRECTIVES" anything else. */
static const char a64_ladder[] =
    "simd=.arch armv8-a,crc,aes,sha2,lse,rdma,armv8.2-a=.arch armv8.2-a,fp16,dotprod,rcpc,fp16fml,"
    "sha3,sm4,compnum,flagm,sve,sve2,i8mm,bf16,f32mm,f64mm,sve2-aes,sve2-bitperm,sve2-sha3,"
    "sve2-sm4,sme,sme-f64f64,sme-i16i64,sme-f64,sme-i64,sve2p1,sme2,armv8.3-a=.arch armv8.3-a,"
    "armv8.4-a=.arch armv8.4-a,armv8.5-a=.arch armv8.5-a,rng,memtag,mops,hbc,cssc,ls64,tme,"
    "a later architecture=.arch all";
static const char a_profile_ladder[] =
    "vfpv3=.arch armv7-a;.fpu vfpv3,neon=.fpu neon,mp,idiv,vfpv4=.fpu neon-vfpv4,"
    "armv8=.arch armv8-a;.fpu neon-fp-armv8,crc,crypto,rdma=.arch armv8.1-a,"
    "fp16=.arch armv8.2-a;.arch_extension fp16,dotprod,fp16fml,"
    "armv8.3-a=.arch armv8.3-a;.arch_extension fp16,"
    "bf16=.arch armv8.2-a;.arch_extension bf16,i8mm";
static const char m_profile_ladder[] =
    "dsp=.arch armv7e-m;.fpu softvfp,fpv4=.fpu fpv4-sp-d16,fpv5=.fpu fpv5-sp-d16,"
    "fp.dp=.fpu fpv5-d16,armv8-m=.arch armv8-m.main,"
    "armv8.1-m=.arch armv8.1-m.main;.arch_extension fp,mve,mve.fp,pacbti";

/* SVE2.1 shares these with SME. An assembler that is older than SVE2.1 knows them only from SME. */
static const char in_sve2p1[] = "sclamp uclamp psel revd";

static void claim_extensions(text *directives, strings flags)
{
    EACH (flag, flags) {
        const strings names = rest_of(split(*flag, "+"));
        EACH (name, names)
            if (!starts_with(*name, "no") && strstr(*flag, "-m"))
                append(directives, ".arch_extension %s;", *name);
    }
}

/* GCC starts its output with directives for what the flags imply. */
static const char *find_architecture(const struct target *target)
{
    strings command = {0};
    ADD(&command, require_tool(find_compiler(target, "gcc")), "-S", "-xc", "/dev/null", "-o", "-");
    PUSH_ALL(command, target->cflags);
    PUSH_ALL(command, target->gcc_cflags);
    const char *output = output_of(command);
    const strings lines = split(output ? output : "", "\n");
    text directives = {0};
    EACH (line, lines)
        if (starts_with(*line, ".arch") || starts_with(*line, ".fpu"))
            append(&directives, "%s;", *line);
    claim_extensions(&directives, target->gcc_cflags);
    EACH (feature, target->features)
        if (!is_in_words(*feature, "neon a32 a64"))
            append(&directives, ".arch_extension %s;",
                   equal(target->arch, "arm") && is_in_words(*feature, "aes sha2") ? "crypto"
                                                                                   : *feature);
    return text_of(&directives);
}

static const char *architecture_of_target(const struct target *target)
{
    static struct table known;
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (!look_up(&known, target->name))
        store(&known, target->name, find_architecture(target));
    const char *directives = look_up(&known, target->name);
    pthread_mutex_unlock(&lock);
    return directives;
}

/* A core runs a hint that it does not know as nop. */
static bool is_hint(const struct instruction *instruction)
{
    const uint32_t encoding = instruction->encoding;
    return instruction->set == A64 ? (encoding & 0xfffff01f) == 0xd503201f
           : instruction->set == A32
               ? (encoding & 0x0fffff00) == 0x0320f000
               : (encoding & 0xffffff00) == 0xf3af8000 || (encoding & 0xffffff0f) == 0xbf00;
}

/* Every core has these, but the assembler takes only another spelling there: bfi from xzr, and a
 * move with an s register. */
static bool is_newer_spelling(const struct instruction *instruction)
{
    EACH (operand, instruction->operands)
        if (operand->has_lane && operand->span == 2 && instruction->types->bits == 32)
            return is_one_of(instruction, "vmov");
    return instruction->set == A64 && is_one_of(instruction, "bfc");
}

/* GNU as takes a few instructions on any floating-point unit, so a stricter sibling goes with them.
 */
static const char *sibling_of(const struct instruction *instruction)
{
    if (is_one_of(instruction, "vmaxnm vminnm vcvta vcvtm vcvtn vcvtp"))
        return has_type(instruction, 'f', 64) ? ";vrinta.f64 d0, d0" : ";vrinta.f32 s0, s0";
    return instruction->set != A64 && has_type(instruction, 'f', 64) &&
                   !is_one_of(instruction, "vmov")
               ? ";vadd.f64 d0, d0, d0"
               : "";
}

/* One line, which needs no label and no block around it. It is empty if there is nothing to ask. */
static const char *line_for(const struct instruction *instruction)
{
    if (instruction->is_unknown || is_hint(instruction) || is_newer_spelling(instruction) ||
        is_one_of(instruction, "it vpt vpst"))
        return "";
    const char *mode = instruction->set == A64 ? "" : instruction->set == T32 ? ".thumb;" : ".arm;";
    const char *types = strchrnul(instruction->mnemonic, '.');
    const int ending =
        instruction->set == T32 && instruction->condition < ALWAYS ? 2 : instruction->is_predicated;
    return format("%s%.*s%s %.*s%s%s", mode, (int)(types - instruction->mnemonic) - ending,
                  instruction->mnemonic, types, length_before_address(instruction),
                  instruction->operand_text, find_operand(instruction, ADDRESS)->kind ? "." : "",
                  sibling_of(instruction));
}

/* What the assembler said of one line. */
struct remark {
    bool is_refused;
    const char *unpredictable;
};

/* The same lines are assembled after each of several sets of directives. */
struct assembly {
    const struct target *target;
    strings settings, lines;
    struct remark *remarks; /* for each setting, one for each line */
    bool has_refused_directive, has_ended;
    size_t latest; /* remark */
};

/* Such as "code:12: Warning: unpredictable load of register pair -- `ldp x0,x0,[x1]'". */
static void read_remark(void *context, char *line)
{
    struct assembly *assembly = context;
    assembly->has_ended |= starts_with(line, "end:1: Error");
    assembly->has_refused_directive |= starts_with(line, "directive:") && strstr(line, "Error");
    char *said = NULL;
    const size_t number = starts_with(line, "code:") ? strtoul(line + 5, &said, 10) - 1 : SIZE_MAX;
    if (number >= assembly->settings.count * assembly->lines.count)
        return;
    assembly->latest = number;
    said += strspn(said, ": ");
    if (strstr(said, " -- "))
        *strstr(said, " -- ") = '\0';
    if (starts_with(said, "Error"))
        assembly->remarks[number].is_refused = true;
    else if (strcasestr(said, "unpredictable") || strstr(said, "movprfx") ||
             strstr(said, "UNKNOWN") || strstr(said, "write-back") ||
             strstr(said, "written back") || strstr(said, "must be different"))
        assembly->remarks[number].unpredictable = intern(replaced(said, "Warning: ", ""));
}

/* An extension that the assembler does not know costs it the next line, and its count of lines. */
static text source_of_assembly(const struct assembly *assembly)
{
    text source = {0};
    append(&source, "%s\n", equal(assembly->target->arch, "arm") ? ".syntax unified" : "");
    for (size_t i = 0; i < assembly->settings.count; i++) {
        append(&source, "# 1 \"directive\"\n%s\n\n# %zu \"code\"\n",
               replaced(assembly->settings.items[i], ";", "\n\n"), i * assembly->lines.count + 1);
        EACH (line, assembly->lines)
            append(&source, "%s\n", *line);
    }
    append(&source, "# 1 \"end\"\n.err\n");
    return source;
}

/* The assembler aborts on a few lines. Each such is left out of the next try. */
static const char *assemble(struct assembly *assembly)
{
    const struct tool as = find_binutil(assembly->target, "as");
    const char *error = as.path ? NULL : missing_tool_text(as);
    assembly->remarks =
        allocate((assembly->settings.count * assembly->lines.count + 1) * sizeof(struct remark));
    while (!error && !assembly->has_ended && assembly->lines.count) {
        const text source = source_of_assembly(assembly);
        struct scratch_file file;
        error = open_scratch_file(&file, source.items, strlen(source.items));
        strings command = {0};
        ADD(&command, as.path, file.path, "-o", "/dev/null");
        if (!error)
            run_lines(launch_of(command), read_remark, assembly);
        close(file.descriptor);
        free(source.items);
        const char **last = &assembly->lines.items[assembly->latest % assembly->lines.count];
        if (!error && !assembly->has_ended && !**last)
            error = format("%s cannot assemble the image's instructions again", as.path);
        *last = assembly->has_ended ? *last : "";
    }
    return error;
}

/* Sets `lacks` for those of the refused instructions that some rung takes. */
static const char *climb_ladder(const struct assembly *first, struct objection *objections)
{
    const strings rungs = split(!equal(first->target->arch, "arm") ? a64_ladder
                                : is_m_profile(first->target)      ? m_profile_ladder
                                                                   : a_profile_ladder,
                                ",");
    struct assembly ladder = {.target = first->target};
    EACH (rung, rungs)
        PUSH(ladder.settings,
             strchr(*rung, '=') ? strchr(*rung, '=') + 1 : format(".arch_extension %s", *rung));
    for (size_t i = 0; i < first->lines.count; i++)
        if (first->remarks[i].is_refused)
            PUSH(ladder.lines, first->lines.items[i]);
    const char *error = assemble(&ladder);
    for (size_t i = 0, line = 0; i < first->lines.count; line += first->remarks[i++].is_refused)
        for (size_t rung = 0;
             first->remarks[i].is_refused && !objections[i].lacks && rung < rungs.count; rung++)
            if (*ladder.lines.items[line] &&
                !ladder.remarks[rung * ladder.lines.count + line].is_refused)
                objections[i].lacks = trimmed(rungs.items[rung], strcspn(rungs.items[rung], "="));
    free(ladder.remarks);
    return error;
}

const char *ask_assembler(const struct target *target, const char *architecture,
                          instruction_list code, struct objection *objections)
{
    struct assembly assembly = {.target = target};
    PUSH(assembly.settings, architecture ? architecture : architecture_of_target(target));
    EACH (instruction, code)
        PUSH(assembly.lines, line_for(instruction));
    const char *error = assemble(&assembly);
    error = error ? error : climb_ladder(&assembly, objections);

    /* A64 grows every year, so a target may claim more than these tools have heard of. */
    const bool claims_more = assembly.has_refused_directive && equal(target->arch, "aarch64");
    for (size_t i = 0; i < code.count; i++) {
        const struct instruction *instruction = &code.items[i];
        const struct remark *remark = &assembly.remarks[i];
        struct objection *objection = &objections[i];
        /* After a gap, a movprfx seems to lead to the wrong instruction. */
        const bool follows_gap = i > 0 && (instruction[-1].is_unknown || remark[-1].is_refused);
        if (remark->unpredictable && !(follows_gap && strstr(remark->unpredictable, "movprfx")))
            objection->unpredictable = remark->unpredictable;
        /* objdump writes some of MVE in ways that no rung takes. */
        if (remark->is_refused && !objection->lacks && is_m_profile(target) &&
            has_operand(instruction, is_quad) && !strstr(assembly.settings.items[0], "mve"))
            objection->lacks = "mve";
        /* Neither tool is sure alone: objdump flags some sound forms, and as refuses some. */
        if (remark->is_refused && !objection->lacks && instruction->is_flagged_unpredictable)
            objection->unpredictable = "the assembler refuses these operands";

        /* An extension may need a newer base than the flags give, and be claimed all the same. */
        const char *name = is_one_of(instruction, in_sve2p1) ? "sve2p1" : objection->lacks;
        if (!architecture && name && has_feature(target, name) &&
            (has_feature(target, "sve") || !has_operand(instruction, is_scalable_operand)))
            objection->lacks = NULL;
        if (instruction->is_unknown && !is_hint(instruction) && !claims_more)
            objection->lacks = "an extension that binutils does not know";
    }
    free(assembly.remarks);
    return error;
}
