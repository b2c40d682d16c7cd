/* A core is a table: a few widths, and a timing for each group of instructions. */
#pragma once

#include "../../target/target.h"
#include "group.h"

/* On a core that runs out of order, each stands for a set of ports, and the sets overlap. */
enum pipe {
    PIPE_NONE, /* it needs only a slot, as integer arithmetic does on a core that runs in order */
    PIPE_INTEGER,
    PIPE_SLOW_INTEGER,
    PIPE_BRANCH,
    PIPE_LOAD,
    PIPE_STORE,
    PIPE_STORE_DATA,
    PIPE_MULTIPLIER,
    PIPE_DIVIDER,
    PIPE_VECTOR,
    PIPE_VECTOR_PAIR, /* the first two of four */
    PIPE_FIRST_VECTOR,
    PIPE_VECTOR_MULTIPLIER,
    PIPE_VECTOR_SHIFTER,
    PIPE_VECTOR_DIVIDER,
    PIPES
};

struct timing {
    enum pipe pipe : 8;
    uint8_t latency;
    uint8_t cycles;      /* for which it holds the pipe; 0 if the table lacks the group */
    uint8_t wide_cycles; /* on 128 bits, or on Cortex-M on doubles; 0 if it makes no difference */
    uint8_t forward;     /* its latency to an accumulator in its chain; 0 if that is no less */
};

enum design { CORTEX_A53, CORTEX_A55, CORTEX_M4, CORTEX_M55, CORTEX_M85, OUT_OF_ORDER };

enum { MAX_PORTS = 24, MAX_WINDOW = 320, MAX_QUEUE = 16 };

/* Of a core that runs out of order. */
struct machine {
    uint8_t width;         /* the slots that it dispatches in a cycle */
    uint8_t branch_slots;  /* a taken branch ends its cycle, and wastes so many of the next one's */
    uint16_t window;       /* the slots between dispatch and retirement */
    uint8_t queue;         /* the micro-operations that can wait for one port */
    uint8_t stored_bytes;  /* by one port in a cycle */
    uint32_t ports[PIPES]; /* a bit for each */

    /* If not 0, its vectors are built of 64-bit halves, and so many can be in flight as results. A
     * 128-bit result then takes two of them, and two slots. */
    uint8_t halves;
};

struct core {
    const char *name;
    struct {
        const char *a64, *a32;
    } architecture; /* as directives for the assembler */
    enum design design;
    bool lacks_a32;
    unsigned vector_bits; /* SVE's longest */

    /* The median error in 64-bit and in 32-bit code; 0 where none was measured. */
    double error, a32_error;

    const struct timing *timings;
    const struct timing *own_timings; /* or NULL. They go first; on Cortex-M, only for vectors */
    const struct machine *machine;
};

/* NULL if there is no model of that core for the target's instruction set. */
const struct core *find_core(const struct target *target, const char *name);

/* The names that find_core knows for it. */
strings cores_for(const struct target *target);

bool is_cortex_m(const struct core *core);

/* NULL if it is lacking. */
const struct timing *timing_of(const struct core *core, enum group group, bool is_vector);

extern const struct timing a55_timings[GROUPS], a72_timings[GROUPS], n1_timings[GROUPS],
    v1_timings[GROUPS], m4_timings[GROUPS], m55_timings[GROUPS], m55_vector_timings[GROUPS],
    m85_timings[GROUPS], m85_vector_timings[GROUPS];
extern const struct machine a72_machine, n1_machine, a77_machine, a78_machine, v1_machine,
    v2_machine;
