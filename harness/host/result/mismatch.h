/* How far a wrong value is from the right one, and what may have caused that. */
#pragma once

#include "../run/outcome.h"
#include "../target/target.h"

/* The first element or result that is wrong. */
struct mismatch {
    lc_type type;
    uint64_t expected, actual;
    bool has_margin; /* both are finite, and the spec gave a tolerance */
    struct lc_margin margin;
};

/* False if the outcome shows no values. */
bool read_mismatch(const struct outcome *outcome, struct mismatch *mismatch);

/* Whether this lane of the outcome's is further off than the spec allows. */
bool is_lane_wrong(const struct outcome *outcome, size_t lane);

/* Such as "7 ulp, where 3 are allowed". */
const char *margin_text(struct lc_margin margin);

/* The signal-to-noise ratio; infinite without noise. */
double decibels_of(struct lc_error error);

/* What to say of a mismatch that looks like flushing to zero, or NULL. */
const char *flushing_hint(const struct outcome *outcome, const struct target *target);
