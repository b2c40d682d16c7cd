/* Prints the results of `bench`. */
#pragma once

#include "../bench/row.h"
#include "json.h"

void report_bench_text(const struct bench_results *results);
void report_bench_json(const struct bench_results *results);
void report_bench_csv(const struct bench_results *results);
void report_bench_html(const struct bench_results *results);
