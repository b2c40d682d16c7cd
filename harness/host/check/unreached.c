#include "unreached.h"

#include <stdlib.h>

struct watch {
    const struct listing *listing;
    struct reach *reach;
    struct log_reader *reader;
    line_handler *also; /* for coverage */
    void *also_context;
};

static void read_line(void *context, char *line)
{
    const struct watch *watch = context;
    read_log(watch->reader, line);
    if (watch->also)
        watch->also(watch->also_context, line);
}

struct watch *watch_guest(struct guest *guest, struct executed_code *coverage)
{
    const struct build *build = guest->build;
    if (!can_trace(&build->runner))
        return NULL;
    if (coverage)
        watch_execution(guest, coverage);
    struct watch *watch = allocate(sizeof *watch);
    watch->listing = listing_of(build->image, build->recipe.target);
    watch->reach = new_reach(watch->listing);
    watch->reader = new_reach_reader(watch->reach, coverage != NULL);
    watch->also = guest->channel.on_log;
    watch->also_context = guest->channel.log_context;
    const strings flags = log_flags(watch->reader, outside_harness(build->image));
    trace_guest(guest, coverage ? (strings){0} : flags, read_line, watch);
    return watch;
}

struct reach *reach_of(const struct watch *watch)
{
    return watch->reach;
}

size_t count_unreached(const struct watch *watch, const struct kernel *kernel, uint32_t functions)
{
    size_t count = 0;
    for (; watch && functions; functions &= functions - 1) {
        const struct function *variant = &kernel->functions.items[__builtin_ctz(functions)];
        const symbol_list reached =
            functions_reached(watch->reach, variant->address, kernel->functions.items[0].address);
        EACH (function, reached) {
            const instruction_list code = instructions_of(watch->listing, *function);
            EACH (instruction, code)
                count += !has_run(watch->reach, instruction) && !is_padding(instruction);
        }
        free((void *)reached.items);
    }
    return count;
}
