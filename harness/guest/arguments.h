/* Where a prototype's arguments travel, by the rules that AAPCS32 and AAPCS64 share. */
#ifndef LC_ARGUMENTS_H
#define LC_ARGUMENTS_H

#include <stddef.h>
#include <stdint.h>

/* Errs toward "in use": from the first argument that is not a scalar, all registers that could
 * carry one count as used, and `stack_bytes` is an upper bound. */
struct lc_arguments {
    uint32_t used_core; /* a bit for each register */
    int used_vectors;   /* the first so many */
    size_t stack_bytes;
    uint32_t narrow_core; /* these registers and stack slots have a free upper half */
    uint64_t narrow_stack;
};

/* `result` and `codes` are described in protocol.h. */
struct lc_arguments lc_assign_arguments(uint32_t result, const uint32_t *codes, size_t count);

#endif
