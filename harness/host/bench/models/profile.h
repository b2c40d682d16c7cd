/* Where the cycles of a case go, instruction by instruction. */
#pragma once

#include "../../image/listing.h"

struct share {
    const char *name; /* such as "load port" */
    double cycles;
};

typedef LIST(struct share) share_list;

struct profile_entry {
    const struct instruction *instruction;
    uint64_t count, jumps;   /* how often it ran, and how often it was a taken branch */
    double cycles;           /* by which it moved the clock on */
    share_list stalls, uses; /* why it waited, and what it kept busy */
};

struct profile {
    LIST(struct profile_entry *) entries; /* of the instructions that ran */
    struct profile_entry **by_index;
    struct profile_entry *latest;
    bool is_timed; /* if not, there are only counts */

    /* Whether several things are in use in one cycle, as on a core that runs out of order. If not,
     * the uses add up to the cycles. */
    bool has_overlap;
};

struct profile *new_profile(const struct listing *listing);
void free_profile(struct profile *profile);

/* NULL stands for the end of a call. */
void count_in_profile(struct profile *profile, const struct instruction *instruction);

/* NULL if it has not run. */
struct profile_entry *entry_of(const struct profile *profile,
                               const struct instruction *instruction);

void add_share(share_list *shares, const char *name, double cycles);

/* Its name is NULL if there is none. */
struct share largest_share(share_list shares);

/* Of the instructions from one address to another, inclusive. */
struct stretch {
    double cycles;
    struct share bottleneck;
};

struct stretch stretch_of(const struct profile *profile, uint64_t first, uint64_t last);
