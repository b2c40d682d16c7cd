/* The results of `check` and `golden`. Reporters read these and run nothing. */
#pragma once

#include "../run/build.h"
#include "../run/outcome.h"

struct failure {
    struct outcome outcome;
    const char *culprit; /* "variant", "reference" or "spec" */
    const char *message, *replay;
    const char *hint; /* at the cause, or NULL */
    struct location location;
    struct location inlined; /* the header's function that the instruction came from, if any */
    strings depends_on;
    bool has_extent; /* a stray access whose full length is known */
    bool needs_earlier_calls;
};

typedef LIST(const struct failure *) failure_list;

struct coverage {
    size_t instructions, executed;
    LIST(struct location) missed_lines; /* of which no instruction ran */
    LIST(struct location) missed_code;  /* where each stretch starts that has no such line */
};

enum golden_status { GOLDEN_ABSENT, GOLDEN_PASSED, GOLDEN_FAILED, GOLDEN_NOT_RUN };

struct verdict {
    const struct build *build;
    unsigned vector_bits;
    const struct kernel *kernel;
    const struct function *function;
    uint64_t cases;
    enum golden_status golden;
    const char *change;            /* what --update did: "added", "changed" or "unchanged" */
    const struct failure *failure; /* NULL for a pass */
    failure_list faults;           /* with --keep-going, each distinct one */
    failure_list warnings;
    worst_error_list worst_errors;
    size_t unreached; /* instructions that never ran, even with extra effort */
    const struct coverage *coverage;
};

typedef LIST(struct verdict) verdict_list;

/* Its function's number in the kernel; 0 for the reference. */
uint32_t function_of(const struct verdict *verdict);

size_t count_failures(verdict_list verdicts);

bool has_kind(failure_list failures, enum lc_kind kind);
