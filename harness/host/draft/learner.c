#include "learner.h"

#include <stdlib.h>
#include <sys/param.h>

struct point with(const struct call *call, struct point point, const struct item *integer,
                  int64_t value)
{
    const struct item *above = integer->integer.at_most;
    point.of[integer->index] = value;
    if (above && point.of[above->index] < value)
        point = with(call, point, above, value);
    EACH_ITEM (other, call, ITEM_INTEGER) {
        const bool follows =
            other->integer.role == INTEGER_EQUAL && other->integer.other == integer;
        if (follows || (other->integer.at_most == integer && point.of[other->index] > value))
            point = with(call, point, other, value);
    }
    EACH_ITEM (divisor, call, ITEM_INTEGER)
        if (divisor->integer.divides && point.of[divisor->index] > 0)
            point.of[divisor->integer.at_most->index] -=
                point.of[divisor->integer.at_most->index] % point.of[divisor->index];
    return point;
}

static void add_use(struct lc_probe_use *to, const struct lc_probe_use *more)
{
    if (!more->touched || !to->touched) {
        *to = more->touched ? *more : *to;
        to->written = 0;
        return;
    }
    to->start = MIN(to->start, more->start);
    to->end = MAX(to->end, more->end);
    to->top = MIN(to->top, more->top);
    to->bottom = MAX(to->bottom, more->bottom);
    to->left = MIN(to->left, more->left);
    to->right = MAX(to->right, more->right);
    to->touched = MAX(to->touched, more->touched);
    to->written = MIN(to->written, more->written);
    to->events |= more->events;
}

static void add_probe(struct probe *all, struct learner *learner, struct point point,
                      enum lc_pattern pattern)
{
    const struct probe more =
        run_probe(learner->prober, learner->call, &point, (struct probe_data){.pattern = pattern});
    EACH_ITEM (buffer, learner->call, ITEM_BUFFER)
        if (more.reply.end == LC_PROBE_RETURNED)
            add_use(&all->uses[buffer->index], &more.uses[buffer->index]);
}

struct probe measure(struct learner *learner, const struct point *point)
{
    static const enum lc_pattern patterns[] = {LC_DATA_MAX, LC_DATA_MIN, LC_DATA_ZERO};
    struct probe all = run_probe(learner->prober, learner->call, point, (struct probe_data){0});
    for (size_t i = 0; learner->depends_on_data && i < COUNT_OF(patterns); i++)
        add_probe(&all, learner, *point, patterns[i]);
    EACH (mode, learner->modes)
        add_probe(&all, learner, with(learner->call, *point, mode->flag, mode->value),
                  LC_DATA_RANDOM);
    return all;
}

struct probe probe_with(struct learner *learner, const struct item *integer, int64_t value)
{
    const struct point point = with(learner->call, learner->base, integer, value);
    return measure(learner, &point);
}

static bool has_written(const struct call *call, const struct probe *probe)
{
    EACH_ITEM (buffer, call, ITEM_BUFFER)
        if (probe->uses[buffer->index].events & LC_WRITTEN)
            return true;
    return false;
}

bool works(const struct learner *learner, const struct probe *probe)
{
    const struct lc_probe_reply *reply = &probe->reply, *usual = &learner->at_base.reply;
    const uint32_t new_undefined = reply->undefined & ~usual->undefined;
    const bool has_refused = reply->result != usual->result &&
                             learner->call->function->type->target->kind == TYPE_INTEGER &&
                             has_written(learner->call, &learner->at_base) &&
                             !has_written(learner->call, probe);
    return reply->end == LC_PROBE_RETURNED && !(new_undefined & OUTSIDE_CONTRACT) &&
           reply->init_results == usual->init_results && !has_refused;
}

bool works_with(struct learner *learner, const struct item *integer, int64_t value)
{
    if (value < lowest_of(integer->type) || value > highest_of(integer->type))
        return false;
    const struct probe probe = probe_with(learner, integer, value);
    return works(learner, &probe);
}

bool have_same_extents(const struct call *call, const struct probe *a, const struct probe *b)
{
    EACH_ITEM (buffer, call, ITEM_BUFFER)
        if (a->uses[buffer->index].start != b->uses[buffer->index].start ||
            a->uses[buffer->index].end != b->uses[buffer->index].end)
            return false;
    return true;
}

int64_t nearest_size(const struct item *size, int64_t value)
{
    const struct integer *integer = &size->integer;
    int64_t best =
        MIN(MAX((value + integer->step - 1) / integer->step * integer->step, integer->min),
            integer->max);
    best = integer->picks.count ? integer->picks.items[0] : best;
    EACH (pick, integer->picks)
        best = llabs(*pick - value) < llabs(best - value) ? *pick : best;
    return best;
}

int64_t next_smaller(int64_t size)
{
    return size > 2 ? INT64_C(1) << (62 - __builtin_clzll((uint64_t)size - 1)) : 0;
}

struct point with_strides(const struct call *call, struct point point)
{
    int64_t stride = 64;
    EACH_ITEM (buffer, call, ITEM_BUFFER) {
        const struct memory *memory = &buffer->memory;
        const int64_t width = evaluate(memory->width, &point) + evaluate(memory->left, &point);
        while (memory->stride &&
               stride <
                   4 * width * (memory->has_stride_in_bytes ? (int64_t)buffer->type->bytes : 1))
            stride *= 2;
    }
    EACH_ITEM (integer, call, ITEM_INTEGER)
        if (integer->integer.role == INTEGER_STRIDE)
            point = with(call, point, integer, stride);
    return point;
}

struct point point_near(const struct learner *learner, int64_t value)
{
    struct point point = learner->base;
    EACH_ITEM (size, learner->call, ITEM_INTEGER)
        if (is_free_size(size))
            point = with(learner->call, point, size, nearest_size(size, value));
    return with_strides(learner->call, point);
}

int64_t bisect(struct learner *learner, const struct item *integer, value_test *test, int64_t good,
               int64_t bad)
{
    const int64_t step = integer->integer.step;
    for (;;) {
        const int64_t middle = good + (bad - good) / step / 2 * step;
        if (middle == good)
            return good;
        *(test(learner, integer, middle) ? &good : &bad) = middle;
    }
}
