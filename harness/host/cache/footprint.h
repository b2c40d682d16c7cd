/* A footprint is all the code and data that some functions can reach: by a call, by a pointer or
 * through a table. Every footprint includes the base, which is what runs in any case: the guest,
 * the C library's start-up, and the user's constructors. */
#pragma once

#include "../image/link_graph.h"

struct footprint {
    /* False if the code may depend on something outside the image, such as a file or the time, or
     * if the image could not be read. Then nothing else here is to be trusted. */
    bool is_known;
    /* It stays the same when the code moves, in memory or in its source file. */
    uint64_t hash;
    bool has_variables;     /* of the user's, which another kernel might change */
    bool has_scalable_code; /* SVE or SME instructions in the user's code */
    node_list nodes;        /* the user's, with those of the base */
};

/* For one image and one thread. `graph` may be NULL. With `is_whole`, the base is the whole image.
 */
struct walker;
struct walker *new_walker(const struct image *image, struct link_graph *graph, bool is_whole);

/* Without a walker, it is not known. */
struct footprint footprint_of(struct walker *walker, address_list entries);

/* Whether it is a variable or a table, and neither code nor strings. */
bool is_table(const struct node *node);

/* Of where its tables lie, as far as code that needs this alignment can tell. */
uint64_t hash_layout(const struct footprint *footprint, uint64_t alignment);

/* Of the user's code or data. */
bool has_address(const struct footprint *footprint, uint64_t address);
