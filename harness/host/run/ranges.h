/* Sets of addresses, to which QEMU's log is narrowed. */
#pragma once

#include "../image/image.h"

struct range {
    uint64_t start, end;
};

typedef LIST(struct range) range_list;

/* All of the image but for the guest's own unit and its platform. */
range_list outside_harness(struct image *image);

/* Sorts them, and bridges the smallest gaps until at most `limit` are left. QEMU goes through the
 * list for every block that it might log. */
void merge_ranges(range_list *ranges, size_t limit);

bool is_within(range_list ranges, struct range inner);
