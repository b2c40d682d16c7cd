/* Prints the results of `bench`. */
#ifndef HOST_BENCH_REPORT_H
#define HOST_BENCH_REPORT_H

#include "../bench/row.h"
#include "json.h"

void report_bench_text(const struct bench_results *results);
void report_bench_json(const struct bench_results *results);
void report_bench_csv(const struct bench_results *results);
void report_bench_html(const struct bench_results *results);

#endif
