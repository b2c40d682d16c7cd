#include "mismatch.h"

#include <inttypes.h>
#include <math.h>

static bool is_subnormal(lc_type type, uint64_t bits)
{
    return (type & LC_FLOAT) && lc_magnitude(type, bits) &&
           lc_magnitude(type, bits) < lc_smallest_normal(type);
}

static size_t wrong_lane(const struct outcome *outcome, const struct lanes *lanes)
{
    return outcome->fault.cause == LC_RESULT_DIFFERS ? 0
                                                     : outcome->fault.element.index - lanes->first;
}

bool read_mismatch(const struct outcome *outcome, struct mismatch *mismatch)
{
    const struct lanes *expected = find_lanes(outcome, LC_LANES_EXPECTED);
    const struct lanes *actual = find_lanes(outcome, LC_LANES_ACTUAL);
    if (!expected || !actual || wrong_lane(outcome, actual) >= actual->count)
        return false;
    const lc_type type = actual->type;
    const uint64_t right = expected->values[wrong_lane(outcome, actual)],
                   got = actual->values[wrong_lane(outcome, actual)];
    const struct buffer *buffer = find_buffer(outcome, actual->name);
    const bool is_integer_field = buffer && buffer->element && !(type & LC_FLOAT);
    const struct lc_tolerance bound =
        is_integer_field ? (struct lc_tolerance){0} : outcome->tolerance;
    *mismatch = (struct mismatch){type,
                                  right,
                                  got,
                                  lc_is_tolerant(bound) && lc_is_finite(type, right) &&
                                      lc_is_finite(type, got),
                                  {.bound = bound}};
    if (mismatch->has_margin)
        mismatch->margin.error = lc_error_between(type, right, got, bound.modulo);
    mismatch->margin.error.noise = outcome->noise;
    return true;
}

bool is_lane_wrong(const struct outcome *outcome, size_t lane)
{
    const struct lanes *expected = find_lanes(outcome, LC_LANES_EXPECTED);
    const struct lanes *actual = find_lanes(outcome, LC_LANES_ACTUAL);
    /* The warning zero-sign is about a lane that is within the tolerance. */
    return expected && actual && lane < actual->count &&
           (lane == wrong_lane(outcome, actual) ||
            !lc_matches(actual->type, expected->values[lane], actual->values[lane],
                        outcome->tolerance));
}

double decibels_of(struct lc_error error)
{
    return -10 * log10(error.noise);
}

const char *margin_text(struct lc_margin margin)
{
    const struct lc_error error = margin.error;
    const struct lc_tolerance bound = margin.bound;
    strings parts = {0};
    if (bound.ulp)
        PUSH(parts, format("%" PRIu64 " ulp, where %" PRIu64 " %s allowed", error.ulp, bound.ulp,
                           bound.ulp == 1 ? "is" : "are"));
    if (bound.abs > 0)
        PUSH(parts, format("%.3g, where %.3g is allowed", error.abs, bound.abs));
    if (bound.snr != 0 && error.noise > 0)
        PUSH(parts, format("%.1f dB below the signal, where %g are needed", decibels_of(error),
                           bound.snr));
    return parts.count ? join(parts, "; or ") : "none";
}

static bool has_subnormal_input(const struct outcome *outcome)
{
    EACH (lanes, outcome->lanes)
        if (lanes->which == LC_LANES_INPUT && wrong_lane(outcome, lanes) < lanes->count &&
            is_subnormal(lanes->type, lanes->values[wrong_lane(outcome, lanes)]))
            return true;
    if (find_lanes(outcome, LC_LANES_INPUT))
        return false;
    EACH (input, outcome->values)
        for (size_t i = 0; input->which == LC_VALUES_GIVEN && i < input->width * input->rows; i++)
            if (is_subnormal(input->type, lc_load(input->type, input->bytes, i)))
                return true;
    return false;
}

const char *flushing_hint(const struct outcome *outcome, const struct target *target)
{
    const char *unit = has_feature(target, "mve")   ? "Helium"
                       : has_feature(target, "a32") ? "32-bit NEON"
                                                    : NULL;
    struct mismatch mismatch;
    if (!unit || outcome->fault.kind != LC_MISMATCH || !read_mismatch(outcome, &mismatch))
        return NULL;
    if (has_subnormal_input(outcome))
        return format(
            "%s reads a subnormal float as zero; .normal = true keeps those out of an input", unit);
    /* A result that rounds up to the smallest normal number is flushed too. */
    const lc_type type = mismatch.type;
    if (type == (LC_FLOAT | 4) && lc_magnitude(type, mismatch.actual) == 0 &&
        lc_magnitude(type, mismatch.expected) <= lc_smallest_normal(type))
        return format(
            "%s flushes a subnormal result to zero; .abs = 1.2e-38 on the output allows that",
            unit);
    return NULL;
}
