/* One case: a first pass through the spec's body with the reference, which makes the draws and
 * records what it sees, then a pass with each variant, which must see the same. */
#pragma once

#include <lanecheck.h>

#include "../../generate/plan.h"
#include "../../model/element.h"
#include "../../model/fault.h"
#include "selection.h"

struct lc_draw {
    struct lc_label label; /* for a knob, its owner's */
    enum lc_draw_kind kind;
    enum lc_knob knob;
    bool is_pinned; /* by an exact setting */
    uint64_t min, max, value;
    const int64_t *options; /* of a pick */
    size_t option_count;
};

/* Accessible memory with a guard on each side. */
struct lc_window {
    uint8_t *start;
    size_t bytes;
};

struct lc_stride {
    const ptrdiff_t *variable;
    size_t drawn_by; /* the index of a buffer */
    ptrdiff_t elements;
    bool is_paged;
};

/* What the buffers on one stride ask of it. */
struct lc_demands {
    size_t width, multiple;
    ptrdiff_t fixed;
    bool is_positive, is_unpageable;
};

/* A buffer is laid out in the first pass, and later passes find it at the same address with the
 * same input. */
struct lc_buffer {
    struct lc_buffer *next; /* in the pass */
    struct lc_label label;
    enum lc_role role;
    lc_type type;
    uint32_t alias; /* the hash of .alias, or 0 */
    bool has_found_alias;

    const struct lc_fields *fields; /* of a struct, whose `type` is a byte; or NULL */
    bool has_border;                /* which these three and `first_row` include */
    size_t width, rows, row_bytes;  /* `width` is in elements of `type` */
    size_t unit, align;             /* bytes of the spec's T, and of the promised alignment */
    ptrdiff_t pitch;                /* bytes from one row to the next */
    struct lc_stride *stride;       /* NULL in one dimension */
    uint8_t *first_row;
    struct lc_window window;
    bool is_paged;

    struct lc_buffer *owner; /* whose memory this is: itself, unless it is in place */
    bool is_overwritten;     /* an input that shares its memory with an output */
    bool is_locked;
    bool has_been_passed, was_edited; /* the second by the spec, before it was passed */
    bool is_copied;                   /* to `before_call`, in this pass */
    size_t underwrite;                /* as .overwrite, but before each row; only a knob gives it */

    enum lc_pattern pattern;
    uint64_t poison, canary;
    bool has_bait;
    uint64_t bait; /* the canary, if the data has a value that a kernel may search for */
    /* Copies with the rows packed: as filled, and just before the latest call. */
    uint8_t *filled, *before_call;

    struct lc_options options;
};

struct lc_result {
    struct lc_label label;
    uint64_t bits;
};

/* The outputs as the reference had left them before some call, packed one after another. */
struct lc_checkpoint {
    struct lc_checkpoint *next;
    uint32_t call;
    size_t bytes;
    uint8_t outputs[];
};

struct lc_pass {
    uint32_t function; /* 0 is the reference */
    bool is_first, was_first, in_call;
    bool is_call_checked, has_noted_statics, has_lent_za;
    uint32_t fp_flags;
    uint64_t shared_bytes; /* of the buffers so far that every pass has */
    uint64_t checked_bytes, call_start, ticks;
    uint32_t calls;
    uint64_t frame_canary;
    size_t next_draw, next_buffer, next_result; /* in what the first pass recorded */
    struct lc_checkpoint **next_checkpoint;
    struct lc_buffer *buffers, **buffers_end; /* those declared so far */
};

/* For a mismatch: the buffer and what it should hold, or else the result's type. */
struct lc_difference {
    const struct lc_buffer *buffer;
    const uint8_t *expected;
    lc_type result_type;
    struct lc_tolerance tolerance;
    double noise; /* as in struct lc_error */
};

struct lc_case {
    struct lc_selection *selection;
    const struct lc_plan *plan;
    enum lc_action action;
    bool is_verbose; /* describes itself as it goes, in case the guest does not survive */
    struct lc_pass pass;

    uint64_t work;     /* roughly, elements processed */
    size_t paged_rows; /* rows that have guards of their own */
    uint64_t declared_bytes;
    size_t checkpoint_bytes;
    struct lc_checkpoint *checkpoints;
    /* The knobs of the whole case, and the driver's values for them, which a setting overrules. */
    uint32_t knobs[LC_KNOBS], offers[LC_KNOBS];
    bool passes_differ;    /* the spec has asked which function it is running */
    bool has_other_inputs; /* than the first pass had; see dependence.c */
    size_t stride_limit;   /* in bytes, or 0 */
    uint32_t reference_fp_flags;
    uintptr_t lowest_frame; /* of the spec's, at a call */
    uint8_t *statics;       /* as they were before the latest call */
    /* How much the first pass used. What a later pass adds is forgotten when the next begins. */
    struct lc_counts {
        size_t draws, buffers, strides, memory;
    } recorded;
    size_t draw_count, buffer_count, result_count, stride_count, later_demand_count;

    uint8_t *memory; /* for lc_case_memory */
    size_t memory_floor, memory_used, memory_open;

    struct lc_fault fault, warning;
    struct lc_difference difference;
    void *pass_exit[5]; /* for __builtin_setjmp, which needs no call and no C library */

    struct lc_buffer buffers[LC_MAX_BUFFERS];
    struct lc_stride strides[LC_MAX_BUFFERS];
    struct lc_demands later_demands[LC_MAX_BUFFERS]; /* see layout.c */
    struct lc_draw draws[LC_MAX_DRAWS];
    struct lc_result results[LC_MAX_RESULTS];
};

/* Only for the spec API and the fault handler, which nobody can pass a case to. */
extern struct lc_case *lc_current;

#define LC_EACH_BUFFER(buffer, c) \
    for (struct lc_buffer *buffer = (c)->pass.buffers; buffer; buffer = buffer->next)

#define LC_ENDS_PASS __attribute__((noreturn, cold, noinline))
/* `fault` needs only its kind, cause and details. */
LC_ENDS_PASS void lc_fail(struct lc_case *c, const char *subject, const struct lc_fault *fault);
#define LC_FAIL(c, subject, ...) lc_fail(c, subject, &(const struct lc_fault){__VA_ARGS__})
#define LC_REJECT(c, subject, ...) LC_FAIL(c, subject, .kind = LC_BAD_SPEC, .cause = __VA_ARGS__)
/* The same, but it returns if the host knows of the fault. `difference` may be NULL. */
void lc_raise(struct lc_case *c, const char *subject, const struct lc_difference *difference,
              const struct lc_fault *fault);
#define LC_RAISE(c, subject, ...) lc_raise(c, subject, NULL, &(const struct lc_fault){__VA_ARGS__})
/* The pass goes on, and ends with its first warning if it has no fault. */
void lc_warn(struct lc_case *c, const char *subject, const struct lc_difference *difference,
             const struct lc_fault *fault);
#define LC_WARN(c, subject, ...) lc_warn(c, subject, NULL, &(const struct lc_fault){__VA_ARGS__})
bool lc_is_watched(const struct lc_case *c, enum lc_kind kind);
bool lc_is_known(const struct lc_case *c, enum lc_kind kind, const char *subject);

LC_ENDS_PASS void lc_out_of_step(struct lc_case *c, const char *name);
LC_ENDS_PASS void lc_restart_first_pass(struct lc_case *c);

/* Junk for memory or registers: one value in the first pass, and its complement in the others.
 * The knob lets the host change one kind of junk, to see whether a failure depends on it. */
uint64_t lc_poison(const struct lc_case *c, enum lc_knob knob, uint32_t salt);

/* Memory that lasts until the next case. */
void *lc_case_memory(struct lc_case *c, size_t bytes);
/* Whole inaccessible pages. */
uint8_t *lc_reserve(struct lc_case *c, size_t bytes);

static inline uint8_t *lc_row(const struct lc_buffer *buffer, size_t row)
{
    return buffer->first_row + (ptrdiff_t)row * buffer->pitch;
}

/* What the spec gets: the first element inside the border. */
static inline uint8_t *lc_block_of(const struct lc_buffer *buffer)
{
    return lc_row(buffer, buffer->options.border.top) + buffer->options.border.left * buffer->unit;
}

/* An output with a border is filled too, but its block is then poisoned. */
static inline bool lc_holds_input(const struct lc_buffer *buffer)
{
    return buffer->filled && (buffer->role & LC_IN);
}

/* Of the number at an index, which in a buffer of structs counts bytes. */
static inline lc_type lc_type_at(const struct lc_buffer *buffer, size_t index)
{
    return buffer->fields ? lc_field_at(buffer->fields, index)->type : buffer->type;
}

static inline size_t lc_packed_bytes(const struct lc_buffer *buffer)
{
    return buffer->rows * buffer->row_bytes;
}

/* In elements. */
static inline ptrdiff_t lc_stride_of(const struct lc_buffer *buffer)
{
    return buffer->stride ? buffer->stride->elements : 0;
}

static inline struct lc_tolerance lc_tolerance_of(const struct lc_options *options)
{
    return (struct lc_tolerance){options->ulp, options->abs, options->snr, options->modulo};
}

static inline bool lc_has_range(const struct lc_options *options)
{
    return options->finite || options->normal || !__builtin_isnan(options->min) ||
           !__builtin_isnan(options->max);
}
