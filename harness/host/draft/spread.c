#include "spread.h"

#include <math.h>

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
struct spreads measure_rounding(struct learner *learner, const struct point *point)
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

struct spreads measure_magnitudes(struct learner *learner, const struct point *point,
                                  struct probe_data data)
{
    struct spreads all = {.is_sound = true};
    const struct probe probe = sample_outputs(learner, point, data, LC_TO_NEAREST);
    add_spreads(&all, learner, &probe, &probe);
    return all;
}

size_t count_distinct_outputs(struct learner *learner)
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

bool is_swamped(const struct call *call, const struct spreads *spreads)
{
    enum { LEAST_RATIO = 4 };
    bool is_swamped = !spreads->is_sound;
    EACH (item, call->items)
        is_swamped |=
            spreads->of[(*item)->index].error * LEAST_RATIO > spreads->of[(*item)->index].magnitude;
    return is_swamped;
}
