/* The table of `check` and `golden`: a line for each kernel, and a column for each target. */
#include <sys/param.h>

#include "../base/table.h"
#include "report.h"

/* The rows of one kernel on one target. */
struct cell {
    bool has_failed, is_unchecked, is_known;
    double least_coverage; /* negative if none was measured */
};

struct grid {
    strings kernels, targets;
    struct table cells;
    int kernel_width;
};

static const char *cell_key(const char *kernel, const char *target)
{
    return format("%s %s", kernel, target);
}

static void add_to_grid(struct grid *grid, const struct verdict *verdict)
{
    const char *kernel = verdict->kernel->name, *target = target_name_of(verdict);
    struct cell *cell = look_up(&grid->cells, cell_key(kernel, target));
    if (!cell) {
        cell = allocate(sizeof *cell);
        cell->least_coverage = -1;
        store(&grid->cells, cell_key(kernel, target), cell);
        add_unique(&grid->kernels, kernel);
        add_unique(&grid->targets, target);
        grid->kernel_width = wider(grid->kernel_width, kernel);
    }
    cell->has_failed |= status_of(verdict) == STATUS_FAIL;
    cell->is_unchecked |= status_of(verdict) == STATUS_UNCHECKED;
    cell->is_known |= status_of(verdict) == STATUS_KNOWN;
    if (verdict->coverage &&
        (cell->least_coverage < 0 || percent_run(verdict->coverage) < cell->least_coverage))
        cell->least_coverage = percent_run(verdict->coverage);
}

static const char *cell_text(const struct cell *cell)
{
    return !cell                      ? "-"
           : cell->has_failed         ? "FAIL"
           : cell->is_unchecked       ? "unchecked"
           : cell->is_known           ? "known"
           : cell->least_coverage < 0 ? "ok"
                                      : format("%d%%", (int)cell->least_coverage);
}

static enum colour cell_colour(const struct cell *cell)
{
    return !cell                                  ? DIM
           : cell->has_failed                     ? RED
           : cell->is_unchecked || cell->is_known ? YELLOW
                                                  : GREEN;
}

static int column_width(const struct grid *grid, const char *target)
{
    int width = wider(wider(0, "FAIL"), target);
    EACH (kernel, grid->kernels)
        width = wider(width, cell_text(look_up(&grid->cells, cell_key(*kernel, target))));
    return width;
}

static void print_columns(const struct grid *grid, strings targets, const int *widths,
                          int kernel_width)
{
    printf("%s%-*s", colour(BOLD), kernel_width, "kernel");
    for (size_t i = 0; i < targets.count; i++)
        printf("  %*s", widths[i], targets.items[i]);
    printf("%s\n", colour(PLAIN));
    EACH (kernel, grid->kernels) {
        print_name(*kernel, kernel_width);
        for (size_t i = 0; i < targets.count; i++) {
            const struct cell *cell = look_up(&grid->cells, cell_key(*kernel, targets.items[i]));
            printf("  %s%*s%s", colour(cell_colour(cell)), widths[i], cell_text(cell),
                   colour(PLAIN));
        }
        printf("\n");
    }
    printf("\n");
}

/* The targets that do not fit the terminal go into another table below. */
void print_verdict_table(verdict_list verdicts)
{
    struct grid grid = {.kernel_width = wider(0, "kernel")};
    struct table kernels = {0}, notable = {0};
    size_t count = 0;
    EACH (verdict, verdicts) {
        count += add_key(&kernels, verdict->kernel->name);
        if (verdict->coverage ||
            (status_of(verdict) != STATUS_PASS && status_of(verdict) != STATUS_KNOWN))
            add_key(&notable, verdict->kernel->name);
    }
    EACH (verdict, verdicts)
        if (count <= LONG_REPORT || look_up(&notable, verdict->kernel->name))
            add_to_grid(&grid, verdict);
    const int columns = output_columns(),
              kernel_width = MIN(grid.kernel_width, MAX(columns / 2, wider(0, "kernel")));
    int *widths = allocate(grid.targets.count * sizeof *widths);
    for (size_t i = 0; i < grid.targets.count; i++)
        widths[i] = column_width(&grid, grid.targets.items[i]);
    for (size_t start = 0, end = 0; start < grid.targets.count; start = end) {
        for (int used = kernel_width;
             end < grid.targets.count && (end == start || used + 2 + widths[end] <= columns); end++)
            used += 2 + widths[end];
        print_columns(&grid, (strings){grid.targets.items + start, end - start, 0}, widths + start,
                      kernel_width);
    }
    if (grid.kernels.count < count)
        printf("%s %s no %sfault on any target.\n",
               plural(count - grid.kernels.count, grid.kernels.count ? "other kernel" : "kernel"),
               count - grid.kernels.count == 1 ? "has" : "have",
               count_status(verdicts, STATUS_KNOWN) ? "new " : "");
}
