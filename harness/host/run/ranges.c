#include "ranges.h"

#include <stdlib.h>

#include "../image/listing.h"

/* False, and nothing is added, if it is to be the platform's and is not. */
static bool add_unit(range_list *ranges, struct image *image, const struct contents *contents,
                     size_t unit, bool is_of_platform)
{
    const stretch_list code = code_of_unit(contents, unit);
    const bool fits =
        code.count && (!is_of_platform || is_platform_code(image, code.items[0].start));
    for (size_t i = 0; fits && i < code.count; i++)
        PUSH(*ranges, (struct range){code.items[i].start, code.items[i].end});
    free(code.items);
    return fits;
}

/* The platform's files are linked one after another. */
static range_list harness_ranges(struct image *image, const struct contents *contents)
{
    const size_t guest = unit_number_at(contents, symbol_address(image, "lc_enter"));
    const size_t platform = unit_number_at(contents, symbol_address(image, "lc_platform_start"));
    range_list ranges = {0};
    add_unit(&ranges, image, contents, guest, false);
    for (size_t unit = platform; add_unit(&ranges, image, contents, unit, true);)
        unit++;
    for (size_t unit = platform - 1; add_unit(&ranges, image, contents, unit, true);)
        unit--;
    merge_ranges(&ranges, SIZE_MAX);
    return ranges;
}

range_list outside_harness(struct image *image)
{
    const struct contents *contents = contents_of(image);
    const range_list harness = contents ? harness_ranges(image, contents) : (range_list){0};
    range_list ranges = {0};
    uint64_t start = 0;
    EACH (range, harness) {
        if (start < range->start)
            PUSH(ranges, (struct range){start, range->start});
        start = range->end;
    }
    PUSH(ranges, (struct range){start, INT64_MAX});
    free(harness.items);
    return ranges;
}

static int compare_ranges(const void *a, const void *b)
{
    const struct range *x = a, *y = b;
    return (x->start > y->start) - (x->start < y->start);
}

static void bridge_gaps(range_list *ranges, uint64_t widest)
{
    size_t kept = 0;
    EACH (range, *ranges) {
        struct range *last = kept ? &ranges->items[kept - 1] : NULL;
        if (!last || (range->start > last->end && range->start - last->end > widest))
            ranges->items[kept++] = *range;
        else if (range->end > last->end)
            last->end = range->end;
    }
    ranges->count = kept;
}

void merge_ranges(range_list *ranges, size_t limit)
{
    SORT(*ranges, compare_ranges);
    bridge_gaps(ranges, 0);
    for (uint64_t widest = 1; ranges->count > limit && ranges->count > 1; widest += widest / 4 + 1)
        bridge_gaps(ranges, widest);
}

bool is_within(range_list ranges, struct range inner)
{
    EACH (range, ranges)
        if (range->start <= inner.start && inner.end <= range->end)
            return true;
    return false;
}
