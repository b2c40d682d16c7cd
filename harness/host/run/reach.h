/* The record of what ran while one kernel was checked. */
#pragma once

#include "../image/own_code.h"
#include "guest.h"

struct reach;

struct reach *new_reach(const struct listing *listing);
void free_reach(struct reach *reach);
/* Thread-safe. */
void add_reach(struct reach *to, const struct reach *more);

bool has_run(const struct reach *reach, const struct instruction *instruction);

/* The places in these functions where a block has started. It grows with each new path. */
size_t count_blocks(const struct reach *reach, symbol_list functions);

/* The instructions of these functions that have not run, apart from padding. */
size_t count_unreached(const struct reach *reach, symbol_list functions);

/* The user's routines of which some part has run. */
symbol_list routines_run(const struct reach *reach);

/* If calls were followed, all that those to `entry` entered, even in the C library. */
symbol_list routines_visited(const struct reach *reach, uint64_t entry);

/* own_functions, with those that calls to `entry` were seen to reach by pointer. */
symbol_list functions_reached(const struct reach *reach, uint64_t entry, uint64_t excluded);

/* A guest that serves one kernel after another, and keeps a record for each. */
struct recorder {
    struct guest_options options;
    struct guest *guest;
    struct reach *reach; /* of the latest kernel */

    struct reach *translated; /* by this guest, for any kernel */
    bool follows_calls;
};

/* Starts a new record, which is as complete for `functions` as if no other kernel had run. QEMU
 * logs a block only once, so if any of them has run before, this replaces the guest. With
 * `follows_calls` it also records where calls lead, at the cost of a line of log for each return.
 * Nothing is recorded on a target that cannot be traced. */
void start_recording(struct recorder *recorder, symbol_list functions, bool follows_calls);
void close_recorder(struct recorder *recorder);

/* Enough to see where most calls by pointer lead. */
enum { PROBED_CASES = 100 };

/* What one sweep reaches, with calls followed, in a new guest of a build that can be traced. If the
 * guest cannot run, this sets `error`. */
struct reach *record_sweep(struct guest_options options, const struct kernel *kernel,
                           struct sweep sweep, const char **error);
