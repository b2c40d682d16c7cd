#include "coverage.h"

#include <stdlib.h>
#include <string.h>

#include "../run/reach.h"

struct executed_code {
    const struct listing *listing;
    struct reach *reach;
};

struct executed_code *new_executed_code(const struct build *build)
{
    if (!can_trace(&build->runner))
        die("--coverage needs QEMU, and the target %s runs natively", build->recipe.target->name);
    struct executed_code *executed = allocate(sizeof *executed);
    executed->listing = listing_of(build->image, build->recipe.target);
    executed->reach = new_reach(executed->listing);
    return executed;
}

void watch_execution(struct guest *guest, struct executed_code *executed)
{
    struct log_reader *reader = new_reach_reader(executed->reach, true);
    trace_guest(guest, log_flags(reader, outside_harness(guest->build->image)), read_log, reader);
}

struct line {
    struct location location;
    bool has_run;
};

typedef LIST(struct line) line_list;

static int compare_lines(const void *a, const void *b)
{
    const struct line *x = a, *y = b;
    const int by_file = strcmp(x->location.file, y->location.file);
    return by_file                                ? by_file
           : x->location.line != y->location.line ? x->location.line - y->location.line
                                                  : y->has_run - x->has_run;
}

static void count_function(struct executed_code *executed, const struct symbol *function,
                           struct coverage *coverage, line_list *lines)
{
    const instruction_list code = instructions_of(executed->listing, function);
    EACH (instruction, code) {
        const bool ran = has_run(executed->reach, instruction);
        if (!ran && is_padding(instruction))
            continue;
        coverage->instructions++;
        coverage->executed += ran;
        const struct location location = locate(executed->listing->image, instruction->address);
        if (location.file)
            PUSH(*lines, (struct line){location, ran});
    }
}

const struct coverage *measure_coverage(struct executed_code *executed, const struct kernel *kernel,
                                        const struct function *variant)
{
    struct coverage *coverage = allocate(sizeof *coverage);
    line_list lines = {0};
    const symbol_list functions =
        functions_reached(executed->reach, variant->address, kernel->functions.items[0].address);
    EACH (function, functions)
        count_function(executed, *function, coverage, &lines);

    SORT(lines, compare_lines);
    EACH (line, lines) {
        const bool is_repeat = line > lines.items &&
                               line[-1].location.line == line->location.line &&
                               equal(line[-1].location.file, line->location.file);
        if (!line->has_run && !is_repeat)
            PUSH(coverage->missed, line->location);
    }
    free(lines.items);
    if (listing_error(executed->listing))
        die("%s", listing_error(executed->listing));
    return coverage->instructions ? coverage : NULL;
}
