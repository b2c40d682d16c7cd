#include "message.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool progress_is_shown; /* guarded by the lock on stderr */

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

void show_progress(const char *activity, size_t done, size_t total)
{
    if (!is_capable_terminal(STDERR_FILENO))
        return;
    flockfile(stderr);
    fprintf(stderr, "\r%s %zu/%zu\033[K", activity, done, total);
    progress_is_shown = true;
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
