/* The user's cache of the harness's objects, which all projects share. `make install` leaves a
 * read-only one beside the harness's sources, which is tried first.
 *
 * An entry is an object and its receipt. It is only ever copied, and the copy is then checked
 * against the receipt, so any process may replace or remove an entry at any time. */
#pragma once

#include "step.h"

/* True if the step's output is then fresh. */
bool copy_from_cache(const struct step *step);

/* Also removes the entries that were used longest ago, if the cache has grown too large. */
void copy_to_cache(const struct step *step);
