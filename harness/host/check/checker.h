/* Checks kernels of one build at one vector length, one after another. */
#pragma once

#include "../audit/audit.h"
#include "../run/reach.h"
#include "../shrink/failure.h"
#include "known.h"

struct checker {
    const struct request *request;
    struct recorder recorder;
    struct auditor *auditor;
    const struct known_lists *lists; /* of known faults, or NULL */

    /* What gets the sweeps of one variant past the faults that it has shown so far. */
    settings granted;
    known_list skipped;

    /* Of the latest kernel. */
    const struct kernel *kernel;
    lc_kind_set warnings; /* those that the project does not allow */
    hint_list hints;
    bool has_unfollowed_calls; /* by pointer, so the record does not say whose they were */
    verdict_list verdicts;
    struct usage usage;
    strings tested; /* the names that its spec gave lc_testing */
    bool changes_statics;
    bool was_brief; /* its last sweep */
};

struct checker open_checker(const struct request *request, const struct build *build,
                            unsigned vector_bits);
void close_checker(struct checker *checker);

/* The request's cases. If it asks for a single one, the sweep stands for that. */
struct sweep sweep_of(const struct checker *checker, uint32_t functions);
struct single_case case_of_request(const struct checker *checker, const struct sweep *sweep);
enum lc_kind run_cases(const struct checker *checker, const struct sweep *sweep,
                       struct outcome *outcome);

/* Of a fault that run_cases found. `oracle` may be NULL, for the guest itself. */
const struct failure *diagnose(const struct checker *checker, const struct sweep *sweep,
                               const struct oracle *oracle, const struct outcome *outcome);

/* Whether each distinct fault of a variant is wanted, and not only its first. */
bool keeps_going(const struct checker *checker);

/* It lasts until the next is added. */
struct verdict *add_verdict(struct checker *checker, uint32_t function, uint64_t cases);
