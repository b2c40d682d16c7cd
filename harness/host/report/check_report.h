/* Prints the results of `check` and `golden`. */
#pragma once

#include <stdio.h>

#include "../result/verdict.h"
#include "../session/request.h"
#include "json.h"

/* A failure at length, as plain text or with colours. */
const char *failure_text(const struct failure *failure, bool is_coloured);

json_t *json_failure(const struct failure *failure);

/* In the format that was asked for. Returns the exit status. */
int report_verdicts(const struct request *request, verdict_list verdicts);
void print_failure(FILE *to, const struct verdict *verdict);
void report_text(verdict_list verdicts);
void report_json(verdict_list verdicts, uint32_t seed);
void report_junit(verdict_list verdicts);
