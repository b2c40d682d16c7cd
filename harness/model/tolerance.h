/* How far a value may be from the reference's. */
#pragma once

#include "fields.h"

/* As in a spec's options; 0 where one is not given. */
struct lc_tolerance {
    uint64_t ulp;
    double abs, snr;
    uint64_t modulo;
};

static inline bool lc_is_tolerant(struct lc_tolerance tolerance)
{
    return tolerance.ulp > 0 || tolerance.abs > 0 || tolerance.snr != 0;
}

/* Whether it lets any finite value of the type pass for any other. */
bool lc_is_vacuous(lc_type type, struct lc_tolerance tolerance);

/* For one element, and so without `snr`. */
bool lc_matches(lc_type type, uint64_t expected, uint64_t actual, struct lc_tolerance tolerance);

struct lc_error {
    uint64_t ulp;
    double abs;
    double noise; /* the error's power over the signal's, if there is an `snr` */
};

static inline struct lc_error lc_worse_of(struct lc_error a, struct lc_error b)
{
    return (struct lc_error){a.ulp > b.ulp ? a.ulp : b.ulp, a.abs > b.abs ? a.abs : b.abs,
                             a.noise > b.noise ? a.noise : b.noise};
}

/* Of two finite values. */
struct lc_error lc_error_between(lc_type type, uint64_t expected, uint64_t actual, uint64_t modulo);

/* An error, and the tolerance that it met. */
struct lc_margin {
    struct lc_error error;
    struct lc_tolerance bound;
};

/* In each measure, keeps the larger error together with its bound. */
void lc_keep_worst(struct lc_margin *worst, struct lc_margin other);

struct lc_comparison {
    size_t count, first;     /* of the elements that differ too much; 0 and 0 if the whole passes */
    size_t first_other_zero; /* 1 + the index of the first zero with the other sign, or 0 */
    struct lc_error worst;
    bool is_beyond_measure; /* some difference is no noise, as that from an infinity */
};

struct lc_comparison lc_compare(lc_type type, const void *expected, const void *actual,
                                size_t count, struct lc_tolerance tolerance);

/* The same for `bytes` of structs, where places are offsets in bytes. Floating fields get the
 * tolerances, and integers `modulo`. */
struct lc_comparison lc_compare_fields(const struct lc_fields *fields, const uint8_t *expected,
                                       const uint8_t *actual, size_t bytes,
                                       struct lc_tolerance tolerance);
