/* Prints the results of `mutate`. */
#pragma once

#include "../mutate/mutate.h"

void report_scores_text(score_list scores);
void report_scores_json(score_list scores, uint32_t seed);
