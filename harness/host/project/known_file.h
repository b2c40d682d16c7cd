/* A list of known faults, as a structure and as text. docs/known.md gives the format. */
#pragma once

#include "../base/text.h"

enum { KNOWN_TARGET, KNOWN_KERNEL, KNOWN_VARIANT, KNOWN_KIND, KNOWN_BUFFER, KNOWN_WORDS };

/* For a fault that is in no buffer, result or register. */
#define NO_BUFFER "-"

struct known_line {
    const char *text; /* as it was written, so that it can be written again */
    int number;
    strings words; /* KNOWN_WORDS patterns; none in a comment, a blank line or the version */
    bool has_comment;
};

struct known_file {
    const char *path;
    LIST(struct known_line) lines;
    bool has_crlf;
};

/* Fills in a file that has its path. Returns the first error with its line, or NULL. */
const char *parse_known(text contents, struct known_file *file);
const char *print_known(const struct known_file *file);

/* With a version and a comment, and no faults. */
struct known_file new_known_file(const char *path);
struct known_line known_line_of(strings words);

/* Takes the line's fault off the list. A comment beside it stays. */
void remove_fault(struct known_line *line);

/* Whether a pattern, in which * stands for any text, matches a word. */
bool is_match(const char *pattern, const char *word);
