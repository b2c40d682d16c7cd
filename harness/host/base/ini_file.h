/* INI files as people save them: target descriptions and lanecheck.ini. */
#pragma once

#include "text.h"

struct ini_entry {
    const char *section; /* "" above the first */
    const char *key;     /* in lower case */
    strings words;       /* the value, split as a shell would */
    const char *where;   /* "file:line", for messages */
};

typedef LIST(struct ini_entry) ini_entries;

/* Adds to `entries`, and returns the first error or NULL. A key that is not in `keys` is an error,
 * and so is a `version` other than 1. `name` is the file's, for messages. */
const char *parse_ini(const char *name, text contents, strings keys, ini_entries *entries);

/* The same of a file, and dies on an error. */
ini_entries read_ini_file(const char *path, strings keys);

/* The value as a list of names, which commas may separate too. */
strings listed_names(const struct ini_entry *entry);

/* The rest serve other files of lines too. */

/* Moves `next` past a line and its ending, of any kind. NULL if the line has a zero byte. */
const char *take_text_line(const char **next, const char *end);

/* Also trims the line, and makes its odd spaces plain. */
const char *without_comment(const char *line, size_t length);

/* What is wrong with a format version other than 1, or NULL. */
const char *wrong_version(const char *version);
