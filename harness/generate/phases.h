/* The phases of a sweep, apart from its random cases. */
#pragma once

#include "search.h"

/* The small values of each size, with each kind of data and layout. */
void lc_sweep_small(struct lc_search *search);

/* lc_sweep_small tries every size up to this, counted from the minimum. */
uint64_t lc_dense_reach(const struct lc_search *search);

/* Combinations of the draws' values: all of them if they are few, else every pair. */
void lc_sweep_combinations(struct lc_search *search);

/* Powers of two, long tails and maxima, of one size and of several at once. */
void lc_sweep_large(struct lc_search *search);

/* Extreme data together with every parameter at an end of its range, in small and large cases. */
void lc_sweep_worst(struct lc_search *search);

/* Numbers from the variants' code as sizes, parameters and data, and drawn values as data. */
void lc_sweep_constants(struct lc_search *search);

/* Picks one of those numbers at random, and returns a treatment that puts it in the data. */
struct lc_treatment lc_any_content(struct lc_search *search, struct lc_content *content);
