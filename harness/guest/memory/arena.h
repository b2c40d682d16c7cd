/* Guarded memory. Each buffer of a case has a slot of its own, and slots are set up once and
 * reused, so that an ordinary case changes no protection. */
#pragma once

#include "../platform.h"
#include "../state/case.h"

/* At least `bytes`. */
struct lc_window lc_arena_block(struct lc_case *c, size_t slot, size_t bytes);

/* `bytes` in which every other page, starting with the second, is a guard. */
enum { LC_MAX_PAGED_ROWS = 64 };
struct lc_window lc_arena_pages(struct lc_case *c, size_t slot, size_t bytes);

/* Whether the address lies in the window or in a guard beside it. */
bool lc_arena_is_near(struct lc_window window, uintptr_t address);

void lc_arena_set_guards(enum lc_access access);
bool lc_arena_guards_are_readable(void);
