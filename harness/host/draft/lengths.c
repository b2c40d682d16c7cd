/* Finds each buffer's shape as formulas of the sizes, and then what the reference does with it. */
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "../../model/hash.h"
#include "learner.h"

enum measure { WIDTH, ROWS, TOP, LEFT, MEASURES };

struct observation {
    struct point point;
    struct probe probe;
};

typedef LIST(struct observation *) observation_list;

static formula *formula_for(struct item *buffer, enum measure which)
{
    formula *const all[MEASURES] = {&buffer->memory.width, &buffer->memory.rows,
                                    &buffer->memory.top, &buffer->memory.left};
    return all[which];
}

/* In elements or rows. */
static int64_t observed(const struct item *buffer, const struct lc_probe_use *use,
                        enum measure which)
{
    const int64_t size = (int64_t)buffer->type->bytes;
    const bool has_rows = buffer->memory.stride;
    if (which == ROWS || which == TOP)
        return has_rows ? MAX(which == ROWS ? use->bottom : -use->top, 0) : which == ROWS;
    const int64_t bytes =
        which == WIDTH ? (has_rows ? use->right : use->end) : -(has_rows ? use->left : use->start);
    return (MAX(bytes, 0) + size - 1) / size;
}

static index_list free_sizes(const struct call *call)
{
    index_list sizes = {0};
    EACH_ITEM (size, call, ITEM_INTEGER)
        if (is_free_size(size))
            PUSH(sizes, size->index);
    return sizes;
}

/* The smallest sizes may be special, so they are left to find_limits. */
static struct point random_point(const struct learner *learner, uint32_t seed, int64_t largest)
{
    enum { SMALLEST = 4, FEWEST_STEPS = 8, MOST_PICKS = 6 };
    struct point point = learner->base;
    EACH_ITEM (size, learner->call, ITEM_INTEGER) {
        const struct integer *integer = &size->integer;
        if (!is_free_size(size))
            continue;
        const uint32_t random = lc_mix(seed, (uint32_t)size->index);
        const int64_t low =
                          integer->max > 2 * SMALLEST ? MAX(integer->min, SMALLEST) : integer->min,
                      span =
                          MIN(MAX(largest, FEWEST_STEPS * integer->step), integer->max - low + 1);
        point = with(learner->call, point, size,
                     integer->picks.count
                         ? integer->picks.items[random % MIN(integer->picks.count,
                                                             (size_t)MAX(MOST_PICKS, largest / 4))]
                         : nearest_size(size, low + random % span));
    }
    return point;
}

/* A call with nothing to do, such as a filter that is longer than its input, says nothing. */
static bool is_telling(const struct learner *learner, const struct probe *probe)
{
    EACH_ITEM (buffer, learner->call, ITEM_BUFFER)
        if (learner->at_base.uses[buffer->index].touched && !probe->uses[buffer->index].touched)
            return false;
    return works(learner, probe);
}

static void observe_at(struct learner *learner, observation_list *all, struct point point)
{
    const struct observation seen = {point, measure(learner, &point)};
    if (is_telling(learner, &seen.probe))
        PUSH(*all, memcpy(allocate(sizeof seen), &seen, sizeof seen));
}

static void observe(struct learner *learner, observation_list *all, size_t count, uint32_t seed,
                    int64_t largest)
{
    enum { MOST_TRIES_EACH = 6 };
    const size_t wanted = all->count + count;
    for (uint32_t i = 0; i < MOST_TRIES_EACH * count && all->count < wanted; i++)
        observe_at(learner, all, random_point(learner, lc_mix(seed, i), largest));
}

static bool fit_buffer(struct item *buffer, observation_list all, index_list sizes)
{
    bool has_fit = true;
    sample_list samples = {0};
    for (enum measure which = 0; which < MEASURES && has_fit; which++) {
        samples.count = 0;
        EACH (seen, all)
            PUSH(samples,
                 (struct sample){(*seen)->point,
                                 observed(buffer, &(*seen)->probe.uses[buffer->index], which)});
        has_fit = fit_formula(samples, sizes, formula_for(buffer, which));
    }
    free(samples.items);
    return has_fit;
}

static bool predicts(struct item *buffer, const struct observation *seen)
{
    for (enum measure which = 0; which < MEASURES; which++)
        if (evaluate(*formula_for(buffer, which), &seen->point) !=
            observed(buffer, &seen->probe.uses[buffer->index], which))
            return false;
    return true;
}

/* Formulas are fitted on some sizes, and must then predict fresh and larger ones. Those that they
 * miss join the samples. Returns a buffer that has no formula, or NULL. */
static const struct item *fit_buffers(struct learner *learner)
{
    enum { ROUNDS = 3, FRESH = 8 };
    const struct call *call = learner->call;
    const index_list sizes = free_sizes(call);
    int64_t largest = sizes.count == 1 ? 70 : sizes.count == 2 ? 24 : 10;
    EACH_ITEM (buffer, call, ITEM_BUFFER)
        largest = buffer->memory.stride ? MIN(largest, 18) : largest;

    observation_list all = {0};
    observe(learner, &all, sizes.count <= MOST_SIZES ? samples_needed(sizes.count) : 0, 0, largest);
    /* Only a multiple tells n / 32 from (n + 31) / 32 - 1, and random sizes may have none. */
    struct point multiples = learner->base;
    EACH (index, sizes) {
        const struct item *size = call->items.items[*index];
        multiples = with(call, multiples, size, nearest_size(size, LARGEST_DIVISOR));
    }
    if (2 * largest >= LARGEST_DIVISOR)
        observe_at(learner, &all, multiples);
    const struct item *misfit = NULL;
    for (uint32_t round = 1; round <= ROUNDS && (round == 1 || misfit); round++) {
        const size_t known = all.count;
        EACH_ITEM (buffer, call, ITEM_BUFFER)
            if (known < samples_needed(MIN(sizes.count, MOST_SIZES)) ||
                !fit_buffer(buffer, all, sizes))
                return buffer;
        observe(learner, &all, FRESH, round, 2 * largest);
        misfit = NULL;
        EACH_ITEM (buffer, call, ITEM_BUFFER)
            for (size_t i = known; i < all.count; i++)
                misfit = predicts(buffer, all.items[i]) ? misfit : buffer;
    }
    EACH (seen, all) {
        if (!misfit)
            fits(learner, &(*seen)->point, &(*seen)->probe);
        free(*seen);
    }
    return misfit;
}

/* Code that reads pairs[2 * i] is given 2 * n elements, though it stops at 2 * n - 1. */
static void round_to_whole_groups(const struct learner *learner, struct item *buffer)
{
    formula *width = &buffer->memory.width;
    const struct lc_probe_use *use = &learner->at_base.uses[buffer->index];
    const int64_t rows = evaluate(buffer->memory.rows, &learner->base);
    if (width->count != 2 || width->items[1].count || width->items[1].coefficient > 0 ||
        -width->items[1].coefficient >= width->items[0].coefficient ||
        use->touched >= evaluate(*width, &learner->base) * rows * (int64_t)buffer->type->bytes)
        return;
    width->count = 1;
    buffer->memory.has_holes = true;
    buffer->guess = "the last group is whole";
}

const char *find_lengths(struct learner *learner)
{
    const struct item *misfit = fit_buffers(learner);
    if (misfit && learner->modes.count) {
        learner->modes.count = 0;
        learner->at_base = measure(learner, &learner->base);
        misfit = fit_buffers(learner);
    }
    const bool has_other_sizes = count_free_sizes(learner->call) > 1;
    for (size_t i = learner->call->items.count; misfit && has_other_sizes && i-- > 0;) {
        struct item *size = learner->call->items.items[i];
        if (!is_free_size(size))
            continue;
        const struct integer free = size->integer;
        size->integer.min = size->integer.max = learner->base.of[i];
        size->integer.picks.count = 0;
        if (fit_buffers(learner)) {
            size->integer = free;
            continue;
        }
        size->guess = format("fixed, since the length of %s fits no formula of it", misfit->name);
        misfit = NULL;
    }
    if (misfit)
        return format("the length of '%s' %s", misfit->name,
                      learner->depends_on_data ? "depends on the data, which may need a structure"
                                               : "fits no formula of the sizes");
    EACH_ITEM (buffer, learner->call, ITEM_BUFFER)
        round_to_whole_groups(learner, buffer);
    return NULL;
}

static int64_t bytes_of_fields(const struct item *buffer)
{
    int64_t bytes = 0;
    LC_EACH_FIELD (field, &buffer->element.fields)
        bytes += (int64_t)(field->count * lc_bytes_of(field->type));
    return MIN(bytes, (int64_t)buffer->type->bytes);
}

bool fits(struct learner *learner, const struct point *point, const struct probe *probe)
{
    if (!works(learner, probe))
        return false;
    EACH_ITEM (buffer, learner->call, ITEM_BUFFER)
        for (enum measure which = 0; which < MEASURES; which++)
            if (observed(buffer, &probe->uses[buffer->index], which) >
                evaluate(*formula_for(buffer, which), point))
                return false;
    EACH_ITEM (buffer, learner->call, ITEM_BUFFER) {
        struct memory *memory = &buffer->memory;
        const struct lc_probe_use *use = &probe->uses[buffer->index];
        memory->events |= use->events;
        memory->has_holes |= use->written < evaluate(memory->width, point) *
                                                evaluate(memory->rows, point) *
                                                bytes_of_fields(buffer);
        if (use->touched)
            memory->alignment =
                memory->alignment ? MIN(memory->alignment, use->alignment) : use->alignment;
    }
    return true;
}

static bool has_any_of(const char *name, const char *parts)
{
    const strings each = split(parts, " ");
    EACH (part, each)
        if (strcasestr(name, *part))
            return true;
    return false;
}

/* Twice as many, and some more. */
static formula with_room(formula length)
{
    enum { MORE = 64 };
    formula roomy = {0};
    EACH (term, length) {
        struct term twice = *term;
        twice.coefficient *= 2;
        if (twice.count && twice.coefficient > 0)
            PUSH(roomy, twice);
    }
    PUSH(roomy, (struct term){.coefficient =
                                  MORE + 2 * MAX(evaluate(length, &(const struct point){{0}}), 0)});
    return roomy;
}

/* A buffer that the reference ignores may be a workspace, for as much as any other holds. */
static formula longest_length(const struct learner *learner)
{
    formula all = {0};
    EACH_ITEM (buffer, learner->call, ITEM_BUFFER) {
        EACH (term, buffer->memory.width) {
            bool is_new = buffer->memory.events;
            EACH (earlier, all) {
                const bool is_same =
                    earlier->count == term->count &&
                    !memcmp(earlier->factors, term->factors, term->count * sizeof *term->factors);
                earlier->coefficient = is_same && is_new
                                           ? MAX(earlier->coefficient, term->coefficient)
                                           : earlier->coefficient;
                is_new &= !is_same;
            }
            if (is_new)
                PUSH(all, *term);
        }
    }
    return all;
}

void find_roles(struct learner *learner)
{
    const formula longest = longest_length(learner);
    EACH_ITEM (buffer, learner->call, ITEM_BUFFER) {
        struct memory *memory = &buffer->memory;
        const bool is_written = memory->events & LC_WRITTEN,
                   is_read_first = memory->events & LC_READ_FIRST;
        const bool is_scratch = (memory->events & LC_READ_LATER) && !is_read_first &&
                                has_any_of(buffer->name, "scratch tmp temp work state");
        memory->is_state = buffer->owner && ((memory->events & LC_WRITTEN_BY_INIT) ||
                                             (is_written && has_any_of(buffer->name, "state")));
        memory->role = !is_written ? LC_IN : is_read_first || memory->has_holes ? LC_INOUT : LC_OUT;
        if (!memory->events) {
            memory->role = buffer->type->is_const ? LC_IN : LC_SCRATCH;
            memory->width = with_room(longest);
            buffer->guess = "the reference does not touch it";
        } else if ((is_scratch || (memory->is_state && !is_read_first)) && !memory->stride) {
            memory->role = LC_SCRATCH;
            memory->width = with_room(memory->width);
            buffer->guess = format("%s, with room for another layout",
                                   memory->is_state ? "state" : "workspace");
        }
    }
}
