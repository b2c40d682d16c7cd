#include "coverage.h"

#include <stdlib.h>
#include <string.h>

#include "../base/file.h"
#include "../base/table.h"

struct counted {
    struct location location;
    bool has_run;
};

static const char *line_key(const struct location *location)
{
    return intern(format("%d %s", location->line, location->file));
}

static int compare_lines(const void *a, const void *b)
{
    const struct location *x = a, *y = b;
    const int by_file = strcmp(x->file, y->file);
    return by_file ? by_file : x->line - y->line;
}

typedef LIST(struct counted) counted_list;

static void add_function(counted_list *all, const struct reach *reach,
                         const struct listing *listing, const struct symbol *function)
{
    const instruction_list code = instructions_of(listing, function);
    EACH (instruction, code) {
        struct counted counted = {locate(listing->image, instruction->address),
                                  has_run(reach, instruction)};
        counted.location.file = counted.location.file ? shown_path(counted.location.file) : NULL;
        if (counted.has_run || !is_padding(instruction))
            PUSH(*all, counted);
    }
}

/* A stretch that never ran is named by its lines. If it has none of its own, as in a function that
 * one macro expands to, it is named by its start. */
static void add_missed(struct coverage *coverage, counted_list all)
{
    struct table run_lines = {0}, listed = {0};
    EACH (counted, all)
        if (counted->has_run && counted->location.file)
            add_key(&run_lines, line_key(&counted->location));
    for (size_t start = 0, end; start < all.count; start = end + (end == start)) {
        bool has_line = false;
        for (end = start; end < all.count && !all.items[end].has_run; end++) {
            const struct location *location = &all.items[end].location;
            if (!location->file || look_up(&run_lines, line_key(location)))
                continue;
            has_line = true;
            if (add_key(&listed, line_key(location)))
                PUSH(coverage->missed_lines, *location);
        }
        if (end > start && !has_line)
            PUSH(coverage->missed_code, all.items[start].location);
    }
    SORT(coverage->missed_lines, compare_lines);
}

const struct coverage *measure_coverage(const struct reach *reach, const struct verdict *verdict)
{
    counted_list all = {0};
    const symbol_list functions = functions_reached(reach, verdict->function->address,
                                                    verdict->kernel->functions.items[0].address);
    EACH (function, functions)
        add_function(&all, reach, verdict->build->listing, *function);
    struct coverage *coverage = allocate(sizeof *coverage);
    coverage->instructions = all.count;
    EACH (counted, all)
        coverage->executed += counted->has_run;
    add_missed(coverage, all);
    free(all.items);
    return coverage->instructions ? coverage : NULL;
}
