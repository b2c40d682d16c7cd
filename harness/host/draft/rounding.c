/* Chooses the range of the floats, and a tolerance for each output.
 *
 * The reference is run once rounding up and once rounding down. The two results enclose what any
 * order of the same operations gives, and the distance between them grows with the sizes as the
 * worst error does. An element that is dropped moves a result by far more. */
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "learner.h"

enum { SMALL = 4, MEDIUM = 32, LARGE = 200, SAFETY = 4 };

/* Of one output, over some kinds of data. */
struct spread {
    double error, magnitude;
};

struct spreads {
    struct spread of[LC_MAX_PROBE_ITEMS];
    bool is_sound; /* all were finite, and no conversion was out of range */
};

/* Number `k` of an output's samples, counting through their fields. False past the last. */
static bool read_sample(const struct item *output, const struct probe *probe, size_t k,
                        double *value)
{
    const struct lc_fields *fields = &output->element.fields;
    const bool is_result = output->kind == ITEM_RESULT;
    const uint8_t *bytes =
        is_result ? (const uint8_t *)&probe->reply.result : probe->bytes[output->index];
    size_t numbers = 0;
    LC_EACH_FIELD (field, fields)
        numbers += field->count;
    if (!bytes || !numbers || k / numbers >= (is_result ? 1 : probe->uses[output->index].samples))
        return false;
    bytes += k / numbers * fields->bytes;
    const struct lc_field *field = fields->items;
    for (k %= numbers; k >= field->count; field++)
        k -= field->count;
    /* Where there are floats, the tolerance is for them alone. */
    const bool counts =
        field->kind == LC_FIELD_NUMBER && ((field->type & LC_FLOAT) || !lc_float_type_of(fields));
    *value = counts ? lc_to_double(field->type, lc_load(field->type, bytes + field->offset, k)) : 0;
    return true;
}

static struct probe sample_outputs(struct learner *learner, const struct point *point,
                                   struct probe_data data, uint32_t rounding)
{
    data.wants_samples = true;
    data.rounding = rounding;
    return run_probe(learner->prober, learner->call, point, data);
}

static void add_spreads(struct spreads *all, const struct learner *learner, const struct probe *up,
                        const struct probe *down)
{
    all->is_sound &=
        works(learner, up) && works(learner, down) && !(up->reply.undefined & LC_BAD_CONVERSION);
    EACH (item, learner->call->items) {
        struct spread *spread = &all->of[(*item)->index];
        double high, low;
        for (size_t k = 0; is_output(*item) && read_sample(*item, up, k, &high) &&
                           read_sample(*item, down, k, &low);
             k++) {
            all->is_sound &= isfinite(high) && isfinite(low);
            if (isfinite(high - low))
                *spread = (struct spread){fmax(spread->error, fabs(high - low)),
                                          fmax(spread->magnitude, fabs(high))};
        }
    }
}

static struct spreads measure_rounding(struct learner *learner, const struct point *point)
{
    static const struct probe_data kinds[] = {
        {.seed = 1},
        {.seed = 2, .is_upper_half = true},
        {.seed = 3, .pattern = LC_DATA_CONSTANT, .is_upper_half = true}};
    struct spreads all = {.is_sound = true};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const struct probe up = sample_outputs(learner, point, kinds[i], LC_UPWARD),
                           down = sample_outputs(learner, point, kinds[i], LC_DOWNWARD);
        add_spreads(&all, learner, &up, &down);
    }
    return all;
}

static struct spreads look_at(struct learner *learner, const struct point *point,
                              struct probe_data data)
{
    struct spreads all = {.is_sound = true};
    const struct probe probe = sample_outputs(learner, point, data, LC_TO_NEAREST);
    add_spreads(&all, learner, &probe, &probe);
    return all;
}

static size_t count_free_sizes(const struct call *call)
{
    size_t count = 0;
    EACH_ITEM (size, call, ITEM_INTEGER)
        count += is_free_size(size);
    return count;
}

/* All sizes large together, as far as a spec's limit on their product allows. */
static struct point large_point(const struct learner *learner)
{
    const double each = pow((double)learner->call->most_work,
                            1.0 / (double)MAX(count_free_sizes(learner->call), 1));
    return point_near(learner, (int64_t)fmin(each, LARGE));
}

/* On how many kinds of data a result is not finite, or runs away as an unstable filter's does. */
static unsigned count_troubles(struct learner *learner)
{
    static const double most_growth = 1e4;
    static const struct probe_data kinds[] = {{.seed = 1},
                                              {.is_upper_half = true},
                                              {.pattern = LC_DATA_MAX},
                                              {.pattern = LC_DATA_MIN},
                                              {.pattern = LC_DATA_EDGES},
                                              {.pattern = LC_DATA_EXTREMES},
                                              {.pattern = LC_DATA_ZERO}};
    const struct point small = point_near(learner, 2 * SMALL), large = large_point(learner);
    unsigned troubles = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const struct spreads first = look_at(learner, &small, kinds[i]),
                             second = look_at(learner, &large, kinds[i]);
        bool is_sound = first.is_sound && second.is_sound;
        EACH (item, learner->call->items)
            is_sound &= second.of[(*item)->index].magnitude <=
                        most_growth * fmax(first.of[(*item)->index].magnitude, 1);
        troubles += !is_sound;
    }
    return troubles;
}

/* Of the integer outputs, or 0 if there is a float one. */
static size_t count_distinct_outputs(struct learner *learner)
{
    const struct point point = point_near(learner, LC_PROBE_SAMPLES);
    const struct probe probe =
        sample_outputs(learner, &point, (struct probe_data){0}, LC_TO_NEAREST);
    struct table seen = {0};
    size_t count = 0;
    EACH (item, learner->call->items) {
        if (is_output(*item) && lc_float_type_of(&(*item)->element.fields))
            return 0;
        double value;
        for (size_t k = 0; is_output(*item) && read_sample(*item, &probe, k, &value); k++)
            count += add_key(&seen, format("%zu %g", (*item)->index, value));
    }
    return count;
}

static void choose_range(struct learner *learner)
{
    static const double ranges[][2] = {{-8, 8},    {-1, 1},    {-0.25, 0.25},
                                       {0.125, 8}, {0.125, 1}, {-0.03125, 0.03125}};
    static const double pixels = 300;
    struct call *call = learner->call;
    size_t best = 0;
    unsigned fewest = UINT32_MAX;
    for (size_t i = 0; i < COUNT_OF(ranges) && fewest > 0; i++) {
        call->min = ranges[i][0];
        call->max = ranges[i][1];
        const unsigned troubles = count_troubles(learner);
        best = troubles < fewest ? i : best;
        fewest = MIN(fewest, troubles);
    }
    /* Floats that become integers may need a wider range, to reach those that saturate. */
    const size_t distinct = best == 0 && fewest == 0 ? count_distinct_outputs(learner) : 0;
    call->min = -pixels;
    call->max = pixels;
    if (distinct && count_distinct_outputs(learner) > distinct && count_troubles(learner) == 0)
        return;
    call->min = ranges[best][0];
    call->max = ranges[best][1];
}

static double weight_of(const struct call *call, const struct tolerance *tolerance,
                        const struct point *point)
{
    double weight = 1;
    EACH_ITEM (size, call, ITEM_INTEGER)
        weight *= pow((double)MAX(point->of[size->index], 1), tolerance->powers[size->index]);
    return weight;
}

static void cover(const struct call *call, const struct point *point, const struct spreads *spreads)
{
    EACH (item, call->items) {
        struct tolerance *tolerance = &(*item)->tolerance;
        tolerance->scale = fmax(tolerance->scale, spreads->of[(*item)->index].error /
                                                      weight_of(call, tolerance, point));
    }
}

/* The power of `ratio` by which an error has grown. */
static double growth_of(double before, double after, double ratio)
{
    return before > 0 && after > before && ratio > 1 ? log(after / before) / log(ratio) : 0;
}

/* The growth when all sizes grow is shared among those without which there is less. */
static void find_powers(struct learner *learner)
{
    enum { HIGHEST_POWER = 3 };
    const struct call *call = learner->call;
    const struct point small = point_near(learner, SMALL), medium = point_near(learner, MEDIUM);
    const struct spreads at_small = measure_rounding(learner, &small),
                         at_medium = measure_rounding(learner, &medium);
    struct spreads *without = allocate(call->items.count * sizeof *without);
    double ratios[LC_MAX_PROBE_ITEMS] = {0}, largest_ratio = 0;
    EACH_ITEM (size, call, ITEM_INTEGER) {
        if (!is_free_size(size))
            continue;
        const struct point point = with(call, medium, size, small.of[size->index]);
        without[size->index] = measure_rounding(learner, &point);
        ratios[size->index] = (double)medium.of[size->index] / (double)small.of[size->index];
        largest_ratio = fmax(largest_ratio, ratios[size->index]);
    }
    EACH (item, call->items) {
        const size_t index = (*item)->index;
        const double error = at_medium.of[index].error,
                     together = growth_of(at_small.of[index].error, error, largest_ratio);
        double powers[LC_MAX_PROBE_ITEMS] = {0}, sum = 0;
        EACH_ITEM (size, call, ITEM_INTEGER) {
            powers[size->index] =
                growth_of(without[size->index].of[index].error, error, ratios[size->index]);
            sum += powers[size->index];
        }
        EACH_ITEM (size, call, ITEM_INTEGER)
            (*item)->tolerance.powers[size->index] = (unsigned)fmin(
                round(powers[size->index] * (sum > together ? together / sum : 1)), HIGHEST_POWER);
    }
    free(without);
    cover(call, &small, &at_small);
    cover(call, &medium, &at_medium);
}

static bool is_swamped(const struct call *call, const struct spreads *spreads)
{
    bool is_swamped = false;
    EACH (item, call->items)
        is_swamped |=
            spreads->of[(*item)->index].error * SAFETY > spreads->of[(*item)->index].magnitude;
    return is_swamped;
}

/* Lowers a size's maximum to where results still mean something, and covers the error there. */
static void cover_maximum(struct learner *learner, struct item *size, bool is_usually_sound)
{
    const struct call *call = learner->call;
    struct integer *integer = &size->integer;
    for (;;) {
        const struct point point =
            with_strides(call, with(call, point_near(learner, 1), size, integer->max));
        const struct spreads spreads = measure_rounding(learner, &point);
        if (!is_usually_sound || integer->max <= 2 * MEDIUM ||
            (spreads.is_sound && !is_swamped(call, &spreads))) {
            cover(call, &point, &spreads);
            return;
        }
        integer->picks.count -= integer->picks.count > 1;
        const int64_t lower =
            nearest_size(size, INT64_C(1) << (62 - __builtin_clzll((uint64_t)integer->max - 1)));
        is_usually_sound = lower < integer->max;
        integer->max =
            integer->picks.count ? integer->picks.items[integer->picks.count - 1] : lower;
        size->guess = "rounding swamps the results of larger ones";
    }
}

void find_tolerances(struct learner *learner)
{
    struct call *call = learner->call;
    bool has_floats = false;
    EACH (item, call->items)
        has_floats |= lc_float_type_of(&(*item)->element.fields) != 0;
    if (!has_floats)
        return;
    choose_range(learner);
    find_powers(learner);
    const struct point smallest = point_near(learner, 1);
    const struct spreads at_smallest = measure_rounding(learner, &smallest);
    cover(call, &smallest, &at_smallest);
    const struct point medium = point_near(learner, MEDIUM);
    const struct spreads at_medium = measure_rounding(learner, &medium);
    EACH_ITEM (size, call, ITEM_INTEGER)
        if (is_free_size(size))
            cover_maximum(learner, size, at_medium.is_sound && !is_swamped(call, &at_medium));
    const struct point large = large_point(learner);
    const struct spreads at_large = measure_rounding(learner, &large);
    cover(call, &large, &at_large);
    EACH (item, call->items) {
        /* An integer is off by whole steps, which no order of operations makes larger. */
        if (lc_float_type_of(&(*item)->element.fields))
            (*item)->tolerance.scale *= SAFETY * (keeps_state(call) ? 2 : 1);
    }
}
