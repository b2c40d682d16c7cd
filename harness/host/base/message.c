#include "message.h"

#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { MAX_PROGRESS_BYTES = 256 };

/* Both are guarded by the lock on stderr. */
static bool progress_is_shown;
static char progress[MAX_PROGRESS_BYTES / 4];

static bool is_capable_terminal(int descriptor)
{
    const char *kind = getenv("TERM");
    return isatty(descriptor) && !(kind && strcmp(kind, "dumb") == 0);
}

void clear_progress(void)
{
    flockfile(stderr);
    if (progress_is_shown)
        fputs("\r\033[K", stderr);
    progress_is_shown = false;
    funlockfile(stderr);
}

static int columns_of(int descriptor)
{
    const char *given = getenv("COLUMNS");
    const long columns = given ? strtol(given, NULL, 10) : 0;
    struct winsize size;
    if (columns > 0 && columns < INT_MAX)
        return (int)columns;
    return ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : INT_MAX;
}

int output_columns(void)
{
    return columns_of(STDOUT_FILENO);
}

void name_progress(const char *name)
{
    if (!is_capable_terminal(STDERR_FILENO))
        return;
    char line[MAX_PROGRESS_BYTES];
    flockfile(stderr);
    snprintf(line, sizeof line, "%s%s%s", progress, *name ? ": " : "", name);
    /* A line that wraps could not be written over. */
    fprintf(stderr, "\r%.*s\033[K", columns_of(STDERR_FILENO) - 1, line);
    progress_is_shown = true;
    funlockfile(stderr);
}

void show_progress(const char *activity, size_t done, size_t total)
{
    flockfile(stderr);
    snprintf(progress, sizeof progress, "%s %zu/%zu", activity, done, total);
    name_progress("");
    funlockfile(stderr);
}

static void say(const char *format, va_list arguments)
{
    clear_progress();
    fputs("lanecheck: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void die(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    flockfile(stderr); /* never unlocked, so that no other thread prints after this */
    say(format, arguments);
    va_end(arguments);
    exit(EXIT_ERROR);
}

void die_on(const char *error)
{
    if (error)
        die("%s", error);
}

void note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    flockfile(stderr);
    say(format, arguments);
    funlockfile(stderr);
    va_end(arguments);
}

void relay(const char *line)
{
    flockfile(stderr);
    clear_progress();
    fprintf(stderr, "%s\n", line);
    funlockfile(stderr);
}

const char *colour(enum colour which)
{
    static const char *const codes[] = {"\033[0m",    "\033[1m",  "\033[2m",
                                        "\033[1;31m", "\033[32m", "\033[1;33m"};
    const char *refusal = getenv("NO_COLOR");
    return is_capable_terminal(STDOUT_FILENO) && !(refusal && *refusal) ? codes[which] : "";
}
