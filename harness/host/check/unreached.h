/* How much of a variant has not run yet in one guest, to tell when more cases are worth trying. */
#pragma once

#include "../run/guest.h"
#include "../run/reach.h"
#include "coverage.h"

struct watch;

/* The guest's log also goes to `coverage`, unless that is NULL. Without a log, this gives NULL. */
struct watch *watch_guest(struct guest *guest, struct executed_code *coverage);

struct reach *reach_of(const struct watch *watch);

/* In instructions, for the functions whose bits are set. 0 without a watch. */
size_t count_unreached(const struct watch *watch, const struct kernel *kernel, uint32_t functions);
