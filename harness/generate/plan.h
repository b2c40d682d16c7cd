/* A plan says what kind of case to make. Every value in the case follows from the plan and the
 * name of the draw, never from the order of draws. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "../model/knob.h"
#include "../model/pattern.h"
#include "../model/protocol.h"
#include "survey.h"

/* In place of a pattern, these let each input choose its own. */
enum { LC_ANY_DATA = LC_DATA_PATTERNS, LC_ANY_EXTREME_DATA };

enum lc_placement {
    LC_PLACE_ANYWHERE,
    LC_PLACE_AT_END,
    LC_PLACE_AT_START,
    LC_PLACE_SHIFTED,    /* consecutive cases go through all offsets from the start */
    LC_PLACE_MISALIGNED, /* one element from the start, so a loop that aligns it runs longest */
};

/* What the buffers of a case hold, and where they lie. */
struct lc_treatment {
    uint8_t data[2]; /* the patterns: inputs alternate between the two */
    enum lc_placement placement;
    uint16_t always, never; /* a bit for each knob that is forced on, or off */
};

/* In place of a repeat's number. The first leaves it to chance. */
enum { LC_SOME_REPEAT = 0, LC_EVERY_REPEAT = LC_MAX_DRAWS + 1 };

/* A draw whose value the plan fixes. The value is encoded as in struct lc_dimension. */
struct lc_focus {
    const struct lc_dimension *dimension;
    uint64_t value;
    bool is_avoided; /* any value but this */
    uint32_t repeat; /* which of n, n[1], n[2]... it fixes, counted from 1 */
};

struct lc_plan {
    enum lc_mode mode;
    const struct lc_survey *survey; /* what is known of the spec */
    struct lc_survey *notes;        /* where the case records its draws; may be NULL */
    uint32_t seed;
    uint32_t serial; /* counts cases, so that each value of a short range gets its turn */
    struct lc_treatment treatment;
    uint64_t constant; /* for the patterns that use a value */

    const struct lc_focus *focus;
    size_t focus_count;

    /* The sizes that no focus fixes: mostly tiny, or spread up to `bound`, or `bound` itself. */
    enum { LC_OTHERS_TINY, LC_OTHERS_SPREAD, LC_OTHERS_AT_BOUND } others;
    uint64_t bound;
};

/* How far above its minimum a tiny size goes: past two vectors of bytes. */
enum { LC_TINY_BOUND = 40 };

/* For a case outside a sweep. `kernel` is the hash of its name. */
struct lc_plan lc_plan_single(enum lc_mode mode, uint32_t seed, uint32_t kernel);

uint64_t lc_choose_size(const struct lc_plan *plan, struct lc_key key, uint64_t min, uint64_t max);
int64_t lc_choose_int(const struct lc_plan *plan, struct lc_key key, int64_t min, int64_t max);
double lc_choose_real(const struct lc_plan *plan, struct lc_key key, double min, double max);
size_t lc_choose_pick(const struct lc_plan *plan, struct lc_key key, const int64_t *options,
                      size_t count);
uint32_t lc_choose_knob(const struct lc_plan *plan, struct lc_key key, enum lc_knob knob);
