/* Cortex-A55 and A53. The figures are those of Arm's optimisation guide, as LLVM's and SLOTHY's
 * models give them. Where the time depends on the data, as a division's does, it is the middle of
 * the range. Loads and stores are timed by their size. */
#include "core.h"

/* pipe, latency, cycles, wide cycles, forwarded latency */
const struct timing a55_timings[GROUPS] = {
    [INT_ADD] = {PIPE_NONE, 1, 1, 0, 0},
    [INT_LOGIC] = {PIPE_NONE, 1, 1, 0, 0},
    [INT_OTHER] = {PIPE_NONE, 1, 1, 0, 0},
    [INT_SHIFTED] = {PIPE_NONE, 1, 1, 0, 0},
    [INT_SCALED] = {PIPE_NONE, 1, 1, 0, 0},
    [INT_SHIFTED_LOGIC] = {PIPE_NONE, 1, 1, 0, 0},
    [INT_EXTRACT] = {PIPE_NONE, 1, 1, 0, 0},
    [INT_INSERT] = {PIPE_NONE, 1, 1, 0, 0},
    [INT_PACKED] = {PIPE_NONE, 2, 1, 0, 0},
    [INT_MULTIPLY] = {PIPE_MULTIPLIER, 3, 1, 0, 1},
    [INT_MULTIPLY_64] = {PIPE_MULTIPLIER, 5, 1, 0, 1},
    [INT_MULTIPLY_HIGH] = {PIPE_MULTIPLIER, 6, 4, 0, 0},
    [INT_CRC] = {PIPE_MULTIPLIER, 2, 1, 0, 0},
    [INT_DIVIDE] = {PIPE_DIVIDER, 8, 8, 0, 0},
    [INT_DIVIDE_64] = {PIPE_DIVIDER, 12, 12, 0, 0},

    [SYSTEM_BRANCH] = {PIPE_BRANCH, 1, 1, 0, 0},
    [SYSTEM_NOP] = {PIPE_NONE, 1, 1, 0, 0},
    [SYSTEM_READ] = {PIPE_NONE, 3, 1, 0, 0},
    [SYSTEM_BARRIER] = {PIPE_NONE, 1, 8, 0, 0}, /* the pipeline's depth */

    [MEMORY_LOAD] = {PIPE_LOAD, 2, 1, 0, 0},
    [MEMORY_STORE] = {PIPE_STORE, 1, 1, 0, 0},
    [MEMORY_VECTOR_LOAD] = {PIPE_LOAD, 2, 1, 0, 0},
    [MEMORY_VECTOR_STORE] = {PIPE_STORE, 1, 1, 0, 0},
    [MEMORY_PREFETCH] = {PIPE_LOAD, 1, 1, 0, 0},
    [MEMORY_ZERO] = {PIPE_STORE, 1, 4, 0, 0}, /* 64 bytes, at the port's rate */

    [VEC_LOGIC] = {PIPE_VECTOR, 1, 1, 0, 0},
    [VEC_MOVE] = {PIPE_VECTOR, 2, 1, 0, 0},
    [VEC_SIMPLE] = {PIPE_VECTOR, 2, 1, 0, 0},
    [VEC_SELECT] = {PIPE_VECTOR, 2, 1, 0, 0},
    [VEC_LONG_ADD] = {PIPE_VECTOR, 3, 1, 0, 0},
    [VEC_ROUNDING_ADD] = {PIPE_VECTOR, 4, 2, 0, 0},
    [VEC_ABS] = {PIPE_VECTOR, 3, 1, 0, 0},
    [VEC_SHIFT] = {PIPE_VECTOR, 2, 1, 0, 0},
    [VEC_ROUNDING_SHIFT] = {PIPE_VECTOR, 3, 1, 0, 0},
    [VEC_SATURATING_SHIFT] = {PIPE_VECTOR, 4, 1, 0, 0},
    [VEC_SHIFT_ACCUMULATE] = {PIPE_VECTOR, 3, 1, 0, 0},
    [VEC_ABS_ACCUMULATE] = {PIPE_VECTOR, 4, 2, 0, 1},
    [VEC_LONG_ACCUMULATE] = {PIPE_VECTOR, 4, 2, 0, 1},
    [VEC_SUM] = {PIPE_VECTOR, 3, 1, 0, 0},
    [VEC_EXTREME] = {PIPE_VECTOR, 4, 1, 0, 0},
    [VEC_MULTIPLY] = {PIPE_VECTOR, 4, 1, 0, 1},
    [VEC_LONG_MULTIPLY] = {PIPE_VECTOR, 4, 1, 0, 1},
    [VEC_DOUBLING_ACCUMULATE] = {PIPE_VECTOR, 4, 1, 0, 0},
    [VEC_ROUNDING_ACCUMULATE] = {PIPE_VECTOR, 4, 1, 0, 0},
    [VEC_DOT] = {PIPE_VECTOR, 4, 1, 0, 1},
    [VEC_POLYNOMIAL] = {PIPE_VECTOR, 3, 1, 0, 0},
    [VEC_TABLE] = {PIPE_VECTOR, 2, 1, 0, 0},

    [FP_SIMPLE] = {PIPE_VECTOR, 4, 1, 0, 0},
    [FP_MASK] = {PIPE_VECTOR, 2, 1, 0, 0},
    [FP_ADD] = {PIPE_VECTOR, 4, 1, 0, 0},
    [FP_MULTIPLY] = {PIPE_VECTOR, 4, 1, 0, 0},
    [FP_FUSED] = {PIPE_VECTOR, 4, 1, 0, 0},
    [FP_UNFUSED] = {PIPE_VECTOR, 4, 1, 0, 0},
    [FP_CONVERT] = {PIPE_VECTOR, 4, 1, 0, 0},
    [FP_REDUCE] = {PIPE_VECTOR, 4, 1, 0, 0},
    [FP_COMPARE] = {PIPE_VECTOR, 3, 1, 0, 0},
    [FP_SELECT] = {PIPE_VECTOR, 2, 1, 0, 0},
    [FP_DIVIDE_16] = {PIPE_VECTOR_DIVIDER, 8, 1, 0, 0},
    [FP_DIVIDE_32] = {PIPE_VECTOR_DIVIDER, 13, 1, 0, 0},
    [FP_DIVIDE_64] = {PIPE_VECTOR_DIVIDER, 22, 1, 0, 0},

    [CRYPTO_AES] = {PIPE_VECTOR, 2, 1, 0, 0},
    [CRYPTO_AES_MIX] = {PIPE_VECTOR, 2, 1, 0, 0},
    [CRYPTO_SCHEDULE] = {PIPE_VECTOR, 2, 1, 0, 0},
    [CRYPTO_HASH] = {PIPE_VECTOR, 4, 1, 0, 0},
};
