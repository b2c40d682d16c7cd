#include "channel.h"

#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../../model/protocol.h"
#include "runner.h"

enum { READ_BYTES = 1 << 16, MAX_LINE_BYTES = 1 << 16, LOG_PIPE_BYTES = 1 << 20 };
enum { POLL_MILLISECONDS = 50, LOG_MILLISECONDS = 10, BATCH_MICROSECONDS = 1000 };

/* The timeout counts the guest's processor time, so that a busy machine causes no false hangs. A
 * guest that sleeps is given this many times as long. */
enum { SLEEP_FACTOR = 5, SLEEP_GRACE_SECONDS = 1 };

static void open_stream(struct stream *stream, int descriptor)
{
    fcntl(descriptor, F_SETFL, O_NONBLOCK);
    stream->descriptor = descriptor;
    stream->pending.count = stream->taken = 0;
    stream->has_ended = false;
}

const char *open_channel(struct channel *channel, strings command)
{
    struct launch launch = launch_of(command);
    int ours[CHILD_DESCRIPTORS], count = 0;
    for (int ends[2]; count < CHILD_DESCRIPTORS && pipe2(ends, O_CLOEXEC) == 0; count++) {
        launch.descriptors[count] = ends[count != STDIN_FILENO];
        ours[count] = ends[count == STDIN_FILENO];
    }
    const pid_t process = count == CHILD_DESCRIPTORS ? start_process(&launch) : -1;
    const char *refusal = process < 0 ? refusal_text(command.items[0]) : NULL;
    for (int i = 0; i < count; i++) {
        close(launch.descriptors[i]);
        if (process < 0)
            close(ours[i]);
    }
    if (process < 0)
        return refusal;

    channel->process = process;
    channel->commands = ours[STDIN_FILENO];
    open_stream(&channel->records, ours[STDOUT_FILENO]);
    open_stream(&channel->errors, ours[STDERR_FILENO]);
    open_stream(&channel->log, ours[LOG_DESCRIPTOR]);
    if (channel->on_log)
        fcntl(channel->log.descriptor, F_SETPIPE_SZ, LOG_PIPE_BYTES);
    channel->has_timed_out = channel->is_timing = false;
    if (clock_getcpuclockid(channel->process, &channel->cpu_clock) != 0)
        channel->cpu_clock = CLOCK_MONOTONIC;
    return NULL;
}

/* Returns what read() does. */
static ssize_t fill(struct stream *stream)
{
    text *pending = &stream->pending;
    pending->items = grow(pending->items, &pending->capacity, pending->count + READ_BYTES + 1, 1);
    pending->count -= stream->taken;
    memmove(pending->items, pending->items + stream->taken, pending->count);
    stream->taken = 0;
    const ssize_t count = read(stream->descriptor, pending->items + pending->count, READ_BYTES);
    stream->has_ended = count == 0;
    pending->count += count > 0 ? (size_t)count : 0;
    return count;
}

/* With `takes_rest`, also a line that has not ended. */
static char *take_line(struct stream *stream, bool takes_rest)
{
    const size_t left = stream->pending.count - stream->taken;
    if (left == 0)
        return NULL;
    char *line = stream->pending.items + stream->taken, *end = memchr(line, '\n', left);
    if (!end && !takes_rest)
        return NULL;
    stream->taken += end ? (size_t)(end - line) + 1 : left;
    *(end ? end : line + left) = '\0';
    return line;
}

/* One read's worth. Returns its size. */
static size_t pass_on(struct stream *stream, line_handler *handle, void *context, bool takes_rest)
{
    const ssize_t count = fill(stream);
    takes_rest = count > 0 ? stream->pending.count > READ_BYTES + MAX_LINE_BYTES : takes_rest;
    for (char *line; (line = take_line(stream, takes_rest));)
        if (handle)
            handle(context, line);
    return count > 0 ? (size_t)count : 0;
}

void drain_channel(struct channel *channel)
{
    while (pass_on(&channel->errors, channel->on_output, channel->output_context, true))
        continue;
    while (pass_on(&channel->log, channel->on_log, channel->log_context, false))
        continue;
}

/* Returns the record in a line, or NULL. Whatever stands before its frame was printed. */
static const char *unframe(char *line, size_t length, line_handler *handle, void *context)
{
    char *frame = memmem(line, length, LC_FRAME, strlen(LC_FRAME));
    if (frame)
        *frame = '\0';
    if (frame != line)
        handle(context, line);
    return frame ? frame + strlen(LC_FRAME) : NULL;
}

static const char *take_record(struct channel *channel, bool takes_rest)
{
    struct stream *stream = &channel->records;
    for (char *line; (line = take_line(stream, takes_rest));) {
        const size_t length = (size_t)(stream->pending.items + stream->taken - line);
        const char *record = unframe(line, length, channel->on_output, channel->output_context);
        if (record)
            return record;
    }
    return NULL;
}

int close_channel(struct channel *channel)
{
    const int status = stop_process(channel->process);
    while (take_record(channel, true))
        continue;
    drain_channel(channel);
    close(channel->commands);
    close(channel->records.descriptor);
    close(channel->errors.descriptor);
    close(channel->log.descriptor);
    channel->process = 0;
    return status;
}

void free_channel(struct channel *channel)
{
    free(channel->records.pending.items);
    free(channel->errors.pending.items);
    free(channel->log.pending.items);
}

void send_commands(struct channel *channel, const char *bytes, size_t total)
{
    /* If the guest has died, the next read finds out. */
    for (size_t sent = 0; sent < total;) {
        const ssize_t count = write(channel->commands, bytes + sent, total - sent);
        if (count <= 0)
            return;
        sent += (size_t)count;
    }
}

double cpu_seconds(const struct channel *channel)
{
    struct timespec used = {0};
    clock_gettime(channel->cpu_clock, &used);
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

static struct pollfd readable(const struct stream *stream)
{
    return (struct pollfd){.fd = stream->has_ended ? -1 : stream->descriptor, .events = POLLIN};
}

static void await_data(struct channel *channel)
{
    /* QEMU writes its log in small pieces, and waking for each would cost more than reading it. */
    struct pollfd streams[] = {readable(&channel->records), readable(&channel->errors)};
    poll(streams, COUNT_OF(streams), channel->on_log ? LOG_MILLISECONDS : POLL_MILLISECONDS);
    if (streams[0].revents)
        fill(&channel->records);
    if (streams[1].revents)
        pass_on(&channel->errors, channel->on_output, channel->output_context, false);
    while (pass_on(&channel->log, channel->on_log, channel->log_context, false) == READ_BYTES)
        continue;
}

void restart_timeout(struct channel *channel)
{
    channel->is_timing = false;
}

static bool is_late(struct channel *channel, double timeout)
{
    const double wall = seconds_now(), cpu = cpu_seconds(channel);
    if (!channel->is_timing) {
        channel->is_timing = true;
        channel->wall_start = wall;
        channel->cpu_start = cpu;
    }
    return cpu - channel->cpu_start > timeout ||
           wall - channel->wall_start >
               SLEEP_FACTOR * timeout + SLEEP_GRACE_SECONDS + channel->patience;
}

const char *next_record(struct channel *channel, double timeout, bool batches)
{
    const char *record;
    while (!(record = take_record(channel, false)) && !channel->records.has_ended) {
        channel->has_timed_out = is_late(channel, timeout);
        if (channel->has_timed_out)
            return NULL;
        if (batches)
            usleep(BATCH_MICROSECONDS);
        await_data(channel);
    }
    return record;
}
