#include "borrowing.h"

#include <inttypes.h>
#include <stdlib.h>

#include "../base/file.h"
#include "../base/process.h"
#include "../build/plain.h"
#include "../isa/vector.h"

bool has_twin(const struct kernel *kernel)
{
    return ends_with(kernel->functions.items[0].name, " (twin)");
}

static const char *kept(char *made)
{
    const char *copy = intern(made);
    free(made);
    return copy;
}

static const char *address_place(const struct instruction *instruction)
{
    return kept(format("%" PRIx64, instruction->address));
}

/* An instruction without a line goes by its function alone. */
static const char *source_place(const struct frame *frame, const char *stem)
{
    return kept(format("%s %s:%d %s", frame->function, frame->file ? name_of(frame->file) : "",
                       frame->line, stem));
}

/* Never empty. Where the debug information is silent, as on assembly, the symbols speak. */
static frame_list named_frames(const struct image *image, uint64_t address)
{
    frame_list frames = frames_at(image, address);
    if (frames.count == 0)
        PUSH(frames, (struct frame){.file = source_name_at(image, address)});
    const struct symbol *routine = routine_at(image, address);
    if (!frames.items[0].function)
        frames.items[0].function = routine ? users_name(routine->name) : "";
    return frames;
}

static void add_instruction(struct reference_code *code, const struct instruction *instruction)
{
    const frame_list frames = named_frames(code->build->image, instruction->address);
    code->has_vector_code |= is_vector_code(instruction);
    add_key(&code->places, address_place(instruction));
    add_key(&code->places, source_place(frames.items, ""));
    add_key(&code->places,
            source_place(&(const struct frame){.function = frames.items[0].function}, ""));
    if (is_vector_code(instruction))
        add_key(&code->places, source_place(frames.items, instruction->stem));
    free(frames.items);
}

struct reference_code reference_code_of(const struct build *build, const struct kernel *kernel,
                                        const struct reach *reach)
{
    const uint64_t entry = kernel->functions.items[0].address;
    struct reference_code code = {.build = build,
                                  .functions = reach ? functions_reached(reach, entry, 0)
                                                     : own_functions(build->listing, entry, 0)};
    const frame_list frames = frames_at(build->image, entry);
    if (frames.count && !has_twin(kernel))
        code.entry = frames.items[frames.count - 1];
    free(frames.items);
    EACH (function, code.functions) {
        const instruction_list instructions = instructions_of(build->listing, *function);
        EACH (instruction, instructions)
            if (!reach || has_run(reach, instruction))
                add_instruction(&code, instruction);
    }
    return code;
}

static bool is_in_reference(const struct reference_code *reference, frame_list frames)
{
    const struct frame *entry = &reference->entry;
    EACH (frame, frames)
        if (equal(frame->function, entry->function) &&
            (!frame->file || !entry->file || equal(frame->file, entry->file)))
            return true;
    return false;
}

static enum borrowing borrowing_by_source(const struct reference_code *reference,
                                          const struct instruction *instruction, frame_list frames)
{
    if (is_in_reference(reference, frames))
        return THROUGH_REFERENCE;
    if (!look_up(&reference->places, source_place(frames.items, "")))
        return NOT_BORROWED;
    if (!is_vector_code(instruction))
        return SAME_CODE;
    return look_up(&reference->places, source_place(frames.items, instruction->stem))
               ? SAME_VECTOR_CODE
               : SAME_LINE;
}

enum borrowing borrowing_of(const struct reference_code *reference,
                            const struct instruction *instruction)
{
    const struct image *image = reference->build->image;
    if (lists_function(reference->functions, routine_at(image, instruction->address))) {
        if (!look_up(&reference->places, address_place(instruction)))
            return NOT_BORROWED;
        return is_vector_code(instruction) ? SAME_VECTOR_CODE : SAME_CODE;
    }
    const frame_list frames = named_frames(image, instruction->address);
    const enum borrowing borrowing = borrowing_by_source(reference, instruction, frames);
    free(frames.items);
    return borrowing;
}

struct search_for_vectors {
    enum instruction_set set;
    bool has_found;
};

static void look_at_line(void *context, char *line)
{
    struct search_for_vectors *search = context;
    const struct listed_line listed = parse_listed_line(line);
    struct instruction_storage storage;
    if (listed.written && !listed.is_unknown) {
        const struct instruction instruction =
            parse_in_place(search->set, listed.address, 0, listed.written, &storage);
        search->has_found |= is_vector_code(&instruction);
    }
}

bool has_written_vector_code(const struct build *build, const struct symbol *function)
{
    const char *object = build_plainly(build->product, origin_of(build->image, function).object);
    struct search_for_vectors search = {.set = instruction_set_at(build->image, function->start)};
    strings command = {0};
    ADD(&command, find_binutil(build->recipe.target, "objdump").path,
        format("--disassemble=%s", function->name), object);
    return !object || !run_lines(launch_of(command), look_at_line, &search) || search.has_found;
}
