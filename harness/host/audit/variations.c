#include "variations.h"

/* A stride or a size that is odd, or twice an odd number, is among any three in a row. */
enum { STEPS = 2, MAX_VARIED_DRAWS = 8 };

static bool holds(const struct buffer *buffer, uint64_t address)
{
    const uint64_t size = lc_bytes_of(buffer->type) ? lc_bytes_of(buffer->type) : 1;
    const int64_t last_row =
        (int64_t)((buffer->rows - 1) * size * width_of_element(buffer->element)) * buffer->stride;
    const uint64_t start = buffer->address + (uint64_t)(last_row < 0 ? last_row : 0);
    const uint64_t bytes = (uint64_t)(last_row < 0 ? -last_row : last_row) + buffer->width * size;

    /* A predicated access may start just outside. */
    return address - (start - MVE_BYTES) < bytes + 2 * MVE_BYTES;
}

static void add_knob(settings *to, const char *owner, enum lc_knob knob, uint32_t value)
{
    PUSH(*to, knob_setting(owner, knob, LC_SET_EXACT, value));
}

/* Its address becomes a multiple of `alignment` and of no more, or of 64 for that. */
static void add_placement(settings *to, const struct buffer *buffer, unsigned alignment)
{
    add_knob(to, buffer->name, LC_KNOB_AT_END, 0);
    add_knob(to, buffer->name, LC_KNOB_OFFSET, lc_knobs[LC_KNOB_OFFSET].max + 1 - alignment);
}

static void vary_buffer(variation_list *variations, const struct buffer *buffer, unsigned demand)
{
    for (unsigned alignment = buffer->align; alignment < demand; alignment *= 2) {
        settings changes = {0};
        add_placement(&changes, buffer, alignment);
        PUSH(*variations, changes);
    }
}

/* Code that tests whether two pointers agree in their low bits needs them moved together. */
static settings all_placed(const struct outcome *outcome, unsigned alignment)
{
    settings changes = {0};
    EACH (buffer, outcome->buffers)
        add_placement(&changes, buffer, alignment);
    return changes;
}

static void add_next_value(settings *to, const struct draw *draw, int64_t step)
{
    struct draw next = *draw;
    const bool is_at_top = (uint64_t)draw->max - (uint64_t)draw->value < (uint64_t)step;
    next.value = (int64_t)((uint64_t)draw->value + (uint64_t)(is_at_top ? -step : step));
    PUSH(*to, setting_of(&next, LC_SET_NEAREST));
}

static void vary_draws(variation_list *variations, const struct outcome *outcome)
{
    size_t varied = 0;
    EACH (draw, outcome->draws) {
        if ((draw->kind != LC_DRAW_SIZE && draw->kind != LC_DRAW_INT) || draw->min == draw->max ||
            varied++ >= MAX_VARIED_DRAWS)
            continue;
        for (int64_t step = 1; step <= STEPS; step++) {
            settings changes = {0};
            add_next_value(&changes, draw, step);
            PUSH(*variations, changes);
        }
    }
}

/* The first row is aligned, as code that tests only that would have it, and there is a second. */
static void vary_strides(variation_list *variations, const struct outcome *outcome)
{
    bool has_rows = false, has_one_row = false;
    EACH (buffer, outcome->buffers) {
        has_rows |= buffer->stride != 0;
        has_one_row |= buffer->stride != 0 && buffer->rows == 1;
    }
    for (uint32_t pad = 0; has_rows && pad <= STEPS; pad++) {
        settings changes = all_placed(outcome, lc_knobs[LC_KNOB_OFFSET].max + 1);
        EACH (buffer, outcome->buffers) {
            add_knob(&changes, buffer->name, LC_KNOB_PAD, pad);
            add_knob(&changes, buffer->name, LC_KNOB_PAGED, 0);
            add_knob(&changes, buffer->name, LC_KNOB_NEGATIVE, 0);
        }
        EACH (draw, outcome->draws)
            if (has_one_row && draw->kind == LC_DRAW_SIZE && draw->value == 1)
                add_next_value(&changes, draw, 1);
        PUSH(*variations, changes);
    }
}

variation_list misaligning_variations(const struct trace *trace, const struct suspects *suspects)
{
    const struct outcome *outcome = &trace->outcome;
    variation_list variations = {0};
    unsigned widest = 0; /* of the demands on buffers of smaller elements */
    EACH (buffer, outcome->buffers) {
        unsigned demand = 0;
        EACH (seen, trace->demands)
            if (seen->alignment > demand && holds(buffer, seen->address))
                demand = seen->alignment;
        if (demand > lc_bytes_of(buffer->type)) {
            vary_buffer(&variations, buffer, demand);
            widest = demand > widest ? demand : widest;
        }
    }
    for (unsigned alignment = 1; alignment < widest; alignment *= 2)
        PUSH(variations, all_placed(outcome, alignment));
    if (widest)
        vary_strides(&variations, outcome);
    if (widest || suspects->may_misalign_stack)
        vary_draws(&variations, outcome);
    return variations;
}
