/* Strings: building, comparing, splitting and quoting. */
#pragma once

#include "memory.h"
#include "message.h"

typedef LIST(char) text;

void append(text *to, const char *format, ...) PRINTF_LIKE(2);
void append_bytes(text *to, const char *bytes, size_t count);
const char *text_of(const text *from);

char *format(const char *format, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));
const char *trimmed(const char *start, size_t length);
const char *lower_case(const char *mixed);
const char *replaced(const char *whole, const char *old, const char *new);

uint64_t hash_text(const char *whole);

/* All that a name in C may have, for strspn. */
extern const char identifier_letters[];

bool equal(const char *a, const char *b);
bool starts_with(const char *whole, const char *prefix);
bool ends_with(const char *whole, const char *suffix);
int compare_strings(const void *a, const void *b);

/* Whether `word` is one of `words`, which spaces separate. */
bool is_in_words(const char *word, const char *words);

/* The same, where each of `patterns` is as for file names, such as "[su]add*". */
bool matches_words(const char *word, const char *patterns);

bool contains(strings list, const char *item);
void add_unique(strings *list, const char *item);
strings rest_of(strings list); /* all but the first, and not a copy */
#define ADD(list, ...) add_array(list, (const char *const[]){__VA_ARGS__, NULL})
void add_array(strings *list, const char *const *items);
const char *join(strings list, const char *separator);

/* Trimmed, without the empty pieces. */
strings split(const char *whole, const char *separators);

/* Splits at blanks, with a shell's quotes and backslashes but no expansion. False if a quote is
 * left open. */
bool split_words(const char *line, strings *words);
const char *shell_word(const char *word);
const char *shell_line(strings words);

/* "; did you mean 'x'?" for the nearest candidate, or the candidates if none is near. */
const char *suggestion(const char *wrong, strings candidates);

/* Decimal, or hexadecimal after 0x. */
bool parse_integer(const char *digits, int64_t *value);
bool parse_real(const char *digits, double *value);

/* The fewest digits that read back as `value`. */
const char *real_text(double value);
const char *plural(uint64_t count, const char *noun);

/* With U+FFFD for every byte that is not UTF-8. */
const char *valid_utf8(const char *bytes);
const char *xml_escaped(const char *raw);
/* On one line, so that it fits in a cell of a table. */
const char *markdown_escaped(const char *raw);
