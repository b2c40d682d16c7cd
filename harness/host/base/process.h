/* Child processes. None outlives lanecheck, whether it exits, fails or is interrupted. */
#pragma once

#include <sys/types.h>

#include "text.h"

enum { CHILD_DESCRIPTORS = 4, NO_DESCRIPTOR = -1 };

struct launch {
    strings command; /* starts with the program's path */
    /* What the child gets as descriptors 0, 1, 2...; NO_DESCRIPTOR gives it /dev/null. */
    int descriptors[CHILD_DESCRIPTORS];
    bool is_interactive; /* stays in the terminal's process group, and takes Ctrl-C from us */

    /* Its messages are not translated. It is stopped with SIGTERM, along with the programs that it
     * runs, so that they remove their temporary files. */
    bool is_tool;
};

/* Call before starting any thread. */
void watch_for_interrupts(void);

struct launch launch_of(strings command);
/* Negative, with errno set, if the system refuses. */
pid_t start_process(const struct launch *launch);

/* Why start_process failed, from errno. */
char *refusal_text(const char *program);
/* These return the wait status. */
int wait_for_process(pid_t process);
int stop_process(pid_t process);
/* "exited with status 3", or "was ended by signal 6 (Aborted)". */
const char *wait_status_text(int status);

/* Runs a tool and hands over each line of its standard output, then of its standard error.
 * True on exit 0. */
typedef void line_handler(void *context, char *line);
bool run_lines(struct launch launch, line_handler *handle, void *context);

/* The same, but it collects the lines. Standard output goes to `stdout_path`, unless that is NULL.
 */
bool run_tool(strings command, const char *stdout_path, text *messages);

/* All of its output, or NULL if it fails. */
const char *output_of(strings command);

double seconds_now(void);
