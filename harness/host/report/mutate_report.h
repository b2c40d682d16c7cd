/* Prints the results of `mutate`. */
#ifndef HOST_MUTATE_REPORT_H
#define HOST_MUTATE_REPORT_H

#include "../mutate/mutate.h"

void report_scores_text(score_list scores);
void report_scores_json(score_list scores, uint32_t seed);

#endif
