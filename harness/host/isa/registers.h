/* A processor's registers before one instruction. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { CORE_REGISTERS = 32, VECTOR_REGISTERS = 32, PREDICATE_REGISTERS = 16 };
enum { MVE_BYTES = 16, MAX_VECTOR_BYTES = 256 };
enum { A64_LR = 30, A64_SP = 31, A32_SP = 13, A32_LR = 14, A32_PC = 15 };

struct registers {
    uint64_t pc;
    uint64_t core[CORE_REGISTERS]; /* x0 to x30 and sp, or r0 to r15 */
    uint32_t status;               /* the flags, and in Thumb code the state of an IT block */

    /* The rest are zero unless vectors were asked for. */
    uint32_t fpscr, vpr;
    unsigned vector_bytes; /* on AArch64 */
    uint64_t vectors[VECTOR_REGISTERS][MAX_VECTOR_BYTES / 8];
    uint64_t predicates[PREDICATE_REGISTERS][MAX_VECTOR_BYTES / 64];
};
