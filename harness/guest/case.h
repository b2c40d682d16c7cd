/* One case: a first pass through the spec's body with the reference, which makes the draws and
 * records what it sees, then a pass with each variant, which must see the same. */
#ifndef LC_CASE_H
#define LC_CASE_H

#include <lanecheck.h>

#include "plan.h"

struct lc_fault {
    enum lc_kind kind;
    enum lc_cause cause;
    const char *subject; /* need only last until lc_fail has copied it */
    char subject_text[LC_MAX_NAME + 32];
    uint64_t a, b;
    uintptr_t pc, lr;
    uint32_t function;
    bool in_call;
    struct lc_buffer *buffer; /* of a mismatch, or else */
    lc_type result_type;
};

struct lc_case {
    const struct lc_kernel *kernel;
    struct lc_plan plan;
    enum lc_action action;
    bool narrates; /* reports draws as they are made, in case the guest does not survive */
    bool is_first_pass, in_call;
    uint32_t function; /* 0 is the reference */
    uint32_t calls;
    bool has_called, has_observed; /* in any case since they were cleared */
    uint64_t work;                 /* roughly, elements processed */
    size_t paged_rows;             /* rows that have guards of their own */
    struct lc_fault fault;
};

extern struct lc_case lc_case;

/* Runs the planned case with the reference, then with each function whose bit is set. Stops at
 * the first fault, which it leaves in lc_case.fault. */
enum lc_kind lc_run_case(uint32_t functions);

#define LC_ENDS_PASS __attribute__((noreturn, cold, noinline))
LC_ENDS_PASS void lc_fail(struct lc_fault fault);
LC_ENDS_PASS void lc_reject_spec(enum lc_cause cause, const char *subject, uint64_t a, uint64_t b);
LC_ENDS_PASS void lc_out_of_step(const char *name);
LC_ENDS_PASS void lc_restart_first_pass(void);

/* Junk for memory or registers: one value in the first pass, and its complement in the others.
 * The knob lets the host change one kind of junk, to see whether a failure depends on it. */
uint64_t lc_poison(enum lc_knob knob, uint32_t salt);

/* Memory that lasts until the next case. */
void *lc_case_memory(size_t bytes);

#endif
