#include "substitute.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../base/process.h"
#include "../base/scratch_file.h"
#include "../target/tool.h"

static const uint32_t a64_nop = 0xd503201f, a32_nop = 0xe320f000;
static const uint32_t narrow_nop = 0xbf00, wide_nop = 0xf3af8000;

/* vorr q0, q0, q0. Unlike a nop, it takes up a place in an MVE predication block. */
static const uint32_t vector_nop = 0xef200150;

/* IT, VPT and VPST change the meaning of at most so many instructions. */
enum { BLOCK_INSTRUCTIONS = 4 };

/* The instruction that may have put this one in a block, or else this one. */
static const struct instruction *start_of_block(const struct listing *listing,
                                                const struct instruction *instruction)
{
    const struct instruction *at = instruction;
    for (int i = 0; i < BLOCK_INSTRUCTIONS && instruction->set == T32; i++) {
        at = instruction_before(listing, at);
        if (!at)
            break;
        if (is_one_of(at, "it vpt vpst"))
            return at;
    }
    return instruction;
}

uint32_t nop_encoding(const struct listing *listing, const struct instruction *instruction)
{
    if (instruction->set != T32)
        return instruction->set == A64 ? a64_nop : a32_nop;
    if (instruction->bytes == SHORTEST_INSTRUCTION)
        return narrow_nop;
    const struct instruction *start = start_of_block(listing, instruction);
    const bool may_be_predicated =
        start != instruction && *start->stem == 'v' && *instruction->stem == 'v';
    return may_be_predicated ? vector_nop : wide_nop;
}

static size_t store_bytes(enum instruction_set set, uint32_t encoding,
                          uint8_t bytes[LONGEST_INSTRUCTION])
{
    const bool is_narrow = set == T32 && encoding <= UINT16_MAX;
    if (set == T32 && !is_narrow)
        encoding = encoding << 16 | encoding >> 16;
    const size_t count = is_narrow ? SHORTEST_INSTRUCTION : LONGEST_INSTRUCTION;
    for (size_t i = 0; i < count; i++)
        bytes[i] = (uint8_t)(encoding >> 8 * i);
    return count;
}

size_t store_encoding(struct substitute substitute, uint8_t bytes[LONGEST_INSTRUCTION])
{
    return store_bytes(substitute.original->set, substitute.encoding, bytes);
}

/* Where a substitute stands in the file that objdump reads. */
struct slot {
    uint64_t start, offset; /* of the block that it is in, and its own */
    size_t number;
    uint32_t encoding;
};

struct batch {
    enum instruction_set set;
    text code;
    LIST(struct slot) slots;
    size_t next, failures;
    substitute_handler *handle;
    void *context;
};

static void add_encoding(text *code, enum instruction_set set, uint32_t encoding)
{
    uint8_t bytes[LONGEST_INSTRUCTION];
    append_bytes(code, (const char *)bytes, store_bytes(set, encoding, bytes));
}

/* In Thumb, a substitute comes with the block that it is in, and any that it opens is filled. */
static void add_slot(struct batch *batch, const struct listing *listing,
                     struct substitute substitute, size_t number)
{
    const struct instruction *original = substitute.original;
    const uint64_t start = batch->code.count;
    for (const struct instruction *at = start_of_block(listing, original); at != original;
         at = instruction_after(listing, at))
        add_encoding(&batch->code, at->set, at->encoding);
    PUSH(batch->slots, (struct slot){start, batch->code.count, number, substitute.encoding});
    add_encoding(&batch->code, original->set, substitute.encoding);
    for (int i = 0; i < BLOCK_INSTRUCTIONS && original->set == T32; i++)
        add_encoding(&batch->code, T32, vector_nop);
}

static void read_line(void *context, char *line)
{
    struct batch *batch = context;
    const struct listed_line listed = parse_listed_line(line);
    const uint64_t offset = listed.address;
    if (!listed.written || listed.is_doubtful)
        return;
    while (batch->next < batch->slots.count && batch->slots.items[batch->next].offset < offset)
        batch->next++;
    if (batch->next == batch->slots.count || batch->slots.items[batch->next].offset != offset)
        return;

    const struct slot *slot = &batch->slots.items[batch->next++];
    struct instruction_storage storage;
    const struct instruction reading =
        parse_in_place(batch->set, offset, slot->encoding, listed.written, &storage);
    batch->handle(batch->context, slot->number, &reading);
}

/* objdump aborts on a few MVE encodings that are no instructions. Halving the slots finds those.
 * False if it fails too often for that to be the cause. */
static bool read_slots(struct batch *batch, strings command, size_t first, size_t end)
{
    enum { MOST_FAILURES = 256 };
    if (first >= end)
        return true;
    strings whole = COPY_OF(command);
    ADD(&whole, format("--start-address=%" PRIu64, batch->slots.items[first].start),
        format("--stop-address=%" PRIu64,
               end < batch->slots.count ? batch->slots.items[end].start : batch->code.count));
    batch->next = first;
    if (run_lines(launch_of(whole), read_line, batch))
        return true;
    first = batch->next;
    if (end - first <= 1) {
        batch->failures++;
        return batch->failures < MOST_FAILURES && batch->failures < batch->slots.count;
    }
    const size_t middle = (first + end) / 2;
    return read_slots(batch, command, first, middle) && read_slots(batch, command, middle, end);
}

static const char *read_batch(struct batch *batch, const struct target *target)
{
    const enum instruction_set set = batch->set;
    const struct tool objdump = find_binutil(target, "objdump");
    if (!objdump.path)
        return missing_tool_text(objdump);
    struct scratch_file file;
    const char *error = open_scratch_file(&file, batch->code.items, batch->code.count);
    strings command = {0};
    ADD(&command, objdump.path, "--disassemble-all", "--disassemble-zeroes", "--target=binary",
        set == A64 ? "-maarch64" : machine_option(target), file.path,
        set == T32 ? "-Mforce-thumb" : NULL);
    if (!error && !read_slots(batch, command, 0, batch->slots.count))
        error = format("%s cannot disassemble altered instructions", objdump.path);
    close(file.descriptor);
    return error;
}

const char *read_substitutes(const struct listing *listing, const struct target *target,
                             substitute_list substitutes, substitute_handler *handle, void *context)
{
    static const enum instruction_set sets[] = {A64, A32, T32};
    const char *error = NULL;
    for (size_t s = 0; s < COUNT_OF(sets) && !error; s++) {
        struct batch batch = {.set = sets[s], .handle = handle, .context = context};
        for (size_t i = 0; i < substitutes.count; i++)
            if (substitutes.items[i].original->set == sets[s])
                add_slot(&batch, listing, substitutes.items[i], i);
        if (batch.slots.count)
            error = read_batch(&batch, target);
        free(batch.code.items);
        free(batch.slots.items);
    }
    return error;
}
