/* A golden file as a structure, and its text. docs/golden.md gives the format. */
#pragma once

#include "../run/outcome.h"

enum { MAX_GOLDEN_BYTES = 16 << 20 };

#define WRITER_COMMENT "#lanecheck: written on "

/* A comment is printed with the entry that it stood by, or else after the entries of its case. */
struct golden_comment {
    const char *text;
    const char *entry; /* its opening words, such as "case", "param n" or "out dst" */
    bool is_above;
    size_t elements; /* of the entry, before the comment */
    int line_breaks; /* before it: 0 beside a word, 1 on its own line, 2 after a blank line */
};

typedef LIST(struct golden_comment) golden_comments;

struct golden_case {
    settings params;
    values_list values; /* in the order in which the spec makes them */
    golden_comments comments;
    int line;
};

typedef LIST(struct golden_case) golden_cases;

bool has_output(const struct golden_case *stored);

struct golden_file {
    const char *path, *kernel;
    const char *writer; /* such as "armv7 with gcc", or NULL for the host */
    golden_cases cases;
    golden_comments opening_comments, closing_comments;
    bool has_crlf;
    bool is_ours; /* it opens with 'lanecheck-golden', whatever follows */

    const char *error;  /* why it cannot be verified, with the line and the remedy; or NULL */
    bool is_miscounted; /* the only error is in its 'end', which an update corrects */
};

text print_golden(const struct golden_file *file);

extern const char *const value_words[LC_VALUES_RESULT + 1];

/* The words that open an entry, such as "param n". */
const char *entry_text(const char *keyword, const char *name);

/* In bytes, or 0. A no-break space and a byte-order mark are blanks too. */
size_t length_of_blank(const char *at);
