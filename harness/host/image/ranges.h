/* Sets of addresses. */
#pragma once

#include "../base/memory.h"

struct range {
    uint64_t start, end;
};

typedef LIST(struct range) range_list;

/* Sorts them, and bridges the smallest gaps until at most `limit` are left. */
void merge_ranges(range_list *ranges, size_t limit);

bool is_within(range_list ranges, struct range inner);
