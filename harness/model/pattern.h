/* The kinds of data that an input is filled with: the values of its knob `data`. */
#pragma once

enum lc_pattern {
    LC_DATA_RANDOM,

    /* Made of the two ends of the range. */
    LC_DATA_MIN,
    LC_DATA_MAX,
    LC_DATA_MIN_MAX,
    LC_DATA_MAX_MIN,
    LC_DATA_EXTREMES,

    LC_DATA_EDGES,
    LC_DATA_SMALL,
    LC_DATA_WIDE, /* of every magnitude */
    LC_DATA_CONSTANT,
    LC_DATA_SPIKE,
    LC_DATA_SHARED, /* the same in every input that has it */
    LC_DATA_ZERO,
    LC_DATA_RAMP,
    LC_DATA_RUNS, /* stretches, each of one class of value */

    /* Moderate values, and extremes only at or near the end, which a maximum must not miss. */
    LC_DATA_LAST_MIN,
    LC_DATA_LAST_MAX,
    LC_DATA_LATE,

    /* From here on, a pattern is only used where it is asked for. */
    LC_DATA_TEXT,
    LC_DATA_ALMOST_SHARED,
    LC_DATA_TYPICAL, /* of benchmarks */

    /* Made from the number in the buffer's knobs `value` and `value_high`. */
    LC_DATA_VALUE,
    LC_DATA_NEAR_VALUE, /* its neighbours, and never itself */
    LC_DATA_WITH_VALUE, /* it and its neighbours, scattered among others */

    /* One special value throughout. */
    LC_DATA_MINUS_ONE,
    LC_DATA_MINUS_ZERO,
    LC_DATA_NAN,
    LC_DATA_INFINITY,
    LC_DATA_MINUS_INFINITY,
    LC_DATA_SUBNORMAL,
    LC_DATA_PATTERNS,
};

extern const char *const lc_pattern_names[LC_DATA_PATTERNS];
