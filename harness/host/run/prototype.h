/* Tells the guest's call wrapper what kind of value each argument is, so that it knows which
 * registers are free for junk. */
#pragma once

#include "../../include/lanecheck/types.h"
#include "../base/memory.h"

struct type;

/* Its convention, then the codes of protocol.h for the result and for
 * each argument. */
typedef LIST(uint32_t) prototype;

/* `convention` is what the spec could tell. `has_variant_pcs` is the mark on the reference's
 * symbol. */
prototype encode_prototype(const struct type *function, enum lc_pcs convention,
                           bool has_variant_pcs);

/* 1, 2 or their sum, if it takes integers of so many bytes: as parameters, or in the structs that
 * those are or point to. A stride may have to fit one. */
uint32_t narrow_sizes_of(const struct type *function);
