/* Everything that goes to standard error, and the ways to exit. */
#pragma once

#include <stddef.h>

#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))

enum { EXIT_PASSED = 0, EXIT_FAILED = 1, EXIT_ERROR = 2 };

/* Stops every child and exits with EXIT_ERROR. */
_Noreturn void die(const char *format, ...) PRINTF_LIKE(1);
void die_on(const char *error); /* unless it is NULL */
void note(const char *format, ...) PRINTF_LIKE(1);

/* A line or more from another program, which stay together. It adds the last line break. */
void relay(const char *line);

/* One line that rewrites itself, on a terminal only. */
void show_progress(const char *activity, size_t done, size_t total);
/* Adds what is being worked on to that line. */
void name_progress(const char *name);
void clear_progress(void);

/* How wide a table on standard output may be: as the terminal or COLUMNS says, or without limit. */
int output_columns(void);

enum colour { PLAIN, BOLD, DIM, RED, GREEN, YELLOW };

/* The escape sequence for standard output, or "" in a pipe or under NO_COLOR. */
const char *colour(enum colour which);
