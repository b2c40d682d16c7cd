/* Whether a variant has code of its own depends on which instructions come from the same lines of
 * source. So a kept verdict depends on that too, but not on the numbers of those lines. */
#pragma once

#include "../image/link_graph.h"

struct line_use {
    uint64_t line;
    size_t number; /* in the order of the code */
};

struct line_uses {
    uint64_t hash;
    LIST(struct line_use) sorted; /* by line */
};

/* For the code of these nodes. It follows that of `earlier`, unless that is NULL. */
struct line_uses find_line_uses(mark_list marks, node_list nodes, const struct line_uses *earlier);
