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
    ALL_CODE, /* when it is not known where a call leads; slow, as it includes the C library */
    SCOPES,
};

/* An address that had to be aligned. */
struct demand {
    uint64_t address;
    unsigned alignment;
};

/* It lasts until the next is made. */
struct trace {
    struct outcome outcome;
    struct violation violations[LC_KINDS]; /* the first of each kind; LC_TIMING takes two traces */
    address_trace addresses;               /* if the suspects' kinds hold LC_TIMING */
    LIST(struct demand) demands;           /* each instruction's first */
    const char *error;
};

struct tracer;

/* A call that takes longer than `seconds` to trace is cut short, and counts as a hang. */
struct tracer *new_tracer(const struct build *build, unsigned vector_bits, double seconds);
void free_tracer(struct tracer *tracer);

const struct trace *trace_case(struct tracer *tracer, const struct kernel *kernel,
                               struct single_case single, const struct suspects *suspects,
                               enum scope scope);
