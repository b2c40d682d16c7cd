#include "mca_batch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../../base/file.h"
#include "../../base/process.h"

/* About 100,000 instructions, which llvm-mca holds in memory. */
enum { BATCH_BYTES = 2 << 20 };

struct reply {
    const struct mca_batch *batch;
    LIST(size_t) last_lines; /* of each region, in the input */
    LIST(uint64_t) cycles;
    const char *error, *unsupported;
    bool has_misread;
    struct region *awaiting_source; /* the line after its error quotes the instruction */
};

void append_region(text *to, const text *assembly)
{
    append(to, "# LLVM-MCA-BEGIN\n");
    append_bytes(to, assembly->items, assembly->count);
    append(to, "# LLVM-MCA-END\n");
}

static const char *tidied(const char *instruction)
{
    return join(split(instruction, " \t"), " ");
}

static struct region *region_at(const struct reply *reply, size_t line)
{
    EACH (last, reply->last_lines)
        if (line <= *last)
            return reply->batch->pending.items[last - reply->last_lines.items];
    return NULL;
}

static void read_reply(void *context, char *line)
{
    static const char total[] = "Total Cycles:", quote[] = "note: instruction: ";
    struct reply *reply = context;
    const char *path = reply->batch->path, *error = strstr(line, "error: ");
    if (reply->awaiting_source && !reply->awaiting_source->lacking) {
        reply->awaiting_source->lacking = tidied(line);
        reply->has_misread = true;
    }
    reply->awaiting_source = error && starts_with(line, path)
                                 ? region_at(reply, strtoull(line + strlen(path) + 1, NULL, 10))
                                 : NULL;
    if (starts_with(line, total))
        PUSH(reply->cycles, strtoull(line + strlen(total), NULL, 10));
    if (!reply->unsupported && strstr(line, quote))
        reply->unsupported = tidied(strstr(line, quote) + strlen(quote));
    if (!reply->error && (error || strstr(line, "not a recognized processor")))
        reply->error = intern(error ? error + strlen("error: ") : "it has no such core");
}

/* Returns why it could not, or NULL. */
static const char *write_input(const struct mca_batch *batch, struct reply *reply)
{
    text input = {0};
    size_t lines = 0, counted = 0;
    EACH (region, batch->pending) {
        append_region(&input, &(*region)->assembly);
        for (; counted < input.count; counted++)
            lines += input.items[counted] == '\n';
        PUSH(reply->last_lines, lines);
    }
    const char *error = try_write_bytes(batch->path, input.items, input.count);
    free(input.items);
    return error;
}

/* Settles at least one region. llvm-mca names every line that it cannot read, and some releases
 * then go on without them, so no estimate counts. At one that it cannot time, it stops. */
static void run_once(struct mca_batch *batch)
{
    struct reply reply = {.batch = batch};
    strings command = COPY_OF(batch->command);
    ADD(&command, batch->path);
    reply.error = write_input(batch, &reply);
    if (!reply.error)
        run_lines(launch_of(command), read_reply, &reply);
    remove(batch->path);

    const bool is_broken = reply.error && !reply.unsupported;
    const size_t answered = reply.has_misread || is_broken ? 0 : reply.cycles.count;
    for (size_t i = 0; i < batch->pending.count && !reply.has_misread; i++) {
        struct region *region = batch->pending.items[i];
        if (i < answered)
            region->cycles = reply.cycles.items[i];
        else if (!reply.unsupported)
            region->error = reply.error ? reply.error : "it gave no figure";
        else if (i == answered)
            region->lacking = reply.unsupported;
    }
    free(reply.last_lines.items);
    free(reply.cycles.items);
}

void run_batch(struct mca_batch *batch)
{
    while (batch->pending.count) {
        run_once(batch);
        size_t open = 0;
        EACH (entry, batch->pending) {
            struct region *region = *entry;
            if (region->cycles || region->lacking || region->error)
                free(region->assembly.items);
            else
                batch->pending.items[open++] = region;
        }
        batch->pending.count = open;
    }
    batch->pending_bytes = 0;
}

const struct region *add_region(struct mca_batch *batch, text assembly)
{
    const uint64_t key = hash_bytes(assembly.items, assembly.count);
    EACH (pending, batch->pending) {
        if ((*pending)->key == key) {
            free(assembly.items);
            return *pending;
        }
    }
    struct region *region = allocate(sizeof *region);
    *region = (struct region){.key = key, .assembly = assembly};
    PUSH(batch->pending, region);
    batch->pending_bytes += assembly.count;
    if (batch->pending_bytes > BATCH_BYTES)
        run_batch(batch);
    return region;
}
