/* Finds a call at which the reference works. Then it moves one integer at a time, to see which are
 * sizes and strides, and what the reference insists on. */
#include <sys/param.h>

#include "../../model/hash.h"
#include "learner.h"

typedef LIST(struct item *) item_list;

static bool is_choice(const struct item *integer)
{
    return integer->type->enumerators.count || integer->type->is_bool;
}

/* Equal powers of two meet most demands, so those come first. */
static struct point candidate(const struct call *call, uint32_t number)
{
    static const int64_t equal_values[] = {16, 64, 4, 1},
                         values[] = {0, 1, 2, 3, 4, 16, 16, 64, 256};
    struct point point = {0};
    EACH_ITEM (integer, call, ITEM_INTEGER) {
        const bool is_equal = number < COUNT_OF(equal_values);
        const uint32_t random = is_equal ? 0 : lc_mix(number, (uint32_t)integer->index);
        const struct type *type = integer->type;
        point.of[integer->index] =
            type->enumerators.count
                ? type->enumerators.items[random % type->enumerators.count].value
                : MIN(is_equal ? equal_values[number] : values[random % COUNT_OF(values)],
                      highest_of(type));
    }
    return point;
}

/* How much the call falls short of one that uses every buffer and has nothing wrong with it. */
static unsigned shortfall_of(const struct call *call, const struct probe *probe)
{
    if (probe->reply.end != LC_PROBE_RETURNED)
        return UINT32_MAX;
    unsigned shortfall =
        (probe->reply.init_results != 0) + 2 * ((probe->reply.undefined & OUTSIDE_CONTRACT) != 0);
    EACH_ITEM (buffer, call, ITEM_BUFFER)
        shortfall += probe->uses[buffer->index].events & ~(uint32_t)LC_WRITTEN_BY_INIT ? 0 : 4;
    return shortfall;
}

static const char *find_base(struct learner *learner)
{
    enum { CANDIDATES = 64 };
    static const char *const endings[] = {[LC_PROBE_CRASHED] = "crashed or aborted",
                                          [LC_PROBE_STRAYED] = "went far outside its buffers",
                                          [LC_PROBE_TOO_LONG] = "did not return"};
    unsigned least = UINT32_MAX;
    for (uint32_t number = 0; number < CANDIDATES && least > 0; number++) {
        const struct point point = candidate(learner->call, number);
        const struct probe probe = measure(learner, &point);
        if (number == 0 || shortfall_of(learner->call, &probe) < least) {
            least = shortfall_of(learner->call, &probe);
            learner->base = point;
            learner->at_base = probe;
        }
    }
    if (least == UINT32_MAX)
        return format("the reference %s, whatever its arguments",
                      endings[learner->at_base.reply.end]);

    learner->depends_on_data = true;
    const struct probe on_any_data = measure(learner, &learner->base);
    learner->depends_on_data = !have_same_extents(learner->call, &on_any_data, &learner->at_base);
    EACH_ITEM (buffer, learner->call, ITEM_BUFFER) {
        const struct lc_probe_use *use = &on_any_data.uses[buffer->index];
        learner->depends_on_data |= use->written != learner->at_base.uses[buffer->index].written;
    }
    learner->at_base = on_any_data;
    return NULL;
}

static const char *check_struct(const struct learner *learner, struct item *item)
{
    const struct lc_probe_use *use = &learner->at_base.uses[item->index];
    if (use->start < 0 || use->end > (int64_t)item->type->bytes)
        return format("'%s' is an array of structs that a spec cannot fill", item->name);
    item->memory.is_state = use->events & LC_WRITTEN;
    item->memory.events = use->events;
    const uint8_t *mapped = learner->at_base.bytes[item->index];
    for (size_t i = 0; i < item->slots.count && !item->init; i++) {
        const struct slot *slot = &item->slots.items[i];
        uint32_t events = 0;
        for (uint64_t at = slot->offset;
             at < slot->offset + slot->type->bytes && at < (uint64_t)use->end; at++)
            events |= at < LC_PROBE_MAPPED_BYTES ? mapped[at] : use->events;
        if (slot->item)
            slot->item->is_written = events & LC_WRITTEN;
        else if (events & LC_READ_FIRST)
            return format("the reference reads %s%s, and no spec can be drafted for its type",
                          item->name, slot->field);
    }
    return NULL;
}

static bool can_rise(struct learner *learner, const struct item *integer)
{
    const int64_t base = learner->base.of[integer->index];
    return works_with(learner, integer, base + 1) || works_with(learner, integer, MAX(2 * base, 2));
}

static bool can_fall(struct learner *learner, const struct item *integer)
{
    const int64_t base = learner->base.of[integer->index];
    return base > 0 &&
           (works_with(learner, integer, base - 1) || works_with(learner, integer, base / 2));
}

/* Makes the others of the set follow its first, if the reference works when they move together. */
static bool try_as_equals(struct learner *learner, item_list stuck, unsigned set)
{
    const struct item *leader = stuck.items[__builtin_ctz(set)];
    item_list followers = {0};
    for (unsigned rest = set; rest; rest &= rest - 1) {
        struct item *item = stuck.items[__builtin_ctz(rest)];
        if (learner->base.of[item->index] != learner->base.of[leader->index])
            return false;
        if (item != leader)
            PUSH(followers, item);
    }
    EACH (item, followers)
        (*item)->integer = (struct integer){.role = INTEGER_EQUAL, .other = leader, .step = 1};
    const bool moves = can_rise(learner, leader) || can_fall(learner, leader);
    EACH (item, followers)
        (*item)->integer.role = moves ? INTEGER_EQUAL : INTEGER_VALUE;
    return moves;
}

static void find_equalities(struct learner *learner, item_list stuck)
{
    enum { MOST_STUCK = 9, LARGEST_SET = 4 };
    const size_t count = MIN(stuck.count, MOST_STUCK);
    unsigned taken = 0;
    for (int size = 2; size <= (int)count; size++)
        for (unsigned set = 3; set < 1U << count; set++)
            if (__builtin_popcount(set) == size && !(set & taken) &&
                (size <= LARGEST_SET || (set | taken) + 1 == 1U << count) &&
                try_as_equals(learner, stuck, set))
                taken |= set;
}

static void find_upper_bound(struct learner *learner, struct item *integer)
{
    EACH_ITEM (other, learner->call, ITEM_INTEGER) {
        if (other == integer || is_choice(other) || other->integer.role == INTEGER_EQUAL ||
            other->integer.at_most ||
            learner->base.of[other->index] != learner->base.of[integer->index])
            continue;
        integer->integer.at_most = other;
        if (!can_rise(learner, integer))
            continue;
        /* A base is a power of two, which three does not divide. */
        const bool takes_three = works_with(learner, integer, 3);
        integer->integer.divides = true;
        integer->integer.divides = !takes_three && works_with(learner, integer, 3);
        return;
    }
    integer->integer.at_most = NULL;
}

static void find_relations(struct learner *learner)
{
    item_list stuck = {0}, capped = {0};
    EACH_ITEM (integer, learner->call, ITEM_INTEGER) {
        if (is_choice(integer) || can_rise(learner, integer))
            continue;
        item_list *home = can_fall(learner, integer) ? &capped : &stuck;
        PUSH(*home, integer);
    }
    find_equalities(learner, stuck);
    EACH (integer, capped)
        find_upper_bound(learner, *integer);
}

/* A flag may switch a buffer off, so the smallest values say nothing. A count of bits moves an
 * access only now and then, and the reference may be undefined at whole words. */
static bool moves_accesses(struct learner *learner, const struct item *integer)
{
    enum { SMALLEST = 3 };
    const int64_t base = learner->base.of[integer->index],
                  values[] = {base,     2 * base, base + 1, base / 2, base - 1,
                              4 * base, 16,       32,       67,       259};
    struct probe first = {0};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        if (values[i] < SMALLEST || values[i] > highest_of(integer->type))
            continue;
        const struct probe probe = probe_with(learner, integer, values[i]);
        if (!works(learner, &probe))
            continue;
        if (first.reply.end == LC_PROBE_RETURNED &&
            !have_same_extents(learner->call, &first, &probe))
            return true;
        first = probe;
    }
    return false;
}

static int64_t area_of(struct learner *learner, struct item *buffer, bool is_in_bytes)
{
    buffer->memory.has_stride_in_bytes = is_in_bytes;
    const struct lc_probe_use use = measure(learner, &learner->base).uses[buffer->index];
    return (int64_t)(use.bottom - use.top) * (use.right - use.left);
}

/* A stride spreads the same number of bytes further apart. */
static bool try_as_stride(struct learner *learner, struct item *integer)
{
    if (highest_of(integer->type) < PROBED_STRIDE)
        return false;
    const struct probe near = probe_with(learner, integer, PROBED_STRIDE / 2),
                       far = probe_with(learner, integer, PROBED_STRIDE);
    item_list spread = {0};
    EACH_ITEM (buffer, learner->call, ITEM_BUFFER) {
        const struct lc_probe_use *a = &near.uses[buffer->index], *b = &far.uses[buffer->index];
        const bool is_spread = b->end - b->start > a->end - a->start;
        if (!works(learner, &near) || !works(learner, &far) || a->touched != b->touched ||
            (is_spread && buffer->memory.stride))
            return false;
        if (is_spread)
            PUSH(spread, buffer);
    }
    if (spread.count == 0)
        return false;
    const struct probe backward = integer->type->is_signed
                                      ? probe_with(learner, integer, -PROBED_STRIDE / 2)
                                      : (struct probe){0};
    integer->integer.may_be_negative = works(learner, &backward);
    learner->base = with(learner->call, learner->base, integer, PROBED_STRIDE);
    EACH (buffer, spread) {
        const size_t index = (*buffer)->index;
        integer->integer.may_be_negative &=
            backward.uses[index].touched == near.uses[index].touched;
        (*buffer)->memory.stride = integer;
        const int64_t in_bytes = area_of(learner, *buffer, true),
                      in_elements = area_of(learner, *buffer, false);
        (*buffer)->memory.has_stride_in_bytes = in_bytes < in_elements;
    }
    learner->at_base = measure(learner, &learner->base);
    return true;
}

static int64_t common_divisor(int64_t a, int64_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

/* Any size from some minimum, the multiples of some step, or else just those that work. */
static void find_allowed_sizes(struct learner *learner, struct item *size)
{
    enum { LAST_IN_A_ROW = 40, LARGEST_PICK = 8192, ENOUGH_IN_A_ROW = 5 };
    struct integer *integer = &size->integer;
    const int64_t base = learner->base.of[size->index];
    value_list good = {0}, bad = {0};
    int64_t run = 0;
    for (int64_t value = 1; value <= LARGEST_PICK && run < ENOUGH_IN_A_ROW;
         value = value < LAST_IN_A_ROW ? value + 1
                 : value < 128         ? (value / 16 + 1) * 16
                                       : 2 * value) {
        const bool is_good = works_with(learner, size, value);
        value_list *home = is_good ? &good : &bad;
        PUSH(*home, value);
        run = is_good && value <= LAST_IN_A_ROW ? run + 1 : 0;
    }
    integer->min = good.count ? good.items[0] : base;
    integer->max = good.count ? good.items[good.count - 1] : base;
    integer->step = 0;
    EACH (value, good)
        integer->step = common_divisor(*value, integer->step);
    integer->step = MAX(integer->step, 1);
    EACH (value, bad)
        if (*value > integer->min && *value < integer->max && *value % integer->step == 0)
            integer->picks = good;
    if (run == ENOUGH_IN_A_ROW && !integer->picks.count)
        integer->max = MIN(highest_of(size->type), LARGEST_PICK);
}

static void find_modes(struct learner *learner, const struct item *flag)
{
    enum { PLAIN_MODES = 3, MOST_ENUMERATORS = 16 };
    const struct type *type = flag->type;
    const size_t count = type->enumerators.count ? MIN(type->enumerators.count, MOST_ENUMERATORS)
                                                 : (size_t)PLAIN_MODES - type->is_bool;
    for (size_t i = 0; i < count; i++) {
        const int64_t value =
            type->enumerators.count ? type->enumerators.items[i].value : (int64_t)i;
        const struct probe probe = probe_with(learner, flag, value);
        bool reaches_further = false;
        EACH_ITEM (buffer, learner->call, ITEM_BUFFER) {
            const struct lc_probe_use *use = &probe.uses[buffer->index],
                                      *usual = &learner->at_base.uses[buffer->index];
            reaches_further |= use->start < usual->start || use->end > usual->end;
        }
        if (reaches_further && works(learner, &probe)) {
            PUSH(learner->modes, (struct mode){flag, value});
            learner->at_base = measure(learner, &learner->base);
        }
    }
}

const char *find_sizes(struct learner *learner)
{
    const char *error = find_base(learner);
    EACH_ITEM (item, learner->call, ITEM_STRUCT)
        error = error ? error : check_struct(learner, item);
    if (error)
        return error;
    EACH_ITEM (integer, learner->call, ITEM_INTEGER)
        integer->integer.step = 1;
    find_relations(learner);
    EACH_ITEM (integer, learner->call, ITEM_INTEGER)
        if (!is_choice(integer) && integer->integer.role == INTEGER_VALUE &&
            moves_accesses(learner, integer))
            integer->integer.role = try_as_stride(learner, integer) ? INTEGER_STRIDE : INTEGER_SIZE;
    EACH_ITEM (integer, learner->call, ITEM_INTEGER)
        if (integer->integer.role == INTEGER_SIZE)
            find_allowed_sizes(learner, integer);
    EACH_ITEM (integer, learner->call, ITEM_INTEGER)
        if (integer->integer.role == INTEGER_VALUE)
            find_modes(learner, integer);
    return NULL;
}
