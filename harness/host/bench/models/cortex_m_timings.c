/* Cortex-M4, M55 and M85. The figures are those of Arm's manual for the M4, and those that Arm gave
 * LLVM for the others, which agree with SLOTHY's models. A division's time depends on the data, and
 * is the middle of its range.
 *
 * A row has the pipe, the latency, the cycles, the latency on doubles and the forwarded latency. */
#include "core.h"

#define COMMON_ROWS                                                                              \
    [INT_ADD] = {PIPE_NONE, 1, 1, 0, 0}, [INT_LOGIC] = {PIPE_NONE, 1, 1, 0, 0},                  \
    [INT_OTHER] = {PIPE_NONE, 1, 1, 0, 0}, [INT_INSERT] = {PIPE_NONE, 1, 1, 0, 0},               \
    [SYSTEM_BRANCH] = {PIPE_BRANCH, 1, 1, 0, 0}, [SYSTEM_NOP] = {PIPE_NONE, 1, 1, 0, 0},         \
    [SYSTEM_READ] = {PIPE_NONE, 1, 1, 0, 0}, [SYSTEM_BARRIER] = {PIPE_NONE, 1, 1, 0, 0},         \
    [SYSTEM_SIGN] = {PIPE_NONE, 1, 1, 0, 0}, [MEMORY_LOAD] = {PIPE_LOAD, 2, 1, 0, 0},            \
    [MEMORY_VECTOR_LOAD] = {PIPE_LOAD, 2, 1, 0, 0}, [MEMORY_PREFETCH] = {PIPE_NONE, 1, 1, 0, 0}, \
    [VEC_LOGIC] = {PIPE_VECTOR_MULTIPLIER, 1, 1, 0, 0},                                          \
    [VEC_MOVE] = {PIPE_VECTOR_MULTIPLIER, 1, 1, 0, 0},                                           \
    [FP_COMPARE] = {PIPE_VECTOR_MULTIPLIER, 1, 1, 0, 0}

const struct timing m4_timings[GROUPS] = {
    COMMON_ROWS,
    [INT_SHIFTED] = {PIPE_NONE, 1, 1, 0, 0},
    [INT_SCALED] = {PIPE_NONE, 1, 1, 0, 0},
    [INT_SHIFTED_LOGIC] = {PIPE_NONE, 1, 1, 0, 0},
    [INT_EXTRACT] = {PIPE_NONE, 1, 1, 0, 0},
    [INT_PACKED] = {PIPE_NONE, 1, 1, 0, 0},
    [INT_MULTIPLY] = {PIPE_MULTIPLIER, 1, 1, 0, 0},
    [INT_DIVIDE] = {PIPE_DIVIDER, 7, 7, 0, 0},
    [MEMORY_STORE] = {PIPE_STORE, 1, 1, 0, 0},
    [MEMORY_VECTOR_STORE] = {PIPE_STORE, 1, 1, 0, 0},
    [FP_SIMPLE] = {PIPE_VECTOR_MULTIPLIER, 1, 1, 0, 0},
    [FP_ADD] = {PIPE_VECTOR_MULTIPLIER, 2, 1, 0, 0},
    [FP_MULTIPLY] = {PIPE_VECTOR_MULTIPLIER, 2, 1, 0, 0},
    [FP_FUSED] = {PIPE_VECTOR_MULTIPLIER, 4, 3, 0, 0},
    [FP_UNFUSED] = {PIPE_VECTOR_MULTIPLIER, 4, 3, 0, 0},
    [FP_CONVERT] = {PIPE_VECTOR_MULTIPLIER, 2, 1, 0, 0},
    [FP_DIVIDE_32] = {PIPE_VECTOR_DIVIDER, 14, 14, 0, 0},
};

/* Its loads and stores share a pipe, and its floats go through the vector multiplier. */
const struct timing m55_timings[GROUPS] = {
    COMMON_ROWS,
    [INT_SHIFTED] = {PIPE_NONE, 2, 1, 0, 0},
    [INT_SCALED] = {PIPE_NONE, 2, 1, 0, 0},
    [INT_SHIFTED_LOGIC] = {PIPE_NONE, 2, 1, 0, 0},
    [INT_EXTRACT] = {PIPE_NONE, 2, 1, 0, 0},
    [INT_PACKED] = {PIPE_NONE, 2, 1, 0, 0},
    [INT_MULTIPLY] = {PIPE_MULTIPLIER, 2, 1, 0, 1},
    [INT_DIVIDE] = {PIPE_DIVIDER, 7, 7, 0, 0},
    [MEMORY_STORE] = {PIPE_LOAD, 1, 1, 0, 0},
    [MEMORY_VECTOR_STORE] = {PIPE_LOAD, 1, 1, 0, 0},
    [FP_SIMPLE] = {PIPE_VECTOR_MULTIPLIER, 2, 1, 0, 0},
    [FP_SELECT] = {PIPE_VECTOR_MULTIPLIER, 2, 1, 0, 0},
    [FP_CONVERT] = {PIPE_VECTOR_MULTIPLIER, 2, 1, 0, 0},
    [FP_ADD] = {PIPE_VECTOR_MULTIPLIER, 2, 1, 15, 0},
    [FP_MULTIPLY] = {PIPE_VECTOR_MULTIPLIER, 2, 1, 21, 0},
    [FP_FUSED] = {PIPE_VECTOR_MULTIPLIER, 2, 1, 24, 0},
    [FP_UNFUSED] = {PIPE_VECTOR_MULTIPLIER, 4, 1, 36, 0},
    [FP_DIVIDE_16] = {PIPE_VECTOR_DIVIDER, 9, 9, 0, 0},
    [FP_DIVIDE_32] = {PIPE_VECTOR_DIVIDER, 16, 16, 0, 0},
    [FP_DIVIDE_64] = {PIPE_VECTOR_DIVIDER, 30, 30, 0, 0},
};

const struct timing m85_timings[GROUPS] = {
    COMMON_ROWS,
    [INT_SHIFTED] = {PIPE_SLOW_INTEGER, 2, 1, 0, 0},
    [INT_SCALED] = {PIPE_SLOW_INTEGER, 2, 1, 0, 0},
    [INT_SHIFTED_LOGIC] = {PIPE_SLOW_INTEGER, 2, 1, 0, 0},
    [INT_EXTRACT] = {PIPE_NONE, 1, 1, 0, 0},
    [INT_PACKED] = {PIPE_SLOW_INTEGER, 2, 1, 0, 0},
    [INT_MULTIPLY] = {PIPE_MULTIPLIER, 2, 1, 0, 1},
    [INT_DIVIDE] = {PIPE_DIVIDER, 7, 7, 0, 0},
    [MEMORY_STORE] = {PIPE_STORE, 1, 1, 0, 0},
    [MEMORY_VECTOR_STORE] = {PIPE_STORE, 1, 1, 0, 0},
    [FP_SIMPLE] = {PIPE_VECTOR, 1, 1, 0, 0},
    [FP_SELECT] = {PIPE_VECTOR, 1, 1, 0, 0},
    [FP_CONVERT] = {PIPE_VECTOR_MULTIPLIER, 2, 1, 0, 0},
    [FP_ADD] = {PIPE_VECTOR, 2, 1, 6, 0},
    [FP_MULTIPLY] = {PIPE_VECTOR_MULTIPLIER, 3, 1, 8, 0},
    [FP_FUSED] = {PIPE_VECTOR_MULTIPLIER, 5, 1, 14, 2},
    [FP_UNFUSED] = {PIPE_VECTOR_MULTIPLIER, 5, 1, 14, 2},
    [FP_DIVIDE_16] = {PIPE_VECTOR_DIVIDER, 8, 8, 0, 0},
    [FP_DIVIDE_32] = {PIPE_VECTOR_DIVIDER, 14, 14, 0, 0},
    [FP_DIVIDE_64] = {PIPE_VECTOR_DIVIDER, 29, 29, 0, 0},
};

#define COMMON_VECTOR_ROWS                                                                     \
    [VEC_LOGIC] = {PIPE_VECTOR, 1, 1, 0, 0}, [VEC_MOVE] = {PIPE_VECTOR, 1, 1, 0, 0},           \
    [VEC_SIMPLE] = {PIPE_VECTOR, 1, 1, 0, 0}, [VEC_SELECT] = {PIPE_VECTOR, 1, 1, 0, 0},        \
    [VEC_LONG_ADD] = {PIPE_VECTOR, 1, 1, 0, 0}, [VEC_ABS] = {PIPE_VECTOR, 1, 1, 0, 0},         \
    [VEC_SHIFT] = {PIPE_VECTOR, 1, 1, 0, 0}, [VEC_ROUNDING_SHIFT] = {PIPE_VECTOR, 2, 1, 0, 0}, \
    [VEC_SATURATING_SHIFT] = {PIPE_VECTOR, 2, 1, 0, 0},                                        \
    [VEC_MULTIPLY] = {PIPE_VECTOR_MULTIPLIER, 2, 1, 0, 0},                                     \
    [VEC_LONG_MULTIPLY] = {PIPE_VECTOR_MULTIPLIER, 2, 1, 0, 0},                                \
    [VEC_ROUNDING_ACCUMULATE] = {PIPE_VECTOR_MULTIPLIER, 2, 1, 0, 0},                          \
    [VEC_POLYNOMIAL] = {PIPE_VECTOR_MULTIPLIER, 2, 1, 0, 0}

const struct timing m55_vector_timings[GROUPS] = {
    COMMON_VECTOR_ROWS,
    [MEMORY_VECTOR_LOAD] = {PIPE_LOAD, 1, 1, 0, 0},
    [MVE_NARROW] = {PIPE_VECTOR, 3, 1, 0, 0},
    [MVE_CARRY] = {PIPE_VECTOR, 2, 1, 0, 0},
    [VEC_EXTREME] = {PIPE_VECTOR, 3, 1, 0, 0},
    [VEC_DOT] = {PIPE_VECTOR_MULTIPLIER, 3, 1, 0, 1},
    [FP_SIMPLE] = {PIPE_VECTOR_MULTIPLIER, 1, 1, 0, 0},
    [FP_ADD] = {PIPE_VECTOR_MULTIPLIER, 1, 1, 0, 0},
    [FP_REDUCE] = {PIPE_VECTOR_MULTIPLIER, 3, 1, 0, 0},
};

const struct timing m85_vector_timings[GROUPS] = {
    COMMON_VECTOR_ROWS,
    [MEMORY_VECTOR_LOAD] = {PIPE_LOAD, 1, 1, 0, 0},
    [MVE_NARROW] = {PIPE_VECTOR, 2, 1, 0, 0},
    [MVE_CARRY] = {PIPE_VECTOR, 3, 1, 0, 0},
    [VEC_EXTREME] = {PIPE_VECTOR, 4, 1, 0, 0},
    [VEC_DOT] = {PIPE_VECTOR_MULTIPLIER, 4, 1, 0, 1},
    [FP_FUSED] = {PIPE_VECTOR_MULTIPLIER, 4, 1, 0, 0},
    [FP_REDUCE] = {PIPE_VECTOR, 4, 1, 0, 0},
};
