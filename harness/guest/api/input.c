/* The data of lc_in and lc_inout. */
#include "../../generate/fill.h"
#include "../../model/bytes.h"
#include "../../model/hash.h"
#include "../memory/rows.h"
#include "../state/choice.h"
#include "../state/setting.h"
#include "api.h"

/* False if the options leave it no value. */
static bool make_field_range(struct lc_range *range, const struct lc_field *field,
                             const struct lc_options *options)
{
    if (field->kind == LC_FIELD_NUMBER)
        return lc_make_range(range, field->type, options);
    *range = (struct lc_range){.type = 1, .high = field->kind == LC_FIELD_BOOL ? 1 : UINT8_MAX};
    return true;
}

/* Each field gets the pattern, as if it were a buffer of its own. Padding is random. */
LC_RARE void lc_fill_fields(struct lc_case *c, const struct lc_buffer *buffer, uint8_t *packed,
                            struct lc_data data, uint32_t repeat)
{
    const size_t memory_used = c->memory_used, count = lc_packed_bytes(buffer) / buffer->unit;
    const uint64_t constant = data.value;
    lc_paint(packed, lc_packed_bytes(buffer), lc_mix64(data.seed, 0));
    LC_EACH_FIELD (field, buffer->fields) {
        const size_t values = count * field->count, size = lc_bytes_of(field->type),
                     bytes = field->count * size;
        if (!make_field_range(&data.range, field, &buffer->options))
            LC_REJECT(c, buffer->label.name->text, LC_EMPTY_ELEMENT_RANGE);
        lc_survey_note_input(c->plan->notes, buffer->label.key.name, field->type, values);
        data.seed = lc_mix(data.seed, field->offset);
        data.value = lc_constant_as(field->type, constant);
        uint8_t *column = lc_case_memory(c, (size_t)lc_max(values, repeat) * size);
        if (repeat)
            lc_fill_repeating(column, values, &data, repeat - 1);
        else
            lc_fill(column, values, &data);
        for (size_t i = 0; i < count; i++)
            lc_copy(packed + i * buffer->unit + field->offset, column + i * bytes, bytes);
        c->memory_used = memory_used;
    }
}

static bool are_in_range(const struct lc_range *range, const uint8_t *elements, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!lc_in_range(range, lc_load(range->type, elements, i)))
            return false;
    return true;
}

bool lc_allows(const struct lc_buffer *buffer, const uint8_t *element)
{
    struct lc_range range;
    if (!buffer->fields)
        return lc_make_range(&range, buffer->type, &buffer->options) &&
               are_in_range(&range, element, 1);
    LC_EACH_FIELD (field, buffer->fields)
        if (field->kind == LC_FIELD_NUMBER &&
            !(lc_make_range(&range, field->type, &buffer->options) &&
              are_in_range(&range, element + field->offset, field->count)))
            return false;
    return true;
}

/* Stored inputs that no longer fit are left unused; the host sees that in the dump. */
LC_RARE static bool fill_as_told(struct lc_case *c, struct lc_buffer *buffer)
{
    const struct lc_setting *setting = lc_setting_for_data(c, buffer->label);
    if (!setting || setting->data_bytes != lc_packed_bytes(buffer))
        return false;
    const size_t checked = lc_has_range(&buffer->options) ? setting->data_bytes : 0;
    for (size_t at = 0; at < checked; at += buffer->unit)
        if (!lc_allows(buffer, setting->data + at))
            return false;
    lc_copy(buffer->filled, setting->data, setting->data_bytes);
    return true;
}

/* The number is in two knobs, so that the case replays without the hints that it came from. */
LC_RARE static void draw_value(struct lc_case *c, struct lc_buffer *buffer, struct lc_data *data)
{
    const uint64_t low = lc_draw_knob(c, buffer->label, LC_KNOB_VALUE);
    const uint64_t high = lc_draw_knob(c, buffer->label, LC_KNOB_VALUE_HIGH);
    data->value = high << 32 | low;
    if (buffer->fields)
        return;
    data->value = lc_constant_as(buffer->type, data->value);
    buffer->has_bait = true;
    buffer->bait = lc_bait(data);
}

LC_HOT_LOOP void lc_make_input(struct lc_case *c, struct lc_buffer *buffer)
{
    struct lc_data data;
    if (!lc_make_range(&data.range, buffer->type, &buffer->options) && !buffer->fields)
        LC_REJECT(c, buffer->label.name->text, LC_EMPTY_ELEMENT_RANGE);
    const size_t count = buffer->width * buffer->rows;
    if (!buffer->fields)
        lc_survey_note_input(c->plan->notes, buffer->label.key.name, buffer->type, count);

    const uint32_t repeat = c->knobs[LC_KNOB_REPEAT];
    buffer->filled = lc_case_memory(c, (size_t)lc_max(count, repeat) * lc_bytes_of(buffer->type));
    buffer->pattern = (enum lc_pattern)lc_draw_knob(c, buffer->label, LC_KNOB_DATA);
    if (c->selection->setting_count && fill_as_told(c, buffer))
        return;

    const struct lc_key key = buffer->label.key;
    const bool is_shared =
        buffer->pattern == LC_DATA_SHARED || buffer->pattern == LC_DATA_ALMOST_SHARED;
    data.pattern = buffer->pattern;
    data.seed = is_shared ? c->plan->seed : lc_mix(c->plan->seed + key.name, key.index);
    data.value = 0;
    if (lc_pattern_uses_value(data.pattern))
        draw_value(c, buffer, &data);
    if (buffer->fields)
        lc_fill_fields(c, buffer, buffer->filled, data, repeat);
    else if (repeat)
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
    if (buffer->fields)
        lc_fill_fields(c, buffer, other, data, 0);
    else
        lc_fill(other, buffer->width * buffer->rows, &data);
    buffer->filled = other;
    lc_load_rows(buffer);
    buffer->filled = own;
    c->memory_used = memory_used;
}
