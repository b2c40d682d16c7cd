#include "ranges.h"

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
