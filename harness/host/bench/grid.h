/* The cases of a benchmark such as "w=4|8,h=4|8": one for each combination. */
#pragma once

#include "../run/setting.h"

enum { MAX_GRID_CASES = 1000 };

/* For each name, its alternatives. */
typedef LIST(settings) grid;

/* Adds the names of `list` that the grid lacks. Returns what is wrong, or NULL. */
const char *add_to_grid(grid *to, settings list);

size_t cases_in(grid whole);

/* The last name changes fastest. */
settings case_of_grid(grid whole, size_t index);

/* How many values that draw takes. */
size_t alternatives_of(grid whole, const char *name);
