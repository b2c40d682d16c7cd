/* For a call with floats, chooses the ranges of the inputs on which its results mean something. */
#include <math.h>
#include <sys/param.h>

#include "spread.h"

/* On how many kinds of data a result is not finite, or runs away as an unstable filter's does. */
static unsigned count_unsound_kinds(struct learner *learner)
{
    static const double most_growth = 1e4;
    static const struct probe_data kinds[] = {{.seed = 1},
                                              {.is_upper_half = true},
                                              {.pattern = LC_DATA_MAX},
                                              {.pattern = LC_DATA_MIN},
                                              {.pattern = LC_DATA_EDGES},
                                              {.pattern = LC_DATA_EXTREMES},
                                              {.pattern = LC_DATA_ZERO}};
    const struct point small = point_near(learner, 2 * SMALL_SIZE),
                       large = point_near(learner, learner->large_size);
    unsigned unsound = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const struct spreads first = measure_magnitudes(learner, &small, kinds[i]),
                             second = measure_magnitudes(learner, &large, kinds[i]);
        bool is_sound = first.is_sound && second.is_sound;
        EACH (item, learner->call->items)
            is_sound &= second.of[(*item)->index].magnitude <=
                        most_growth * fmax(first.of[(*item)->index].magnitude, 1);
        unsound += !is_sound;
    }
    return unsound;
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
    if (has_mixed_input(call) && count_unsound_kinds(learner) == 0)
        return;
    size_t best = 0;
    unsigned fewest = UINT32_MAX;
    for (size_t i = 0; i < COUNT_OF(ranges) && fewest > 0; i++) {
        call->min = ranges[i][0];
        call->max = ranges[i][1];
        const unsigned unsound = count_unsound_kinds(learner);
        best = unsound < fewest ? i : best;
        fewest = MIN(fewest, unsound);
    }
    /* Floats that become integers may need a wider range, to reach those that saturate. */
    const size_t distinct = best == 0 && fewest == 0 ? count_distinct_outputs(learner) : 0;
    call->min = -pixels;
    call->max = pixels;
    if (distinct && count_distinct_outputs(learner) > distinct && count_unsound_kinds(learner) == 0)
        return;
    call->min = ranges[best][0];
    call->max = ranges[best][1];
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
static void narrow_integer(struct learner *learner, struct item *item)
{
    enum { MOST_GROWTH = 1000, FEW = 8 };
    const struct call *call = learner->call;
    struct integer *integer = &item->integer;
    const struct point usual = point_near(learner, 2 * SMALL_SIZE);
    const struct spreads at_usual = measure_rounding(learner, &usual);
    const int64_t base = usual.of[item->index];
    const double usual_error = largest_error(call, &at_usual);
    double worst = usual_error;
    int64_t *const ends[] = {&integer->min, &integer->max};
    for (size_t i = 0; i < (integer->picks.count ? integer->picks.count : COUNT_OF(ends)); i++) {
        int64_t *end = integer->picks.count ? &integer->picks.items[i] : ends[i];
        /* A quarter of the distance, in a way that cannot overflow. */
        for (;; *end = base + (*end / 2 - base / 2) / 2) {
            const struct point point = with(call, usual, item, *end);
            const struct spreads spreads = measure_rounding(learner, &point);
            const double error = largest_error(call, &spreads);
            const bool is_usual = (is_swamped(call, &at_usual) || !is_swamped(call, &spreads)) &&
                                  (error <= MOST_GROWTH * usual_error || usual_error == 0);
            if (is_usual || integer->picks.count || integer->max - (uint64_t)integer->min < FEW ||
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

void find_float_ranges(struct learner *learner)
{
    const struct call *call = learner->call;
    /* The base's values may be exponents, for which they are too large. */
    EACH_ITEM (item, call, ITEM_INTEGER)
        if (item->integer.role == INTEGER_VALUE && !item->integer.picks.count)
            learner->base =
                with(call, learner->base, item, MIN(MAX(2, item->integer.min), item->integer.max));
    choose_range(learner);
    EACH_ITEM (item, call, ITEM_INTEGER)
        if (item->integer.role == INTEGER_VALUE)
            narrow_integer(learner, item);
}
