/* The numbers that stand in code: immediates, literals and the start of the tables that it uses. */
#pragma once

#include "../image/link_graph.h"
#include "../image/listing.h"

typedef LIST(uint64_t) number_list;

/* First those that a core register is compared with, then a 0, then the others. Addresses are
 * left out, so that the cases do not change when other code moves. `relocated` says where they
 * stand. */
number_list numbers_in(const struct listing *listing, address_list relocated,
                       const instruction_list *stretches, size_t count);
