#include <math.h>

#include "../base/file.h"
#include "../result/explain.h"
#include "../result/mismatch.h"
#include "report.h"

static json_t *json_finite(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *json_measures(struct lc_tolerance given, uint64_t ulp, double abs, double snr)
{
    json_t *object = json_object();
    if (given.ulp)
        json_put(object, "ulp", json_count(ulp < INT64_MAX ? ulp : INT64_MAX));
    if (given.abs > 0)
        json_put(object, "abs", json_finite(abs));
    if (given.snr != 0)
        json_put(object, "snr", json_finite(snr));
    return object;
}

static json_t *json_error(struct lc_margin margin)
{
    return json_measures(margin.bound, margin.error.ulp, margin.error.abs,
                         decibels_of(margin.error));
}

static json_t *json_bound(struct lc_tolerance bound)
{
    return json_measures(bound, bound.ulp, bound.abs, bound.snr);
}

static void put_difference(json_t *object, const struct outcome *outcome)
{
    struct mismatch mismatch;
    if (!read_mismatch(outcome, &mismatch))
        return;
    json_put(object, "expected", json_text(element_text(mismatch.type, mismatch.expected)));
    json_put(object, "actual", json_text(element_text(mismatch.type, mismatch.actual)));
    if (mismatch.has_margin) {
        json_put(object, "error", json_error(mismatch.margin));
        json_put(object, "bound", json_bound(mismatch.margin.bound));
    }
}

static void put_inputs(json_t *object, const struct outcome *outcome)
{
    json_t *inputs = json_object();
    EACH (input, outcome->values) {
        const strings elements = shows_input(outcome, input) ? element_texts(input) : (strings){0};
        if (elements.count)
            json_put(inputs, input->name, json_texts(elements));
    }
    if (json_object_size(inputs))
        json_put(object, "inputs", inputs);
}

static void put_element(json_t *object, struct position position)
{
    json_put(object, "index", json_integer(position.index));
    if (position.has_rows) {
        json_put(object, "row", json_integer(position.row));
        json_put(object, "column", json_integer(position.column));
    }
    if (*position.field)
        json_put(object, "field", json_text(position.field + (*position.field == '.')));
}

static void put_subject(json_t *object, const struct outcome *outcome)
{
    const struct lc_fault *fault = &outcome->fault;
    const struct buffer *buffer = find_buffer(outcome, fault->subject);
    const bool has_rows = buffer && buffer->stride;
    switch (fault->cause) {
    case LC_ELEMENT_DIFFERS:
    case LC_ELEMENT_UNWRITTEN:
    case LC_ELEMENT_CHANGED:
        json_put(object, "buffer", json_text(fault->subject));
        put_element(object, position_of(buffer, fault->element.index));
        break;
    case LC_RESULT_DIFFERS:
        json_put(object, "result", json_text(fault->subject));
        break;
    case LC_OUTSIDE:
        json_put(object, "buffer", json_text(fault->subject));
        json_put(object, "bytes_outside", json_count(fault->outside.bytes));
        if (has_rows)
            json_put(object, "row", json_count(fault->outside.row - buffer->top));
        break;
    case LC_REGISTER:
    case LC_NOT_EXTENDED:
        json_put(object, "register", json_text(fault->subject));
        break;
    default:
        break;
    }
}

static json_t *put_place(json_t *object, struct location location)
{
    if (location.function) {
        json_put(object, "function", json_text(location.function));
        json_put(object, "offset", json_count(location.offset));
    }
    json_put_location(object, location);
    return object;
}

json_t *json_failure(const struct failure *failure)
{
    json_t *object = json_object();
    json_put(object, "kind", json_text(kind_name(failure->outcome.fault.kind)));
    json_put(object, "in", json_text(failure->culprit));
    json_put(object, "message", json_text(failure->message));
    if (failure->hint)
        json_put(object, "hint", json_text(failure->hint));
    put_subject(object, &failure->outcome);
    put_difference(object, &failure->outcome);
    put_inputs(object, &failure->outcome);
    put_place(object, failure->location);
    json_put(object, "params", json_params(settings_of(&failure->outcome, false)));
    json_put(object, "depends_on", json_texts(failure->depends_on));
    json_put(object, "replay", json_text(failure->replay));
    return object;
}

static json_t *json_coverage(const struct coverage *coverage)
{
    json_t *lines = json_array(), *code = json_array();
    EACH (line, coverage->missed_lines)
        json_array_append_new(
            lines, json_pack("{s:o, s:i}", "file", json_text(line->file), "line", line->line));
    EACH (start, coverage->missed_code)
        json_array_append_new(code, put_place(json_object(), *start));
    return json_pack("{s:o, s:o, s:o, s:o}", "instructions", json_count(coverage->instructions),
                     "executed", json_count(coverage->executed), "missed_lines", lines,
                     "missed_code", code);
}

static json_t *json_failures(failure_list failures)
{
    json_t *array = json_array();
    EACH (failure, failures)
        json_array_append_new(array, json_failure(*failure));
    return array;
}

static json_t *json_worst_errors(worst_error_list errors)
{
    json_t *array = json_array();
    EACH (worst, errors) {
        json_t *object = json_pack("{s:o}", "name", json_text(worst->name));
        json_object_update(object, json_error(worst->margin));
        json_put(object, "bound", json_bound(worst->margin.bound));
        json_array_append_new(array, object);
    }
    return array;
}

void json_put_status(json_t *row, const struct verdict *verdict)
{
    json_put(row, "status", json_text(status_name(verdict)));
    if (status_of(verdict) != STATUS_UNCHECKED)
        return;
    const struct gap gap = gap_of(verdict);
    json_put(row, "reason", json_text(reason_names[gap.reason]));
    json_put(row, "message", json_text(gap.message));
    json_put(row, "allowed", json_boolean(gap.is_allowed));
}

void report_verdicts_json(verdict_list verdicts, strings gone, uint32_t seed)
{
    static const char *const golden_names[] = {
        [GOLDEN_ABSENT] = "none", [GOLDEN_PASSED] = "pass", [GOLDEN_FAILED] = "fail"};
    json_t *rows = json_array();
    EACH (verdict, verdicts) {
        json_t *row = json_row(verdict->build, verdict->kernel->name,
                               verdict->function ? verdict->function->name : NULL);
        if (verdict->vector_bits)
            json_put(row, "vector_bits", json_count(verdict->vector_bits));
        const unsigned streaming_bits =
            verdict->build ? streaming_bits_at(verdict->build->recipe.target, verdict->vector_bits)
                           : 0;
        if (streaming_bits)
            json_put(row, "streaming_bits", json_count(streaming_bits));
        json_put_status(row, verdict);
        if (verdict->is_cached)
            json_put(row, "cached", json_true());
        json_put(row, "cases", json_count(verdict->cases));
        if (verdict->golden != GOLDEN_NOT_RUN)
            json_put(row, "golden", json_text(golden_names[verdict->golden]));
        if (verdict->change)
            json_put(row, "change", json_text(verdict->change));
        if (verdict->coverage)
            json_put(row, "coverage", json_coverage(verdict->coverage));
        if (verdict->failure)
            json_put(row, "fault", json_failure(verdict->failure));
        if (verdict->unreached)
            json_put(row, "unreached", json_count(verdict->unreached));
        if (verdict->faults.count)
            json_put(row, "faults", json_failures(verdict->faults));
        if (verdict->known.count)
            json_put(row, "known", json_failures(verdict->known));
        if (verdict->worst_errors.count)
            json_put(row, "worst_errors", json_worst_errors(verdict->worst_errors));
        json_put(row, "warnings", json_failures(verdict->warnings));
        json_array_append_new(rows, row);
    }
    json_t *document = json_pack("{s:o, s:o}", "results", rows, "seed", json_count(seed));
    if (gone.count)
        json_put(document, "gone", json_texts(gone));
    print_document(document);
}
