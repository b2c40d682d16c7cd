/* Fits each output's tolerance to the spreads at several sizes. */
#include <float.h>
#include <math.h>
#include <sys/param.h>

#include "spread.h"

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
           may_lower && integer->max > 2 * MEDIUM_SIZE) {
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
    const struct point small = point_near(learner, SMALL_SIZE),
                       medium = point_near(learner, MEDIUM_SIZE);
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
    const struct point point = point_near(learner, SMALL_SIZE);
    struct spreads at_seed[SEEDS];
    for (uint32_t seed = 0; seed < SEEDS; seed++)
        at_seed[seed] = measure_magnitudes(learner, &point, (struct probe_data){.seed = seed});
    EACH (item, learner->call->items) {
        double magnitude = 0;
        for (size_t seed = 0; seed < SEEDS; seed++)
            magnitude = fmax(magnitude, at_seed[seed].of[(*item)->index].magnitude);
        if (tolerance_at(learner->call, &(*item)->tolerance, &point) > magnitude / 2)
            return *item;
    }
    return NULL;
}

const char *find_tolerances(struct learner *learner)
{
    const struct call *call = learner->call;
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
