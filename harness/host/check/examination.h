/* One kernel in one guest: what is to be checked, and what has come of it. */
#pragma once

#include "../audit/audit.h"
#include "../shrink/failure.h"
#include "unreached.h"

struct examination {
    const struct request *request;
    struct guest *guest;
    const struct watch *watch; /* of that guest */
    struct auditor *auditor;
    const struct kernel *kernel;
    uint32_t variants;    /* a bit for each */
    lc_kind_set warnings; /* those that the project does not allow */
    hint_list hints;

    verdict_list verdicts;
    struct usage usage;
};

/* The request's cases. If it asks for a single one, this stands for that. */
struct sweep sweep_of(const struct examination *examination, uint32_t functions);
struct single_case case_of_request(const struct examination *examination,
                                   const struct sweep *sweep);
enum lc_kind run_cases(const struct examination *examination, const struct sweep *sweep,
                       struct outcome *outcome);
/* Of a fault that run_cases found. */
struct investigation investigation_of(const struct examination *examination,
                                      const struct sweep *sweep);

/* It lasts until the next is added. */
struct verdict *add_verdict(struct examination *examination, uint32_t function, uint64_t cases);
