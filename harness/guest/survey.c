#include "survey.h"

#include "bytes.h"

struct lc_survey lc_survey;
static struct lc_survey notes;

void lc_survey_reset(void)
{
    notes = (struct lc_survey){.narrowest_element = 8};
    lc_survey_publish();
}

void lc_survey_publish(void)
{
    lc_survey = notes;
}

void lc_survey_note_size(struct lc_key key, uint64_t min, uint64_t max)
{
    size_t at = 0;
    while (at < notes.size_count && notes.sizes[at].name < key.name)
        at++;
    if (at == notes.size_count || notes.sizes[at].name != key.name) {
        if (notes.size_count == LC_SURVEY_CAPACITY)
            return;
        for (size_t i = notes.size_count++; i > at; i--)
            notes.sizes[i] = notes.sizes[i - 1];
        notes.sizes[at] = (struct lc_dimension){.name = key.name, .min = min, .max = max};
    }
    struct lc_dimension *size = &notes.sizes[at];
    size->repeats = (uint32_t)lc_max(size->repeats, key.index + 1);
    size->min = lc_min(size->min, min);
    size->max = lc_max(size->max, max);
}

void lc_survey_note_output(size_t count)
{
    notes.longest_output = (size_t)lc_max(notes.longest_output, count);
}

void lc_survey_note_input(uint32_t name, lc_type type, size_t count)
{
    notes.longest_input = (size_t)lc_max(notes.longest_input, count);
    notes.narrowest_element = (size_t)lc_min(notes.narrowest_element, lc_bytes_of(type));
    notes.has_floats |= (type & LC_FLOAT) != 0;
    for (size_t i = 0; i < notes.input_count; i++)
        if (notes.inputs[i] == name)
            return;
    if (notes.input_count < LC_SURVEY_CAPACITY)
        notes.inputs[notes.input_count++] = name;
}

bool lc_survey_finds_reduction(void)
{
    return lc_survey.longest_output * 4 <= lc_survey.longest_input;
}

uint32_t lc_survey_repeats(uint32_t name)
{
    for (size_t i = 0; i < lc_survey.size_count; i++)
        if (lc_survey.sizes[i].name == name)
            return lc_survey.sizes[i].repeats;
    return 0;
}

uint32_t lc_survey_input_rank(uint32_t name)
{
    uint32_t rank = 0;
    for (size_t i = 0; i < lc_survey.input_count; i++)
        rank += lc_survey.inputs[i] < name;
    return rank;
}
