/* Plots the cost of an element against a size, with a line for each function. Both axes are
 * logarithmic, since a reference may cost fifty times as much as a variant. */
#include <math.h>
#include <stdlib.h>

#include "report.h"

enum {
    PLOT_WIDTH = 540,
    PLOT_HEIGHT = 300,
    LEFT = 50,
    RIGHT = 520,
    TOP = 10,
    BOTTOM = 265,
    LABEL_GAP = 36
};

/* The reference and `auto` have the colours of their bars. */
static const char *const line_colours[] = {"#999",    "#e69f00", "#3d9bd4", "#009e73",
                                           "#cc79a7", "#d55e00", "#7b61ff", "#8c6d31"};

struct plot {
    bool has_cycles;
    double least_size, most_size, least_cost, most_cost; /* logarithms to the base 2 */
};

static double size_along(const struct row *row)
{
    return find_setting(row->params, row->axis)->real;
}

static const char *other_params(const struct row *row)
{
    settings others = {0};
    EACH (param, row->params)
        if (!equal(param->name, row->axis))
            PUSH(others, *param);
    return settings_text(others);
}

static bool is_same_plot(const struct row *a, const struct row *b)
{
    return is_same_column(a, b) && equal(a->axis, b->axis) &&
           equal(other_params(a), other_params(b));
}

static bool is_same_line(const struct row *a, const struct row *b)
{
    return a->role == b->role && equal(a->name, b->name);
}

static int compare_sizes(const void *a, const void *b)
{
    return (size_along(a) > size_along(b)) - (size_along(a) < size_along(b));
}

static double element_cost(const struct plot *plot, const struct row *row)
{
    return (double)(plot->has_cycles ? row->estimate.cycles : row->instructions) / row->elements;
}

static double x_of(const struct plot *plot, const struct row *row)
{
    return LEFT + (RIGHT - LEFT) * (log2(size_along(row)) - plot->least_size) /
                      (plot->most_size - plot->least_size);
}

static double y_of(const struct plot *plot, double cost)
{
    return BOTTOM -
           (BOTTOM - TOP) * (log2(cost) - plot->least_cost) / (plot->most_cost - plot->least_cost);
}

static struct plot plot_of(row_list rows)
{
    struct plot plot = {true, INFINITY, -INFINITY, INFINITY, -INFINITY};
    EACH (row, rows)
        plot.has_cycles &= has_cycles(row);
    EACH (row, rows) {
        plot.least_size = fmin(plot.least_size, log2(size_along(row)));
        plot.most_size = fmax(plot.most_size, log2(size_along(row)));
        plot.least_cost = fmin(plot.least_cost, floor(log2(element_cost(&plot, row))));
        plot.most_cost = fmax(plot.most_cost, floor(log2(element_cost(&plot, row))) + 1);
    }
    return plot;
}

static void print_axes(const struct plot *plot, row_list by_size, const char *axis)
{
    for (int power = (int)plot->least_cost; power <= (int)plot->most_cost; power++) {
        const double cost = ldexp(1, power), y = y_of(plot, cost);
        printf("<line x1=\"%d\" x2=\"%d\" y1=\"%.1f\" y2=\"%.1f\"/><text x=\"%d\" y=\"%.1f\" "
               "text-anchor=\"end\">%.4g</text>\n",
               LEFT, RIGHT, y, y, LEFT - 6, y + 4, cost);
    }
    double labelled = -INFINITY;
    EACH (row, by_size) {
        if (x_of(plot, row) < labelled + LABEL_GAP)
            continue;
        labelled = x_of(plot, row);
        printf("<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%.0f</text>\n", labelled,
               BOTTOM + 16, size_along(row));
    }
    printf("<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%s</text>\n", (LEFT + RIGHT) / 2,
           PLOT_HEIGHT - 3, xml_escaped(axis));
}

static void print_plot_line(const struct plot *plot, row_list by_size, const struct row *function,
                            const char *stroke)
{
    text points = {0};
    EACH (row, by_size) {
        if (!is_same_line(row, function))
            continue;
        const double x = x_of(plot, row), cost = element_cost(plot, row);
        append(&points, " %.1f,%.1f", x, y_of(plot, cost));
        printf("<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3\" fill=\"%s\"><title>%s %s: "
               "%.3g</title></circle>\n",
               x, y_of(plot, cost), stroke, xml_escaped(row->name), xml_escaped(row->params_text),
               cost);
    }
    printf("<polyline stroke=\"%s\" points=\"%s\"/>\n", stroke, text_of(&points) + 1);
}

static void print_plot(row_list rows)
{
    const struct plot plot = plot_of(rows);
    if (plot.most_size <= plot.least_size)
        return;
    const row_list functions = one_of_each(rows, is_same_line);
    const struct row *first = functions.items;
    SORT(rows, compare_sizes);
    printf("<figure><figcaption><b>%s for each element</b> %s "
           "<small>%s%s%s</small></figcaption>\n<svg viewBox=\"0 0 %d %d\" role=\"img\">\n",
           plot.has_cycles ? "Cycles" : "Instructions", xml_escaped(other_params(first)),
           xml_escaped(build_text(first->verdict.build, first->verdict.vector_bits)),
           plot.has_cycles ? ", modelled for " : "",
           plot.has_cycles ? xml_escaped(first->estimate.core) : "", PLOT_WIDTH, PLOT_HEIGHT);
    print_axes(&plot, rows, first->axis);
    text legend = {0};
    size_t variants = 0;
    EACH (function, functions) {
        const char *stroke =
            line_colours[function->role == ROW_VARIANT
                             ? ROW_VARIANT + variants++ % (COUNT_OF(line_colours) - ROW_VARIANT)
                             : function->role];
        print_plot_line(&plot, rows, function, stroke);
        append(&legend, "<span style=\"color: %s\">%s</span>\n", stroke,
               xml_escaped(function->name));
    }
    printf("</svg>\n%s</figure>\n", text_of(&legend));
}

void print_plots(row_list rows)
{
    row_list rest = {0};
    EACH (row, rows)
        if (row->axis && row->instructions && row->elements > 0)
            PUSH(rest, *row);
    while (rest.count) {
        const struct row first = rest.items[0];
        row_list own = {0};
        size_t kept = 0;
        EACH (row, rest) {
            if (is_same_plot(row, &first))
                PUSH(own, *row);
            else
                rest.items[kept++] = *row;
        }
        rest.count = kept;
        print_plot(own);
        free(own.items);
    }
    free(rest.items);
}
