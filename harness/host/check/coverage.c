#include "coverage.h"

#include <stdlib.h>
#include <string.h>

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

static void count_function(const struct reach *reach, const struct listing *listing,
                           const struct symbol *function, struct coverage *coverage,
                           line_list *lines)
{
    const instruction_list code = instructions_of(listing, function);
    EACH (instruction, code) {
        const bool ran = has_run(reach, instruction);
        if (!ran && is_padding(instruction))
            continue;
        coverage->instructions++;
        coverage->executed += ran;
        const struct location location = locate(listing->image, instruction->address);
        if (location.file)
            PUSH(*lines, (struct line){location, ran});
    }
}

const struct coverage *measure_coverage(const struct reach *reach, const struct verdict *verdict)
{
    struct coverage *coverage = allocate(sizeof *coverage);
    line_list lines = {0};
    const symbol_list functions = functions_reached(reach, verdict->function->address,
                                                    verdict->kernel->functions.items[0].address);
    EACH (function, functions)
        count_function(reach, verdict->build->listing, *function, coverage, &lines);

    SORT(lines, compare_lines);
    EACH (line, lines) {
        const bool is_repeat = line > lines.items &&
                               line[-1].location.line == line->location.line &&
                               equal(line[-1].location.file, line->location.file);
        if (!line->has_run && !is_repeat)
            PUSH(coverage->missed, line->location);
    }
    free(lines.items);
    return coverage->instructions ? coverage : NULL;
}
