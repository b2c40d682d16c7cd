/* For each block that it translates, QEMU prints "IN:" and a disassembly, or "OP:" and a line
 * " ---- ..." for each instruction. Only the second is right for MVE. When it enters a block other
 * than by a chained jump, it prints
 *
 *     Trace 0: 0x7f00 [00000000/00400580/00000001/00000201] name
 *
 * with the translation's address first, and the guest's between the first two slashes.
 */
#include "log.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "register_dump.h"

strings log_flags(const struct log_reader *reader, range_list ranges)
{
    const struct log_sink *sink = &reader->sink;
    strings items = {0}, filter = {0}, flags = {0};
    if (sink->translated)
        ADD(&items, "in_asm");
    if (sink->executed)
        ADD(&items, "op");
    if (sink->reached || sink->executed)
        ADD(&items, "exec");
    if (sink->stepped)
        ADD(&items, sink->wants_vectors ? "cpu,fpu" : "cpu");
    if (sink->executed || sink->stepped)
        ADD(&items, "nochain");
    ADD(&flags, "-d", join(items, ","));

    EACH (range, ranges)
        PUSH(filter, format("0x%" PRIx64 "..0x%" PRIx64, range->start, range->end - 1));
    if (filter.count)
        ADD(&flags, "-dfilter", join(filter, ","));
    return flags;
}

static void refuse(struct log_reader *reader, const char *line)
{
    if (!reader->error)
        reader->error = format("cannot read this QEMU's log, at '%s'; use QEMU 7.2 or 10", line);
}

static struct block *block_translated_to(struct log_reader *reader, uint64_t place)
{
    const size_t at = FIRST_FROM(reader->translations, place, place);
    if (at < reader->translations.count && reader->translations.items[at].place == place)
        return &reader->translations.items[at].block;
    PUSH(reader->translations, (struct translation){0});
    struct translation *added = &reader->translations.items[at];
    memmove(added + 1, added, (reader->translations.count - 1 - at) * sizeof *added);
    *added = (struct translation){.place = place};
    return &added->block;
}

static void flush_block(struct log_reader *reader)
{
    if (reader->pending.instructions)
        reader->sink.executed(reader->sink.context, &reader->pending);
    reader->pending.instructions = 0;
}

static void enter_block(struct log_reader *reader, const char *line)
{
    const char *colon = strchr(line, ':'), *slash = strchr(line, '/');
    if (!colon || !slash) {
        refuse(reader, line);
        return;
    }
    if (reader->sink.reached)
        reader->sink.reached(reader->sink.context, strtoull(slash + 1, NULL, 16));
    if (!reader->sink.executed)
        return;

    struct block *block = block_translated_to(reader, strtoull(colon + 1, NULL, 16));
    if (reader->new_instructions)
        *block = (struct block){strtoull(slash + 1, NULL, 16), reader->new_instructions};
    if (block->instructions == 0)
        refuse(reader, line);
    reader->new_instructions = 0;
    flush_block(reader);
    reader->pending = *block;
}

static void flush_registers(struct log_reader *reader)
{
    const struct registers *registers = NULL;
    if (reader->dump && !finish_dump(reader->dump, &registers))
        refuse(reader, "an incomplete set of registers");
    if (registers)
        reader->sink.stepped(reader->sink.context, registers);
}

static void read_registers(struct log_reader *reader, const char *line)
{
    if (starts_dump(line)) {
        flush_registers(reader);
        reader->dump = reader->dump ? reader->dump : new_dump();
    }
    if (reader->dump)
        add_to_dump(reader->dump, line);
}

void read_log(void *context, char *line)
{
    struct log_reader *reader = context;
    if (starts_with(line, "Trace ")) {
        enter_block(reader, line);
    } else if (starts_with(line, " ---- ")) {
        reader->new_instructions++;
    } else if (starts_with(line, "OP:")) {
        reader->new_instructions = 0;
    } else if (starts_with(line, "Stopped execution")) {
        reader->pending.instructions = 0;
    } else if (starts_with(line, "IN:")) {
        reader->is_address_next = reader->sink.translated != NULL;
    } else if (reader->is_address_next && starts_with(line, "0x")) {
        reader->is_address_next = false;
        reader->sink.translated(reader->sink.context, strtoull(line, NULL, 16));
    } else if (reader->sink.stepped) {
        read_registers(reader, line);
    }
}

void flush_log(struct log_reader *reader)
{
    flush_block(reader);
    flush_registers(reader);
    free(reader->dump);
    reader->dump = NULL;
}

void reset_log(struct log_reader *reader)
{
    free(reader->translations.items);
    free(reader->dump);
    *reader = (struct log_reader){.sink = reader->sink};
}
