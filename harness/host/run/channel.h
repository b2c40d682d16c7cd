/* The pipes to one running guest: commands in; records, what it prints and QEMU's log back. */
#pragma once

#include <time.h>

#include "../base/process.h"

struct stream {
    int descriptor;
    text pending;
    size_t taken;
    bool has_ended;
};

struct channel {
    pid_t process; /* 0 when it is not running */
    int commands;
    struct stream records, errors, log;
    line_handler *on_output, *on_log;
    void *output_context, *log_context;

    clockid_t cpu_clock;
    bool is_timing; /* from these two times */
    double wall_start, cpu_start;
    double patience; /* more seconds for a guest that is getting no processor time */
    bool has_timed_out;
};

/* Returns why the system refused, or NULL. */
const char *open_channel(struct channel *channel, strings command);
/* Kills the process if it still runs, and returns its wait status. */
int close_channel(struct channel *channel);
void free_channel(struct channel *channel);

void send_commands(struct channel *channel, const char *bytes, size_t count);

/* The next record, until the next call. NULL if the guest has died, or has used `timeout` seconds
 * since restart_timeout. With `batches`, a record may wait a millisecond, which saves wake-ups. */
const char *next_record(struct channel *channel, double timeout, bool batches);
void restart_timeout(struct channel *channel);
double cpu_seconds(const struct channel *channel);

/* Hands over the messages and the log that have been written so far. */
void drain_channel(struct channel *channel);
