/* How a case can end. The guest finds most faults, and the host those that the guest dies of. */
#pragma once

#include "protocol.h"

enum lc_kind {
    LC_PASS,
    LC_MISMATCH,
    LC_OVER_READ,
    LC_UNDER_READ,
    LC_OVER_WRITE,
    LC_UNDER_WRITE,
    LC_INPUT_MODIFIED,
    LC_CLOBBER,
    LC_FP_STATE,
    LC_STACK,
    LC_MISALIGNED,
    LC_ILLEGAL_INSTRUCTION,
    LC_CRASH,
    LC_HANG,
    LC_GOLDEN,
    LC_TIMING,
    LC_UNPREDICTABLE,
    LC_ASM_CONSTRAINT,
    LC_RELOCATION,
    LC_X18,
    LC_STATIC_STATE,
    LC_FLUSH_TO_ZERO,
    LC_FP_FLAGS,
    LC_ZERO_SIGN,
    LC_UNDECLARED_FEATURE,
    LC_DROPPED,
    LC_BAD_SPEC,
    LC_NOT_RUN, /* the runner failed */
    LC_KINDS,
};

struct lc_kind_traits {
    const char *name;
    bool is_warning;
    bool is_stray, is_write, is_before; /* of an access outside a buffer */
};
extern const struct lc_kind_traits lc_kinds[LC_KINDS];

/* A bit for each kind. */
typedef uint32_t lc_kind_set;
_Static_assert(LC_KINDS <= 32, "a set of kinds is one word");

/* Each comment says what the fault's subject names, and then which member of its union is set. */
enum lc_cause {
    LC_NO_CAUSE,
    LC_ELEMENT_DIFFERS,   /* buffer; element */
    LC_ELEMENT_UNWRITTEN, /* the same, and the first still holds its poison */
    LC_RESULT_DIFFERS,    /* result; value */
    LC_PATH_DIFFERS,      /* the first draw, buffer or result that was out of step */
    LC_OUTSIDE,           /* buffer; outside */
    LC_ELEMENT_CHANGED,   /* buffer; element */
    LC_REGISTER,          /* register; value */
    LC_ABOVE_ARGUMENTS,   /* outside */
    LC_ADDRESS,           /* address */
    LC_STACK_OVERFLOW,
    LC_TRAP,
    LC_NOT_AS_REQUIRED, /* the condition's text */
    LC_STATIC_OVERRUN,
    LC_STATIC_CHANGED, /* address */
    LC_SME_STATE,      /* value */
    LC_ZA_NOT_SAVED,
    LC_BLOCK_LEFT_OPEN,
    LC_NOT_EXTENDED, /* register; value */
    LC_FLAGS_RAISED, /* fp_flags */
    LC_EXITED,       /* wait_status */
    LC_TIMED_OUT,    /* milliseconds */
    LC_GARBLED,
    LC_AUDITED, /* found by the host; the outcome has the message */

    LC_ASSUMED_AWAY,
    LC_SETTING_OUT_OF_RANGE, /* draw; range */
    LC_SETTING_OUT_OF_SIZE_RANGE,
    LC_SETTING_OUT_OF_REAL_RANGE,
    LC_SETTING_NOT_LISTED,
    LC_SETTING_NOT_WHOLE,
    LC_EMPTY_RANGE, /* draw; range */
    LC_EMPTY_REAL_RANGE,
    LC_EMPTY_ELEMENT_RANGE, /* buffer */
    LC_BUFFER_TOO_LARGE,    /* buffer; shape */
    LC_CASE_TOO_LARGE,
    LC_NO_MEMORY, /* amount, in bytes */
    LC_TOO_MANY,  /* what there is too much of; amount, the limit */
    LC_BAD_NAME,
    LC_BAD_ALIGN,     /* buffer; amount */
    LC_BAD_SLACK,     /* buffer */
    LC_NOT_NUMBERS,   /* buffer */
    LC_BAD_SECRET,    /* buffer or result */
    LC_BAD_STRIDE,    /* buffer; stride */
    LC_NO_STRIDE,     /* buffer */
    LC_UNKNOWN_ALIAS, /* the name that no buffer has */
    LC_NEVER_CALLS,
    LC_OBSERVES_NOTHING,
    LC_OBSERVES_IN_VAIN, /* a name whose tolerance is vacuous, if there is one */
    LC_CAUSES,
};

enum { LC_FP_INVALID = 1, LC_FP_DIVIDE = 2, LC_FP_OVERFLOW = 4 };

struct lc_fault {
    enum lc_kind kind;
    enum lc_cause cause;
    uint32_t function; /* 0 is the reference */
    bool in_call;
    union {
        struct {
            uint64_t index, count; /* the first, counting through the rows, and how many */
        } element;
        struct {
            uint64_t expected, actual;
        } value;
        struct {
            uint64_t bytes, row;
        } outside;
        struct {
            uint64_t min, max;
        } range;
        struct {
            uint64_t width, rows;
        } shape;
        uint64_t address, amount, wait_status, milliseconds, fp_flags;
        int64_t stride;
        uint64_t words[2]; /* whichever it is, for the wire */
    };
    uint64_t pc, lr;
    char subject[LC_MAX_LABEL];
};

/* The same for faults of one kind in one register, result or buffer, whatever its index. */
uint32_t lc_signature_of(enum lc_kind kind, const char *subject);
void lc_set_subject(struct lc_fault *fault, const char *subject);

/* The `fault` message. Writing it returns `to`. */
struct lc_writer *lc_put_fault(struct lc_writer *to, const struct lc_fault *fault);
struct lc_fault lc_get_fault(struct lc_reader *from);
