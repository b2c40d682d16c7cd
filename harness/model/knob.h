/* A knob is a choice that the harness makes about a buffer or a case. 0 is always its simplest. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A knob's number seeds its values, so new ones go last. */
enum lc_knob {
    LC_KNOB_DATA,
    LC_KNOB_AT_END,
    LC_KNOB_OFFSET,
    LC_KNOB_ALIAS,
    LC_KNOB_PAD,
    LC_KNOB_NEGATIVE,
    LC_KNOB_PAGED,
    LC_KNOB_READONLY, /* from here to LC_KNOB_SECRET, they are of the whole case */
    LC_KNOB_REPEAT,
    LC_KNOB_OUTPUTS,
    LC_KNOB_SCRATCH,
    LC_KNOB_MARGINS,
    LC_KNOB_REGISTERS,
    LC_KNOB_STACK,
    LC_KNOB_FP_MODE,
    LC_KNOB_ZA,
    LC_KNOB_DECOY,
    LC_KNOB_SECRET,
    LC_KNOB_OVERREAD,
    LC_KNOB_UNDERREAD,
    LC_KNOB_OVERWRITE,
    LC_KNOB_UNDERWRITE,
    LC_KNOB_VALUE,
    LC_KNOB_VALUE_HIGH,
    LC_KNOB_STRIDE, /* only ever set, never chosen */
    LC_KNOBS,
};

/* The caller's floating-point mode: 0 is the default, 1 flushes, and the rest are all other modes.
 */
enum { LC_FP_FLUSHING = 1, LC_FP_MODES = 65 };
enum { LC_SECRET_FILLS = 6 };

struct lc_knob_traits {
    const char *name; /* as in "src.offset" and "case.readonly" */
    uint32_t max;
    bool is_amount; /* a smaller value is a simpler one */
    /* A report says that a failure "needs" this if it goes away without the knob. May be NULL. */
    const char *need;
    bool is_junk;  /* each value picks different junk, so none is simpler */
    bool is_slack; /* bytes that the buffer allows beyond the spec, to see how far a fault goes */
};
extern const struct lc_knob_traits lc_knobs[LC_KNOBS];

static inline bool lc_is_of_case(enum lc_knob knob)
{
    return knob >= LC_KNOB_READONLY && knob <= LC_KNOB_SECRET;
}

/* The owner of those knobs, in place of a buffer's name. */
#define LC_CASE_OWNER "case"
