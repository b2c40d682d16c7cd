/* Golden files as text. docs/golden.md gives the format. */
#pragma once

#include "../run/outcome.h"

enum { MAX_GOLDEN_BYTES = 16 << 20 };

/* Opens the comment that names the writer, unless that is the host. */
#define WRITER_COMMENT "#lanecheck: written on "

/* Offsets in a file's text. */
struct span {
    size_t start, end;
};

struct golden_error {
    const char *message; /* NULL if there is none */
    int line;
    bool is_from_later_release;
};

struct golden_case {
    settings params;
    values_list values; /* in the order in which the spec makes them */

    /* Of one that was read. */
    int line;
    struct golden_error damage;
    struct span span;
    size_t params_end;
    LIST(struct span) value_spans;
};

typedef LIST(struct golden_case) golden_cases;

struct golden_file {
    const char *path, *kernel;
    const char *writer; /* such as "armv7 with gcc", or NULL for the host */
    golden_cases cases;

    /* Of one that was read. */
    const char *error;                /* why it cannot be used, or NULL */
    struct span name, writer_comment; /* empty where there is none */
    struct span end;                  /* "end 8", if nothing follows it */
};

/* Returns the first error, but reads on, so that the other cases can be saved. */
struct golden_error parse_golden(const char *contents, size_t bytes, struct golden_file *file);

/* The next word or comment in `within`, or else an empty span at its end. */
struct span next_piece(const char *contents, struct span within);

const char *golden_text(const struct golden_file *file);

/* Each of these starts with a line break, and none ends with one. */
const char *golden_case_text(const struct golden_case *stored);
const char *golden_param_text(const struct setting *param);
const char *golden_values_text(const struct values *values);

const char *golden_name_text(const char *name);
const char *golden_element_text(lc_type type, uint64_t bits);
