#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

#include "../result/explain.h"
#include "../result/mismatch.h"
#include "report.h"

enum { MAX_SHOWN_BUFFERS = 12, LABEL_WIDTH = 9, INDENT = LABEL_WIDTH + 3, WIDEST_INPUT = 100 };

static const char *buffer_text(const struct outcome *outcome, const struct buffer *buffer)
{
    text line = {0};
    append(&line, "%s: %s[%" PRIu64 "]", buffer->name,
           buffer->element ? buffer->element->name : type_name(buffer->type),
           buffer->width / width_of_element(buffer->element));
    if (buffer->stride)
        append(&line, " in %s, stride %" PRId64, plural(buffer->rows, "row"), buffer->stride);
    if (buffer->top || buffer->left)
        append(&line, ", with its border");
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
    append(to, "  %-*s %s\n", LABEL_WIDTH, label, value);
}

static int lane_width(const struct outcome *outcome, int64_t last_index)
{
    int width = wider(0, format("%" PRId64, last_index));
    EACH (lanes, outcome->lanes)
        for (size_t i = 0; i < lanes->count; i++)
            width = wider(width, element_text(lanes->type, lanes->values[i]));
    return width;
}

/* Lanes side by side, under their indexes. */
struct lane_table {
    const struct outcome *outcome;
    const struct lanes *actual;
    const char *title; /* of the indexes; NULL for a result or a field */
    int64_t first_index;
    int width;
    bool is_coloured;
};

static void append_columns(text *to, const struct lane_table *table, size_t start, size_t end)
{
    static const char *const labels[] = {NULL, "expected", "actual"};
    const struct outcome *outcome = table->outcome;
    text indexes = {0}, marks = {0};
    for (size_t i = start; i < end && table->title; i++) {
        append(&indexes, "%s%*" PRId64, i > start ? " " : "", table->width,
               table->first_index + (int64_t)i);
        if (is_lane_wrong(outcome, i))
            append(&marks, "%*s", (int)(indexes.count - marks.count), "^");
    }
    if (indexes.count)
        append_field(to, table->title, text_of(&indexes));
    EACH (lanes, outcome->lanes) {
        append(to, "  %-*s", LABEL_WIDTH,
               lanes->which == LC_LANES_INPUT ? lanes->name : labels[lanes->which]);
        for (size_t i = start; i < end; i++) {
            const bool is_red =
                table->is_coloured && lanes == table->actual && is_lane_wrong(outcome, i);
            append(to, " %s%*s%s", is_red ? colour(RED) : "", table->width,
                   element_text(lanes->type, lanes->values[i]), is_red ? colour(PLAIN) : "");
        }
        append(to, "\n");
    }
    if (marks.count)
        append_field(to, "", text_of(&marks));
}

static void append_lanes(text *to, const struct outcome *outcome, bool is_coloured)
{
    const struct lanes *actual = find_lanes(outcome, LC_LANES_ACTUAL);
    if (!actual)
        return;
    const bool is_buffer = outcome->fault.cause != LC_RESULT_DIFFERS;
    const struct buffer *buffer = is_buffer ? find_buffer(outcome, actual->name) : NULL;
    const struct position position = position_of(buffer, actual->first);
    const int64_t first = position.has_rows ? position.column : position.index;
    const struct lane_table table = {
        outcome,
        actual,
        !is_buffer || (buffer && buffer->element) ? NULL
        : position.has_rows                       ? "column"
                                                  : "index",
        first,
        wider(lane_width(outcome, first + (int64_t)actual->count), format("%" PRId64, first)),
        is_coloured};
    const size_t fitting = (size_t)MAX(1, (output_columns() - INDENT + 1) / (table.width + 1));
    for (size_t start = 0; start < actual->count; start += fitting)
        append_columns(to, &table, start, MIN(start + fitting, actual->count));
}

static bool is_whole_in_lanes(const struct outcome *outcome, const struct values *input)
{
    EACH (lanes, outcome->lanes)
        if (lanes->which == LC_LANES_INPUT && equal(lanes->name, input->name) &&
            lanes->count == input->width * input->rows)
            return true;
    return false;
}

/* Each row of the input starts a line. */
static void append_input(text *to, const char *label, const struct values *input, uint64_t more)
{
    const int columns = MIN(output_columns(), WIDEST_INPUT),
              indent = INDENT + (int)strlen(input->name) + 1;
    int column = indent;
    append(to, "  %-*s %s:", LABEL_WIDTH, label, input->name);
    strings words = element_texts(input);
    const uint64_t unit = width_of_element(input->element);
    if (more > 0)
        PUSH(words, format("and %" PRIu64 " more", more / unit));
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (i > 0 && (i * unit % input->width == 0 || column + 1 + (int)strlen(word) > columns)) {
            append(to, "\n%*s", indent, "");
            column = indent;
        }
        append(to, " %s", word);
        column += 1 + (int)strlen(word);
    }
    append(to, "\n");
}

/* Of a large input the lanes show what matters, if it lines up with the output. */
static void append_inputs(text *to, const struct outcome *outcome)
{
    size_t shown = 0;
    EACH (input, outcome->values) {
        const struct buffer *buffer = find_buffer(outcome, input->name);
        if (!shows_input(outcome, input) || !buffer || is_whole_in_lanes(outcome, input))
            continue;
        const uint64_t more = buffer->width * buffer->rows - input->width * input->rows;
        if (shown < MAX_SHOWN_BUFFERS && (more == 0 || !find_lanes(outcome, LC_LANES_INPUT)))
            append_input(to, shown++ ? "" : "inputs", input, more);
    }
}

const char *failure_text(const struct failure *failure, bool is_coloured)
{
    const struct outcome *outcome = &failure->outcome;
    text report = {0};
    append(&report, "  %s\n", failure->message);
    if (failure->hint)
        append_field(&report, "hint", failure->hint);
    if (failure->location.function || failure->location.file)
        append_field(&report, "in", location_text(&failure->location));
    if (failure->inlined.file)
        append_field(&report, "inlining", location_text(&failure->inlined));
    const settings params = settings_of(outcome, false);
    if (params.count)
        append_field(&report, "params", settings_text(params));
    for (size_t i = 0; i < outcome->buffers.count && i < MAX_SHOWN_BUFFERS; i++)
        append_field(&report, i ? "" : "buffers", buffer_text(outcome, &outcome->buffers.items[i]));
    if (failure->depends_on.count)
        append_field(&report, "needs", join(failure->depends_on, ", "));
    append_lanes(&report, outcome, is_coloured);
    append_inputs(&report, outcome);
    append_field(&report, "replay", failure->replay);
    return text_of(&report);
}
