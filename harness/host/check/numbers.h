/* The numbers that stand in code: immediates, literals and the start of the tables that it uses. */
#pragma once

#include "../image/listing.h"

typedef LIST(uint64_t) number_list;

/* First those that a core register is compared with, then a 0, then the others. */
number_list numbers_in(const struct listing *listing, const instruction_list *stretches,
                       size_t count);
