#include <math.h>

#include "report.h"

static const char page_start[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<title>lanecheck benchmarks</title>\n<style>\n"
    ":root { color-scheme: light dark; }\n"
    "body { font: 15px/1.4 system-ui, sans-serif; max-width: 76em; margin: 2em auto; }\n"
    "body { padding: 0 1em; }\n"
    "h2 { margin: 1.6em 0 .2em; border-bottom: 1px solid #8886; }\n"
    "nav a { margin-right: 1em; white-space: nowrap; }\n"
    "table { width: 100%; border-collapse: collapse; table-layout: fixed; margin: .8em 0; }\n"
    "caption { text-align: left; font-weight: 600; overflow-wrap: anywhere; }\n"
    "th, td { padding: 1px .5em; text-align: right; font-variant-numeric: tabular-nums; }\n"
    "th, small { color: #888; font-weight: normal; font-size: 85%; }\n"
    "tr > :nth-child(-n+3) { text-align: left; overflow-wrap: anywhere; }\n"
    "th:first-child { width: 20%; } th:nth-child(3) { width: 28%; }\n"
    ".track { position: relative; }\n"
    ".bar { height: .9em; min-width: 2px; }\n"
    ".cut { mask-image: linear-gradient(to right, #000 80%, #0000); }\n"
    ".error { position: absolute; top: .2em; height: .5em; box-sizing: border-box; }\n"
    ".error { border: solid; border-width: 0 1px; }\n"
    ".error { background: linear-gradient(currentColor 0 0) center / 100% 1px no-repeat; }\n"
    ".reference { background: #999; }\n.auto { background: #e69f00; }\n"
    ".variant { background: #3d9bd4; }\n"
    "figure { display: inline-block; width: 36em; max-width: 100%; margin: .8em 1em .8em 0; "
    "vertical-align: top; }\n"
    "figure span { margin-right: 1em; white-space: nowrap; }\n"
    "svg text { fill: #888; font-size: 12px; } svg line { stroke: #8884; }\n"
    "svg polyline { fill: none; stroke-width: 2; }\n"
    "</style>\n</head>\n<body>\n<h1>lanecheck benchmarks</h1>\n"
    "<p>Shorter bars are better. Grey is the plain reference, orange the reference as the\n"
    "compiler vectorises it, and blue a variant. A bar that fades out is too long for the scale.\n"
    "Instructions are counted. Cycles are modelled, and the line at the end of a bar is the\n"
    "model's median error.</p>\n";

/* A bar that is more than so many times the longest variant's is cut, and does not set the scale.
 * `auto` gets more room, since it is what variants compete with. */
static const double longest_uncut[] = {[ROW_REFERENCE] = 3, [ROW_AUTO] = 8, [ROW_VARIANT] = 1};

/* A bar that is cut must still look longer than those that are not. */
static const double room_for_cut = 1.3;

enum quantity { CYCLES, INSTRUCTIONS, MEASURED };

struct chart {
    enum quantity quantity;
    double scale;
    bool has_measured;
};

static double length_of(const struct row *row, enum quantity quantity)
{
    return quantity == CYCLES         ? (double)row->estimate.cycles
           : quantity == INSTRUCTIONS ? (double)row->instructions
                                      : row->measured.median;
}

static double error_of(const struct row *row, enum quantity quantity)
{
    return quantity == CYCLES     ? row->estimate.error * (double)row->estimate.cycles
           : quantity == MEASURED ? row->measured.spread
                                  : 0;
}

static struct chart chart_of(row_list rows)
{
    struct chart chart = {.quantity = CYCLES, .scale = 1};
    double longest_variant = 0;
    EACH (row, rows) {
        if (!row->verdict.failure && !has_cycles(row))
            chart.quantity = row->instructions ? INSTRUCTIONS : MEASURED;
        chart.has_measured |= row->measured.unit != NULL;
    }
    EACH (row, rows)
        if (row->role == ROW_VARIANT)
            longest_variant = fmax(longest_variant, length_of(row, chart.quantity));
    EACH (row, rows) {
        const double length = length_of(row, chart.quantity);
        if (longest_variant == 0 || length <= longest_uncut[row->role] * longest_variant)
            chart.scale = fmax(chart.scale, length + error_of(row, chart.quantity));
    }
    EACH (row, rows)
        if (length_of(row, chart.quantity) > chart.scale)
            return (struct chart){chart.quantity, chart.scale * room_for_cut, chart.has_measured};
    return chart;
}

static void print_bar(const struct row *row, const struct chart *chart)
{
    const double percent = 100 * length_of(row, chart->quantity) / chart->scale;
    const double error = 100 * error_of(row, chart->quantity) / chart->scale;
    const bool is_cut = percent + error > 100.01;
    printf("<td><div class=\"track\"><div class=\"bar %s%s\" style=\"width: %.1f%%\"></div>",
           role_name(row->role), is_cut ? " cut" : "", fmin(percent, 100));
    if (error > 0 && !is_cut)
        printf("<div class=\"error\" style=\"left: %.1f%%; width: %.1f%%\"></div>",
               fmax(percent - error, 0), 2 * error);
    printf("</div></td>");
}

static void print_figure(uint64_t before, uint64_t after)
{
    printf("<td>%s", count_text(after, after));
    if (before)
        printf("<br><small>was %s, %s</small>", count_text(true, before),
               change_text(before, after));
    printf("</td>");
}

static void print_html_row(const struct row *row, const struct chart *chart)
{
    const struct recipe *recipe = &row->verdict.build->recipe;
    printf("<tr><td>%s", xml_escaped(row->name));
    if (row->undecided.count)
        printf("<br><small>undecided against %s</small>", xml_escaped(join(row->undecided, ", ")));
    printf("</td><td>%s -%s</td>", xml_escaped(recipe->compiler), xml_escaped(recipe->opt));
    if (row->verdict.failure) {
        printf("<td colspan=\"%d\">failed: %s</td></tr>\n", 6 + chart->has_measured,
               xml_escaped(row->verdict.failure->message));
        return;
    }
    print_bar(row, chart);
    print_figure(row->before.instructions, row->instructions);
    if (has_cycles(row))
        print_figure(row->before.cycles, row->estimate.cycles);
    else
        printf("<td title=\"%s\">none</td>", xml_escaped(row->estimate.why_none));
    if (chart->has_measured)
        printf("<td>%s</td>", measured_text(&row->measured));
    printf("<td>%s</td><td>%s</td><td>%s</td></tr>\n", speed_up_text(row),
           count_text(true, row->code_bytes), count_text(has_stack_bytes(row), row->stack_bytes));
}

static void print_chart(row_list rows)
{
    static const char *const titles[] = {"modelled cycles", "instructions", "measured"};
    const struct chart chart = chart_of(rows);
    const struct row *first = rows.items;
    printf("<table>\n<caption>%s %s <small>%s</small></caption>\n"
           "<tr><th>function</th><th>compiler</th><th>%s</th><th>instructions</th>"
           "<th>cycles</th>%s<th>speed-up</th><th>code bytes</th><th>stack bytes</th></tr>\n",
           xml_escaped(first->verdict.build->recipe.target->name), xml_escaped(first->params_text),
           xml_escaped(model_text(&first->estimate)), titles[chart.quantity],
           chart.has_measured ? "<th>measured</th>" : "");
    EACH (row, rows)
        print_html_row(row, &chart);
    printf("</table>\n");
}

/* A chart for each core. */
static void print_case(row_list rows)
{
    row_list one_core = {0};
    for (size_t core = 0;; core++, one_core.count = 0) {
        EACH (row, rows)
            if (row->core_index == core)
                PUSH(one_core, *row);
        if (one_core.count == 0)
            return;
        print_chart(one_core);
    }
}

void report_bench_html(const struct bench_results *results)
{
    strings kernels = {0}, tools = {0};
    EACH (row, results->rows)
        add_unique(&kernels, row->verdict.kernel->name);
    EACH (tool, results->tools)
        PUSH(tools, format("%s %s", tool->name, tool->version));
    printf("%s<p>%s</p>\n", page_start, xml_escaped(join(tools, ", ")));
    if (results->baseline)
        printf("<p>Compared with %s: %s.</p>\n", xml_escaped(results->baseline),
               changes_text(results));
    printf("<nav>\n");
    EACH (kernel, kernels)
        printf("<a href=\"#%1$s\">%1$s</a>\n", xml_escaped(*kernel));
    printf("</nav>\n");

    EACH (kernel, kernels) {
        printf("<h2 id=\"%1$s\">%1$s</h2>\n", xml_escaped(*kernel));
        row_list own = {0};
        EACH (row, results->rows)
            if (equal(row->verdict.kernel->name, *kernel))
                PUSH(own, *row);
        print_plots(own);
        while (own.count)
            print_case(take_group(&own, is_same_case));
    }
    printf("</body>\n</html>\n");
}
