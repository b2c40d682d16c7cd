/* Chooses the range of the floats, and a tolerance for each output.
 *
 * The reference is run once rounding up and once rounding down. For a sum, the two results enclose
 * what any order of the additions gives, and the spread between them grows with the sizes as the
 * worst error does. An element that is dropped moves a result by far more. */
#include <float.h>
#include <math.h>
#include <sys/param.h>

#include "learner.h"

enum { SMALL = 4, MEDIUM = 32 };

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
        works(learner, up) && works(learner, down) && !(up->reply.undefined & LC_BAD_FLOAT);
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

/* In a quotient of two sums, errors of one direction cancel. Rounding to nearest shows them. */
static struct spreads measure_rounding(struct learner *learner, const struct point *point)
{
    enum { KINDS_FOR_ALL = 3, CHEAP_STEPS = 100, SEEDS = 3 };
    static const struct probe_data kinds[] = {{.pattern = LC_DATA_CONSTANT, .is_upper_half = true},
                                              {.is_upper_half = true},
                                              {.pattern = LC_DATA_RANDOM},
                                              {.pattern = LC_DATA_CONSTANT},
                                              {.pattern = LC_DATA_EXTREMES}};
    struct spreads all = {.is_sound = true};
    for (uint32_t i = 0, count = KINDS_FOR_ALL; i < count; i++) {
        struct probe_data data = kinds[i % COUNT_OF(kinds)];
        data.seed = i;
        const struct probe up = sample_outputs(learner, point, data, LC_UPWARD),
                           down = sample_outputs(learner, point, data, LC_DOWNWARD);
        add_spreads(&all, learner, &up, &down);
        if (data.pattern == LC_DATA_CONSTANT) {
            const struct probe nearest = sample_outputs(learner, point, data, LC_TO_NEAREST);
            add_spreads(&all, learner, &nearest, &down);
        }
        /* A small call has few outputs to sample, and costs little. */
        count = up.reply.steps < CHEAP_STEPS ? SEEDS * COUNT_OF(kinds) : count;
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
    const struct point small = point_near(learner, 2 * SMALL),
                       large = point_near(learner, learner->large_size);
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

/* A range holds for a struct's integers too, so it should be as wide as a byte. */
static bool has_mixed_input(const struct call *call)
{
    EACH_ITEM (buffer, call, ITEM_BUFFER)
        LC_EACH_FIELD (field, &buffer->element.fields)
            if ((buffer->memory.role & LC_IN) && !(field->type & LC_FLOAT) &&
                lc_float_type_of(&buffer->element.fields))
                return true;
    return false;
}

static void choose_range(struct learner *learner)
{
    static const double ranges[][2] = {{-8, 8},    {-1, 1},    {-0.25, 0.25},
                                       {0.125, 8}, {0.125, 1}, {-0.03125, 0.03125}};
    static const double pixels = 300;
    struct call *call = learner->call;
    call->min = -pixels;
    call->max = pixels;
    if (has_mixed_input(call) && count_troubles(learner) == 0)
        return;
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

static bool is_swamped(const struct call *call, const struct spreads *spreads)
{
    enum { LEAST_RATIO = 4 };
    bool is_swamped = !spreads->is_sound;
    EACH (item, call->items)
        is_swamped |=
            spreads->of[(*item)->index].error * LEAST_RATIO > spreads->of[(*item)->index].magnitude;
    return is_swamped;
}

static double largest_error(const struct call *call, const struct spreads *spreads)
{
    double error = 0;
    EACH (item, call->items)
        error = fmax(error, spreads->of[(*item)->index].error);
    return error;
}

/* One tolerance has to serve all of an integer's values. So its range ends where the error is far
 * from the usual one, and the base moves to where it is largest. */
static void tame_value(struct learner *learner, struct item *item)
{
    enum { MOST_GROWTH = 1000, FEW = 8 };
    const struct call *call = learner->call;
    struct integer *integer = &item->integer;
    const struct point usual = point_near(learner, 2 * SMALL);
    const struct spreads at_usual = measure_rounding(learner, &usual);
    const int64_t base = usual.of[item->index];
    double worst = largest_error(call, &at_usual);
    int64_t *const ends[] = {&integer->min, &integer->max};
    for (size_t i = 0; i < integer->picks.count + COUNT_OF(ends) * !integer->picks.count; i++) {
        int64_t *end = integer->picks.count ? &integer->picks.items[i] : ends[i];
        for (;; *end = base + (*end / 4 - base / 4)) {
            const struct point point = with(call, usual, item, *end);
            const struct spreads spreads = measure_rounding(learner, &point);
            const double error = largest_error(call, &spreads);
            const bool is_tame = (is_swamped(call, &at_usual) || !is_swamped(call, &spreads)) &&
                                 (error <= MOST_GROWTH * largest_error(call, &at_usual) ||
                                  largest_error(call, &at_usual) == 0);
            if (is_tame || integer->picks.count || integer->max - (uint64_t)integer->min < FEW ||
                *end == base) {
                learner->base =
                    error > worst ? with(call, learner->base, item, *end) : learner->base;
                worst = fmax(worst, error);
                break;
            }
            item->guess = "as far as the results keep their precision";
        }
    }
}

static double weight_at(const struct call *call, const struct tolerance *tolerance,
                        const struct point *point)
{
    double weight = 1;
    EACH_ITEM (size, call, ITEM_INTEGER)
        weight *= pow((double)MAX(point->of[size->index], 1), tolerance->powers[size->index]);
    return weight;
}

static double tolerance_at(const struct call *call, const struct tolerance *tolerance,
                           const struct point *point)
{
    return tolerance->least + tolerance->scale * weight_at(call, tolerance, point);
}

struct reading {
    struct point point;
    struct spreads spreads;
};

typedef LIST(struct reading) reading_list;

static const struct spreads *add_reading(struct learner *learner, reading_list *readings,
                                         struct point point)
{
    PUSH(*readings, (struct reading){point, measure_rounding(learner, &point)});
    return &readings->items[readings->count - 1].spreads;
}

/* Lowers a size's maximum to where results still mean something. */
static void read_at_maximum(struct learner *learner, reading_list *readings, struct item *size,
                            bool may_lower)
{
    const struct call *call = learner->call;
    struct integer *integer = &size->integer;
    while (is_swamped(call, add_reading(learner, readings,
                                        with_strides(call, with(call, point_near(learner, 1), size,
                                                                integer->max)))) &&
           may_lower && integer->max > 2 * MEDIUM) {
        readings->count--;
        integer->picks.count -= integer->picks.count > 1;
        const int64_t lower = nearest_size(size, next_smaller(integer->max));
        may_lower = lower < integer->max;
        integer->max =
            integer->picks.count ? integer->picks.items[integer->picks.count - 1] : lower;
        size->guess = "rounding swamps the results of larger ones";
    }
}

/* The readings that there always are. */
enum { AT_SMALLEST, AT_SMALL, AT_MEDIUM, AT_LARGE };

static bool has_growing_error(reading_list readings, const struct item *output)
{
    const double large = readings.items[AT_LARGE].spreads.of[output->index].error;
    return large > 6 * fmax(readings.items[AT_SMALLEST].spreads.of[output->index].error,
                            readings.items[AT_SMALL].spreads.of[output->index].error) &&
           large > 1.2 * readings.items[AT_MEDIUM].spreads.of[output->index].error;
}
static reading_list take_readings(struct learner *learner)
{
    const struct call *call = learner->call;
    const struct point small = point_near(learner, SMALL), medium = point_near(learner, MEDIUM);
    reading_list readings = {0};
    add_reading(learner, &readings, point_near(learner, 1));
    add_reading(learner, &readings, small);
    const bool may_lower = !is_swamped(call, add_reading(learner, &readings, medium));
    const struct spreads at_large =
        *add_reading(learner, &readings, point_near(learner, learner->large_size));
    /* The largest sizes take long, and where errors do not grow they show nothing new. */
    bool grows = !at_large.is_sound;
    EACH (item, call->items)
        grows |= has_growing_error(readings, *item);
    EACH_ITEM (size, call, ITEM_INTEGER) {
        if (!grows || !is_free_size(size))
            continue;
        if (count_free_sizes(call) > 1)
            add_reading(learner, &readings, with(call, medium, size, small.of[size->index]));
        read_at_maximum(learner, &readings, size, may_lower);
    }
    return readings;
}

/* Makes a tolerance with these powers cover every reading, and returns how loosely it does.
 *
 * A few roundings may each go another way in a variant, and a vector routine for such as exp is
 * less exact than the C library's. A long sum keeps to the spread. Halves have no precision to
 * spare, but wider floats get some room. An integer stays exact if it moves by one, or else it
 * could be rounded in any way; and if it jumps, as an index does. */
static double cover(const struct call *call, const struct item *output, reading_list readings,
                    struct tolerance *tolerance, bool grows)
{
    const lc_type real = lc_float_type_of(&output->element.fields);
    const bool is_wide = lc_bytes_of(real) >= sizeof(float);
    const double for_few = is_wide ? 32 : real ? 8 : 1, for_many = is_wide ? 4 : 2;
    EACH (reading, readings) {
        const struct spread spread = reading->spreads.of[output->index];
        const bool is_quantity = spread.error > 1 && spread.error * 1000 < spread.magnitude;
        const double error = real          ? spread.error * (keeps_state(call) ? 2 : 1)
                             : is_quantity ? spread.error
                                           : 0;
        if (reading == &readings.items[AT_SMALLEST] || !grows)
            tolerance->least = fmax(tolerance->least, error * for_few);
        else
            tolerance->scale =
                fmax(tolerance->scale, (error * for_many - tolerance->least) /
                                           weight_at(call, tolerance, &reading->point));
    }
    double looseness = 0;
    EACH (reading, readings)
        looseness += log(tolerance_at(call, tolerance, &reading->point) + DBL_MIN);
    return looseness;
}

/* Tries every power of every size. A higher one has to be clearly tighter. */
static void fit_tolerance(const struct call *call, struct item *output, reading_list readings)
{
    enum { POWERS = 4 };
    static const double cost_of_power = 1;
    double best = INFINITY;
    const bool may_grow = readings.count > AT_LARGE + 1;
    for (unsigned choice = 0; choice < (may_grow ? 1U << 2 * count_free_sizes(call) : 1);
         choice++) {
        struct tolerance tolerance = {0};
        unsigned digits = choice, total = 0;
        EACH_ITEM (size, call, ITEM_INTEGER) {
            if (is_free_size(size)) {
                tolerance.powers[size->index] = digits % POWERS;
                total += digits % POWERS;
                digits /= POWERS;
            }
        }
        const double looseness =
            cover(call, output, readings, &tolerance, total > 0) + cost_of_power * total;
        output->tolerance = looseness < best ? tolerance : output->tolerance;
        best = fmin(best, looseness);
    }
}

/* An output that is mostly below its tolerance could be anything, as the inverse of a random matrix
 * can. Returns it, or NULL. */
static const struct item *find_swamped_output(struct learner *learner)
{
    enum { SEEDS = 4 };
    const struct point point = point_near(learner, SMALL);
    struct spreads all = {0};
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        const struct probe probe =
            sample_outputs(learner, &point, (struct probe_data){.seed = seed}, LC_TO_NEAREST);
        add_spreads(&all, learner, &probe, &probe);
    }
    EACH (item, learner->call->items) {
        const struct tolerance *tolerance = &(*item)->tolerance;
        if (tolerance_at(learner->call, tolerance, &point) > all.of[(*item)->index].magnitude / 2)
            return *item;
    }
    return NULL;
}

const char *find_tolerances(struct learner *learner)
{
    struct call *call = learner->call;
    bool has_floats = false;
    EACH (item, call->items)
        has_floats |= lc_float_type_of(&(*item)->element.fields) != 0;
    if (!has_floats)
        return NULL;
    EACH_ITEM (item, call, ITEM_INTEGER)
        if (item->integer.role == INTEGER_VALUE &&
            !item->integer.picks.count) /* as a power, 16 is large */
            learner->base =
                with(call, learner->base, item, MIN(MAX(2, item->integer.min), item->integer.max));
    choose_range(learner);
    EACH_ITEM (item, call, ITEM_INTEGER)
        if (item->integer.role == INTEGER_VALUE)
            tame_value(learner, item);
    const reading_list readings = take_readings(learner);
    EACH (item, call->items)
        if (is_output(*item))
            fit_tolerance(call, *item, readings);

    const struct item *swamped = find_swamped_output(learner);
    return swamped
               ? format("on random data, rounding alone swamps '%s'; the inputs need a structure",
                        swamped->name)
               : NULL;
}
