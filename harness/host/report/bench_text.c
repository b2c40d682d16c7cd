#include <inttypes.h>
#include <sys/param.h>

#include "report.h"

enum { COUNT_WIDTH = 10, BYTES_WIDTH = 7, MEASURED_WIDTH = 26 };

/* A block of columns for each compiler and level, and in it a pair for each core. The lists have
 * one row of each compiler and of each core. */
struct layout {
    row_list compilers, cores;
    int name_width;
    bool has_measured;
};

static const struct row *find_row(row_list rows, const struct row *compiler, const struct row *core)
{
    EACH (row, rows)
        if (is_same_compiler(row, compiler) && is_same_core(row, core))
            return row;
    return NULL;
}

static int block_width(const struct layout *layout)
{
    return 1 + COUNT_WIDTH * (1 + 2 * (int)layout->cores.count) + 2 * BYTES_WIDTH +
           (layout->has_measured ? MEASURED_WIDTH : 0);
}

static void print_block(const struct layout *layout, row_list rows, const struct row *compiler)
{
    const struct row *first = find_row(rows, compiler, layout->cores.items);
    if (!first || first->verdict.failure) {
        printf("%s %*s%*s%s", colour(RED), COUNT_WIDTH, first ? "FAIL" : "",
               block_width(layout) - COUNT_WIDTH - 1, "", colour(PLAIN));
        return;
    }
    printf(" %*s", COUNT_WIDTH, count_text(first->instructions, first->instructions));
    EACH (core, layout->cores) {
        const struct row *row = find_row(rows, compiler, core);
        printf(" %*s %*s", COUNT_WIDTH - 1, count_text(has_cycles(row), row->estimate.cycles),
               COUNT_WIDTH - 1, speed_up_text(row));
    }
    if (layout->has_measured)
        printf(" %*s", MEASURED_WIDTH - 1, measured_text(&first->measured));
    printf(" %*" PRIu64 " %*s", BYTES_WIDTH - 1, first->code_bytes, BYTES_WIDTH - 1,
           count_text(has_stack_bytes(first), first->stack_bytes));
}

static void print_function(const struct layout *layout, row_list rows)
{
    print_name(format("  %s", rows.items->name), 2 + layout->name_width);
    EACH (compiler, layout->compilers)
        print_block(layout, rows, compiler);
    printf("\n");
}

static bool shows(const struct layout *layout, const struct row *row)
{
    EACH (compiler, layout->compilers)
        EACH (core, layout->cores)
            if (is_same_compiler(row, compiler) && is_same_core(row, core))
                return true;
    return false;
}

/* Each pair once. A row that is undecided against the reference says so in its speed-up column. */
static void print_undecided(const struct layout *layout, row_list one_case)
{
    EACH (row, one_case) {
        for (const struct row *other = one_case.items; other < row; other++) {
            if (other->role == ROW_REFERENCE || !shows(layout, row) ||
                !is_same_compiler(row, other) || !is_same_core(row, other) ||
                !contains(row->undecided, other->name))
                continue;
            const struct recipe *recipe = &row->verdict.build->recipe;
            printf("  %sundecided: %s or %s, with %s -%s%s%s\n", colour(DIM), other->name,
                   row->name, recipe->compiler, recipe->opt,
                   layout->cores.count > 1 ? format(" on %s", row->estimate.core) : "",
                   colour(PLAIN));
        }
    }
}

static void print_titles(const struct layout *layout)
{
    const int rest = block_width(layout) - 1 - COUNT_WIDTH * (1 + 2 * (int)layout->cores.count);
    for (size_t i = 0; layout->cores.count > 1 && i < layout->compilers.count; i++) {
        printf("%*s", 1 + COUNT_WIDTH + (i ? rest : layout->name_width + 2), "");
        EACH (core, layout->cores)
            printf("%*s", 2 * COUNT_WIDTH, core->estimate.core);
    }
    printf("%s%*s", layout->cores.count > 1 ? "\n" : "", layout->name_width + 2, "");
    for (size_t i = 0; i < layout->compilers.count; i++) {
        printf(" %*s", COUNT_WIDTH, "instr");
        for (size_t core = 0; core < layout->cores.count; core++)
            printf("%*s%*s", COUNT_WIDTH, "cycles", COUNT_WIDTH, "speed-up");
        if (layout->has_measured)
            printf("%*s", MEASURED_WIDTH, "measured");
        printf("%*s%*s", BYTES_WIDTH, "code", BYTES_WIDTH, "stack");
    }
    printf("\n");
}

static void print_heading(const struct bench_results *results, const struct layout *layout,
                          const struct verdict *first)
{
    printf("%s%s%s%s.", colour(BOLD), first->build->recipe.target->name,
           first->vector_bits ? format(" at %u bits", first->vector_bits) : "", colour(PLAIN));
    EACH (core, layout->cores)
        printf("%s%s", layout->cores.count > 1 ? "\n  " : " ", model_text(&core->estimate));
    printf("\n%*s", layout->name_width + 2, "");
    EACH (compiler, layout->compilers) {
        const struct recipe *recipe = &compiler->verdict.build->recipe;
        printf("%*s", block_width(layout),
               format("%s %s -%s", recipe->compiler, version_used(results, compiler_name(recipe)),
                      recipe->opt));
    }
    printf("\n");
    print_titles(layout);
}

static void print_table(const struct bench_results *results, const struct layout *layout,
                        row_list rows)
{
    print_heading(results, layout, &rows.items->verdict);
    for (row_list one_case; (one_case = take_group(&rows, is_same_case)).count;) {
        printf("%s%s%s %s\n", colour(BOLD), one_case.items->verdict.kernel->name, colour(PLAIN),
               one_case.items->params_text);
        for (row_list rest = one_case; rest.count;)
            print_function(layout, take_group(&rest, is_same_function));
        print_undecided(layout, one_case);
    }
}

static void print_target(const struct bench_results *results, row_list rows)
{
    struct layout layout = {.compilers = one_of_each(rows, is_same_compiler),
                            .cores = one_of_each(rows, is_same_core)};
    strings reasons = {0};
    EACH (row, rows) {
        layout.name_width = wider(layout.name_width, row->name);
        layout.has_measured |= row->measured.unit != NULL;
        if (row->estimate.why_none && row->instructions)
            add_unique(&reasons, row->estimate.why_none);
    }
    const struct layout whole = layout;
    const int columns = output_columns();
    layout.name_width =
        MIN(layout.name_width, MAX(columns - 2 -
                                       block_width(&(const struct layout){
                                           .cores.count = 1, .has_measured = layout.has_measured}),
                                   0));
    while (layout.cores.count > 1 && 2 + layout.name_width + block_width(&layout) > columns)
        layout.cores.count--;
    const size_t cores = layout.cores.count,
                 compilers =
                     (size_t)MAX((columns - 2 - layout.name_width) / block_width(&layout), 1);
    /* The compilers and cores that do not fit the terminal go into further tables. */
    for (size_t i = 0; i < whole.compilers.count; i += compilers) {
        for (size_t j = 0; j < whole.cores.count; j += cores) {
            layout.compilers =
                (row_list){whole.compilers.items + i, MIN(compilers, whole.compilers.count - i), 0};
            layout.cores = (row_list){whole.cores.items + j, MIN(cores, whole.cores.count - j), 0};
            printf("%s", i || j ? "\n" : "");
            print_table(results, &layout, rows);
        }
    }
    if (reasons.count)
        printf("Where there are no cycles, the speed-up is in instructions:\n  %s\n",
               join(reasons, "\n  "));
    printf("\n");
}

static const char *bottleneck_text(const struct stretch *stretch)
{
    if (!stretch->bottleneck.name || stretch->cycles <= 0)
        return "";
    return format("; bottleneck: %s, %.0f%% of the time", stretch->bottleneck.name,
                  100 * stretch->bottleneck.cycles / stretch->cycles);
}

static void print_annotation(const struct row *row)
{
    const struct annotation *annotation = row->annotation;
    printf("%s%s%s %s on %s%s\n%s", colour(BOLD), row->name, colour(PLAIN), row->params_text,
           build_text(row->verdict.build, row->verdict.vector_bits),
           has_cycles(row) ? format(", modelled for %s", row->estimate.core) : "",
           annotation->listing);
    EACH (loop, annotation->loops) {
        printf("loop %s+%" PRIx64 "..+%" PRIx64 ": %" PRIu64 " iterations", loop->function,
               loop->first, loop->last, loop->iterations);
        if (annotation->is_timed)
            printf(", %.1f cycles each%s", loop->stretch.cycles / (double)loop->iterations,
                   bottleneck_text(&loop->stretch));
        printf("\n");
    }
    printf("%" PRIu64 " instructions:", row->instructions);
    for (enum instruction_class class = 0; class < INSTRUCTION_CLASSES; class++)
        printf("%s %" PRIu64 " %s", class ? "," : "", annotation->mix[class], class_name(class));
    if (has_cycles(row))
        printf("\n%" PRIu64 " cycles on %s%s", row->estimate.cycles, row->estimate.core,
               annotation->is_timed ? bottleneck_text(&annotation->whole) : "");
    printf("\n\n");
}

void report_bench_text(const struct bench_results *results)
{
    EACH (row, results->rows)
        if (row->annotation)
            print_annotation(row);
    for (row_list rest = results->rows; rest.count;)
        print_target(results, take_group(&rest, is_same_target));
    if (results->baseline)
        print_before_and_after(results);
}
