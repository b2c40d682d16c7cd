#include <math.h>

#include "../bench/baseline.h"
#include "report.h"

/* Rounded to a multiple of a power of two, which prints exactly in few digits. */
static json_t *json_rounded(double value)
{
    return json_real(round(value * 256) / 256);
}

static json_t *json_ratio(double ratio)
{
    return ratio > 0 ? json_rounded(ratio) : json_null();
}

/* In percent. */
static json_t *json_change(uint64_t before, uint64_t after)
{
    return before && after ? json_rounded(percent_change(before, after)) : json_null();
}

static json_t *json_loop(const struct loop *loop, bool is_timed)
{
    json_t *object = json_object();
    json_put(object, "function", json_text(loop->function));
    json_put(object, "first", json_count(loop->first));
    json_put(object, "last", json_count(loop->last));
    json_put(object, "iterations", json_count(loop->iterations));
    json_put(object, "cycles_per_iteration",
             json_ratio(is_timed ? loop->stretch.cycles / (double)loop->iterations : 0));
    json_put(object, "bottleneck", json_text(is_timed ? loop->stretch.bottleneck.name : NULL));
    return object;
}

static void put_annotation(json_t *object, const struct annotation *annotation)
{
    json_t *mix = json_object(), *loops = json_array();
    for (enum instruction_class class = 0; class < INSTRUCTION_CLASSES; class++)
        json_put(mix, class_name(class), json_count(annotation->mix[class]));
    EACH (loop, annotation->loops)
        json_array_append_new(loops, json_loop(loop, annotation->is_timed));
    json_put(object, "mix", mix);
    json_put(object, "annotation", json_text(annotation->listing));
    json_put(object, "loops", loops);
    json_put(object, "bottleneck",
             json_text(annotation->is_timed ? annotation->whole.bottleneck.name : NULL));
}

static json_t *json_result(const struct row *row, bool has_baseline)
{
    const struct measured *measured = &row->measured;
    json_t *object = json_costs(row);
    json_put(object, "model_error",
             row->estimate.error > 0 ? json_real(row->estimate.error) : json_null());
    if (row->estimate.why_none)
        json_put(object, "cycles_note", json_text(row->estimate.why_none));
    if (measured->unit)
        json_put(object, "measured",
                 json_pack("{s:o, s:o, s:s}", "median", json_rounded(measured->median), "spread",
                           json_rounded(measured->spread), "unit", measured->unit));
    json_put(object, "code_bytes",
             row->verdict.failure ? json_null() : json_count(row->code_bytes));
    json_put(object, "stack_bytes",
             has_stack_bytes(row) ? json_count(row->stack_bytes) : json_null());
    json_put(object, "role", json_text(role_name(row->role)));
    json_put(object, "speedup", json_ratio(row->over_reference));
    json_put(object, "speedup_over_auto", json_ratio(row->over_auto));
    json_put(object, "undecided", json_texts(row->undecided));
    json_put(object, "status", json_text(status_name(&row->verdict)));
    if (has_baseline) {
        const struct before *before = &row->before;
        json_put(object, "before",
                 before->change
                     ? json_pack("{s:o, s:o}", "instructions", json_count(before->instructions),
                                 "cycles",
                                 before->cycles ? json_count(before->cycles) : json_null())
                     : json_null());
        json_put(object, "change",
                 before->change ? json_pack("{s:o, s:o}", "instructions",
                                            json_change(before->instructions, row->instructions),
                                            "cycles", json_change(before->cycles, cycles_of(row)))
                                : json_null());
    }
    if (row->verdict.is_cached)
        json_put(object, "cached", json_true());
    if (row->verdict.failure)
        json_put(object, "fault", json_failure(row->verdict.failure));
    if (row->annotation)
        put_annotation(object, row->annotation);
    return object;
}

void report_bench_json(const struct bench_results *results)
{
    json_t *rows = json_array();
    EACH (row, results->rows)
        json_array_append_new(rows, json_result(row, results->baseline));
    print_document(json_pack("{s:o, s:o}", "results", rows, "tools", json_tools(results)));
}
