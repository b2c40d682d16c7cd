/* What a guest reported of a sweep or of one case. */
#pragma once

#include "../../model/fault.h"
#include "../../model/tolerance.h"
#include "element_type.h"
#include "record.h"
#include "setting.h"

/* One choice of a case: a draw of the spec's, or a knob. */
struct draw {
    const char *name; /* for a knob, its owner's */
    enum lc_draw_kind kind;
    enum lc_knob knob;       /* LC_KNOBS unless it is one */
    bool is_pinned;          /* by an exact setting */
    int64_t min, max, value; /* unsigned for a size, and the bits of doubles for a real */
    const int64_t *options;  /* of a pick */
    size_t option_count;
};

struct buffer {
    const char *name;
    enum lc_role role;
    lc_type type;
    const struct element_type *element; /* of a struct, whose `type` is a byte; or NULL */
    uint64_t width, rows, address;      /* with the border */
    uint64_t top, left;                 /* of the border, in the spec's elements */
    int64_t stride;                     /* 0 in one dimension */
    enum lc_pattern pattern;
    uint64_t align; /* as the spec promises */
    bool is_secret;
};

/* A few elements around a mismatch. */
struct lanes {
    enum lc_lanes which;
    const char *name;
    lc_type type;
    uint64_t first, values[LC_SHOWN_LANES];
    size_t count;
};

/* A whole buffer with its rows packed, or a result. */
struct values {
    enum lc_values which;
    const char *name;
    lc_type type;
    size_t width, rows;
    struct lc_tolerance tolerance;
    const uint8_t *bytes;
    const struct element_type *element; /* as in struct buffer */
};

typedef LIST(struct values) values_list;

/* The worst that a function did in one output, within its tolerance. */
struct worst_error {
    uint32_t function;
    const char *name;
    struct lc_margin margin;
};
typedef LIST(struct worst_error) worst_error_list;

typedef LIST(struct outcome) outcome_list;

struct outcome {
    element_types elements; /* the kernel's, which records refer to */
    struct lc_fault fault;
    const char *message; /* for LC_NOT_RUN and LC_AUDITED */
    uint32_t seed;
    uint32_t serial, function; /* of the latest pass */
    bool is_in_call;
    uint64_t count; /* cases swept, or bytes of stack */
    LIST(struct draw) draws;
    LIST(struct buffer) buffers;
    LIST(struct lanes) lanes;
    values_list values;
    struct lc_tolerance tolerance; /* of the output in the lanes */
    double noise;                  /* of the same, as in struct lc_error */
    const char *left_by;           /* "abort" or "exit", if the guest called one */
    const char *last_words;        /* the last line that it printed before a fault, or NULL */
    LIST(uint64_t) arguments;      /* LC_REGISTER_ARGUMENTS for each measured call */
    LIST(double) samples;          /* of a timed call */
    enum lc_clock clock;

    /* Of all the cases. */
    struct usage usage;
    bool has_called, has_output, has_observed, has_secrets;
    bool ignores_inputs; /* it has some, and no output has depended on them */
    bool has_changed_statics;
    strings tested;  /* the arguments of lc_testing */
    strings vacuous; /* outputs whose tolerance nothing could exceed */
    worst_error_list errors;
    outcome_list warnings;
};

/* Keeps the lists' memory. */
void clear_outcome(struct outcome *outcome);

/* False for a record that makes no sense, which means that a kernel has damaged the guest. */
bool add_record(struct outcome *outcome, struct record *record, settings given);
/* The case and its fault, in lists of its own. */
struct outcome copy_of_case(const struct outcome *outcome);

const struct draw *find_draw(const struct outcome *outcome, const char *name);
uint32_t knob_value(const struct outcome *outcome, const char *owner, enum lc_knob knob);
const struct buffer *find_buffer(const struct outcome *outcome, const char *name);
const struct lanes *find_lanes(const struct outcome *outcome, enum lc_lanes which);

struct setting setting_of(const struct draw *draw, enum lc_setting_kind kind);

/* The spec's own draws; with `knobs`, everything that it takes to run the case again. */
settings settings_of(const struct outcome *outcome, bool knobs);

/* Whether the guest did not live to report the fault, and whether it was killed from outside. */
bool is_death(const struct lc_fault *fault);
bool is_killed(const struct lc_fault *fault);

size_t byte_count(const struct values *values);

/* How many of `width` make one of the spec's elements. */
uint64_t width_of_element(const struct element_type *element);
