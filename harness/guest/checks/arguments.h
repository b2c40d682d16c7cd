/* Which registers and stack slots carry a prototype's arguments, by AAPCS32 and AAPCS64. */
#pragma once

#include "../platform.h"
#include "../state/selection.h"

/* `codes` are the result's and the arguments', as in protocol.h. */
struct lc_arguments lc_assign_arguments(const struct lc_arch *arch, const uint32_t *codes,
                                        size_t count, enum lc_pcs convention);
