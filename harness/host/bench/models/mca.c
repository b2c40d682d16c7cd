#include "mca.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../../base/file.h"
#include "../../base/process.h"
#include "../../target/tool.h"
#include "mca_batch.h"
#include "mca_rules.h"
#include "mca_timeline.h"

/* Baselines compare cycles only under one name, so a change of rule needs a new number. */
#define RULES_NAME "rules 1"

enum {
    MAX_HELD = 2000000, /* instructions of a case */
    MAX_READ = 100000,  /* of those, once loops are folded; llvm-mca needs 1 KiB for each */
    /* With these, filling the pipeline adds about 1% to a loop's estimate. */
    LOOP_ITERATIONS = 100,
    MIN_LOOP_LENGTH = 64
};

/* An estimate is a sum of these. */
struct term {
    struct estimate *estimate;
    const struct region *region;
    double weight;
};

struct mca {
    struct model model;
    const struct mca_rules *rules;
    unsigned fill;
    strings command;
    struct mca_batch calls, loops;
    const char **lines; /* for each instruction's index */
    LIST(struct term) terms;

    struct modelled_case current;
    sequence held; /* with NULL after each call */
};

const char *find_mca(void)
{
    return find_llvm_tool("llvm-objdump", "llvm").path ? find_llvm_tool("llvm-mca", "llvm").path
                                                       : NULL;
}

static const char *line_for(struct mca *self, const struct instruction *instruction)
{
    const char **line = &self->lines[instruction->index];
    if (!*line) {
        text written = {0};
        append_for_mca(&written, instruction, self->rules->corrections);
        *line = intern(text_of(&written));
        free(written.items);
    }
    return *line;
}

static void append_lines(struct mca *self, text *to, const struct instruction *const *first,
                         size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (first[i]->set != A64 && (i == 0 || first[i]->set != first[i - 1]->set))
            append(to, first[i]->set == T32 ? ".thumb\n" : ".arm\n");
        const char *line = line_for(self, first[i]);
        append_bytes(to, line, strlen(line));
    }
}

static void add_term(struct mca *self, struct mca_batch *batch, text assembly, double weight)
{
    PUSH(self->terms, (struct term){self->current.estimate, add_region(batch, assembly), weight});
}

static void add_call(struct mca *self, sequence call, fold_list folds)
{
    text rest = {0};
    size_t at = 0;
    EACH (fold, folds) {
        const size_t copies = (MIN_LOOP_LENGTH + fold->period - 1) / fold->period;
        text body = {0};
        append_lines(self, &body, call.items + fold->start, copies * fold->period);
        add_term(self, &self->loops, body,
                 (double)fold->iterations / (double)(copies * LOOP_ITERATIONS));
        append_lines(self, &rest, call.items + at, fold->start - at);
        at = fold->start + fold->iterations * fold->period;
    }
    append_lines(self, &rest, call.items + at, call.count - at);
    add_term(self, &self->calls, rest, 1);
}

/* Takes one from the front of `rest`. */
static sequence take_call(sequence *rest)
{
    sequence call = {.items = rest->items};
    while (call.items[call.count])
        call.count++;
    rest->items += call.count + 1;
    rest->count -= call.count + 1;
    return call;
}

static void add_case(struct mca *self)
{
    size_t read = 0;
    for (sequence rest = self->held; rest.count && read <= MAX_READ;) {
        const sequence call = take_call(&rest);
        const fold_list folds = find_folds(call);
        read += call.count;
        EACH (fold, folds)
            read -= (fold->iterations - 1) * fold->period;
        if (read <= MAX_READ)
            add_call(self, call, folds);
        free(folds.items);
    }
    if (read > MAX_READ)
        self->current.estimate->why_none = format(
            "the case is past llvm-mca's limit of %d instructions outside regular loops", MAX_READ);
}

static void fill_profile(struct mca *self)
{
    text input = {0}, call_text = {0}, report = {0};
    for (sequence rest = self->held; rest.count; call_text.count = 0) {
        const sequence call = take_call(&rest);
        append_lines(self, &call_text, call.items, call.count);
        append_region(&input, &call_text);
    }
    sequence by_line = {0};
    EACH (instruction, self->held) {
        const char *lines = *instruction ? line_for(self, *instruction) : "\n";
        for (; *lines; lines = strchr(lines, '\n') + 1)
            PUSH(by_line, *instruction);
    }
    strings command = COPY_OF(self->command);
    PUSH_ALL(command, split(MCA_TIMELINE_FLAGS, " "));
    ADD(&command, "-iterations=1", self->calls.path);
    self->current.profile->is_timed =
        !try_write_bytes(self->calls.path, input.items, input.count) &&
        run_tool(command, NULL, &report) &&
        read_mca_timeline(text_of(&report), by_line, self->fill, self->current.profile);
    remove(self->calls.path);
    free(input.items);
    free((void *)by_line.items);
    free(call_text.items);
    free(report.items);
}

static void mca_start_case(struct model *model, struct modelled_case started)
{
    struct mca *self = (struct mca *)model;
    self->current = started;
    self->held.count = 0;
}

static void mca_run(struct model *model, const struct instruction *instruction)
{
    struct mca *self = (struct mca *)model;
    if (self->held.count <= MAX_HELD && *line_for(self, instruction))
        PUSH(self->held, instruction);
}

static void mca_end_call(struct model *model)
{
    struct mca *self = (struct mca *)model;
    if (self->held.count && self->held.items[self->held.count - 1])
        PUSH(self->held, NULL);
}

static void mca_end_case(struct model *model)
{
    struct mca *self = (struct mca *)model;
    struct estimate *estimate = self->current.estimate;
    mca_end_call(model);
    if (self->held.count > MAX_HELD)
        estimate->why_none =
            format("the case is past the limit of %d instructions for llvm-mca", MAX_HELD);
    if (estimate->why_none)
        return;
    add_case(self);
    if (self->current.profile && self->held.count <= MAX_READ)
        fill_profile(self);
}

static void mca_finish(struct model *model)
{
    struct mca *self = (struct mca *)model;
    run_batch(&self->calls);
    run_batch(&self->loops);
    EACH (term, self->terms) {
        const struct region *region = term->region;
        if (region->lacking)
            note_lacking(term->estimate, region->lacking);
        else if (region->error)
            term->estimate->why_none = format("llvm-mca: %s", region->error);
        else
            term->estimate->cycles +=
                (uint64_t)llround(term->weight * (double)(region->cycles - self->fill));
    }
    free(self->terms.items);
    free((void *)self->held.items);
    free((void *)self->lines);
    free(self);
}

static struct mca_batch batch_of(strings command, unsigned iterations, const char *path)
{
    struct mca_batch batch = {.path = path};
    PUSH_ALL(batch.command, command);
    ADD(&batch.command, format("-iterations=%u", iterations), "-instruction-info=false",
        "-resource-pressure=false");
    return batch;
}

static const char *probe(struct mca *self, const char *core)
{
    text branch = {0};
    append(&branch, "b L\n");
    const struct region *region = add_region(&self->calls, branch);
    run_batch(&self->calls);
    return region->cycles ? NULL
                          : format("llvm-mca cannot model %s: %s", core,
                                   region->error ? region->error : "it lacks a branch");
}

struct model *new_mca_model(const struct target *target, const char *core, size_t index_limit,
                            const char *scratch_path)
{
    const char *program = find_mca();
    struct mca *self = allocate(sizeof *self);
    self->model = (struct model){.blank.core = core,
                                 .start_case = mca_start_case,
                                 .run = mca_run,
                                 .end_call = mca_end_call,
                                 .end_case = mca_end_case,
                                 .finish = mca_finish};
    struct estimate *blank = &self->model.blank;
    if (!program || !core) {
        blank->why_none = core ? "llvm-mca is not installed; it is in the Debian package llvm"
                               : "the target names no core";
        return &self->model;
    }
    self->rules = mca_rules_for(core);
    self->fill = self->rules->corrections & NO_FILLING ? MCA_FILL_CYCLES : 0;
    self->lines = (const char **)allocate(index_limit * sizeof(const char *));
    ADD(&self->command, program, format("-mtriple=%s", target->core_triple),
        format("-mcpu=%s", core), format("-dispatch=%u", self->rules->dispatch_width));
    self->calls = batch_of(self->command, 1, scratch_path);
    self->loops = batch_of(self->command, LOOP_ITERATIONS, scratch_path);
    blank->why_none = probe(self, core);
    if (!blank->why_none) {
        blank->model = format("llvm-mca %s, " RULES_NAME, tool_version(program));
        blank->error = self->rules->error;
    }
    return &self->model;
}
