/* What a sweep has learnt about the spec from the cases so far. Entries are ordered by the hash of
 * their name, because the order of draws may differ between compilers. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "../model/element.h"
#include "../model/protocol.h"

/* A draw's name: the hash of the text, and how often the case has drawn it before. */
struct lc_key {
    uint32_t name, index;
};

/* One name that the spec draws, with the widest range that it has had. A real is encoded as its
 * bits, and a pick as the index of the option. */
struct lc_dimension {
    uint32_t name;
    enum lc_draw_kind kind;
    uint32_t repeats;
    bool is_dependent;     /* its range changes from case to case */
    uint16_t first_option; /* of a pick, in the survey's options */
    uint64_t min, max;
};

struct lc_dimensions {
    struct lc_dimension items[LC_MAX_NAMES];
    size_t count;
};

struct lc_survey {
    struct lc_dimensions sizes, parameters;
    uint32_t inputs[LC_MAX_NAMES];
    size_t input_count;
    size_t narrowest_element;
    bool has_floats, has_signed;
    size_t longest_input, longest_output; /* in elements */
    size_t option_count;
    int64_t options[LC_MAX_DRAWS]; /* of all picks, as far as they fit */
    bool has_met_focus;            /* the latest case made a draw that its plan fixes */
};

/* These do nothing if `notes` is NULL. */
void lc_survey_note_size(struct lc_survey *notes, struct lc_key key, uint64_t min, uint64_t max);
void lc_survey_note_int(struct lc_survey *notes, struct lc_key key, int64_t min, int64_t max);
void lc_survey_note_real(struct lc_survey *notes, struct lc_key key, double min, double max);
void lc_survey_note_pick(struct lc_survey *notes, struct lc_key key, const int64_t *options,
                         size_t count);
void lc_survey_note_input(struct lc_survey *notes, uint32_t name, lc_type type, size_t count);
void lc_survey_note_output(struct lc_survey *notes, size_t count);

/* Whether many elements go into few, as in a sum or a maximum. */
bool lc_survey_finds_reduction(const struct lc_survey *survey);

uint32_t lc_survey_input_rank(const struct lc_survey *survey, uint32_t name);

/* The value of an option of a pick, or 0 if the survey had no room for it. */
int64_t lc_survey_option(const struct lc_survey *survey, const struct lc_dimension *pick,
                         uint64_t number);

bool lc_dimension_holds(const struct lc_dimension *dimension, uint64_t value);
