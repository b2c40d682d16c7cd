/* Finds what only a trace shows: misaligned accesses that QEMU lets pass, data below the stack
 * pointer, branches and addresses that depend on a secret, undeclared features and x18.
 *
 * Tracing is slow, so the variant's instructions are looked at first. If any is suspect, the sweep
 * is run again only until each has run, and the cases that got there first are traced. */
#pragma once

#include "../run/guest.h"

struct audited {
    const struct kernel *kernel;
    uint32_t function;
    bool has_secrets;
};

struct finding {
    enum lc_kind kind;
    const char *message;
    uint64_t pc;
    struct single_case single; /* for which audit_case finds it again */
};

/* At most one of each kind, and faults before warnings. */
typedef LIST(struct finding) finding_list;

struct audit_result {
    finding_list findings;
    /* A case in which the variant faulted while it was traced. The sweep never ran that one. */
    const struct single_case *faulting_case;
    const char *gap;   /* what was not traced to its end, and the remedy; or NULL */
    const char *error; /* of a runner, or NULL */
};

/* One for a thread, a build and a vector length. It starts QEMUs of its own when it needs them,
 * also for a target that runs directly or remotely. `timeout` is the request's. */
struct auditor *new_auditor(const struct build *build, unsigned vector_bits, double timeout);
void free_auditor(struct auditor *auditor);

/* Both are for what has passed its check. */
struct audit_result audit_sweep(struct auditor *auditor, struct audited audited,
                                const struct sweep *sweep);
struct audit_result audit_case(struct auditor *auditor, struct audited audited,
                               const struct single_case *single);
