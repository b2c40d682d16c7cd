#include "survey.h"

#include "../model/bytes.h"

/* Orders the values of any kind of draw. */
static uint64_t order_of(enum lc_draw_kind kind, uint64_t value)
{
    return lc_rank((kind == LC_DRAW_INT    ? LC_SIGNED
                    : kind == LC_DRAW_REAL ? LC_FLOAT
                                           : 0) |
                       8,
                   value);
}

bool lc_dimension_holds(const struct lc_dimension *dimension, uint64_t value)
{
    const enum lc_draw_kind kind = dimension->kind;
    return order_of(kind, value) >= order_of(kind, dimension->min) &&
           order_of(kind, value) <= order_of(kind, dimension->max);
}

LC_RARE static struct lc_dimension *add_dimension(struct lc_dimensions *known, size_t at,
                                                  struct lc_dimension dimension)
{
    for (size_t i = known->count++; i > at; i--)
        known->items[i] = known->items[i - 1];
    known->items[at] = dimension;
    return &known->items[at];
}

LC_RARE static void widen_dimension(struct lc_dimension *dimension, uint64_t min, uint64_t max)
{
    const enum lc_draw_kind kind = dimension->kind;
    dimension->is_dependent = true;
    if (order_of(kind, min) < order_of(kind, dimension->min))
        dimension->min = min;
    if (order_of(kind, max) > order_of(kind, dimension->max))
        dimension->max = max;
}

/* Returns the dimension if it is new. */
static struct lc_dimension *note_dimension(struct lc_dimensions *known, struct lc_key key,
                                           enum lc_draw_kind kind, uint64_t min, uint64_t max)
{
    size_t at = 0;
    for (size_t end = known->count; at < end;) {
        const size_t middle = (at + end) / 2;
        const bool is_before = known->items[middle].name < key.name;
        at = is_before ? middle + 1 : at;
        end = is_before ? end : middle;
    }
    struct lc_dimension *dimension = &known->items[at];
    if (at == known->count || dimension->name != key.name)
        return add_dimension(
            known, at,
            (struct lc_dimension){
                .name = key.name, .kind = kind, .repeats = key.index + 1, .min = min, .max = max});
    dimension->repeats = (uint32_t)lc_max(dimension->repeats, key.index + 1);
    if (dimension->kind == kind && (dimension->min != min || dimension->max != max))
        widen_dimension(dimension, min, max);
    return NULL;
}

void lc_survey_note_size(struct lc_survey *notes, struct lc_key key, uint64_t min, uint64_t max)
{
    if (notes)
        note_dimension(&notes->sizes, key, LC_DRAW_SIZE, min, max);
}

void lc_survey_note_int(struct lc_survey *notes, struct lc_key key, int64_t min, int64_t max)
{
    if (notes)
        note_dimension(&notes->parameters, key, LC_DRAW_INT, (uint64_t)min, (uint64_t)max);
}

void lc_survey_note_real(struct lc_survey *notes, struct lc_key key, double min, double max)
{
    if (notes)
        note_dimension(&notes->parameters, key, LC_DRAW_REAL, lc_bits_of(min), lc_bits_of(max));
}

void lc_survey_note_pick(struct lc_survey *notes, struct lc_key key, const int64_t *options,
                         size_t count)
{
    struct lc_dimension *pick =
        notes ? note_dimension(&notes->parameters, key, LC_DRAW_PICK, 0, count - 1) : NULL;
    if (!pick)
        return;
    pick->first_option = (uint16_t)notes->option_count;
    for (size_t i = 0; i < count && notes->option_count < LC_MAX_DRAWS; i++)
        notes->options[notes->option_count++] = options[i];
}

int64_t lc_survey_option(const struct lc_survey *survey, const struct lc_dimension *pick,
                         uint64_t number)
{
    const uint64_t at = pick->first_option + number;
    return at < survey->option_count ? survey->options[at] : 0;
}

void lc_survey_note_output(struct lc_survey *notes, size_t count)
{
    if (!notes)
        return;
    notes->longest_output = (size_t)lc_max(notes->longest_output, count);
}

void lc_survey_note_input(struct lc_survey *notes, uint32_t name, lc_type type, size_t count)
{
    if (!notes)
        return;
    notes->longest_input = (size_t)lc_max(notes->longest_input, count);
    notes->narrowest_element = (size_t)lc_min(notes->narrowest_element, lc_bytes_of(type));
    notes->has_floats |= (type & LC_FLOAT) != 0;
    notes->has_signed |= (type & LC_SIGNED) != 0;
    for (size_t i = 0; i < notes->input_count; i++)
        if (notes->inputs[i] == name)
            return;
    notes->inputs[notes->input_count++] = name;
}

bool lc_survey_finds_reduction(const struct lc_survey *survey)
{
    enum { LEAST_RATIO = 4 }; /* pairwise operations and the like do not count */
    return survey->longest_output * LEAST_RATIO <= survey->longest_input;
}

uint32_t lc_survey_input_rank(const struct lc_survey *survey, uint32_t name)
{
    uint32_t rank = 0;
    for (size_t i = 0; i < survey->input_count; i++)
        rank += survey->inputs[i] < name;
    return rank;
}
