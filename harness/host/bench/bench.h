/* Benchmarks a session: exact instruction counts, modelled cycles and, on request, real time. */
#pragma once

#include "../session/session.h"
#include "row.h"

/* Adds a recipe for each `auto` row, before the session is built. */
void add_auto_recipes(struct session *session);

/* Returns why there are no results, or NULL. */
const char *bench_session(const struct session *session, struct bench_results *results);
