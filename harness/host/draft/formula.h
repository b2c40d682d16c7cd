/* A buffer's length as a formula of the sizes, and how to find one that fits some samples. */
#pragma once

#include "../../model/probe.h"
#include "../base/text.h"

/* A value for each integer of a call, by its index. */
struct point {
    int64_t of[LC_MAX_PROBE_ITEMS];
};

struct factor {
    enum {
        FACTOR_SIZE,
        FACTOR_ROUNDED_UP,
        FACTOR_ROUNDED_DOWN,
        FACTOR_LARGER,
        FACTOR_SMALLER,
        FACTOR_QUOTIENT
    } kind;
    size_t size, other; /* indexes; `other` is the divisor itself, for the two that round */
};

enum { MOST_FACTORS = 3, MOST_SIZES = 5, LARGEST_DIVISOR = 32 };

struct term {
    int64_t coefficient;
    size_t count;
    struct factor factors[MOST_FACTORS];
};

/* A sum. Empty for 0. */
typedef LIST(struct term) formula;

struct sample {
    struct point point;
    int64_t value;
};

typedef LIST(struct sample) sample_list;
typedef LIST(size_t) index_list;

/* How many samples it takes to be sure of a formula of so many sizes. */
size_t samples_needed(size_t sizes);

/* Finds the simplest that gives every sample exactly. */
bool fit_formula(sample_list samples, index_list sizes, formula *found);

int64_t evaluate(formula sum, const struct point *point);

/* In C. `names` has one for each index. */
const char *formula_text(formula sum, const char *const *names);

/* If sizes are subtracted, the condition in C under which the sum is positive; otherwise NULL. */
const char *positive_condition(formula sum, const char *const *names);
