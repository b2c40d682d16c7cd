#include <string.h>

#include "report.h"

/* Quoted as in RFC 4180. An apostrophe keeps a spreadsheet from taking the cell for a formula. */
static void print_field(const char *field)
{
    const bool is_quoted = field && strpbrk(field, ",\"\r\n");
    fputs(is_quoted ? "\"" : "", stdout);
    if (field && *field && strchr("=+-@\t\r", *field))
        putchar('\'');
    for (const char *c = field; c && *c; c++)
        printf(*c == '"' ? "\"%c" : "%c", *c);
    printf("%s,", is_quoted ? "\"" : "");
}

static void print_count(bool is_known, uint64_t count)
{
    print_field(is_known ? count_text(true, count) : NULL);
}

static void print_real(bool is_known, double value)
{
    print_field(is_known ? format("%.2f", value) : NULL);
}

/* In percent. As a number, it gets no apostrophe. */
static void print_change(uint64_t before, uint64_t after)
{
    printf(",%s,", before ? count_text(true, before) : "");
    if (before && after)
        printf("%.2f", percent_change(before, after));
}

static void print_row(const struct row *row, bool has_baseline)
{
    const struct recipe *recipe = &row->verdict.build->recipe;
    const struct estimate *estimate = &row->estimate;
    const char *const names[] = {recipe->target->name,      recipe->compiler, recipe->opt,
                                 row->verdict.kernel->name, row->name,        row->params_text};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        print_field(names[i]);
    print_count(row->instructions, row->instructions);
    print_count(has_cycles(row), estimate->cycles);
    print_field(estimate->core);
    print_count(!row->verdict.failure, row->code_bytes);
    print_count(has_stack_bytes(row), row->stack_bytes);
    print_count(row->verdict.vector_bits, row->verdict.vector_bits);
    print_field(role_name(row->role));
    print_real(row->over_reference > 0, row->over_reference);
    print_field(status_name(&row->verdict));
    print_field(estimate->why_none ? estimate->why_none : model_text(estimate));
    print_field(estimate->model);
    print_real(estimate->error > 0, estimate->error);
    print_field(join(row->undecided, ", "));
    print_real(row->measured.unit, row->measured.median);
    print_real(row->measured.unit, row->measured.spread);
    fputs(row->measured.unit ? row->measured.unit : "", stdout);
    if (has_baseline) {
        print_change(row->before.instructions, row->instructions);
        print_change(row->before.cycles, cycles_of(row));
    }
    putchar('\n');
}

void report_bench_csv(const struct bench_results *results)
{
    printf(
        "target,compiler,opt,kernel,variant,params,instructions,cycles,core,code_bytes,stack_bytes,"
        "vector_bits,role,speedup,status,cycles_note,model,model_error,undecided,measured,"
        "measured_spread,measured_unit%s\n",
        results->baseline ? ",instructions_before,instructions_change,cycles_before,cycles_change"
                          : "");
    EACH (row, results->rows)
        print_row(row, results->baseline);
}
