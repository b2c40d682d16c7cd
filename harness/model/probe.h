/* A probe is one call of a reference, after any init functions, that records what the call touches.
 * `lanecheck draft` learns from these. Both sides are little-endian and lay these structs out
 * alike, so they travel as bytes. */
#pragma once

#include <stdint.h>

enum {
    LC_MAX_PROBE_ITEMS = 40,
    LC_PROBE_SAMPLES = 48,       /* elements of each output */
    LC_MAX_SAMPLED_BYTES = 64,   /* of one such element */
    LC_PROBE_MAPPED_BYTES = 256, /* at the start of a region */
};

/* The request is this, and then its calls, regions and values. */
struct lc_probe {
    uint32_t seed, call_count, region_count, value_count;
    uint32_t most_steps; /* a step is a basic block */
    enum { LC_TO_NEAREST, LC_UPWARD, LC_DOWNWARD } rounding;
};

/* The last is the reference. */
struct lc_probe_call {
    uint32_t thunk, first_value;
};

/* Memory for a pointer, with ample room on both sides. */
struct lc_probe_region {
    double min, max;        /* of its data, or NaN */
    uint32_t type, pattern; /* an lc_type and an lc_pattern */
    uint32_t unit;          /* bytes of an element to sample, or 0 */
    uint32_t pitch;         /* bytes from row to row, or 0 */
};

/* An argument, or a field of the struct in a region. */
struct lc_probe_value {
    uint64_t bits;
    int32_t pointee; /* the region that it points to, or -1 */
    int32_t holder;  /* the region that it is in, or -1 */
    uint32_t offset, bytes;
};

/* What has happened to a byte. */
enum {
    LC_READ_FIRST = 1, /* before anything wrote it */
    LC_READ_LATER = 2,
    LC_WRITTEN = 4,
    LC_WRITTEN_BY_INIT = 8,
};

/* Undefined behaviour that the call had. */
enum {
    LC_BAD_SHIFT = 1,
    LC_BAD_DIVISOR = 2,
    LC_BAD_INDEX = 4,
    LC_OVERFLOW = 8,
    LC_BAD_FLOAT = 16, /* a conversion out of range, or an operation that gave NaN or infinity */
};

/* The reply is this, and then a use for each region. */
struct lc_probe_reply {
    enum { LC_PROBE_CRASHED, LC_PROBE_STRAYED, LC_PROBE_TOO_LONG, LC_PROBE_RETURNED } end;
    uint32_t undefined, steps;
    uint32_t init_results; /* their lowest bytes, in one word */
    uint64_t result;
};

struct lc_probe_use {
    int32_t start, end; /* of the bytes that were touched, from the pointer */
    int32_t top, bottom, left,
        right; /* the same in rows and in bytes of a row; each end is past the last */
    uint32_t touched, written; /* how many */
    uint32_t events;           /* of all bytes */
    uint32_t alignment;        /* of its widest access, if all were aligned to their width */
    uint32_t hash;             /* of what was written */
    uint32_t samples;          /* how many elements follow, in a record of their own */
};
