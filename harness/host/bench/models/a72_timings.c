/* Cortex-A72 and A57. The figures are those that ocxtal/insn_bench_aarch64 measured on an A72. A
 * division's time depends on the data, and is the middle of its range. */
#include "core.h"

enum { A72_I = 3 << 0, A72_M = 1 << 2, A72_B = 1 << 3, A72_L = 1 << 4, A72_S = 1 << 5 };
enum { A72_F0 = 1 << 6, A72_F1 = 1 << 7, A72_DIVIDER = 1 << 8 };

const struct machine a72_machine = {.width = 3,
                                    .branch_slots = 2,
                                    .window = 128,
                                    .queue = 8,
                                    .stored_bytes = 8,
                                    .halves = 48,
                                    .ports = {[PIPE_INTEGER] = A72_I,
                                              [PIPE_SLOW_INTEGER] = A72_M,
                                              [PIPE_MULTIPLIER] = A72_M,
                                              [PIPE_BRANCH] = A72_B,
                                              [PIPE_LOAD] = A72_L,
                                              [PIPE_STORE] = A72_S,
                                              [PIPE_VECTOR] = A72_F0 | A72_F1,
                                              [PIPE_VECTOR_PAIR] = A72_F0 | A72_F1,
                                              [PIPE_FIRST_VECTOR] = A72_F0,
                                              [PIPE_VECTOR_MULTIPLIER] = A72_F0,
                                              [PIPE_VECTOR_SHIFTER] = A72_F1,
                                              [PIPE_VECTOR_DIVIDER] = A72_DIVIDER}};

/* pipe, latency, cycles, wide cycles, forwarded latency */
const struct timing a72_timings[GROUPS] = {
    [INT_ADD] = {PIPE_INTEGER, 1, 1, 0, 0},
    [INT_LOGIC] = {PIPE_INTEGER, 1, 1, 0, 0},
    [INT_OTHER] = {PIPE_INTEGER, 1, 1, 0, 0},
    [INT_SHIFTED] = {PIPE_SLOW_INTEGER, 2, 1, 0, 0},
    [INT_SCALED] = {PIPE_SLOW_INTEGER, 2, 1, 0, 0},
    [INT_SHIFTED_LOGIC] = {PIPE_SLOW_INTEGER, 2, 1, 0, 0},
    [INT_EXTRACT] = {PIPE_INTEGER, 1, 1, 0, 0},
    [INT_INSERT] = {PIPE_SLOW_INTEGER, 2, 1, 0, 0},
    [INT_PACKED] = {PIPE_SLOW_INTEGER, 2, 1, 0, 0},
    [INT_MULTIPLY] = {PIPE_MULTIPLIER, 3, 1, 0, 1},
    [INT_MULTIPLY_64] = {PIPE_MULTIPLIER, 5, 3, 0, 3},
    [INT_MULTIPLY_HIGH] = {PIPE_MULTIPLIER, 6, 4, 0, 0},
    [INT_CRC] = {PIPE_MULTIPLIER, 2, 1, 0, 0},
    [INT_DIVIDE] = {PIPE_MULTIPLIER, 8, 8, 0, 0},
    [INT_DIVIDE_64] = {PIPE_MULTIPLIER, 12, 12, 0, 0},

    [SYSTEM_BRANCH] = {PIPE_BRANCH, 1, 1, 0, 0},
    [SYSTEM_NOP] = {PIPE_NONE, 0, 1, 0, 0},
    [SYSTEM_READ] = {PIPE_SLOW_INTEGER, 3, 1, 0, 0},
    [SYSTEM_BARRIER] = {PIPE_SLOW_INTEGER, 15, 15, 0, 0}, /* the pipeline's depth */

    [MEMORY_LOAD] = {PIPE_LOAD, 4, 1, 0, 0},
    [MEMORY_STORE] = {PIPE_STORE, 1, 1, 0, 0},
    [MEMORY_VECTOR_LOAD] = {PIPE_LOAD, 5, 1, 0, 0},
    [MEMORY_VECTOR_STORE] = {PIPE_STORE, 1, 1, 0, 0},
    [MEMORY_PREFETCH] = {PIPE_LOAD, 1, 1, 0, 0},
    [MEMORY_ZERO] = {PIPE_STORE, 1, 8, 0, 0},

    [VEC_LOGIC] = {PIPE_VECTOR, 3, 1, 0, 0},
    [VEC_MOVE] = {PIPE_VECTOR, 3, 1, 0, 0},
    [VEC_SIMPLE] = {PIPE_VECTOR, 3, 1, 0, 0},
    [VEC_SELECT] = {PIPE_VECTOR, 3, 1, 2, 0},
    [VEC_LONG_ADD] = {PIPE_VECTOR, 3, 1, 0, 0},
    [VEC_ROUNDING_ADD] = {PIPE_VECTOR, 3, 1, 0, 0},
    [VEC_ABS] = {PIPE_VECTOR, 3, 1, 2, 0},
    [VEC_SHIFT] = {PIPE_VECTOR_SHIFTER, 3, 1, 2, 0},
    [VEC_ROUNDING_SHIFT] = {PIPE_VECTOR_SHIFTER, 4, 1, 2, 0},
    [VEC_SATURATING_SHIFT] = {PIPE_VECTOR_SHIFTER, 4, 1, 2, 0},
    [VEC_SHIFT_ACCUMULATE] = {PIPE_VECTOR_SHIFTER, 4, 1, 0, 1},
    [VEC_ABS_ACCUMULATE] = {PIPE_VECTOR_SHIFTER, 4, 1, 2, 1},
    [VEC_LONG_ACCUMULATE] = {PIPE_VECTOR_SHIFTER, 4, 1, 0, 1},
    [VEC_SUM] = {PIPE_VECTOR_SHIFTER, 3, 1, 0, 0},
    [VEC_EXTREME] = {PIPE_VECTOR_SHIFTER, 3, 1, 0, 0},
    [VEC_MULTIPLY] = {PIPE_VECTOR_MULTIPLIER, 4, 1, 2, 1},
    [VEC_LONG_MULTIPLY] = {PIPE_VECTOR_MULTIPLIER, 4, 1, 0, 1},
    [VEC_DOUBLING_ACCUMULATE] = {PIPE_VECTOR_MULTIPLIER, 4, 1, 0, 2},
    [VEC_POLYNOMIAL] = {PIPE_VECTOR_MULTIPLIER, 3, 1, 0, 0},
    [VEC_TABLE] = {PIPE_VECTOR, 3, 1, 3, 0},
    [VEC_FROM_INTEGER] = {PIPE_LOAD, 5, 1, 0, 0},
    [VEC_TO_INTEGER] = {PIPE_LOAD, 5, 1, 0, 0},

    [FP_SIMPLE] = {PIPE_VECTOR, 3, 1, 0, 0},
    [FP_MASK] = {PIPE_VECTOR, 3, 1, 0, 0},
    [FP_ADD] = {PIPE_VECTOR, 4, 1, 2, 0},
    [FP_MULTIPLY] = {PIPE_VECTOR, 4, 1, 2, 1},
    [FP_FUSED] = {PIPE_VECTOR, 7, 1, 2, 3},
    [FP_UNFUSED] = {PIPE_VECTOR, 7, 1, 2, 3},
    [FP_CONVERT] = {PIPE_VECTOR_MULTIPLIER, 3, 1, 0, 0},
    [FP_REDUCE] = {PIPE_VECTOR, 6, 2, 0, 0},
    [FP_COMPARE] = {PIPE_VECTOR_SHIFTER, 3, 1, 0, 0},
    [FP_SELECT] = {PIPE_VECTOR, 3, 1, 0, 0},
    [FP_DIVIDE_32] = {PIPE_VECTOR_DIVIDER, 11, 5, 18, 0},
    [FP_DIVIDE_64] = {PIPE_VECTOR_DIVIDER, 18, 16, 32, 0},

    [CRYPTO_AES] = {PIPE_FIRST_VECTOR, 3, 1, 0, 0},
    [CRYPTO_AES_MIX] = {PIPE_NONE, 0, 1, 0, 0}, /* fused with the aese or aesd before it */
    [CRYPTO_SCHEDULE] = {PIPE_FIRST_VECTOR, 3, 1, 0, 0},
    [CRYPTO_HASH] = {PIPE_FIRST_VECTOR, 5, 2, 0, 0},
};
