#include "tolerance.h"

#include <math.h>

#include "bytes.h"

LC_RARE bool lc_is_vacuous(lc_type type, struct lc_tolerance tolerance)
{
    const bool is_float = type & LC_FLOAT;
    const uint64_t steps = is_float ? 2 * (lc_infinity(type) - 1) : lc_all_bits(type);
    const double distance =
        is_float ? 2 * lc_to_double(type, lc_infinity(type) - 1) : (double)steps;
    const uint64_t reach = tolerance.modulo && !is_float ? tolerance.modulo / 2 : steps;
    return tolerance.ulp >= reach || tolerance.abs >= (is_float ? distance : (double)reach) ||
           tolerance.snr == -__builtin_inf();
}

static bool are_same(lc_type type, uint64_t expected, uint64_t actual)
{
    return expected == actual || (lc_is_nan(type, expected) && lc_is_nan(type, actual));
}

struct lc_error lc_error_between(lc_type type, uint64_t expected, uint64_t actual, uint64_t modulo)
{
    const uint64_t a = lc_rank(type, expected), b = lc_rank(type, actual);
    uint64_t steps = a > b ? a - b : b - a;
    if (!(type & LC_FLOAT)) {
        steps = modulo ? lc_min(steps % modulo, modulo - steps % modulo) : steps;
        return (struct lc_error){.ulp = steps, .abs = (double)steps};
    }
    steps -= ((expected ^ actual) & lc_sign_bit(type)) != 0; /* two zeros have two ranks */
    return (struct lc_error){
        .ulp = steps,
        .abs = __builtin_fabs(lc_to_double(type, expected) - lc_to_double(type, actual))};
}

void lc_keep_worst(struct lc_margin *worst, struct lc_margin other)
{
    if (other.error.ulp > worst->error.ulp || worst->bound.ulp == 0)
        worst->bound.ulp = other.bound.ulp;
    if (other.error.abs > worst->error.abs || worst->bound.abs == 0)
        worst->bound.abs = other.bound.abs;
    if (other.error.noise > worst->error.noise || worst->bound.snr == 0)
        worst->bound.snr = other.bound.snr;
    worst->error = lc_worse_of(worst->error, other.error);
}

static bool is_within(lc_type type, struct lc_error error, struct lc_tolerance tolerance)
{
    return (tolerance.ulp > 0 && error.ulp <= tolerance.ulp) ||
           (tolerance.abs > 0 && error.abs <= tolerance.abs) ||
           (!(type & LC_FLOAT) && error.ulp == 0);
}

bool lc_matches(lc_type type, uint64_t expected, uint64_t actual, struct lc_tolerance tolerance)
{
    return are_same(type, expected, actual) ||
           (lc_is_finite(type, expected) && lc_is_finite(type, actual) &&
            is_within(type, lc_error_between(type, expected, actual, tolerance.modulo), tolerance));
}

/* Values are measured in `scale`, the largest error, so that no square overflows or vanishes. */
struct power {
    double scale, signal, noise;
};

static void add_power(struct power *power, lc_type type, const void *expected, const void *actual,
                      size_t count, uint64_t modulo)
{
    for (size_t i = 0; i < count && power->scale > 0; i++) {
        const uint64_t right = lc_load(type, expected, i), got = lc_load(type, actual, i);
        if (!lc_is_finite(type, right) || !lc_is_finite(type, got))
            continue;
        const double value = lc_to_double(type, right) / power->scale;
        const double error = lc_error_between(type, right, got, modulo).abs / power->scale;
        power->signal += value * value;
        power->noise += error * error;
    }
}

static void apply_snr(struct lc_comparison *found, struct power power, double snr)
{
    found->worst.noise = power.scale > 0 ? power.noise / power.signal : 0;
    if (found->worst.noise < __builtin_inf() && found->worst.noise <= pow(10, -snr / 10))
        found->count = found->first = 0;
}

LC_HOT_LOOP struct lc_comparison lc_compare(lc_type type, const void *expected, const void *actual,
                                            size_t count, struct lc_tolerance tolerance)
{
    struct lc_comparison found = {0};
    for (size_t i = 0; i < count; i++) {
        const uint64_t right = lc_load(type, expected, i), got = lc_load(type, actual, i);
        if (are_same(type, right, got))
            continue;
        const bool is_measurable = lc_is_finite(type, right) && lc_is_finite(type, got);
        const struct lc_error error =
            is_measurable ? lc_error_between(type, right, got, tolerance.modulo) : found.worst;
        found.is_beyond_measure |= !is_measurable;
        found.worst = lc_worse_of(found.worst, error);
        if (!is_measurable || !is_within(type, error, tolerance))
            found.first = found.count++ ? found.first : i;
        else if ((type & LC_FLOAT) && error.ulp == 0 && !found.first_other_zero)
            found.first_other_zero = i + 1;
    }
    if (tolerance.snr != 0 && !found.is_beyond_measure) {
        struct power power = {.scale = found.worst.abs};
        add_power(&power, type, expected, actual, count, tolerance.modulo);
        apply_snr(&found, power, tolerance.snr);
    }
    return found;
}

static struct lc_comparison compare_field(const struct lc_field *field, const uint8_t *expected,
                                          const uint8_t *actual, struct lc_tolerance tolerance)
{
    if (field->padding)
        return (struct lc_comparison){.count = lc_load_field(field, expected) !=
                                               lc_load_field(field, actual)};
    tolerance.snr = 0;
    if (field->type & LC_FLOAT)
        return lc_compare(field->type, expected, actual, field->count, tolerance);
    const struct lc_tolerance exact = {.modulo =
                                           field->kind == LC_FIELD_NUMBER ? tolerance.modulo : 0};
    return lc_compare(field->type, expected, actual, field->count, exact);
}

LC_RARE struct lc_comparison lc_compare_fields(const struct lc_fields *fields,
                                               const uint8_t *expected, const uint8_t *actual,
                                               size_t bytes, struct lc_tolerance tolerance)
{
    struct lc_comparison found = {0};
    for (size_t start = 0; start < bytes; start += fields->bytes) {
        LC_EACH_FIELD (field, fields) {
            const size_t at = start + field->offset, size = lc_bytes_of(field->type);
            const struct lc_comparison own =
                compare_field(field, expected + at, actual + at, tolerance);
            if (own.count && !found.count)
                found.first = at + own.first * size;
            if (own.first_other_zero && !found.first_other_zero)
                found.first_other_zero = at + (own.first_other_zero - 1) * size + 1;
            found.count += own.count;
            found.worst = lc_worse_of(found.worst, own.worst);
            found.is_beyond_measure |=
                field->type & LC_FLOAT ? own.is_beyond_measure : own.count > 0;
        }
    }
    if (tolerance.snr == 0 || found.is_beyond_measure)
        return found;
    struct power power = {.scale = found.worst.abs};
    for (size_t start = 0; start < bytes; start += fields->bytes)
        LC_EACH_FIELD (field, fields)
            if (field->type & LC_FLOAT)
                add_power(&power, field->type, expected + start + field->offset,
                          actual + start + field->offset, field->count, 0);
    apply_snr(&found, power, tolerance.snr);
    return found;
}
