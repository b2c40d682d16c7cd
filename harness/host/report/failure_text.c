#include <inttypes.h>

#include "../result/explain.h"
#include "report.h"

enum { MAX_SHOWN_BUFFERS = 12 };

static const char *buffer_text(const struct outcome *outcome, const struct buffer *buffer)
{
    text line = {0};
    append(&line, "%s: %s[%" PRIu64 "]", buffer->name, type_name(buffer->type), buffer->width);
    if (buffer->stride)
        append(&line, " in %s, stride %" PRId64, plural(buffer->rows, "row"), buffer->stride);
    for (const struct buffer *other = outcome->buffers.items; other < buffer; other++)
        if (other->address == buffer->address)
            return format("%s, the same memory as %s", text_of(&line), other->name);
    if (buffer->address % 64)
        append(&line, ", at 64n + %" PRIu64, buffer->address % 64);
    const bool repeats = knob_value(outcome, LC_CASE_OWNER, LC_KNOB_REPEAT);
    if (buffer->pattern < LC_DATA_PATTERNS)
        append(&line, ", data %s", repeats ? "all alike" : lc_pattern_names[buffer->pattern]);
    return text_of(&line);
}

static void append_field(text *to, const char *label, const char *value)
{
    append(to, "  %-9s %s\n", label, value);
}

static bool lane_differs(const struct outcome *outcome, size_t lane)
{
    const struct lanes *expected = find_lanes(outcome, LC_LANES_EXPECTED);
    const struct lanes *actual = find_lanes(outcome, LC_LANES_ACTUAL);
    return expected && actual && lane < actual->count &&
           !lc_matches(actual->type, expected->values[lane], actual->values[lane],
                       (struct lc_tolerance){0});
}

static int lane_width(const struct outcome *outcome, uint64_t last_index)
{
    int width = wider(0, format("%" PRIu64, last_index));
    EACH (lanes, outcome->lanes)
        for (size_t i = 0; i < lanes->count; i++)
            width = wider(width, element_text(lanes->type, lanes->values[i]));
    return width;
}

static void append_lanes(text *to, const struct outcome *outcome, bool is_coloured)
{
    const struct lanes *actual = find_lanes(outcome, LC_LANES_ACTUAL);
    if (!actual)
        return;
    const bool is_buffer = outcome->fault.cause != LC_RESULT_DIFFERS;
    const struct buffer *buffer = is_buffer ? find_buffer(outcome, actual->name) : NULL;
    const bool has_rows = buffer && buffer->stride && buffer->width;
    const uint64_t first = has_rows ? actual->first % buffer->width : actual->first;
    const int width = lane_width(outcome, first + actual->count);
    if (is_buffer) {
        append(to, "  %-9s", has_rows ? "column" : "index");
        for (size_t i = 0; i < actual->count; i++)
            append(to, " %*" PRIu64, width, first + i);
        append(to, "\n");
    }
    EACH (lanes, outcome->lanes) {
        static const char *const labels[] = {NULL, "expected", "actual"};
        append(to, "  %-9s", lanes->which == LC_LANES_INPUT ? lanes->name : labels[lanes->which]);
        for (size_t i = 0; i < lanes->count; i++) {
            const bool is_red = is_coloured && lanes == actual && lane_differs(outcome, i);
            append(to, " %s%*s%s", is_red ? colour(RED) : "", width,
                   element_text(lanes->type, lanes->values[i]), is_red ? colour(PLAIN) : "");
        }
        append(to, "\n");
    }
    text marks = {0};
    for (size_t i = 0; i < actual->count && is_buffer; i++)
        if (lane_differs(outcome, i))
            append(&marks, "%*s", (int)((i + 1) * (size_t)(width + 1) - 1 - marks.count), "^");
    if (marks.count)
        append_field(to, "", text_of(&marks));
}

static const char *location_text(const struct location *location)
{
    if (!location->file)
        return location->function;
    return format("%s, %s:%d", location->function, location->file, location->line);
}

const char *failure_text(const struct failure *failure, bool is_coloured)
{
    const struct outcome *outcome = &failure->outcome;
    text report = {0};
    append(&report, "  %s\n", failure->message);
    if (failure->location.function)
        append_field(&report, "in", location_text(&failure->location));
    const settings params = settings_of(outcome, false);
    if (params.count)
        append_field(&report, "params", settings_text(params));
    for (size_t i = 0; i < outcome->buffers.count && i < MAX_SHOWN_BUFFERS; i++)
        append_field(&report, i ? "" : "buffers", buffer_text(outcome, &outcome->buffers.items[i]));
    if (failure->depends_on.count)
        append_field(&report, "needs", join(failure->depends_on, ", "));
    append_lanes(&report, outcome, is_coloured);
    append_field(&report, "replay", failure->replay);
    return text_of(&report);
}
