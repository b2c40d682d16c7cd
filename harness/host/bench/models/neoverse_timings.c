/* The cores that descend from Cortex-A76. The figures are those that ocxtal/insn_bench_aarch64
 * measured on Neoverse N1 and V1, and for SVE those of LLVM's model of V2. A division's time
 * depends on the data, and is the middle of its range. */
#include "core.h"

/* The ports, by the names of Arm's optimisation guides. */
enum { PORT_S01 = 3 << 0, PORT_S23 = 3 << 2, PORT_M0 = 1 << 4, PORT_M1 = 1 << 5 };
enum { PORT_B0 = 1 << 6, PORT_B1 = 1 << 7, PORT_L01 = 3 << 8, PORT_L2 = 1 << 10, PORT_D = 3 << 11 };
enum { PORT_V0 = 1 << 13, PORT_V1 = 1 << 14, PORT_V2 = 1 << 15, PORT_V3 = 1 << 16 };
enum { PORT_DIVIDER0 = 1 << 17, PORT_DIVIDER2 = 1 << 18 };

#define COMMON_PORTS                                                                  \
    [PIPE_MULTIPLIER] = PORT_M0, [PIPE_STORE] = PORT_L01, [PIPE_STORE_DATA] = PORT_D, \
    [PIPE_VECTOR_PAIR] = PORT_V0 | PORT_V1, [PIPE_FIRST_VECTOR] = PORT_V0
#define TWO_VECTOR_PORTS                                                   \
    [PIPE_VECTOR] = PORT_V0 | PORT_V1, [PIPE_VECTOR_MULTIPLIER] = PORT_V0, \
    [PIPE_VECTOR_SHIFTER] = PORT_V1, [PIPE_VECTOR_DIVIDER] = PORT_DIVIDER0
#define FOUR_VECTOR_PORTS                                                                    \
    [PIPE_VECTOR] = PORT_V0 | PORT_V1 | PORT_V2 | PORT_V3,                                   \
    [PIPE_VECTOR_MULTIPLIER] = PORT_V0 | PORT_V2, [PIPE_VECTOR_SHIFTER] = PORT_V1 | PORT_V3, \
    [PIPE_VECTOR_DIVIDER] = PORT_DIVIDER0 | PORT_DIVIDER2
#define INTEGER_PORTS(simple, slow, branch) \
    [PIPE_INTEGER] = (simple) | (slow), [PIPE_SLOW_INTEGER] = (slow), [PIPE_BRANCH] = (branch)

/* The widths and queues are what fits measured code, and may be less than Arm's peak figures. */
const struct machine n1_machine = {.width = 4,
                                   .window = 128,
                                   .queue = 16,
                                   .stored_bytes = 8,
                                   .ports = {COMMON_PORTS, TWO_VECTOR_PORTS,
                                             INTEGER_PORTS(PORT_S01, PORT_M0, PORT_B0),
                                             [PIPE_LOAD] = PORT_L01}};

const struct machine a77_machine = {
    .width = 5,
    .window = 160,
    .queue = 16,
    .stored_bytes = 16,
    .ports = {COMMON_PORTS, TWO_VECTOR_PORTS,
              INTEGER_PORTS(PORT_S01, PORT_M0 | PORT_M1, PORT_B0 | PORT_B1),
              [PIPE_LOAD] = PORT_L01}};

const struct machine a78_machine = {
    .width = 5,
    .window = 160,
    .queue = 16,
    .stored_bytes = 16,
    .ports = {COMMON_PORTS, TWO_VECTOR_PORTS,
              INTEGER_PORTS(PORT_S01, PORT_M0 | PORT_M1, PORT_B0 | PORT_B1),
              [PIPE_LOAD] = PORT_L01 | PORT_L2}};

const struct machine v1_machine = {
    .width = 8,
    .window = 256,
    .queue = 8,
    .stored_bytes = 16,
    .ports = {COMMON_PORTS, FOUR_VECTOR_PORTS,
              INTEGER_PORTS(PORT_S01, PORT_M0 | PORT_M1, PORT_B0 | PORT_B1),
              [PIPE_LOAD] = PORT_L01 | PORT_L2}};

const struct machine v2_machine = {
    .width = 8,
    .window = 320,
    .queue = 8,
    .stored_bytes = 16,
    .ports = {COMMON_PORTS, FOUR_VECTOR_PORTS,
              INTEGER_PORTS(PORT_S01 | PORT_S23, PORT_M0 | PORT_M1, PORT_B0 | PORT_B1),
              [PIPE_LOAD] = PORT_L01 | PORT_L2}};

/* pipe, latency, cycles, wide cycles, forwarded latency */
const struct timing v1_timings[GROUPS] = {
    [INT_ADD] = {PIPE_INTEGER, 1, 1, 0, 0},
    [INT_LOGIC] = {PIPE_INTEGER, 1, 1, 0, 0},
    [INT_OTHER] = {PIPE_INTEGER, 1, 1, 0, 0},
    [INT_SHIFTED] = {PIPE_SLOW_INTEGER, 2, 1, 0, 0},
    [INT_SCALED] = {PIPE_INTEGER, 1, 1, 0, 0},
    [INT_SHIFTED_LOGIC] = {PIPE_INTEGER, 1, 1, 0, 0},
    [INT_EXTRACT] = {PIPE_INTEGER, 1, 1, 0, 0},
    [INT_INSERT] = {PIPE_SLOW_INTEGER, 2, 1, 0, 0},
    [INT_PACKED] = {PIPE_SLOW_INTEGER, 2, 1, 0, 0},
    [INT_MULTIPLY] = {PIPE_MULTIPLIER, 2, 1, 0, 1},
    [INT_MULTIPLY_64] = {PIPE_MULTIPLIER, 2, 1, 0, 1},
    [INT_MULTIPLY_HIGH] = {PIPE_SLOW_INTEGER, 3, 1, 0, 0},
    [INT_CRC] = {PIPE_MULTIPLIER, 2, 1, 0, 0},
    [INT_DIVIDE] = {PIPE_MULTIPLIER, 8, 8, 0, 0},
    [INT_DIVIDE_64] = {PIPE_MULTIPLIER, 12, 12, 0, 0},

    [SYSTEM_BRANCH] = {PIPE_BRANCH, 1, 1, 0, 0},
    [SYSTEM_NOP] = {PIPE_NONE, 0, 1, 0, 0},
    [SYSTEM_READ] = {PIPE_MULTIPLIER, 2, 1, 0, 0},
    [SYSTEM_BARRIER] = {PIPE_MULTIPLIER, 11, 11, 0, 0}, /* the pipeline's depth */
    [SYSTEM_SIGN] = {PIPE_MULTIPLIER, 5, 1, 0, 0},

    [MEMORY_LOAD] = {PIPE_LOAD, 4, 1, 0, 0},
    [MEMORY_STORE] = {PIPE_STORE, 1, 1, 0, 0},
    [MEMORY_VECTOR_LOAD] = {PIPE_LOAD, 6, 1, 0, 0},
    [MEMORY_VECTOR_STORE] = {PIPE_STORE, 1, 1, 0, 0},
    [MEMORY_PREFETCH] = {PIPE_LOAD, 1, 1, 0, 0},
    [MEMORY_ZERO] = {PIPE_STORE, 1, 4, 0, 0},

    [VEC_LOGIC] = {PIPE_VECTOR, 2, 1, 0, 0},
    [VEC_MOVE] = {PIPE_VECTOR, 2, 1, 0, 0},
    [VEC_SIMPLE] = {PIPE_VECTOR, 2, 1, 0, 0},
    [VEC_SELECT] = {PIPE_VECTOR, 2, 1, 0, 0},
    [VEC_LONG_ADD] = {PIPE_VECTOR, 2, 1, 0, 0},
    [VEC_ROUNDING_ADD] = {PIPE_VECTOR, 2, 1, 0, 0},
    [VEC_ABS] = {PIPE_VECTOR, 2, 1, 0, 0},
    [VEC_SHIFT] = {PIPE_VECTOR_SHIFTER, 2, 1, 0, 0},
    [VEC_ROUNDING_SHIFT] = {PIPE_VECTOR_SHIFTER, 4, 1, 0, 0},
    [VEC_SATURATING_SHIFT] = {PIPE_VECTOR_SHIFTER, 4, 1, 0, 0},
    [VEC_SHIFT_ACCUMULATE] = {PIPE_VECTOR_SHIFTER, 4, 1, 0, 1},
    [VEC_ABS_ACCUMULATE] = {PIPE_VECTOR_SHIFTER, 4, 1, 0, 1},
    [VEC_LONG_ACCUMULATE] = {PIPE_VECTOR_SHIFTER, 4, 1, 0, 1},
    [VEC_SUM] = {PIPE_VECTOR_SHIFTER, 3, 1, 0, 0},
    [VEC_EXTREME] = {PIPE_VECTOR_SHIFTER, 3, 1, 0, 0},
    [VEC_MULTIPLY] = {PIPE_VECTOR_MULTIPLIER, 4, 1, 0, 2},
    [VEC_LONG_MULTIPLY] = {PIPE_VECTOR_MULTIPLIER, 4, 1, 0, 2},
    [VEC_DOUBLING_ACCUMULATE] = {PIPE_VECTOR_MULTIPLIER, 4, 1, 0, 0},
    [VEC_ROUNDING_ACCUMULATE] = {PIPE_VECTOR_MULTIPLIER, 4, 1, 0, 0},
    [VEC_DOT] = {PIPE_VECTOR, 3, 1, 0, 1},
    [VEC_POLYNOMIAL] = {PIPE_VECTOR_PAIR, 2, 1, 0, 0},
    [VEC_TABLE] = {PIPE_VECTOR_PAIR, 2, 1, 0, 0},
    [VEC_FROM_INTEGER] = {PIPE_MULTIPLIER, 3, 1, 0, 0},
    [VEC_TO_INTEGER] = {PIPE_VECTOR_SHIFTER, 2, 1, 0, 0},

    [FP_SIMPLE] = {PIPE_VECTOR, 2, 1, 0, 0},
    [FP_MASK] = {PIPE_VECTOR, 2, 1, 0, 0},
    [FP_ADD] = {PIPE_VECTOR, 2, 1, 0, 0},
    [FP_MULTIPLY] = {PIPE_VECTOR, 3, 1, 0, 1},
    [FP_FUSED] = {PIPE_VECTOR, 4, 1, 0, 2},
    [FP_UNFUSED] = {PIPE_VECTOR, 5, 1, 0, 2},
    [FP_BFLOAT] = {PIPE_VECTOR, 5, 1, 0, 3},
    [FP_CONVERT] = {PIPE_VECTOR_MULTIPLIER, 3, 1, 0, 0},
    [FP_REDUCE] = {PIPE_VECTOR, 6, 2, 0, 0},
    [FP_COMPARE] = {PIPE_FIRST_VECTOR, 2, 1, 0, 0},
    [FP_SELECT] = {PIPE_VECTOR_PAIR, 2, 1, 0, 0},
    [FP_DIVIDE_16] = {PIPE_VECTOR_DIVIDER, 7, 2, 10, 0},
    [FP_DIVIDE_32] = {PIPE_VECTOR_DIVIDER, 9, 2, 7, 0},
    [FP_DIVIDE_64] = {PIPE_VECTOR_DIVIDER, 12, 5, 10, 0},

    [CRYPTO_AES] = {PIPE_VECTOR, 2, 1, 0, 0},
    [CRYPTO_AES_MIX] = {PIPE_NONE, 0, 1, 0, 0}, /* fused with the aese or aesd before it */
    [CRYPTO_SCHEDULE] = {PIPE_FIRST_VECTOR, 2, 1, 0, 0},
    [CRYPTO_HASH] = {PIPE_FIRST_VECTOR, 4, 1, 0, 0},

    [SVE_PREFIX] = {PIPE_NONE, 0, 1, 0, 0}, /* fused with the instruction after it */
    [SVE_PREDICATE] = {PIPE_MULTIPLIER, 1, 1, 0, 0},
    [SVE_WHILE] = {PIPE_SLOW_INTEGER, 3, 2, 0, 0},
    [SVE_COUNT] = {PIPE_SLOW_INTEGER, 2, 1, 0, 0},
    [SVE_COMPARE] = {PIPE_FIRST_VECTOR, 3, 1, 0, 0},
    [SVE_EXTRACT] = {PIPE_VECTOR_SHIFTER, 3, 2, 0, 0},
    [SVE_DIVIDE] = {PIPE_FIRST_VECTOR, 12, 11, 0, 0},
    [SVE_ORDERED_ADD] = {PIPE_VECTOR_SHIFTER, 6, 5, 0, 0},
    [SVE_BIT_PERMUTE] = {PIPE_VECTOR_SHIFTER, 6, 4, 0, 0},
};

/* Where N1 differs. Above all, its multipliers are half as wide. */
const struct timing n1_timings[GROUPS] = {
    [INT_MULTIPLY_64] = {PIPE_MULTIPLIER, 4, 3, 0, 3},
    [INT_MULTIPLY_HIGH] = {PIPE_MULTIPLIER, 5, 4, 0, 0},
    [MEMORY_VECTOR_LOAD] = {PIPE_LOAD, 5, 1, 0, 0},
    [VEC_MULTIPLY] = {PIPE_VECTOR_MULTIPLIER, 4, 1, 2, 1},
    [VEC_LONG_MULTIPLY] = {PIPE_VECTOR_MULTIPLIER, 4, 1, 0, 1},
    [VEC_ROUNDING_ACCUMULATE] = {PIPE_VECTOR_MULTIPLIER, 4, 1, 2, 0},
    [VEC_POLYNOMIAL] = {PIPE_FIRST_VECTOR, 2, 1, 0, 0},
    [CRYPTO_AES] = {PIPE_FIRST_VECTOR, 2, 1, 0, 0},
};
