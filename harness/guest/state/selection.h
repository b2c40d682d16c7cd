/* The selected kernel, with what the host has said and the cases have shown of it. A `select`
 * command resets all of this. */
#pragma once

#include <lanecheck.h>

#include "../../generate/survey.h"
#include "../../model/fault.h"
#include "../../model/tolerance.h"

enum lc_namespace {
    LC_NAMES_DRAW,
    LC_NAMES_BUFFER,
    LC_NAMES_RESULT,
    LC_NAMES_TESTED,
    LC_NAMESPACES
};

struct lc_name {
    uint32_t hash, case_number;
    uint32_t uses[LC_NAMESPACES]; /* in that case */
    bool is_draw, is_tested;      /* the second by lc_testing */
    bool has_value;               /* as an output; and then the first that it had */
    uint64_t first_value;
    bool was_vacuous, could_fail; /* its comparison, in at least one case */
    char text[LC_MAX_NAME + 1];
};

/* One use of a name in a case. */
struct lc_label {
    struct lc_name *name; /* NULL stands for the case itself */
    struct lc_key key;
};

/* A value that the host dictates: --set, a shrinker's guess, an input of a golden case. */
struct lc_setting {
    uint32_t name; /* the hash of the label's whole text */
    enum lc_setting_kind kind;
    enum lc_scope scope;
    enum lc_form form;
    bool is_used;
    uint64_t integer;
    double real;
    const uint8_t *data; /* for the contents of a buffer, else NULL */
    size_t data_bytes;
};

/* Where the prototype's arguments travel. It errs toward "in use": from the first argument whose
 * place is not worked out, all registers that could carry one count, and `stack_bytes` is an upper
 * bound. */
struct lc_arguments {
    uint32_t used_core;    /* a bit for each register */
    uint32_t used_vectors; /* a bit for each s register, or on AArch64 each v register */
    uint64_t vector_bits[2 * LC_REGISTER_ARGUMENTS]; /* those of each word that carry one */
    size_t vector_words;                             /* up to the last that does */
    size_t stack_bytes;
    /* The bytes that an argument has of its register or stack slot, or 0 for all of them. */
    uint8_t narrow_core[LC_REGISTER_ARGUMENTS];
    uint8_t narrow_stack[LC_MAX_ARGUMENTS];
    lc_type narrow_result;              /* that has to be extended to a word, or 0 */
    bool may_be_scalable;               /* SVE registers may carry some */
    bool saves_vectors, saves_scalable; /* the callee keeps q8 to q23; z8 to z23 and p4 to p15 */
};

struct lc_worst_error {
    const struct lc_name *name;
    uint32_t function;
    struct lc_margin margin;
};

struct lc_extent {
    uintptr_t from, to;
};

enum { LC_MAX_ERRORS = 128, LC_STATIC_SECTIONS = 2 };
enum { LC_NAME_SLOTS = 2 * LC_MAX_NAMES, LC_MAX_SETTINGS = 2 * LC_MAX_DRAWS };

struct lc_selection {
    const struct lc_kernel *kernel;
    struct lc_arguments arguments;
    struct lc_callee_fields functions[LC_MAX_VARIANTS + 1];
    lc_kind_set watched[LC_MAX_VARIANTS + 1]; /* the warnings still looked for in each */
    uint32_t time_limit;                      /* in milliseconds; 0 leaves it to the host */
    bool has_called, has_output, has_observed, has_secrets;
    bool has_inputs, has_depended; /* see dependence.c */
    bool has_changed_statics;
    uint32_t narrow_sizes; /* a bit for each size of narrow integer that it takes: 1 and 2 */
    struct lc_extent changed_by_reference[LC_STATIC_SECTIONS];
    uint32_t case_number;
    size_t name_count, setting_count, hint_count, given_bytes, known_count, error_count;
    size_t element_count, field_count;

    struct lc_name *name_slots[LC_NAME_SLOTS]; /* by hash */
    struct lc_name names[LC_MAX_NAMES];
    struct lc_setting settings[LC_MAX_SETTINGS + 1]; /* any beyond the limit go to the last */
    uint64_t hints[LC_MAX_HINTS];
    uint32_t known[LC_MAX_KNOWN]; /* signatures of faults */
    struct lc_worst_error errors[LC_MAX_ERRORS];
    struct lc_fields elements[LC_MAX_FIELDS];
    struct lc_field fields[LC_MAX_FIELDS];
};
