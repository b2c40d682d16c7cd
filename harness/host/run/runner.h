/* The ways to start an image. Each needs only the image's standard input and output. */
#pragma once

#include "../target/target.h"
#include "../target/tool.h"

/* The descriptor on which QEMU itself writes its log. */
enum { LOG_DESCRIPTOR = 3 };

struct runner {
    const struct target *target;
    enum { RUNS_DIRECTLY, RUNS_IN_USER_MODE, RUNS_ON_BOARD, RUNS_REMOTELY } mode;
    const char *qemu; /* NULL if it runs directly or elsewhere */
};

/* Returns why there is none, or NULL. */
const char *find_runner(const struct target *target, bool is_on_board, struct runner *runner);
/* For tracing a target that runs directly or remotely. False for the host, or without QEMU. */
bool find_local_qemu(const struct target *target, struct runner *runner);
/* The programs that find_runner may need. */
typedef LIST(struct tool) tool_list;
tool_list runner_tools(const struct target *target);
/* Dies unless the target has some way to run. */
void require_qemu(const struct target *target);

/* Whether there is a log of what runs, and a stub for gdb. */
bool can_trace(const struct runner *runner);
/* "user", "system", "native" or "remote". */
const char *runner_mode_name(const struct runner *runner);
/* Such as "runs under qemu-arm, in user mode, as cortex-a15". */
const char *runner_text(const struct runner *runner);

/* The vector length that was asked for, or else all of the target's: SVE's and the streaming ones.
 * Just 0 for a target that has none. */
length_list lengths_to_run(const struct target *target, unsigned asked_bits);
/* The two lengths that one of those stands for; 0 where the target sets none. */
unsigned sve_bits_at(const struct target *target, unsigned vector_bits);
unsigned streaming_bits_at(const struct target *target, unsigned vector_bits);

struct start_options {
    unsigned vector_bits;   /* 0 for the target's first length, if it has any */
    strings log_flags;      /* -d and -dfilter */
    bool steps_singly;      /* one instruction to a block */
    const char *gdb_socket; /* halts, and waits there for gdb */
};

/* `input` gets what must be sent before anything else. */
strings start_command(const struct runner *runner, const char *image,
                      const struct start_options *options, text *input);
