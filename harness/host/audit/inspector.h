/* Runs a variant on one case, an instruction at a time, and holds it to the rules. */
#pragma once

#include "../run/guest.h"
#include "rules.h"
#include "suspects.h"

/* What QEMU logs is fixed when it starts, and it takes as long to start as to log thousands of
 * instructions. So there is one QEMU for each of these, which serves many kernels. */
enum scope {
    SUSPECTS_ONLY, /* enough for alignment and for warnings, and quick on a long call */
    OWN_CODE,
    ALL_CODE, /* for a call that leads nobody knows where; slow, as the harness uses the C library
                 too */
    SCOPES,
};

/* An address that had to be aligned. */
struct demand {
    uint64_t address;
    unsigned alignment;
};

/* It lasts until the next is made. */
struct inspection {
    struct outcome outcome;
    struct violation
        violations[LC_KINDS];    /* the first of each kind; LC_TIMING takes two inspections */
    address_trace trace;         /* if the suspects' kinds hold LC_TIMING */
    LIST(struct demand) demands; /* each instruction's first */
    const char *error;
};

struct inspector;

struct inspector *new_inspector(const struct build *build, unsigned vector_bits);
void free_inspector(struct inspector *inspector);

const struct inspection *inspect(struct inspector *inspector, const struct kernel *kernel,
                                 struct single_case single, const struct suspects *suspects,
                                 enum scope scope);

/* A call that takes longer than this to trace is cut short. */
enum { INSPECTION_SECONDS = 20 };
