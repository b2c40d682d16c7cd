#include "listing.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "../base/file.h"
#include "../base/process.h"
#include "../base/table.h"
#include "../target/tool.h"

/* About as much as objdump disassembles in twice the time that it takes to start. */
enum { PART_BYTES = 16 << 10 };

/* The routines that start within one stretch of addresses. */
struct part {
    instruction_list instructions;
    atomic_bool is_read;
    struct table objections; /* an array for each architecture */
};

struct parts {
    struct tool objdump;
    const struct target *target;
    struct range code;
    struct part *items;

    pthread_mutex_t lock;
    uint32_t indexes;
    const char *error;
};

struct reading {
    const struct listing *listing;
    uint64_t end;
    instruction_list instructions;
};

static uint32_t halfword_at(const struct listing *listing, uint64_t address)
{
    const uint8_t *bytes = bytes_at(listing->image, address, 2);
    return bytes ? bytes[0] | (uint32_t)bytes[1] << 8 : 0;
}

static uint32_t encoding_at(const struct listing *listing, enum instruction_set set,
                            uint64_t address)
{
    const uint32_t first = halfword_at(listing, address);
    const uint32_t second = halfword_at(listing, address + 2);
    if (set != T32)
        return second << 16 | first;
    return first < FIRST_WIDE_HALFWORD ? first : first << 16 | second;
}

/* Releases of objdump differ in how they print the encoding, so that comes from the image. */
static void add_instruction(void *context, char *line)
{
    struct reading *reading = context;
    const struct listing *listing = reading->listing;
    const struct listed_line listed = parse_listed_line(line);
    const uint64_t address = listed.address;
    if (!listed.written || address >= reading->end)
        return;

    const enum instruction_set set = instruction_set_at(listing->image, address);
    struct instruction instruction =
        parse_instruction(set, address, encoding_at(listing, set, address),
                          listed.is_unknown ? "<unknown>" : listed.written);
    instruction.is_unknown = listed.is_unknown;
    instruction.is_flagged_unpredictable = strstr(listed.written, "UNPREDICTABLE") != NULL;
    instruction.index = listing->parts->indexes++;
    PUSH(reading->instructions, instruction);
}

static int compare_instructions(const void *a, const void *b)
{
    const struct instruction *x = a, *y = b;
    return (x->address > y->address) - (x->address < y->address);
}

static instruction_list run_objdump(const struct listing *listing, uint64_t start, uint64_t end)
{
    struct parts *parts = listing->parts;
    struct reading reading = {.listing = listing, .end = end};
    if (!parts->objdump.path) {
        parts->error = missing_tool_text(parts->objdump);
        return reading.instructions;
    }
    strings command = {0};
    ADD(&command, parts->objdump.path, "-d", format("--start-address=0x%" PRIx64, start),
        format("--stop-address=0x%" PRIx64, end), image_path(listing->image),
        machine_option(parts->target));

    /* An empty one at each end lets a neighbour be looked at without a search. */
    PUSH(reading.instructions, (struct instruction){0});
    if (!run_lines(launch_of(command), add_instruction, &reading))
        parts->error = format("%s cannot disassemble %s", parts->objdump.path,
                              shown_path(image_path(listing->image)));
    SORT(reading.instructions, compare_instructions);
    PUSH(reading.instructions, (struct instruction){0});
    return (instruction_list){.items = reading.instructions.items + 1,
                              .count = reading.instructions.count - 2};
}

static uint64_t start_of_part(const struct listing *listing, size_t number)
{
    const uint64_t address = listing->parts->code.start + number * PART_BYTES;
    const struct symbol *routine = routine_at(listing->image, address);
    return routine && routine->start < address ? routine->end : address;
}

static instruction_list part_with(const struct listing *listing, const struct symbol *routine)
{
    struct parts *parts = listing->parts;
    if (!routine || routine->start < parts->code.start || routine->start >= parts->code.end)
        return (instruction_list){0};
    const size_t number = (routine->start - parts->code.start) / PART_BYTES;
    struct part *part = &parts->items[number];
    if (!part->is_read) {
        pthread_mutex_lock(&parts->lock);
        if (!part->is_read)
            part->instructions = run_objdump(listing, start_of_part(listing, number),
                                             start_of_part(listing, number + 1));
        part->is_read = true;
        pthread_mutex_unlock(&parts->lock);
    }
    return part->instructions;
}

/* An image's attributes do not list every extension that it may use. */
const char *machine_option(const struct target *target)
{
    return is_m_profile(target) ? "-marmv8.1-m.main" : equal(target->arch, "arm") ? "-marm" : NULL;
}

const struct listing *open_listing(const struct image *image, const struct target *target)
{
    const struct range code = code_range(image);
    struct listing *listing = allocate(sizeof *listing);
    *listing = (struct listing){.image = image, .parts = allocate(sizeof *listing->parts)};
    *listing->parts = (struct parts){
        .objdump = find_binutil(target, "objdump"),
        .target = target,
        .code = code,
        .items = allocate(((code.end - code.start) / PART_BYTES + 1) * sizeof(struct part))};
    pthread_mutex_init(&listing->parts->lock, NULL);
    return listing;
}

const char *listing_error(const struct listing *listing)
{
    pthread_mutex_lock(&listing->parts->lock);
    const char *error = listing->parts->error;
    pthread_mutex_unlock(&listing->parts->lock);
    return error;
}

size_t instruction_limit(const struct listing *listing)
{
    return (listing->parts->code.end - listing->parts->code.start) / SHORTEST_INSTRUCTION + 1;
}

static size_t first_from(instruction_list instructions, uint64_t address)
{
    return FIRST_FROM(instructions, address, address);
}

const struct instruction *instruction_at(const struct listing *listing, uint64_t address)
{
    const instruction_list part = part_with(listing, routine_at(listing->image, address));
    const size_t index = first_from(part, address);
    return index < part.count && part.items[index].address == address ? &part.items[index] : NULL;
}

const struct instruction *instruction_after(const struct listing *listing,
                                            const struct instruction *instruction)
{
    const uint64_t next = instruction->address + instruction->bytes;
    return instruction[1].address == next ? instruction + 1 : instruction_at(listing, next);
}

const struct instruction *instruction_before(const struct listing *listing,
                                             const struct instruction *instruction)
{
    const struct instruction *before = instruction - 1;
    if (!before->bytes)
        before = instruction_at(listing, instruction->address - SHORTEST_INSTRUCTION);
    if (!before)
        before = instruction_at(listing, instruction->address - LONGEST_INSTRUCTION);
    return before && before->address + before->bytes == instruction->address ? before : NULL;
}

instruction_list instructions_of(const struct listing *listing, const struct symbol *function)
{
    const instruction_list part = part_with(listing, routine_at(listing->image, function->start));
    if (!part.items)
        return part;
    const size_t first = first_from(part, function->start);
    return (instruction_list){.items = part.items + first,
                              .count = first_from(part, function->end) - first};
}

uint64_t bytes_of(const struct listing *listing, const struct symbol *function)
{
    uint64_t end = function->end;
    const instruction_list code = instructions_of(listing, function);
    EACH (instruction, code)
        if (!function->has_size && instruction->is_branch)
            end = instruction->address + instruction->bytes;
    return end - function->start;
}

struct objection objection_to(const struct listing *listing, const char *architecture,
                              const struct instruction *instruction)
{
    struct parts *parts = listing->parts;
    const uint64_t start = routine_at(listing->image, instruction->address)->start;
    struct part *part = &parts->items[(start - parts->code.start) / PART_BYTES];
    const char *key = architecture ? architecture : "";
    pthread_mutex_lock(&parts->lock);
    struct objection *objections = look_up(&part->objections, key);
    if (!objections) {
        objections = allocate(part->instructions.count * sizeof *objections);
        const char *error =
            ask_assembler(parts->target, architecture, part->instructions, objections);
        parts->error = error ? error : parts->error;
        store(&part->objections, key, objections);
    }
    pthread_mutex_unlock(&parts->lock);
    return objections[instruction - part->instructions.items];
}
