/* The result of `bench` for a pull request or a job summary. */
#include "report.h"

/* GitHub takes 65,536 characters for a comment. */
enum { MOST_BENCH_ROWS = 300 };

struct sheet {
    const struct bench_results *results;
    size_t room; /* the rows that may still be printed */
};

static void print_compared(uint64_t before, uint64_t after, bool is_worse)
{
    const char *bold = is_worse && before && after > before ? "**" : "";
    printf(" %s | %s | %s%s%s |", count_text(before, before), count_text(after, after), bold,
           change_text(before, after), bold);
}

static void print_markdown_row(const struct row *row, bool has_baseline)
{
    printf("| %s | %s | %s%s%s |", markdown_escaped(row->name),
           markdown_escaped(row->role == ROW_AUTO
                                ? format("%s %s", row->verdict.kernel->name, row->params_text)
                                : row->params_text),
           markdown_escaped(build_text(row->verdict.build, row->verdict.vector_bits)),
           row->estimate.core ? ", " : "",
           row->estimate.core ? markdown_escaped(row->estimate.core) : "");
    if (has_baseline) {
        print_compared(row->before.instructions, row->instructions, row->before.change == WORSE);
        print_compared(row->before.cycles, cycles_of(row), row->before.change == WORSE);
    } else {
        printf(" %s | %s | %s | %s |", count_text(row->instructions, row->instructions),
               count_text(has_cycles(row), row->estimate.cycles), speed_up_text(row),
               count_text(true, row->code_bytes));
    }
    printf("%s\n", row->measured.unit ? format(" %s |", measured_text(&row->measured)) : "");
}

static void print_section(struct sheet *sheet, enum trend change, const char *title)
{
    const bool has_baseline = sheet->results->baseline;
    row_list rows = {0};
    EACH (row, sheet->results->rows)
        if (row->before.change == change && !row->verdict.failure)
            PUSH(rows, *row);
    if (rows.count == 0)
        return;
    if (change == SAME)
        printf("<details><summary>%s: %s</summary>\n\n", title, plural(rows.count, "row"));
    else if (title)
        printf("### %s\n\n", title);
    const bool is_measured = rows.items->measured.unit;
    printf("| function | case | on | %s |%s\n|---|---|---|%s%s\n",
           has_baseline ? "instructions before | after | change | cycles before | after | change"
                        : "instructions | cycles | speed-up | code bytes",
           is_measured ? " measured |" : "",
           has_baseline ? "--:|--:|--:|--:|--:|--:|" : "--:|--:|--:|--:|",
           is_measured ? "--:|" : "");
    size_t shown = 0;
    for (; shown < rows.count && sheet->room; shown++, sheet->room--)
        print_markdown_row(&rows.items[shown], has_baseline);
    if (shown < rows.count)
        printf("| and %zu more |\n", rows.count - shown);
    printf(change == SAME ? "\n</details>\n\n" : "\n");
}

static void print_items(const char *title, strings items)
{
    if (items.count)
        printf("### %s\n\n", title);
    for (size_t i = 0; i < items.count && i < MOST_BENCH_ROWS; i++)
        printf("- %s\n", markdown_escaped(items.items[i]));
    if (items.count > MOST_BENCH_ROWS)
        printf("- and %zu more\n", items.count - MOST_BENCH_ROWS);
    printf("%s", items.count ? "\n" : "");
}

void report_bench_markdown(const struct bench_results *results)
{
    strings failures = {0}, remarks = {0};
    EACH (row, results->rows) {
        const struct verdict *verdict = &row->verdict;
        if (verdict->failure)
            add_unique(&failures, format("%s with %s on %s: %s", row->name, row->params_text,
                                         build_text(verdict->build, verdict->vector_bits),
                                         verdict->failure->message));
        else
            add_unique(&remarks, row->estimate.why_none ? format("Some rows have no cycles: %s.",
                                                                 row->estimate.why_none)
                                                        : model_text(&row->estimate));
    }
    printf("## lanecheck bench: %s%s\n\n",
           failures.count ? format("%zu failed; ", failures.count) : "",
           results->baseline ? format("%s, against %s", changes_text(results),
                                      markdown_escaped(results->baseline))
                             : plural(results->rows.count, "row"));
    print_items("Failed", failures);
    struct sheet sheet = {results, MOST_BENCH_ROWS};
    print_section(&sheet, WORSE, "Worse");
    print_section(&sheet, BETTER, "Better");
    print_section(&sheet, NOT_COMPARED, results->baseline ? "Added" : NULL);
    print_items("Gone", results->gone);
    print_section(&sheet, SAME, "The same");
    EACH (remark, remarks)
        printf("%s\n", markdown_escaped(*remark));
}
