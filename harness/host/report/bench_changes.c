/* The text report's table of before and after. */
#include "report.h"

enum { FIGURE_WIDTH = 9 };

static void print_figures(uint64_t before, uint64_t after)
{
    printf(" %*s %*s %*s", FIGURE_WIDTH, count_text(before, before), FIGURE_WIDTH - 1,
           count_text(after, after), FIGURE_WIDTH - 1, change_text(before, after));
}

static void print_change_table(row_list rows, const struct row *build, int name_width)
{
    const struct verdict *verdict = &build->verdict;
    printf("%s%s%s%s%s\n", colour(BOLD), build_text(verdict->build, verdict->vector_bits),
           colour(PLAIN), build->estimate.core ? ", modelled for " : "",
           build->estimate.core ? build->estimate.core : "");
    printf("%*s%*s%*s\n%*s", name_width, "", 3 * FIGURE_WIDTH + 1, "instructions",
           3 * FIGURE_WIDTH + 1, "cycles", name_width, "");
    for (int i = 0; i < 2; i++)
        printf(" %*s%*s%*s", FIGURE_WIDTH, "before", FIGURE_WIDTH, "after", FIGURE_WIDTH, "change");
    printf("\n");

    const struct row *latest = NULL;
    EACH (row, rows) {
        if (!is_same_column(row, build))
            continue;
        if (!latest || !is_same_case(row, latest))
            printf("%s %s\n", row->verdict.kernel->name, row->params_text);
        const enum trend change = row->before.change;
        print_name(format("  %s", row->name), name_width);
        printf("%s", change == WORSE ? colour(RED) : change == BETTER ? colour(GREEN) : "");
        print_figures(row->before.instructions, row->instructions);
        print_figures(row->before.cycles, cycles_of(row));
        printf("%s\n", colour(PLAIN));
        latest = row;
    }
    printf("\n");
}

void print_before_and_after(const struct bench_results *results)
{
    const int room = output_columns() - 2 * (3 * FIGURE_WIDTH + 1);
    printf("Compared with %s:\n\n", results->baseline);
    for (row_list rest = results->rows, rows; (rows = take_group(&rest, is_same_target)).count;) {
        int name_width = 0;
        EACH (row, rows)
            name_width = wider(name_width, format("  %s", row->name));
        const row_list builds = one_of_each(rows, is_same_column);
        EACH (build, builds)
            print_change_table(rows, build, name_width < room || room < 0 ? name_width : room);
    }
}
