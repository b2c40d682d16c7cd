/* Measures how far rounding moves the reference's outputs.
 *
 * The reference is run once rounding up and once rounding down. For a sum, the two results enclose
 * what any order of the additions gives, and the spread between them grows with the sizes as the
 * worst error does. An element that is dropped moves a result by far more. */
#pragma once

#include "learner.h"

enum { SMALL_SIZE = 4, MEDIUM_SIZE = 32 };

/* Of one output, over some kinds of data. */
struct spread {
    double error, magnitude;
};

struct spreads {
    struct spread of[LC_MAX_PROBE_ITEMS];
    bool is_sound; /* all were finite, and no conversion was out of range */
};

/* Over several kinds of data. */
struct spreads measure_rounding(struct learner *learner, const struct point *point);

/* The magnitudes alone, on one kind of data. */
struct spreads measure_magnitudes(struct learner *learner, const struct point *point,
                                  struct probe_data data);

/* Of the integer outputs, or 0 if there is a float one. */
size_t count_distinct_outputs(struct learner *learner);

/* Whether an output is not sound, or is mostly error. */
bool is_swamped(const struct call *call, const struct spreads *spreads);
