/* The range of each integer that is no size: as far as the reference is defined and keeps to its
 * buffers. A shift stops at the width of a type, a divisor starts at 1, and a flag is 0 or 1. */
#include <string.h>
#include <sys/param.h>

#include "learner.h"

/* Flags and modes have no more values than this. */
enum { MOST_MODES = 8 };

static struct probe probe_value(struct learner *learner, const struct item *integer, int64_t value,
                                enum lc_pattern pattern, bool *is_good)
{
    enum { MOST_SLOWDOWN = 16, SPARE_STEPS = 20000 };
    const struct point point = with(learner->call, learner->base, integer, value);
    const struct probe probe =
        run_probe(learner->prober, learner->call, &point, (struct probe_data){.pattern = pattern});
    *is_good = probe.reply.steps <= MOST_SLOWDOWN * learner->at_base.reply.steps + SPARE_STEPS &&
               fits(learner, &point, &probe);
    return probe;
}

static bool overflows(struct learner *learner, const struct item *integer, int64_t value,
                      bool *is_good)
{
    return probe_value(learner, integer, value, LC_DATA_EXTREMES, is_good).reply.undefined &
           LC_OVERFLOW;
}

static bool allows_value(struct learner *learner, const struct item *integer, int64_t value)
{
    bool is_good;
    probe_value(learner, integer, value, LC_DATA_RANDOM, &is_good);
    return is_good;
}

static bool allows_without_overflow(struct learner *learner, const struct item *integer,
                                    int64_t value)
{
    bool is_good;
    return !overflows(learner, integer, value, &is_good) && allows_value(learner, integer, value);
}

/* One by one while it is small, and then in ever larger steps. */
static int64_t next_value(int64_t value, int64_t end)
{
    const int64_t size = value < 0 ? -(value + 1) : value, direction = end > value ? 1 : -1;
    const bool is_shrinking = (value > 0) != (direction > 0);
    const int64_t step = size <= MOST_MODES      ? 1
                         : is_shrinking          ? size / 2
                         : size < 256            ? size
                         : size < INT64_MAX / 64 ? 15 * size
                                                 : INT64_MAX;
    const uint64_t left =
        direction > 0 ? (uint64_t)end - (uint64_t)value : (uint64_t)value - (uint64_t)end;
    return left <= (uint64_t)step ? end : value + direction * step;
}

static int64_t find_end(struct learner *learner, const struct item *integer, value_test *test,
                        int64_t end)
{
    int64_t good = learner->base.of[integer->index];
    while (good != end) {
        const int64_t next = next_value(good, end);
        if (!test(learner, integer, next))
            return bisect(learner, integer, test, good, next);
        good = next;
    }
    return good;
}

static uint64_t outputs_with(struct learner *learner, const struct item *integer, int64_t value)
{
    bool is_good;
    const struct probe probe = probe_value(learner, integer, value, LC_DATA_RANDOM, &is_good);
    uint64_t hash = probe.reply.result;
    EACH (item, learner->call->items)
        hash = HASH(hash, probe.uses[(*item)->index].hash, probe.uses[(*item)->index].written);
    return hash;
}

static bool is_among(const uint64_t *hashes, int64_t count, uint64_t hash)
{
    for (int64_t i = 0; i < count; i++)
        if (hashes[i] == hash)
            return true;
    return false;
}

/* If no value gives other outputs than the first few do, it is a flag or a mode. */
static void narrow_to_modes(struct learner *learner, struct item *item)
{
    struct integer *integer = &item->integer;
    if (integer->min > 0 || integer->max <= MOST_MODES)
        return;
    uint64_t hashes[MOST_MODES + 1];
    int64_t last = 0;
    for (int64_t value = 0; value <= MOST_MODES; value++) {
        hashes[value] = outputs_with(learner, item, value);
        last = is_among(hashes, value, hashes[value]) ? last : value;
    }
    const int64_t ends[] = {integer->max, integer->min};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        for (int64_t value = i ? 0 : MOST_MODES; value != ends[i];) {
            value = next_value(value, ends[i]);
            if (last == MOST_MODES ||
                !is_among(hashes, last + 1, outputs_with(learner, item, value)))
                return;
        }
    }
    integer->is_ignored = last == 0;
    integer->min = 0;
    integer->max = MAX(last, 1);
    item->guess = last == 0   ? "the reference ignores it"
                  : last == 1 ? "a flag"
                              : "other values give nothing new";
}

static void find_range(struct learner *learner, struct item *item)
{
    struct integer *integer = &item->integer;
    EACH (enumerator, item->type->enumerators)
        if (allows_value(learner, item, enumerator->value))
            PUSH(integer->picks, enumerator->value);
    if (integer->picks.count)
        return;
    /* If the data alone overflows, that says nothing of this value. */
    bool is_good;
    value_test *test = overflows(learner, item, learner->base.of[item->index], &is_good)
                           ? allows_value
                           : allows_without_overflow;
    integer->min = find_end(learner, item, test, lowest_of(item->type));
    integer->max = find_end(learner, item, test, highest_of(item->type));
    if (integer->min != lowest_of(item->type) || integer->max != highest_of(item->type))
        item->guess = "as far as the reference is defined";
    narrow_to_modes(learner, item);
}

static bool is_supplied(const struct item *holder, const struct item *size)
{
    EACH (slot, holder->slots) {
        const struct item *item = slot->item;
        if (item == size || (item && item->kind == ITEM_INTEGER &&
                             item->integer.role == INTEGER_EQUAL && item->integer.other == size))
            return true;
    }
    return false;
}

/* A matrix whose dimensions the reference does not look at still gets the right ones. */
static void match_dimension(struct learner *learner, struct item *ignored, bool needs_same_name)
{
    EACH (slot, ignored->owner->slots) {
        const formula width =
            slot->item && slot->item->kind == ITEM_BUFFER ? slot->item->memory.width : (formula){0};
        for (size_t i = 0;
             width.count == 1 && i < width.items->count && ignored->integer.role == INTEGER_VALUE;
             i++) {
            const struct item *size = learner->call->items.items[width.items->factors[i].size];
            const bool is_square = width.items->count == 2 &&
                                   width.items->factors[0].size == width.items->factors[1].size;
            if (width.items->factors[i].kind == FACTOR_SIZE &&
                (is_square || !is_supplied(ignored->owner, size)) &&
                (!needs_same_name || equal(size->name, ignored->name))) {
                ignored->integer =
                    (struct integer){.role = INTEGER_EQUAL, .other = size, .step = 1};
                learner->base.of[ignored->index] = learner->base.of[size->index];
            }
        }
    }
}

/* Such as low and high, or min_value and max_value. */
static void order_bounds(const struct call *call, struct item *low)
{
    static const char *const words[][2] = {
        {"low", "high"}, {"lower", "upper"}, {"lo", "hi"}, {"min", "max"}};
    EACH (high, call->items)
        for (size_t i = 0; i < COUNT_OF(words); i++)
            if (*high != low && (*high)->kind == low->kind && (*high)->owner == low->owner &&
                (*high)->integer.role == INTEGER_VALUE && strcasestr(low->name, words[i][0]) &&
                !(*high)->integer.at_most &&
                equal(replaced(lower_case(low->name), words[i][0], words[i][1]),
                      lower_case((*high)->name)))
                low->integer.at_most = *high;
}

void find_values(struct learner *learner)
{
    const struct call *call = learner->call;
    EACH_ITEM (integer, call, ITEM_INTEGER)
        if (integer->integer.role == INTEGER_VALUE)
            find_range(learner, integer);
    for (int needs_same_name = 1; needs_same_name >= 0; needs_same_name--)
        EACH_ITEM (integer, call, ITEM_INTEGER)
            if (integer->integer.is_ignored && integer->owner)
                match_dimension(learner, integer, needs_same_name);
    EACH (item, call->items) {
        const struct integer *integer = &(*item)->integer;
        if ((*item)->kind <= ITEM_REAL && integer->role == INTEGER_VALUE && !integer->at_most)
            order_bounds(call, *item);
    }
    /* Later probes run on a value that the spec draws. */
    EACH_ITEM (item, call, ITEM_INTEGER)
        if (item->integer.role == INTEGER_VALUE && !item->integer.picks.count)
            learner->base =
                with(call, learner->base, item,
                     MIN(MAX(learner->base.of[item->index], item->integer.min), item->integer.max));
}
