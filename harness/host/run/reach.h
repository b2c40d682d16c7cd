/* Which of an image's instructions have run. QEMU logs a block just once for this, so a guest that
 * is watched runs at its usual speed. Thread-safe: several guests may add to one record. */
#pragma once

#include "../image/listing.h"
#include "log.h"

struct reach;

struct reach *new_reach(const struct listing *listing);

/* A reader for one guest's log, which is to be narrowed to outside_harness(). With
 * `follows_pointers` it also notes where each call under test leads, at the cost of a line of the
 * log for every return and every branch by pointer. */
struct log_reader *new_reach_reader(struct reach *reach, bool follows_pointers);

/* QEMU does not log a block again, so this goes with starting it afresh. */
void forget_reach(struct reach *reach);

/* Grows whenever something runs for the first time. */
size_t reach_progress(const struct reach *reach);

bool has_run(const struct reach *reach, const struct instruction *instruction);

/* Whatever calls of `entry` were seen to enter, the C library's routines included. */
symbol_list routines_visited(struct reach *reach, uint64_t entry);

/* own_functions, with those that calls of `entry` were seen to reach by pointer. */
symbol_list functions_reached(struct reach *reach, uint64_t entry, uint64_t excluded);
