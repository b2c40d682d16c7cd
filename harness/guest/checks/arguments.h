/* Where a prototype's arguments travel, by the rules that AAPCS32 and AAPCS64 share. */
#pragma once

#include "../state/selection.h"

/* `codes` are the result's and the arguments', as in protocol.h. */
struct lc_arguments lc_assign_arguments(const uint32_t *codes, size_t count,
                                        bool is_other_convention);
