/* The data of lc_in and lc_inout. */
#include "../../generate/fill.h"
#include "../../model/bytes.h"
#include "../../model/hash.h"
#include "../memory/rows.h"
#include "../state/choice.h"
#include "../state/setting.h"
#include "api.h"

/* Stored inputs that no longer fit are left unused; the host sees that in the dump. */
LC_RARE static bool fill_as_told(struct lc_case *c, struct lc_buffer *buffer,
                                 const struct lc_range *range)
{
    const struct lc_setting *setting = lc_setting_for_data(c, buffer->label);
    if (!setting || setting->data_bytes != lc_packed_bytes(buffer))
        return false;
    for (size_t i = 0; i < buffer->width * buffer->rows; i++)
        if (!lc_in_range(range, lc_load(buffer->type, setting->data, i)))
            return false;
    lc_copy(buffer->filled, setting->data, setting->data_bytes);
    return true;
}

/* The number is in two knobs, so that the case replays without the hints that it came from. */
LC_RARE static void draw_value(struct lc_case *c, struct lc_buffer *buffer, struct lc_data *data)
{
    const uint64_t low = lc_draw_knob(c, buffer->label, LC_KNOB_VALUE);
    const uint64_t high = lc_draw_knob(c, buffer->label, LC_KNOB_VALUE_HIGH);
    data->value = lc_constant_as(buffer->type, high << 32 | low);
    buffer->has_bait = true;
    buffer->bait = lc_bait(data);
}

LC_HOT_LOOP void lc_make_input(struct lc_case *c, struct lc_buffer *buffer)
{
    struct lc_data data;
    if (!lc_make_range(&data.range, buffer->type, &buffer->options))
        LC_REJECT(c, buffer->label.name->text, LC_EMPTY_ELEMENT_RANGE);
    const size_t count = buffer->width * buffer->rows;
    lc_survey_note_input(c->plan->notes, buffer->label.key.name, buffer->type, count);

    const uint32_t repeat = c->knobs[LC_KNOB_REPEAT];
    buffer->filled = lc_case_memory(c, (size_t)lc_max(count, repeat) * lc_bytes_of(buffer->type));
    buffer->pattern = (enum lc_pattern)lc_draw_knob(c, buffer->label, LC_KNOB_DATA);
    if (c->selection->setting_count && fill_as_told(c, buffer, &data.range))
        return;

    const struct lc_key key = buffer->label.key;
    const bool is_shared =
        buffer->pattern == LC_DATA_SHARED || buffer->pattern == LC_DATA_ALMOST_SHARED;
    data.pattern = buffer->pattern;
    data.seed = is_shared ? c->plan->seed : lc_mix(c->plan->seed + key.name, key.index);
    data.value = 0;
    if (lc_pattern_uses_value(data.pattern))
        draw_value(c, buffer, &data);
    if (repeat)
        lc_fill_repeating(buffer->filled, count, &data, repeat - 1);
    else
        lc_fill(buffer->filled, count, &data);
}

LC_RARE void lc_load_other_input(struct lc_case *c, struct lc_buffer *buffer)
{
    const uint32_t seed = lc_mix(~c->plan->seed + buffer->label.key.name, buffer->label.key.index);
    struct lc_data data = {.pattern = LC_DATA_RANDOM, .seed = seed};
    if (buffer->pattern == LC_DATA_RANDOM)
        data.pattern = (enum lc_pattern)lc_below(seed, LC_DATA_LATE + 1);
    lc_make_range(&data.range, buffer->type, &buffer->options);

    const size_t memory_used = c->memory_used;
    uint8_t *own = buffer->filled, *other = lc_case_memory(c, lc_packed_bytes(buffer));
    lc_fill(other, buffer->width * buffer->rows, &data);
    buffer->filled = other;
    lc_load_rows(buffer);
    buffer->filled = own;
    c->memory_used = memory_used;
}
