#include "range.h"

#include "../model/bytes.h"

static bool is_subnormal(lc_type type, uint64_t bits)
{
    const uint64_t magnitude = bits & (lc_sign_bit(type) - 1);
    return magnitude != 0 && magnitude < lc_smallest_normal(type);
}

/* The rank of the last element that is not beyond `bound`, going up (+1) or down (-1). */
static uint64_t rank_of_bound(lc_type type, double bound, int direction)
{
    /* A 64-bit bound may have been rounded outward on its way into a double. */
    const double size = __builtin_fabs(bound);
    if (!(type & LC_FLOAT) && size > 0x1p53 && size < (type & LC_SIGNED ? 0x1p63 : 0x1p64))
        bound = lc_double_of(lc_bits_of(bound) + ((bound > 0) == (direction > 0) ? UINT64_MAX : 1));
    const uint64_t bits = lc_from_double(type, bound);
    const bool is_beyond = (lc_to_double(type, bits) - bound) * direction > 0;
    const uint64_t rank = lc_rank(type, bits);
    const bool can_step = direction > 0 ? rank > 0 : rank < lc_all_bits(type);
    return is_beyond && can_step ? rank - (uint64_t)(int64_t)direction : rank;
}

/* Without floating-point arithmetic, which some targets do in software. */
static bool is_given(double bound)
{
    return !lc_is_nan(LC_FLOAT | 8, lc_bits_of(bound));
}

/* The rank of the usual bound, a whole number that fits the type, without float arithmetic. */
static bool find_whole_rank(lc_type type, double bound, uint64_t *rank)
{
    const uint64_t bits = lc_bits_of(bound), leading = UINT64_C(1) << LC_DOUBLE_FRACTION_BITS;
    const uint32_t power = (uint32_t)(bits << 1 >> (LC_DOUBLE_FRACTION_BITS + 1)) - LC_DOUBLE_BIAS;
    if ((type & LC_FLOAT) || (bits != 0 && (power > LC_DOUBLE_FRACTION_BITS ||
                                            bits << (64 - LC_DOUBLE_FRACTION_BITS) << power != 0)))
        return false;
    const uint64_t magnitude =
        bits ? (leading | (bits & (leading - 1))) >> (LC_DOUBLE_FRACTION_BITS - power) : 0;
    const uint64_t zero = lc_rank(type, 0);
    *rank = bits >> 63 ? zero - magnitude : zero + magnitude;
    return bits >> 63 ? magnitude <= zero : magnitude <= lc_all_bits(type) - zero;
}

/* False if the type has no value on the right side of the bound. */
LC_RARE static bool apply_bound(struct lc_range *range, double bound, int direction)
{
    const lc_type type = range->type;
    const uint64_t rank = rank_of_bound(type, bound, direction);
    if (direction < 0) {
        range->low = lc_max(range->low, rank);
        return lc_to_double(type, lc_unrank(type, range->high)) >= bound;
    }
    range->high = lc_min(range->high, rank);
    return lc_to_double(type, lc_unrank(type, range->low)) <= bound;
}

bool lc_make_range(struct lc_range *range, lc_type type, const struct lc_options *options)
{
    const bool has_min = is_given(options->min), has_max = is_given(options->max);
    *range = (struct lc_range){
        .type = type, .high = lc_all_bits(type), .is_narrowed = has_min || has_max};
    if (type & LC_FLOAT) {
        const uint64_t largest = lc_infinity(type) - options->finite;
        range->low = lc_rank(type, largest | lc_sign_bit(type));
        range->high = lc_rank(type, largest);
        range->has_nan = !options->finite && !range->is_narrowed;
        range->lacks_subnormals = options->normal;
    }
    uint64_t rank;
    if (options->lc_exact.has_min)
        range->low = lc_rank(type, options->lc_exact.min);
    else if (has_min && find_whole_rank(type, options->min, &rank))
        range->low = rank;
    else if (has_min && !apply_bound(range, options->min, -1))
        return false;
    if (options->lc_exact.has_max)
        range->high = lc_rank(type, options->lc_exact.max);
    else if (has_max && find_whole_rank(type, options->max, &rank))
        range->high = rank;
    else if (has_max && !apply_bound(range, options->max, +1))
        return false;
    return range->low <= range->high;
}

bool lc_in_range(const struct lc_range *range, uint64_t bits)
{
    if (lc_is_nan(range->type, bits))
        return range->has_nan;
    const uint64_t rank = lc_rank(range->type, bits);
    return rank >= range->low && rank <= range->high &&
           !(range->lacks_subnormals && is_subnormal(range->type, bits));
}

LC_RARE static uint64_t instead_of_subnormal(const struct lc_range *range, uint64_t bits)
{
    const uint64_t zero = bits & lc_sign_bit(range->type);
    const uint64_t normal = zero | lc_smallest_normal(range->type);
    return lc_in_range(range, normal) ? normal : zero;
}

uint64_t lc_nearest_to_rank(const struct lc_range *range, uint64_t rank)
{
    const uint64_t bits = lc_unrank(range->type, lc_clamp(rank, range->low, range->high));
    return range->lacks_subnormals && is_subnormal(range->type, bits)
               ? instead_of_subnormal(range, bits)
               : bits;
}

/* NaNs are made quiet, because C does not define what a reference does with a signalling one. */
uint64_t lc_nearest(const struct lc_range *range, uint64_t bits)
{
    if (range->has_nan && lc_is_nan(range->type, bits))
        return bits | lc_smallest_normal(range->type) / 2;
    return lc_nearest_to_rank(range, lc_rank(range->type, bits));
}

uint64_t lc_finite_end(const struct lc_range *range, bool upper)
{
    const lc_type type = range->type;
    if (!(type & LC_FLOAT))
        return lc_unrank(type, upper ? range->high : range->low);
    return lc_nearest(range, (lc_infinity(type) - 1) | (upper ? 0 : lc_sign_bit(type)));
}

/* An edge is a value like 0, 1 or infinity, plus a small offset. The tables avoid branches. */
static uint64_t float_edge(const struct lc_range *range, uint32_t random)
{
    enum { ZERO, NORMAL, ONE, POWER, INFINITE };
    static const struct {
        int8_t anchor, quarter_binades, steps;
    } edges[16] = {{ZERO, 0, 0},   {ZERO, 0, 0},      {ZERO, 0, 1},     {NORMAL, 0, -1},
                   {NORMAL, 0, 0}, {ONE, -4, 0},      {ONE, 0, -1},     {ONE, 0, 0},
                   {ONE, 0, 1},    {ONE, 2, 0},       {ONE, 5, 0},      {POWER, 0, -1},
                   {POWER, 0, 0},  {INFINITE, 0, -1}, {INFINITE, 0, 0}, {INFINITE, 2, 0}};
    const lc_type type = range->type;
    const uint64_t one = lc_one(type), binade = lc_smallest_normal(type), inf = lc_infinity(type);
    /* Conversions to integers go wrong at powers of two, up to 2^32. */
    const uint32_t exponent = (random >> 8 & 31) + (random >> 13 & 1);
    const uint64_t anchors[] = {0, binade, one, lc_min(one + binade * exponent, inf), inf};
    const uint64_t magnitude = anchors[edges[random % 16].anchor] +
                               binade / 4 * (uint64_t)edges[random % 16].quarter_binades +
                               (uint64_t)edges[random % 16].steps;
    return lc_nearest(range, magnitude | (random & 16 ? lc_sign_bit(type) : 0));
}

static uint64_t integer_edge(const struct lc_range *range, uint32_t random)
{
    enum { LOW, HIGH, MIDDLE, ZERO, POWER, MINUS_POWER };
    static const struct {
        int8_t anchor, steps;
    } edges[16] = {{LOW, 0},   {LOW, 0},   {LOW, 1},         {HIGH, 0},
                   {HIGH, 0},  {HIGH, -1}, {MIDDLE, 0},      {MIDDLE, 1},
                   {ZERO, -1}, {ZERO, 0},  {ZERO, 1},        {POWER, -1},
                   {POWER, 0}, {POWER, 1}, {MINUS_POWER, 0}, {MINUS_POWER, -1}};
    const uint64_t low = range->low, high = range->high, zero = lc_rank(range->type, 0);
    const uint64_t reach = lc_max(high > zero ? high - zero : 0, low < zero ? zero - low : 0);
    const uint64_t power = UINT64_C(1) << lc_below(random, lc_bit_length(reach | 1));
    const uint64_t anchors[] = {low,  high,         low + (high - low) / 2,
                                zero, zero + power, zero - power};
    return lc_nearest_to_rank(range, anchors[edges[random % 16].anchor] +
                                         (uint64_t)edges[random % 16].steps);
}

uint64_t lc_edge_value(const struct lc_range *range, uint32_t random)
{
    enum { END_ODDS = 8 }; /* the tables alone rarely reach the ends of a range of floats */
    if ((random >> 5) % END_ODDS == 0)
        return lc_nearest_to_rank(range, random & 1 ? range->high : range->low);
    return range->type & LC_FLOAT ? float_edge(range, random) : integer_edge(range, random);
}

uint64_t lc_any_rank(const struct lc_range *range, uint32_t seed, uint32_t index)
{
    const uint64_t span = range->high - range->low;
    if (span < UINT32_MAX)
        return range->low + lc_below(lc_mix(seed, index), (uint32_t)span + 1);
    const uint64_t random = lc_mix64(seed, index);
    return range->low + (span & (span + 1) ? random % (span + 1) : random & span);
}

uint64_t lc_ordinary_value(const struct lc_range *range, uint32_t seed, uint32_t index)
{
    const lc_type type = range->type;
    const uint64_t ordinary =
        (lc_mix64(seed, index) & lc_ordinary_mask(type)) + lc_ordinary_base(type);
    if (lc_in_range(range, ordinary))
        return ordinary;
    const uint64_t mirrored = ordinary ^ lc_sign_bit(type);
    return lc_in_range(range, mirrored)
               ? mirrored
               : lc_nearest_to_rank(range, lc_any_rank(range, seed, index));
}

LC_RARE bool lc_find_bounds(const struct lc_range *range, double *low, double *high)
{
    static const double widest = 0x1p100; /* beyond it, a bound only rules out overflow */
    if (!range->is_narrowed)
        return false;
    *low = lc_to_double(range->type, lc_unrank(range->type, range->low));
    *high = lc_to_double(range->type, lc_unrank(range->type, range->high));
    return *high - *low < widest;
}

LC_RARE uint64_t lc_random_value(const struct lc_range *range, uint32_t seed, uint32_t index)
{
    const lc_type type = range->type;
    if (!(type & LC_FLOAT))
        return lc_unrank(type, lc_any_rank(range, seed, index));
    double low, high;
    if (!lc_find_bounds(range, &low, &high))
        return lc_ordinary_value(range, seed, index);
    const double fraction = (double)lc_mix(seed, index) * 0x1p-32;
    return lc_nearest(range, lc_from_double(type, low + (high - low) * fraction));
}

__attribute__((noinline)) uint64_t lc_whole_number(const struct lc_range *range, int32_t value)
{
    const lc_type type = range->type;
    if (type & LC_FLOAT)
        return lc_nearest(range, lc_from_double(type, value));
    const uint64_t origin = lc_clamp(lc_rank(type, 0), range->low, range->high);
    const uint64_t size = (uint64_t)(value < 0 ? -value : value);
    if ((value < 0 && origin > range->low) || origin == range->high)
        return lc_unrank(type, origin - lc_min(size, origin - range->low));
    return lc_unrank(type, origin + lc_min(size, range->high - origin));
}

LC_RARE uint64_t lc_constant_as(lc_type type, uint64_t constant)
{
    if (!(type & LC_FLOAT))
        return constant & lc_all_bits(type);
    const bool is_short = constant <= UINT16_MAX || constant >= (uint64_t)INT16_MIN;
    const bool is_word = constant <= UINT32_MAX || constant >= (uint64_t)INT32_MIN;
    if (is_short && lc_bytes_of(type) > 2)
        return lc_from_double(type, (int32_t)constant);
    const lc_type written = is_short ? type : LC_FLOAT | (is_word ? 4 : 8);
    const uint64_t bits = constant & lc_all_bits(written);
    if (written == type)
        return bits;
    return lc_is_nan(written, bits) ? lc_all_bits(type)
                                    : lc_from_double(type, lc_to_double(written, bits));
}
