#include "outcome.h"

#include <signal.h>
#include <sys/wait.h>

static void clear_case(struct outcome *outcome)
{
    outcome->draws.count = outcome->buffers.count = 0;
    outcome->lanes.count = outcome->values.count = 0;
}

void clear_outcome(struct outcome *outcome)
{
    clear_case(outcome);
    outcome->usage.draws.count = outcome->usage.used.count = 0;
    outcome->message = NULL;
    outcome->arguments.count = outcome->samples.count = 0;
    outcome->vacuous.count = outcome->errors.count = outcome->warnings.count = 0;
    outcome->is_in_call = false;
    outcome->fault = (struct lc_fault){.kind = LC_PASS};
    outcome->count = outcome->seed = outcome->serial = outcome->function = 0;
}

static uint64_t take_number(struct record *record)
{
    return lc_get_number(&record->fields);
}

static uint32_t take_at_most(struct record *record, uint32_t limit)
{
    return lc_get_below(&record->fields, limit + 1);
}

static lc_type take_type(struct record *record)
{
    const lc_type type = take_at_most(record, LC_BRAIN | LC_FLOAT | 8);
    record->fields.is_garbled |= __builtin_popcountll(lc_bytes_of(type)) != 1;
    return type;
}

static struct draw take_draw(struct record *record)
{
    struct draw draw = {.name = take_text(record)};
    draw.kind = (enum lc_draw_kind)take_at_most(record, LC_DRAW_KNOB);
    draw.knob = (enum lc_knob)take_at_most(record, LC_KNOBS - (draw.kind == LC_DRAW_KNOB));
    draw.is_pinned = take_number(record);
    draw.min = (int64_t)take_number(record);
    draw.max = (int64_t)take_number(record);
    draw.value = (int64_t)take_number(record);
    int64_t options[LC_MAX_CHOICES] = {0};
    while (!record->fields.is_at_end && draw.option_count < LC_MAX_CHOICES)
        options[draw.option_count++] = (int64_t)take_number(record);
    draw.options = intern_bytes(options, draw.option_count * sizeof *options);
    return draw;
}

static struct buffer take_buffer(struct record *record)
{
    struct buffer buffer = {.name = take_text(record)};
    buffer.role = (enum lc_role)take_at_most(record, LC_INOUT);
    buffer.type = take_type(record);
    buffer.width = take_number(record);
    buffer.rows = take_number(record);
    buffer.stride = (int64_t)take_number(record);
    buffer.address = take_number(record);
    buffer.pattern = (enum lc_pattern)take_at_most(record, LC_DATA_PATTERNS);
    buffer.align = take_number(record);
    buffer.is_secret = take_number(record);
    return buffer;
}

static struct lanes take_lanes(struct record *record)
{
    struct lanes lanes = {.which = (enum lc_lanes)take_at_most(record, LC_LANES_ACTUAL)};
    lanes.name = take_text(record);
    lanes.type = take_type(record);
    lanes.first = take_number(record);
    while (!record->fields.is_at_end && lanes.count < LC_SHOWN_LANES)
        lanes.values[lanes.count++] = take_number(record);
    return lanes;
}

size_t byte_count(const struct values *values)
{
    return values->width * values->rows * lc_bytes_of(values->type);
}

static struct values take_values(struct record *record)
{
    struct values values = {.which = (enum lc_values)take_at_most(record, LC_VALUES_RESULT)};
    values.name = take_text(record);
    values.type = take_type(record);
    values.width = take_at_most(record, LC_MAX_BUFFER_BYTES);
    values.rows = take_at_most(record, LC_MAX_BUFFER_BYTES);
    values.tolerance.ulp = take_number(record);
    values.tolerance.abs = lc_double_of(take_number(record));
    values.tolerance.snr = lc_double_of(take_number(record));
    values.tolerance.modulo = take_number(record);
    values.bytes = take_bytes(record, byte_count(&values));
    return values;
}

static struct worst_error take_error(struct record *record)
{
    struct worst_error worst = {.function = take_at_most(record, LC_MAX_VARIANTS)};
    worst.name = take_text(record);
    worst.measures = (uint32_t)take_number(record);
    worst.error.ulp = take_number(record);
    worst.error.abs = lc_double_of(take_number(record));
    worst.error.noise = lc_double_of(take_number(record));
    return worst;
}

static void take_fault(struct outcome *outcome, struct record *record)
{
    outcome->fault = lc_get_fault(&record->fields);
    const bool is_verdict = outcome->fault.kind != LC_DROPPED && outcome->fault.kind != LC_BAD_SPEC;
    record->fields.is_garbled |= is_verdict && outcome->fault.function > outcome->function;
}

/* A pass that has scratch of its own describes it again, and the later one holds. */
static void add_draw(struct outcome *outcome, struct draw draw)
{
    for (size_t i = 0; i < outcome->draws.count && draw.kind == LC_DRAW_KNOB; i++) {
        if (outcome->draws.items[i].knob == draw.knob &&
            outcome->draws.items[i].name == draw.name) {
            outcome->draws.items[i] = draw;
            return;
        }
    }
    PUSH(outcome->draws, draw);
}

static void add_buffer(struct outcome *outcome, struct buffer buffer)
{
    const struct buffer *earlier = find_buffer(outcome, buffer.name);
    if (earlier)
        outcome->buffers.items[earlier - outcome->buffers.items] = buffer;
    else
        PUSH(outcome->buffers, buffer);
}

static bool add_to_case(struct outcome *outcome, struct record *record)
{
    if (equal(record->word, "at")) {
        outcome->serial = (uint32_t)take_number(record);
        outcome->function = take_at_most(record, LC_MAX_VARIANTS);
        outcome->is_in_call = false;
    } else if (equal(record->word, "inside")) {
        outcome->is_in_call = take_number(record);
    } else if (equal(record->word, "begin")) {
        clear_case(outcome);
        outcome->seed = (uint32_t)take_number(record);
    } else if (equal(record->word, "draw")) {
        add_draw(outcome, take_draw(record));
    } else if (equal(record->word, "buffer")) {
        add_buffer(outcome, take_buffer(record));
    } else if (equal(record->word, "lanes")) {
        PUSH(outcome->lanes, take_lanes(record));
    } else if (equal(record->word, "values")) {
        PUSH(outcome->values, take_values(record));
    } else if (equal(record->word, "arguments")) {
        for (int i = 0; i < LC_REGISTER_ARGUMENTS; i++)
            PUSH(outcome->arguments, take_number(record));
    } else if (equal(record->word, "sample")) {
        outcome->clock = (enum lc_clock)take_at_most(record, LC_NANOSECONDS);
        PUSH(outcome->samples, lc_double_of(take_number(record)));
    } else if (equal(record->word, "fault")) {
        take_fault(outcome, record);
    } else {
        return false;
    }
    return true;
}

static bool add_to_summary(struct outcome *outcome, struct record *record, settings given)
{
    if (equal(record->word, "warned")) {
        PUSH(outcome->warnings, copy_of_case(outcome));
        outcome->fault.kind = LC_PASS;
    } else if (equal(record->word, "name")) {
        PUSH(outcome->usage.draws, take_text(record));
    } else if (equal(record->word, "used") && given.count) {
        PUSH(outcome->usage.used,
             given.items[take_at_most(record, (uint32_t)given.count - 1)].name);
    } else if (equal(record->word, "vacuous")) {
        PUSH(outcome->vacuous, take_text(record));
    } else if (equal(record->word, "error")) {
        PUSH(outcome->errors, take_error(record));
    } else if (equal(record->word, "seen")) {
        outcome->has_called = take_number(record);
        outcome->has_output = take_number(record);
        outcome->has_observed = take_number(record);
        outcome->has_secrets = take_number(record);
    } else if (equal(record->word, "done")) {
        outcome->count = take_number(record);
    } else {
        return false;
    }
    return true;
}

bool add_record(struct outcome *outcome, struct record *record, settings given)
{
    return (add_to_case(outcome, record) || add_to_summary(outcome, record, given)) &&
           !record->fields.is_garbled;
}

bool is_death(const struct lc_fault *fault)
{
    return fault->cause == LC_EXITED || fault->cause == LC_TIMED_OUT || fault->cause == LC_GARBLED;
}

bool is_killed(const struct lc_fault *fault)
{
    const int status = (int)fault->wait_status;
    return fault->cause == LC_EXITED && WIFSIGNALED(status) &&
           (WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGTERM ||
            WTERMSIG(status) == SIGHUP);
}

struct outcome copy_of_case(const struct outcome *outcome)
{
    struct outcome copy = {
        .fault = outcome->fault, .message = outcome->message, .seed = outcome->seed};
    EACH (draw, outcome->draws)
        PUSH(copy.draws, *draw);
    EACH (buffer, outcome->buffers)
        PUSH(copy.buffers, *buffer);
    EACH (lanes, outcome->lanes)
        PUSH(copy.lanes, *lanes);
    return copy;
}

const struct draw *find_draw(const struct outcome *outcome, const char *name)
{
    EACH (draw, outcome->draws)
        if (draw->kind != LC_DRAW_KNOB && equal(draw->name, name))
            return draw;
    return NULL;
}

uint32_t knob_value(const struct outcome *outcome, const char *owner, enum lc_knob knob)
{
    EACH (draw, outcome->draws)
        if (draw->knob == knob && equal(draw->name, owner))
            return (uint32_t)draw->value;
    return 0;
}

const struct buffer *find_buffer(const struct outcome *outcome, const char *name)
{
    EACH (buffer, outcome->buffers)
        if (equal(buffer->name, name))
            return buffer;
    return NULL;
}

const struct lanes *find_lanes(const struct outcome *outcome, enum lc_lanes which)
{
    EACH (lanes, outcome->lanes)
        if (lanes->which == which)
            return lanes;
    return NULL;
}

struct setting setting_of(const struct draw *draw, enum lc_setting_kind kind)
{
    if (draw->kind == LC_DRAW_REAL)
        return real_setting(draw->name, kind, lc_double_of((uint64_t)draw->value));
    if (draw->kind == LC_DRAW_KNOB)
        return knob_setting(draw->name, draw->knob, kind, (uint32_t)draw->value);
    if (draw->kind == LC_DRAW_SIZE)
        return size_setting(draw->name, kind, (uint64_t)draw->value);
    return integer_setting(draw->name, kind, draw->value);
}

settings settings_of(const struct outcome *outcome, bool knobs)
{
    settings list = {0};
    EACH (draw, outcome->draws)
        if (draw->kind != LC_DRAW_KNOB || knobs)
            PUSH(list, setting_of(draw, LC_SET_EXACT));
    return list;
}
