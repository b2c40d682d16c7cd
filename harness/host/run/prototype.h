/* Tells the guest's call wrapper what kind of value each argument is, so that it knows which
 * registers are free for junk. */
#pragma once

#include "../base/memory.h"

struct type;

/* Whether it has the other calling convention, then the codes of protocol.h for the result and for
 * each argument. */
typedef LIST(uint32_t) prototype;

prototype encode_prototype(const struct type *function);

/* 1, 2 or their sum, if it takes integers of so many bytes: as parameters, or in the structs that
 * those are or point to. A stride may have to fit one. */
uint32_t narrow_sizes_of(const struct type *function);
