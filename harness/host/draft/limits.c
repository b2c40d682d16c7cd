/* How small and how large each size may be. */
#include <math.h>
#include <sys/param.h>

#include "learner.h"

/* Past where 16-bit counters overflow. */
enum { LARGEST_SIZE = 70000 };

static struct point point_with_size(const struct learner *learner, const struct item *size,
                                    int64_t value, int64_t others)
{
    return with_strides(learner->call,
                        with(learner->call, point_near(learner, others), size, value));
}

static bool fits_at(struct learner *learner, const struct point *point)
{
    const struct probe probe = measure(learner, point);
    return fits(learner, point, &probe);
}

static bool is_positive(const struct call *call, const struct point *point)
{
    EACH_ITEM (buffer, call, ITEM_BUFFER)
        if (evaluate(buffer->memory.width, point) < 0 || evaluate(buffer->memory.rows, point) < 0)
            return false;
    return true;
}

static bool subtracts_sizes(const struct call *call)
{
    EACH_ITEM (buffer, call, ITEM_BUFFER)
        EACH (term, buffer->memory.width)
            if (term->count && term->coefficient < 0)
                return true;
    return false;
}

/* With the other sizes small, or large if that is what it takes. */
static bool allows_size(struct learner *learner, const struct item *size, int64_t value)
{
    enum { SMALL = 4 };
    const struct point point = point_with_size(learner, size, value, SMALL);
    return (subtracts_sizes(learner->call) && !is_positive(learner->call, &point)) ||
           fits_at(learner, &point);
}

/* The mean of no numbers is not one that two versions must agree on. */
static bool is_defined_when_empty(struct learner *learner, const struct item *size)
{
    const struct point point = point_with_size(learner, size, 0, 0);
    const struct probe probe = measure(learner, &point);
    bool is_defined = fits(learner, &point, &probe);
    EACH_ITEM (result, learner->call, ITEM_RESULT)
        is_defined &= lc_is_finite(number_type_of(result->type), probe.reply.result);
    return is_defined;
}

static void find_minimum(struct learner *learner, struct item *size, bool is_alone)
{
    enum { SAMPLED_FROM = 4 };
    struct integer *integer = &size->integer;
    const int64_t lowest = integer->min;
    integer->min = MIN(nearest_size(size, SAMPLED_FROM), integer->max);
    while (integer->min > lowest && allows_size(learner, size, integer->min - integer->step))
        integer->min -= integer->step;
    if (is_alone && integer->min == integer->step && is_defined_when_empty(learner, size))
        integer->min = 0;
}

static void find_maximum(struct learner *learner, struct item *size)
{
    struct integer *integer = &size->integer;
    const int64_t step = integer->step,
                  good = MIN(MAX(learner->base.of[size->index], integer->min), integer->max);
    int64_t value = MIN(highest_of(size->type), LARGEST_SIZE) / step * step, refused = 0;
    EACH_ITEM (other, learner->call, ITEM_INTEGER)
        if (other->integer.role == INTEGER_EQUAL && other->integer.other == size)
            value = MIN(value, highest_of(other->type) / step * step);
    bool is_too_slow = false;
    for (; value > good; value = next_smaller(value) / step * step) {
        const struct point point = point_with_size(learner, size, value, 1);
        const struct probe probe = measure(learner, &point);
        if (fits(learner, &point, &probe) ||
            (subtracts_sizes(learner->call) && !is_positive(learner->call, &point)))
            break;
        is_too_slow = probe.reply.end == LC_PROBE_TOO_LONG || probe.reply.end == LC_PROBE_STRAYED;
        refused = value;
    }
    integer->max = MAX(value, good);
    if (refused && !is_too_slow)
        integer->max = bisect(learner, size, allows_size, integer->max, refused);
    if (is_too_slow)
        size->guess = "larger ones cost too much";
}

static void keep_picks_that_fit(struct learner *learner, struct item *size)
{
    struct integer *integer = &size->integer;
    value_list kept = {0};
    EACH (pick, integer->picks)
        if (allows_size(learner, size, *pick) || *pick == learner->base.of[size->index])
            PUSH(kept, *pick);
    integer->picks = kept.count ? kept : integer->picks;
    integer->min = integer->picks.items[0];
    integer->max = integer->picks.items[integer->picks.count - 1];
}

/* The work may grow faster than the product of the sizes. So they all grow together, until that
 * reaches its limit or the reference takes too long. */
static void limit_work(struct learner *learner)
{
    enum { MOST_WORK = 1000000, FIRST = 50, LARGE = 200, QUICK_STEPS = 200000 };
    struct call *call = learner->call;
    const double count = (double)count_free_sizes(call),
                 last = count > 1 ? pow(MOST_WORK, 1 / count) : LARGE;
    call->most_work = MOST_WORK;
    learner->large_size = (int64_t)fmin(FIRST, last);
    for (int64_t size = FIRST; (double)size <= last + 1; size *= 2) {
        const struct point point = point_near(learner, size);
        const struct lc_probe_reply reply =
            run_probe(learner->prober, call, &point, (struct probe_data){0}).reply;
        if (reply.end == LC_PROBE_TOO_LONG && count > 1) {
            call->most_work = (int64_t)pow((double)size, count);
            return;
        }
        learner->large_size =
            size <= LARGE && reply.steps <= QUICK_STEPS ? size : learner->large_size;
    }
}

void find_limits(struct learner *learner)
{
    enum { MOST_RAISES = 4 };
    struct call *call = learner->call;
    const size_t count = count_free_sizes(call);
    EACH_ITEM (size, call, ITEM_INTEGER) {
        if (!is_free_size(size))
            continue;
        if (size->integer.picks.count) {
            keep_picks_that_fit(learner, size);
            continue;
        }
        find_minimum(learner, size, count == 1);
        find_maximum(learner, size);
    }
    /* Each may be small alone, and yet not all at once. */
    for (int i = 0; i < MOST_RAISES && count > 1 && !subtracts_sizes(call); i++) {
        const struct point smallest = point_near(learner, 0);
        if (fits_at(learner, &smallest))
            break;
        EACH_ITEM (size, call, ITEM_INTEGER)
            if (is_free_size(size) && !size->integer.picks.count)
                size->integer.min = MIN(size->integer.min + size->integer.step, size->integer.max);
    }
    limit_work(learner);
}
