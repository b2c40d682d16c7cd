/* Known faults: which of a run's faults the lists accept, and which of their lines are no longer
 * true. */
#pragma once

#include "../result/verdict.h"
#include "../session/session.h"

struct known_lists;

/* That of --save-known or --known, or else those of lanecheck.ini. NULL if there is none. Dies on a
 * damaged one. */
struct known_lists *load_known(const struct session *session);

/* `lists` may be NULL. */
bool is_listed(const struct known_lists *lists, const struct build *build,
               const struct kernel *kernel, const struct lc_fault *fault);

/* Moves each listed fault to its verdict's `known`, and notes which lines were used. */
void accept_known(struct known_lists *lists, verdict_list verdicts);

/* The kernels of which the run lacks some listed fault. */
strings kernels_in_doubt(const struct known_lists *lists, verdict_list verdicts);

/* A message for each line whose fault the run should have shown, and did not. */
strings gone_faults(const struct known_lists *lists, verdict_list verdicts);

/* Writes the list of --save-known again, without those lines and with the new faults, which it then
 * accepts. */
void save_known(struct known_lists *lists, verdict_list verdicts);
