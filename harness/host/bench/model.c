#include "model.h"

#include <stdlib.h>
#include <string.h>

#include "../base/file.h"
#include "../build/tool.h"

enum { BATCH_INSTRUCTIONS = 60000 };

struct item {
    struct row *row;
    sequence sequence;
};

struct model {
    const char *core, *why_none;
    strings command;
    const char *input_path;
    LIST(struct item) batch;
    size_t batch_instructions;
    text input;
};

struct answer {
    LIST(uint64_t) cycles; /* for each region */
    const char *error, *instruction;
    bool is_source_next;
};

const char *find_modeller(void)
{
    return find_llvm_tool("llvm-objdump", "llvm").path ? find_llvm_tool("llvm-mca", "llvm").path
                                                       : NULL;
}

/* An address with its symbol becomes a label; the model does not care where it leads. */
static void append_operands(text *to, const char *operands)
{
    const char *symbol = strstr(operands, " <"), *number = symbol;
    while (number && number > operands && number[-1] != ' ')
        number--;
    const bool is_address = number && starts_with(number, "0x");
    append_bytes(to, operands,
                 is_address ? (size_t)(number - operands)
                 : symbol   ? (size_t)(symbol - operands)
                            : strlen(operands));
    append_bytes(to, is_address ? "L\n" : "\n", is_address ? 2 : 1);
}

/* The models lack low-overhead loops and charge a flat 100 cycles for a call. So a loop's end is
 * free, its start is a move, and a call is a branch. */
static void append_instruction(text *to, const struct instruction *instruction)
{
    const char *mnemonic = instruction->mnemonic, *operands = instruction->operands;
    if (strchr("bldw", *mnemonic)) {
        if (is_one_of(mnemonic, "le letp lctp"))
            return;
        if (is_one_of(mnemonic, "dls dlstp wls wlstp")) {
            const char *count = operands + strlen("lr, ");
            append(to, "mov lr, %.*s\n", (int)strcspn(count, ","), count);
            return;
        }
        if (is_one_of(mnemonic, "bl blx blr")) {
            const char *branch = instruction->destination ? "b" : mnemonic[2] == 'x' ? "bx" : "br";
            append(to, "%s", branch);
            mnemonic += is_one_of(mnemonic, "bl") ? 2 : 3;
        }
    }
    append_bytes(to, mnemonic, strlen(mnemonic));
    append_bytes(to, " ", 1);
    append_operands(to, operands);
}

/* Each call is a region, modelled from an empty pipeline. */
static void append_sequence(text *to, sequence calls, bool *is_thumb)
{
    bool is_open = false;
    EACH (item, calls) {
        const struct instruction *instruction = *item;
        if (is_open != (instruction != NULL))
            append(to, "# LLVM-MCA-%s\n", is_open ? "END" : "BEGIN");
        is_open = instruction != NULL;
        if (!instruction)
            continue;
        if (instruction->is_thumb != *is_thumb)
            append(to, instruction->is_thumb ? ".thumb\n" : ".arm\n");
        *is_thumb = instruction->is_thumb;
        append_instruction(to, instruction);
    }
}

static void handle_line(void *context, char *line)
{
    struct answer *answer = context;
    const char *error = strstr(line, "error: "), *lacking = strstr(line, "note: instruction: ");
    if (starts_with(line, "Total Cycles:"))
        PUSH(answer->cycles, strtoull(line + strlen("Total Cycles:"), NULL, 10));
    if (!answer->instruction && (lacking || answer->is_source_next))
        answer->instruction =
            join(split(lacking ? lacking + strlen("note: instruction: ") : line, " \t"), " ");
    answer->is_source_next = error && error != line;
    if (!answer->error && (error || strstr(line, "not a recognized processor")))
        answer->error = intern(error ? error + strlen("error: ") : "it has no such core");
}

/* Some releases drop an instruction that they cannot parse and go on, so any error is a failure. */
static struct answer ask(struct model *model)
{
    struct answer answer = {0};
    write_file(model->input_path, text_of(&model->input));
    if (!run_lines(launch_of(model->command), handle_line, &answer) && !answer.error)
        answer.error = "it failed";
    remove(model->input_path);
    return answer;
}

static void run_batch(struct model *model, struct item *items, size_t count)
{
    bool is_thumb = false;
    model->input.count = 0;
    for (size_t i = 0; i < count; i++)
        append_sequence(&model->input, items[i].sequence, &is_thumb);
    const struct answer answer = ask(model);

    size_t region = 0;
    for (size_t i = 0; i < count; i++) {
        items[i].row->cycles = 0;
        EACH (instruction, items[i].sequence)
            if (!*instruction && region++ < answer.cycles.count)
                items[i].row->cycles += answer.cycles.items[region - 1];
    }
    if (!answer.error && region == answer.cycles.count)
        return;
    if (count > 1) {
        run_batch(model, items, count / 2);
        run_batch(model, items + count / 2, count - count / 2);
    } else if (answer.instruction) {
        items->row->why_no_cycles =
            format("the model of %s lacks '%s'", model->core, answer.instruction);
    } else {
        items->row->why_no_cycles =
            format("llvm-mca: %s", answer.error ? answer.error : "it gave no figure");
    }
}

void finish_model(struct model *model)
{
    if (model->batch.count)
        run_batch(model, model->batch.items, model->batch.count);
    EACH (item, model->batch)
        free((void *)item->sequence.items);
    model->batch.count = model->batch_instructions = 0;
}

void model_cycles(struct model *model, struct row *row, const struct trace *trace)
{
    row->core = model->core;
    row->why_no_cycles = model->why_none;
    if (!row->why_no_cycles && trace->instructions > MAX_MODELLED_INSTRUCTIONS)
        row->why_no_cycles = format("the call is longer than the model's limit of %d instructions",
                                    MAX_MODELLED_INSTRUCTIONS);
    if (!row->why_no_cycles && trace->has_unknown_code)
        row->why_no_cycles = "the call ran code that objdump takes for data";
    if (row->why_no_cycles) {
        free((void *)trace->sequence.items);
        return;
    }
    if (model->batch_instructions + trace->sequence.count > BATCH_INSTRUCTIONS)
        finish_model(model);
    PUSH(model->batch, (struct item){row, trace->sequence});
    model->batch_instructions += trace->sequence.count;
}

static const char *probe(struct model *model)
{
    append(&model->input, "b L\n");
    const char *error = ask(model).error;
    return error ? format("llvm-mca cannot model %s: %s", model->core, error) : NULL;
}

struct model *new_model(const struct build *build, const char *core)
{
    const struct target *target = build->recipe.target;
    const char *program = find_modeller();
    struct model *model = allocate(sizeof *model);
    model->core = core ? core : target->core;
    if (core && !target->core_triple)
        die("--core needs a 'core_triple' in the description of %s", target->name);
    if (!program || !model->core) {
        model->why_none = model->core
                              ? "llvm-mca is not installed; it is in the Debian package llvm"
                              : "the target names no core";
        return model;
    }
    model->input_path = format("%s.s", image_path(build->image));
    ADD(&model->command, program, format("-mtriple=%s", target->core_triple),
        format("-mcpu=%s", model->core), "-iterations=1", "-instruction-info=false",
        "-resource-pressure=false", model->input_path);
    model->why_none = probe(model);
    if (core && model->why_none)
        die("%s; --core must suit %s, and 'llvm-mca -mtriple=%s -mcpu=help' lists the cores",
            model->why_none, target->name, target->core_triple);
    return model;
}
