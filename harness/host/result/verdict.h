/* The results of `check` and `golden`. Reporters read these and run nothing. */
#pragma once

#include "../project/project.h"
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

/* What must all have run before a row can pass. */
enum check {
    CHECK_SWEEP,
    CHECK_OUTPUTS,      /* they could have been wrong */
    CHECK_INDEPENDENCE, /* the variant and the reference are not the same code */
    CHECK_AUDIT,
    CHECK_LUCK, /* its asm statements and relocations hold in any build */
    CHECK_GOLDEN,
    CHECK_NEIGHBOURS, /* no other kernel damages it */
    CHECKS
};

enum { ALL_CHECKS = (1 << CHECKS) - 1 };

/* Why a check proved nothing. */
struct gap {
    enum reason reason;
    const char *message; /* with the remedy */
    bool is_allowed;     /* so it leaves the exit status alone */
};

/* A new one is unchecked. */
struct verdict {
    const struct build *build; /* NULL if no target runs it */
    unsigned vector_bits;
    const struct kernel *kernel;
    const struct function *function; /* NULL for a kernel that has no variant */
    uint32_t settled;                /* a bit for each check that has reported, or does not apply */
    LIST(struct gap) gaps;
    uint64_t cases;
    enum golden_status golden;
    const char *change;            /* what --update did: "added", "changed" or "unchanged" */
    const struct failure *failure; /* or NULL */
    failure_list faults;           /* with --keep-going, each distinct one */
    failure_list known;            /* those that the list accepts, which are in neither of those */
    failure_list warnings;
    worst_error_list worst_errors;
    size_t unreached; /* instructions that never ran, even with extra effort */
    const struct coverage *coverage;
    bool is_cached; /* it is from an earlier run */
};

typedef LIST(struct verdict) verdict_list;

/* Its function's number in the kernel; 0 for the reference. */
uint32_t function_of(const struct verdict *verdict);

/* A check reports with one of these: it ran to its end, or it could not. */
void settle(struct verdict *verdict, enum check check);
void leave_unchecked(struct verdict *verdict, enum check check, enum reason reason,
                     const char *message);

enum status { STATUS_UNCHECKED, STATUS_PASS, STATUS_KNOWN, STATUS_FAIL };

enum status status_of(const struct verdict *verdict);
size_t count_status(verdict_list verdicts, enum status status);
/* Of an unchecked row: the first that is not allowed, or else the first. */
struct gap gap_of(const struct verdict *verdict);
bool has_gap(const struct verdict *verdict, enum reason reason);
/* Whether it makes the exit status 1. */
bool fails_run(const struct verdict *verdict);

double percent_run(const struct coverage *coverage);
bool has_kind(failure_list failures, enum lc_kind kind);

/* Its `faults`, or else its one failure, or none. */
failure_list faults_of(const struct verdict *verdict);
