/* Instructions that every core times alike form a group, as in Arm's optimisation guides. The
 * groups are the same for A64, A32 and T32, and a core's table has a row for each that it runs. */
#pragma once

#include "../../isa/instruction.h"

enum group {
    NO_GROUP,

    INT_ADD,
    INT_LOGIC,
    INT_OTHER,         /* comparisons, selections, shifts and extensions */
    INT_SHIFTED,       /* add x0, x1, x2, lsr #9 */
    INT_SCALED,        /* the same with lsl #1 to #4 */
    INT_SHIFTED_LOGIC, /* eor x0, x1, x2, ror #9 */
    INT_EXTRACT,
    INT_INSERT,
    INT_PACKED, /* 32-bit code's saturating and parallel arithmetic */
    INT_MULTIPLY,
    INT_MULTIPLY_64,
    INT_MULTIPLY_HIGH,
    INT_CRC,
    INT_DIVIDE,
    INT_DIVIDE_64,

    SYSTEM_BRANCH,
    SYSTEM_NOP,
    SYSTEM_READ,
    SYSTEM_BARRIER,
    SYSTEM_SIGN, /* of a pointer */

    MEMORY_LOAD,
    MEMORY_STORE,
    MEMORY_VECTOR_LOAD,
    MEMORY_VECTOR_STORE,
    MEMORY_PREFETCH,
    MEMORY_ZERO, /* dc zva */

    VEC_LOGIC,
    VEC_MOVE,
    VEC_SIMPLE,
    VEC_SELECT,
    VEC_LONG_ADD, /* also saturating and pairwise ones */
    VEC_ROUNDING_ADD,
    VEC_ABS,
    VEC_SHIFT,
    VEC_ROUNDING_SHIFT,
    VEC_SATURATING_SHIFT,
    VEC_SHIFT_ACCUMULATE,
    VEC_ABS_ACCUMULATE,
    VEC_LONG_ACCUMULATE,
    VEC_SUM,
    VEC_EXTREME,
    VEC_MULTIPLY,
    VEC_LONG_MULTIPLY,
    VEC_DOUBLING_ACCUMULATE,
    VEC_ROUNDING_ACCUMULATE,
    VEC_DOT,
    VEC_POLYNOMIAL,
    VEC_TABLE,

    /* No instruction is in these. They are the step between the register files. */
    VEC_FROM_INTEGER,
    VEC_TO_INTEGER,

    FP_SIMPLE,
    FP_MASK,
    FP_ADD,
    FP_MULTIPLY,
    FP_FUSED,
    FP_UNFUSED, /* 32-bit code's vmla, which rounds twice */
    FP_BFLOAT,
    FP_CONVERT,
    FP_REDUCE,
    FP_COMPARE,
    FP_SELECT,
    FP_DIVIDE_16,
    FP_DIVIDE_32,
    FP_DIVIDE_64,

    CRYPTO_AES,
    CRYPTO_AES_MIX,
    CRYPTO_SCHEDULE, /* also SHA-3's logic */
    CRYPTO_HASH,

    SVE_PREFIX,
    SVE_PREDICATE,
    SVE_WHILE,
    SVE_COUNT,
    SVE_COMPARE,
    SVE_EXTRACT,
    SVE_DIVIDE,
    SVE_ORDERED_ADD,
    SVE_BIT_PERMUTE,

    MVE_NARROW,
    MVE_CARRY,

    GROUPS
};

enum group group_of(const struct instruction *instruction);

/* A result may reach the accumulator of an instruction in the same chain early. */
enum chain { NO_CHAIN, SCALAR_CHAIN, ADD_CHAIN, MULTIPLY_CHAIN, DOT_CHAIN, FLOAT_CHAIN };

enum chain chain_of(enum group group);

/* Whether the operand at that position is what a product or a difference is added to. */
bool is_accumulator(const struct instruction *instruction, size_t position);
