/* The results of `bench`. */
#pragma once

#include "../result/verdict.h"
#include "models/model.h"

enum row_role { ROW_REFERENCE, ROW_AUTO, ROW_VARIANT };
enum instruction_class { LOADS, STORES, VECTOR, SCALAR, BRANCHES, INSTRUCTION_CLASSES };

struct loop {
    const char *function;
    uint64_t first, last; /* offsets in it */
    uint64_t iterations;
    struct stretch stretch; /* of all the iterations, without the functions that they call */
};

struct annotation {
    const char *listing;
    uint64_t mix[INSTRUCTION_CLASSES];
    bool is_timed; /* if not, the stretches are empty */
    struct stretch whole;
    LIST(struct loop) loops;
};

/* On real hardware. */
struct measured {
    const char *unit; /* "cycles" or "ns"; NULL if nothing was timed */
    double median;
    double spread; /* between the quartiles */
};

enum trend { NOT_COMPARED, SAME, BETTER, WORSE };

/* In a baseline. */
struct before {
    enum trend change; /* growth within the threshold counts as the same */
    uint64_t instructions;
    uint64_t cycles; /* 0 if it had none, or another model's */
};

double percent_change(uint64_t before, uint64_t after);

/* One function in one case, from one compiler, on one core. */
struct row {
    struct verdict verdict; /* of the check before the measurement; a failed row has no figures */
    enum row_role role;
    const char *name;
    size_t case_index, core_index;
    settings params;
    const char *params_text;
    const char *axis; /* the size that has most alternatives in its grid, or NULL */
    double elements;  /* the product of its sizes */

    uint64_t instructions; /* 0 if the target has no trace */
    uint64_t code_bytes, stack_bytes;
    struct estimate estimate;
    struct measured measured;
    const struct annotation *annotation;

    double over_reference, over_auto; /* speed-ups, or 0 */
    strings undecided;                /* the rows that differ from it by less than the error */
    bool is_speed_up_undecided;       /* the reference is one of them */

    struct before before;
};

typedef LIST(struct row) row_list;

struct tool_used {
    const char *name, *version;
};

struct bench_results {
    row_list rows; /* by target, kernel, case, function, compiler and core */
    LIST(struct tool_used) tools;
    const char *baseline; /* its name, or NULL */
    strings gone;         /* those of its rows that this run should have had */
};

const char *role_name(enum row_role role);
const char *class_name(enum instruction_class class);

/* NULL if the tool was not used. */
const char *version_used(const struct bench_results *results, const char *tool);

/* The name under which the row's compiler is among the tools. */
const char *compiler_name(const struct recipe *recipe);

bool has_cycles(const struct row *row);

/* The host's calls are not wrapped, so their stack is not known. */
bool has_stack_bytes(const struct row *row);

typedef bool row_relation(const struct row *a, const struct row *b);
row_relation is_same_target, is_same_case, is_same_function, is_same_compiler, is_same_core;
row_relation is_same_column; /* the target, the compiler and the core */

/* The first of each kind. */
row_list one_of_each(row_list rows, row_relation *is_same);

/* Takes from the front of `rest` the rows that belong with its first. Empty at the end. */
row_list take_group(row_list *rest, row_relation *belong);

/* Sorts each target's rows, and compares those of each case. */
void arrange_rows(row_list rows);
