#include "annotate.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "../base/file.h"

enum { MAX_SOURCE_BYTES = 256 << 20, LONGEST_SHOWN_GAP = 4, CODE_WIDTH = 36 };

static enum instruction_class classify(const struct instruction *instruction)
{
    const struct access *access = instruction->access;
    if (instruction->is_branch)
        return BRANCHES;
    if (access && (access->reads || access->writes))
        return access->reads ? LOADS : STORES;
    /* In 32-bit code, a d register is a vector unless it holds a double. */
    const unsigned least = instruction->set == A64 || has_type(instruction, 'f', 64) ? 16 : 8;
    bool is_vector = is_one_of(instruction, "vctp vpst");
    EACH (operand, instruction->operands)
        is_vector |= operand->kind == VECTOR_BANK
                         ? operand->is_arranged || operand->is_scalable || operand->bytes >= least
                         : operand->kind == PREDICATE_BANK || operand->number == VPR;
    return is_vector ? VECTOR : SCALAR;
}

struct annotator {
    const struct listing *listing;
    const struct profile *profile;
    int margin; /* the width of the columns for cycles and stalls */
    struct location shown;
    text source, output;
};

static void append_source_line(struct annotator *annotator, uint64_t address)
{
    const struct location location = locate(annotator->listing->image, address);
    const bool is_same_file = equal(location.file, annotator->shown.file);
    if (!location.file || (is_same_file && location.line == annotator->shown.line))
        return;
    if (!is_same_file) {
        free(annotator->source.items);
        annotator->source = (text){0};
        (void)try_read_file(location.file, MAX_SOURCE_BYTES, &annotator->source); /* or show none */
    }
    annotator->shown = location;
    const char *line = text_of(&annotator->source);
    for (int number = 1; number < location.line && *line; number++)
        line += strcspn(line, "\n") + (strchr(line, '\n') != NULL);
    append(&annotator->output, "%*s; %s:%d  %s\n", annotator->margin + 18, "",
           name_of(location.file), location.line, trimmed(line, strcspn(line, "\n")));
}

static uint64_t count_of(const struct annotator *annotator, const struct instruction *instruction)
{
    const struct profile_entry *entry = entry_of(annotator->profile, instruction);
    return entry ? entry->count : 0;
}

/* A branch within the function leads to an offset, as in the margin. */
static const char *shown_operands(const struct instruction *instruction,
                                  const struct symbol *function)
{
    const uint64_t offset = instruction->destination - function->start;
    if (offset >= function->end - function->start)
        return instruction->operand_text;
    return format("%.*s+%" PRIx64, length_before_address(instruction), instruction->operand_text,
                  offset);
}

/* Blank for none, so that the eye finds the others. */
static void append_cycles(text *to, double cycles)
{
    if (cycles > 0)
        append(to, "%9.0f", cycles);
    else
        append(to, "%9s", "");
}

static void append_instruction(struct annotator *annotator, const struct instruction *instruction,
                               const struct symbol *function)
{
    const struct profile_entry *found = entry_of(annotator->profile, instruction);
    const struct profile_entry entry = found ? *found : (struct profile_entry){0};
    double stalls = 0;
    EACH (stall, entry.stalls)
        stalls += stall->cycles;
    const char *cause = annotator->profile->is_timed ? largest_share(entry.stalls).name : NULL;
    append_source_line(annotator, instruction->address);
    if (annotator->profile->is_timed) {
        append_cycles(&annotator->output, entry.cycles);
        append_cycles(&annotator->output, stalls);
    }
    append(&annotator->output, "%9" PRIu64 "  +%-5" PRIx64 " %-11s %-*s%s%s\n", entry.count,
           instruction->address - function->start, instruction->mnemonic, cause ? CODE_WIDTH : 0,
           shown_operands(instruction, function), cause ? " <- " : "", cause ? cause : "");
}

static void append_function(struct annotator *annotator, const struct symbol *function)
{
    const instruction_list code = instructions_of(annotator->listing, function);
    append(&annotator->output, "%s:\n", users_name(function->name));
    for (size_t i = 0; i < code.count;) {
        size_t idle = 0;
        while (i + idle < code.count && count_of(annotator, &code.items[i + idle]) == 0)
            idle++;
        if (idle > LONGEST_SHOWN_GAP)
            append(&annotator->output, "%*s  (%zu instructions that did not run)\n",
                   annotator->margin + 9, "", idle);
        else
            append_instruction(annotator, &code.items[i], function);
        i += idle > LONGEST_SHOWN_GAP ? idle : 1;
    }
}

/* A loop ends at the last branch that went back to its start, which must have run again. */
static void add_loop(struct annotation *annotation, const struct annotator *annotator,
                     const struct profile_entry *branch, const struct symbol *function)
{
    const uint64_t start = branch->instruction->destination, end = branch->instruction->address;
    if (!branch->jumps || branch->instruction->is_call || start > end || start < function->start)
        return;
    const uint64_t iterations = count_of(annotator, instruction_at(annotator->listing, start));
    const struct loop loop = {.function = users_name(function->name),
                              .first = start - function->start,
                              .last = end - function->start,
                              .iterations = iterations,
                              .stretch = stretch_of(annotator->profile, start, end)};
    EACH (known, annotation->loops) {
        if (equal(known->function, loop.function) && known->first == loop.first) {
            *known = loop;
            return;
        }
    }
    if (iterations > 1)
        PUSH(annotation->loops, loop);
}

static int compare_entries(const void *a, const void *b)
{
    const uint64_t x = (*(struct profile_entry *const *)a)->instruction->address;
    const uint64_t y = (*(struct profile_entry *const *)b)->instruction->address;
    return (x > y) - (x < y);
}

const struct annotation *annotate(const struct listing *listing, struct profile *profile)
{
    struct annotation *annotation = allocate(sizeof *annotation);
    struct annotator annotator = {
        .listing = listing, .profile = profile, .margin = profile->is_timed ? 18 : 0};
    append(&annotator.output, "%*s%9s\n", annotator.margin,
           profile->is_timed ? "cycles   stalls" : "", "count");
    const struct symbol *latest = NULL;
    SORT(profile->entries, compare_entries);
    EACH (item, profile->entries) {
        const struct profile_entry *entry = *item;
        const struct symbol *function = routine_at(listing->image, entry->instruction->address);
        annotation->mix[classify(entry->instruction)] += entry->count;
        if (function && function != latest)
            append_function(&annotator, function);
        if (function)
            add_loop(annotation, &annotator, entry, function);
        latest = function;
    }
    free(annotator.source.items);
    annotation->listing = text_of(&annotator.output);
    annotation->is_timed = profile->is_timed;
    annotation->whole = stretch_of(profile, 0, UINT64_MAX);
    return annotation;
}
