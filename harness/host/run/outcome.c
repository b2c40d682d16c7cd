#include "outcome.h"

#include <signal.h>
#include <sys/wait.h>

static void clear_case(struct outcome *outcome)
{
    outcome->draws.count = outcome->buffers.count = 0;
    outcome->lanes.count = outcome->values.count = 0;
    outcome->tolerance = (struct lc_tolerance){0};
}

void clear_outcome(struct outcome *outcome)
{
    clear_case(outcome);
    outcome->usage.draws.count = outcome->usage.used.count = 0;
    outcome->message = outcome->left_by = outcome->last_words = NULL;
    outcome->tested.count = 0;
    outcome->arguments.count = outcome->samples.count = 0;
    outcome->vacuous.count = outcome->errors.count = outcome->warnings.count = 0;
    outcome->is_in_call = false;
    outcome->fault = (struct lc_fault){.kind = LC_PASS};
    outcome->count = outcome->seed = outcome->serial = outcome->function = 0;
}

static lc_type as_type(struct lc_reader *from, uint64_t number)
{
    const lc_type type = lc_at_most(from, number, LC_BRAIN | LC_FLOAT | 8);
    from->is_garbled |= __builtin_popcountll(lc_bytes_of(type)) != 1;
    return type;
}

static struct draw take_draw(struct lc_reader *from)
{
    const struct lc_draw_fields got = LC_GET(from, draw);
    struct draw draw = {.name = take_text(from),
                        .kind = lc_at_most(from, got.kind, LC_DRAW_KNOB),
                        .knob = lc_at_most(from, got.knob, LC_KNOBS - (got.kind == LC_DRAW_KNOB)),
                        .is_pinned = got.is_pinned,
                        .min = (int64_t)got.min,
                        .max = (int64_t)got.max,
                        .value = (int64_t)got.value};
    int64_t options[LC_MAX_CHOICES] = {0};
    while (!from->is_at_end && draw.option_count < LC_MAX_CHOICES)
        options[draw.option_count++] = (int64_t)lc_get_number(from);
    draw.options = intern_bytes(options, draw.option_count * sizeof *options);
    return draw;
}

static const struct element_type *as_element(struct lc_reader *from, uint64_t number,
                                             element_types elements)
{
    return lc_at_most(from, number, (uint32_t)elements.count) ? &elements.items[number - 1] : NULL;
}

static struct buffer take_buffer(struct lc_reader *from, element_types elements)
{
    const struct lc_buffer_fields got = LC_GET(from, buffer);
    return (struct buffer){.name = take_text(from),
                           .role = lc_at_most(from, got.role, LC_INOUT),
                           .type = as_type(from, got.type),
                           .width = got.width,
                           .rows = got.rows,
                           .stride = (int64_t)got.stride,
                           .address = got.address,
                           .element = as_element(from, got.element, elements),
                           .top = got.top,
                           .left = got.left,
                           .pattern = lc_at_most(from, got.pattern, LC_DATA_PATTERNS),
                           .align = got.align,
                           .is_secret = got.is_secret};
}

static struct lanes take_lanes(struct lc_reader *from)
{
    const struct lc_lanes_fields got = LC_GET(from, lanes);
    struct lanes lanes = {.name = take_text(from),
                          .which = lc_at_most(from, got.which, LC_LANES_ACTUAL),
                          .type = as_type(from, got.type),
                          .first = got.first};
    while (!from->is_at_end && lanes.count < LC_SHOWN_LANES)
        lanes.values[lanes.count++] = lc_get_number(from);
    return lanes;
}

size_t byte_count(const struct values *values)
{
    return values->width * values->rows * lc_bytes_of(values->type);
}

static struct values take_values(struct lc_reader *from, element_types elements)
{
    const struct lc_values_fields got = LC_GET(from, values);
    struct values values = {
        .name = take_text(from),
        .which = lc_at_most(from, got.which, LC_VALUES_GIVEN),
        .element = as_element(from, got.element, elements),
        .type = as_type(from, got.type),
        .width = lc_at_most(from, got.width, LC_MAX_BUFFER_BYTES),
        .rows = lc_at_most(from, got.rows, LC_MAX_BUFFER_BYTES),
        .tolerance = {got.ulp, lc_double_of(got.abs), lc_double_of(got.snr), got.modulo}};
    values.bytes = take_bytes(from, byte_count(&values));
    return values;
}

static struct worst_error take_error(struct lc_reader *from)
{
    const struct lc_error_fields got = LC_GET(from, error);
    return (struct worst_error){
        .name = take_text(from),
        .function = lc_at_most(from, got.function, LC_MAX_VARIANTS),
        .margin = {{got.ulp, lc_double_of(got.abs), lc_double_of(got.noise)},
                   {got.ulp_bound, lc_double_of(got.abs_bound), lc_double_of(got.snr_bound), 0}}};
}

static void take_fault(struct outcome *outcome, struct lc_reader *from)
{
    outcome->fault = lc_get_fault(from);
    const bool is_verdict = outcome->fault.kind != LC_DROPPED && outcome->fault.kind != LC_BAD_SPEC;
    from->is_garbled |= is_verdict && outcome->fault.function > outcome->function;
}

/* Each pass that has its own scratch describes it again; the latest description is kept. */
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

static bool add_to_summary(struct outcome *outcome, const char *word, struct lc_reader *from,
                           settings given)
{
    if (equal(word, "warned")) {
        PUSH(outcome->warnings, copy_of_case(outcome));
        outcome->fault.kind = LC_PASS;
    } else if (equal(word, "name")) {
        PUSH(outcome->usage.draws, take_text(from));
    } else if (equal(word, "used") && given.count) {
        const uint32_t used =
            lc_at_most(from, LC_GET(from, used).setting, (uint32_t)given.count - 1);
        PUSH(outcome->usage.used, given.items[used].name);
    } else if (equal(word, "tested")) {
        PUSH(outcome->tested, take_text(from));
    } else if (equal(word, "vacuous")) {
        PUSH(outcome->vacuous, take_text(from));
    } else if (equal(word, "error")) {
        PUSH(outcome->errors, take_error(from));
    } else if (equal(word, "seen")) {
        const struct lc_seen_fields got = LC_GET(from, seen);
        outcome->has_called = got.has_called;
        outcome->has_output = got.has_output;
        outcome->has_observed = got.has_observed;
        outcome->has_secrets = got.has_secrets;
        outcome->ignores_inputs = got.ignores_inputs;
        outcome->has_changed_statics = got.has_changed_statics;
    } else if (equal(word, "done")) {
        outcome->count = LC_GET(from, done).count;
    } else {
        return false;
    }
    return true;
}

bool add_record(struct outcome *outcome, struct record *record, settings given)
{
    const char *word = record->word;
    struct lc_reader *from = &record->fields;
    if (equal(word, "at")) {
        const struct lc_at_fields got = LC_GET(from, at);
        outcome->serial = (uint32_t)got.serial;
        outcome->function = lc_at_most(from, got.function, LC_MAX_VARIANTS);
        outcome->is_in_call = false;
    } else if (equal(word, "inside")) {
        outcome->is_in_call = LC_GET(from, inside).is_in_call;
    } else if (equal(word, "begin")) {
        clear_case(outcome);
        outcome->seed = (uint32_t)LC_GET(from, begin).seed;
    } else if (equal(word, "draw")) {
        add_draw(outcome, take_draw(from));
    } else if (equal(word, "buffer")) {
        add_buffer(outcome, take_buffer(from, outcome->elements));
    } else if (equal(word, "lanes")) {
        PUSH(outcome->lanes, take_lanes(from));
    } else if (equal(word, "values")) {
        PUSH(outcome->values, take_values(from, outcome->elements));
    } else if (equal(word, "tolerance")) {
        const struct lc_tolerance_fields got = LC_GET(from, tolerance);
        outcome->tolerance = (struct lc_tolerance){got.ulp, lc_double_of(got.abs),
                                                   lc_double_of(got.snr), got.modulo};
        outcome->noise = lc_double_of(got.noise);
    } else if (equal(word, "leaving")) {
        outcome->fault.lr = LC_GET(from, leaving).lr;
        outcome->left_by = take_text(from);
    } else if (equal(word, "arguments")) {
        for (int i = 0; i < LC_REGISTER_ARGUMENTS; i++)
            PUSH(outcome->arguments, lc_get_number(from));
    } else if (equal(word, "sample")) {
        const struct lc_sample_fields got = LC_GET(from, sample);
        outcome->clock = lc_at_most(from, got.clock, LC_NANOSECONDS);
        PUSH(outcome->samples, lc_double_of(got.ticks));
    } else if (equal(word, "fault")) {
        take_fault(outcome, from);
    } else {
        from->is_garbled |= !add_to_summary(outcome, word, from, given);
    }
    return !from->is_garbled;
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
    struct outcome copy = {.fault = outcome->fault,
                           .message = outcome->message,
                           .seed = outcome->seed,
                           .tolerance = outcome->tolerance,
                           .noise = outcome->noise,
                           .left_by = outcome->left_by,
                           .last_words = outcome->last_words};
    PUSH_ALL(copy.values, outcome->values);
    PUSH_ALL(copy.draws, outcome->draws);
    PUSH_ALL(copy.buffers, outcome->buffers);
    PUSH_ALL(copy.lanes, outcome->lanes);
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

uint64_t width_of_element(const struct element_type *element)
{
    return element ? element->fields.bytes : 1;
}
