/* Prints the results of `check`, `golden`, `bench` and `mutate`. */
#pragma once

#include <stdio.h>

#include "../bench/row.h"
#include "../mutate/mutate.h"
#include "../result/json.h"

/* In the format that was asked for. `gone` has the lines of known faults that are no longer true.
 * Returns the exit status. */
int report_verdicts(const struct request *request, verdict_list verdicts, strings gone);

void report_verdicts_text(verdict_list verdicts, strings gone);
void report_verdicts_json(verdict_list verdicts, strings gone, uint32_t seed);
void report_verdicts_junit(verdict_list verdicts, strings gone);
void report_verdicts_markdown(verdict_list verdicts, strings gone);
void report_bench_text(const struct bench_results *results);
void report_bench_json(const struct bench_results *results);
void report_bench_csv(const struct bench_results *results);
void report_bench_html(const struct bench_results *results);
void report_bench_markdown(const struct bench_results *results);
void report_scores_text(score_list scores);
void report_scores_json(score_list scores, uint32_t seed);

/* With more kernels or outputs than this, those that passed are only counted. */
enum { LONG_REPORT = 30 };

void print_failure(FILE *to, const struct verdict *verdict);
/* Why rows are unchecked, each cause once. */
void print_gaps(verdict_list verdicts);
/* A cell for each kernel and target. */
void print_verdict_table(verdict_list verdicts);

/* What the formats say alike. */

/* A failure at length, as plain text or with colours. */
const char *failure_text(const struct failure *failure, bool is_coloured);
json_t *json_failure(const struct failure *failure);

/* "pass", "known", "fail" or "unchecked". */
const char *status_name(const struct verdict *verdict);
/* Adds that to a row, and for the last also its reason and message. */
void json_put_status(json_t *row, const struct verdict *verdict);
/* Its function's, or else its kernel's. */
const char *row_name_of(const struct verdict *verdict);
/* Or "no target". */
const char *target_name_of(const struct verdict *verdict);

/* Whether these values are an input, and the fault is of a kind that data may cause. */
bool shows_input(const struct outcome *outcome, const struct values *values);
/* "name, file.c:7". Without a line, or in assembly, where a macro has only one: "name+0x1c". */
const char *location_text(const struct location *location);

/* A line that says how many rows were reused, if any were. */
void print_cached(FILE *to, size_t cached, size_t rows);

/* The width of a column that also holds `cell`. */
int wider(int width, const char *cell);

/* In a first column. A name that is too long for it gets a line of its own. */
void print_name(const char *name, int width);

/* "-" unless it is known. */
const char *count_text(bool is_known, uint64_t count);

/* "Cycles are modelled for cortex-a55 by lanecheck in-order 1, whose median error is 4%." */
const char *model_text(const struct estimate *estimate);

/* "3.20x", "undecided" or "-". */
const char *speed_up_text(const struct row *row);

/* "41.2 +-0.3 ns", or "-". */
const char *measured_text(const struct measured *measured);

/* "-57.1%", "0%", or "-" if either is 0. */
const char *change_text(uint64_t before, uint64_t after);

/* Its cycles, or 0. */
uint64_t cycles_of(const struct row *row);

/* "2 worse, 1 better and 5 the same". */
const char *changes_text(const struct bench_results *results);

/* For the HTML page: a plot for each grid of sizes among one kernel's rows. */
void print_plots(row_list rows);

/* A table of each row's figures before and after. */
void print_before_and_after(const struct bench_results *results);
