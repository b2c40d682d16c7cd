/* Every instruction of a built-in target has a timing on its core. The instructions are found by
 * disassembling many encodings, and keeping those that the target's assembler takes. */
#include <stdio.h>
#include <string.h>

#include "../../harness/host/base/process.h"
#include "../../harness/host/bench/models/model.h"
#include "../../harness/host/target/tool.h"
#include "scratch.h"

enum { BATCHES = 30, BATCH_ENCODINGS = 10000, FORM_SLOTS = 1 << 16 };

/* They trap, wait, or need a privilege, a coprocessor or 26-bit addresses. */
static const char untimed[] =
    "udf* brk bkpt hlt svc hvc smc dcps* drps eret* rfe* srs srs[id][ab] wf[ei]* sev* sys* at ic "
    "tlbi cfp cpp "
    "dvp esb psb tsb dgh dbg setend setpan cps mcr* mrc2 mrrc* cdp* ldc* stc* f[ls][dt]m* tt* sg "
    "vlldm vlstm clrm vscclrm teqp tstp cmpp cmnp";

struct forms {
    enum instruction_set set;
    LIST(struct instruction) found;
    const char *keys[FORM_SLOTS];
    bool *is_refused;
};

static uint32_t next_random(void)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(state >> 32);
}

/* Most are in the vector spaces, where the instructions are. The registers are low and even. */
static uint32_t some_encoding(enum instruction_set set, int number)
{
    const uint32_t bits = next_random();
    if (set == A64)
        return number % 4 == 0   ? bits
               : number % 4 == 1 ? (bits & ~0x1e000000U) | 0x04000000
                                 : (bits & ~0x80000000U) | 0x0e000000;
    const uint32_t even = number % 3 ? bits & ~0x00409021U : bits;
    if (set == A32)
        return (even & 0x0fffffff) | (number % 2 ? 0xe0000000 : 0xf0000000);
    const uint32_t thumb = even | (number % 2 ? 0xec000000 : 0xe8000000);
    return number % 50 ? thumb >> 16 | thumb << 16 : 0xbf000000 | (bits & 0x7fff) << (bits >> 31);
}

static void add_form(void *context, char *line)
{
    struct forms *forms = context;
    const char *tab = strchr(line, '\t');
    char *end = NULL;
    uint32_t encoding = tab ? (uint32_t)strtoul(tab, &end, 16) : 0;
    if (tab && end[1] != ' ' && end[1] != '\t')
        encoding = encoding << 16 | (uint32_t)strtoul(end, NULL, 16);
    const struct listed_line listed = parse_listed_line(line);
    if (!listed.written || listed.is_doubtful)
        return;

    char key[128];
    size_t length = 0;
    const size_t mnemonic = strcspn(listed.written, "\t ");
    for (const char *c = listed.written; *c && length < mnemonic + 12 && length + 1 < sizeof key;
         c++)
        if (length < mnemonic || strchr("vzpqxwr[", *c) || (c[-1] == '.' && forms->set == A64))
            key[length++] = *c;
    key[length] = '\0';
    size_t slot = hash_text(key) % FORM_SLOTS;
    while (forms->keys[slot] && !equal(forms->keys[slot], key))
        slot = (slot + 1) % FORM_SLOTS;
    if (forms->keys[slot])
        return;
    forms->keys[slot] = intern(key);
    const struct instruction instruction =
        parse_instruction(forms->set, listed.address, encoding, listed.written);
    /* A block would change how the assembler reads what follows. */
    if (!is_one_of(&instruction, "it vpt vpst") && !matches_words(instruction.stem, untimed))
        PUSH(forms->found, instruction);
}

static void note_refusal(void *context, char *line)
{
    const struct forms *forms = context;
    if (starts_with(line, "forms.s:") && strstr(line, "Error"))
        forms->is_refused[strtoul(line + strlen("forms.s:"), NULL, 10) - 1] = true;
}

static struct forms *forms_of(enum instruction_set set, const char *objdump)
{
    struct forms *forms = allocate(sizeof *forms);
    forms->set = set;
    strings command = {0};
    ADD(&command, objdump, "-D", "-bbinary", "code",
        set == A64   ? "-maarch64"
        : set == A32 ? "-marm"
                     : "-marmv8.1-m.main",
        set == T32 ? "-Mforce-thumb" : NULL);

    /* In batches, since objdump aborts on a few undefined encodings. */
    for (int batch = 0; batch < BATCHES; batch++) {
        static uint32_t encodings[BATCH_ENCODINGS];
        for (int i = 0; i < BATCH_ENCODINGS; i++)
            encodings[i] = some_encoding(set, i);
        write_bytes("code", (const char *)encodings, sizeof encodings);
        run_lines(launch_of(command), add_form, forms);
    }

    text source = {0};
    EACH (form, forms->found)
        append(&source, "%s%s\n", source.count || set == A64 ? "" : ".syntax unified; ",
               instruction_text(form));
    write_file("forms.s", text_of(&source));
    return forms;
}

/* `least` is how many forms the target is known to have. */
static void check(struct forms *forms, const char *name, const char *core_name, size_t least)
{
    const struct target *target = find_target(name, ".");
    strings command = {0};
    ADD(&command, require_tool(find_compiler(target, "gcc")), "-c", "forms.s");
    PUSH_ALL(command, target->cflags);
    PUSH_ALL(command, target->gcc_cflags);
    forms->is_refused = allocate(forms->found.count);
    run_lines(launch_of(command), note_refusal, forms);

    const struct core *core = find_core(target, core_name ? core_name : target->core);
    struct model *model = new_model(core, core->vector_bits, NULL, 1 + forms->found.count);
    strings lacking = {0};
    size_t timed = 0;
    EACH (form, forms->found) {
        struct estimate estimate = {0};
        form->index = (uint32_t)(form - forms->found.items);
        /* GNU as takes a few operations on doubles for a core that has none. */
        if (forms->is_refused[form->index] ||
            (core->design == CORTEX_M4 && has_type(form, 'f', 64)))
            continue;
        start_modelling(model, (struct modelled_case){.estimate = &estimate});
        model_instruction(model, form);
        end_modelling(model);
        timed += !estimate.why_none;
        if (estimate.why_none)
            PUSH(lacking, estimate.why_none);
    }
    free_model(model);
    if (lacking.count || timed < least) {
        fprintf(stderr, "%s\n", join(lacking, "\n"));
        fail_msg("%s: %zu forms have a timing, and %zu have none", name, timed, lacking.count);
    }
}

static const char *objdump_for(const char *target)
{
    return require_tool(find_binutil(find_target(target, "."), "objdump"));
}

static void a64_is_timed(void **state)
{
    (void)state;
    struct forms *forms = forms_of(A64, objdump_for("aarch64"));
    check(forms, "aarch64", NULL, 1000);
    check(forms, "aarch64", "cortex-a72", 1000);
    check(forms, "aarch64-v82", NULL, 1000);
    check(forms, "aarch64-v86", NULL, 1000);
    check(forms, "aarch64-v86", "cortex-x2", 1000);
    check(forms, "aarch64-sve2", NULL, 3000);
}

static void a32_is_timed(void **state)
{
    (void)state;
    struct forms *forms = forms_of(A32, objdump_for("armv7"));
    check(forms, "armv7", NULL, 1000);
    check(forms, "armv7", "cortex-a53", 1000);
    check(forms, "armv8-a32", NULL, 1000);
    check(forms, "armv8-a32", "neoverse-n1", 1000);
}

static void thumb_is_timed(void **state)
{
    (void)state;
    struct forms *forms = forms_of(T32, objdump_for("cortex-m55"));
    check(forms, "cortex-m4", NULL, 300);
    check(forms, "cortex-m55", NULL, 1000);
    check(forms, "cortex-m55", "cortex-m85", 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {IN_SCRATCH(a64_is_timed), IN_SCRATCH(a32_is_timed),
                                       IN_SCRATCH(thumb_is_timed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
