/* Reads and saves stored costs. docs/benchmarks.md gives the format. */
#pragma once

#include "../result/json.h"
#include "../session/session.h"
#include "row.h"

struct stored_row {
    json_t *object; /* all of it, to be written back */
    const char *target, *compiler, *opt, *kernel, *variant;
    const char *core, *model; /* may be NULL */
    const char *label;        /* all that identifies it but its core, interned */
    json_int_t vector_bits, instructions;
    json_int_t cycles; /* 0 for none */

    /* A file does not hold these. */
    double error;
    const char *why_no_cycles;
    struct row *source;
};

struct baseline {
    const char *name; /* of its file, or its revision */
    bool is_revision; /* it ran with the same options as the run */
    json_t *tools;
    LIST(struct stored_row) rows;
};

/* Both return what is wrong with the file, or NULL. */
const char *read_baseline(const char *path, struct baseline *baseline);
const char *parse_baseline(const char *path, const char *contents, struct baseline *baseline);

/* The parts of the JSON report that a baseline stores. */
json_t *json_tools(const struct bench_results *results);
json_t *json_costs(const struct row *row);

/* The rows that have counts. */
struct baseline baseline_of(const struct bench_results *results);

/* What a run covered. A stored row inside it that the run lacks is gone; one outside was not run.
 */
struct scope {
    const struct request *request;
    const struct baseline *run;
    strings kernels; /* all that the run's specs have */
    strings failed;  /* kernels whose rows a failed check kept from the run */
};

struct scope scope_of(const struct session *session, const struct baseline *run,
                      const struct bench_results *results);
bool is_in_scope(const struct scope *scope, const struct baseline *stored,
                 const struct stored_row *row);

/* For each of the run's rows, the stored one with its label, or NULL. One for the same core comes
 * first; one for another will do only if `any_core`. */
const struct stored_row **match_rows(const struct baseline *stored, const struct baseline *run,
                                     bool any_core);

/* The run's rows, among those stored ones that are outside its scope. */
const char *merged_baseline(const struct baseline *stored, const struct scope *scope);

/* Writes the merged baseline. A damaged file at `path` is first copied to PATH.unreadable. */
void save_baseline(const char *path, const struct scope *scope);
