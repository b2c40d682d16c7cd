/* A queue of numbered jobs, shared by a few threads. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct queue;

/* Runs `worker` on up to `threads` threads, and returns when all are done. Each worker calls
 * take_job until it is false. `activity` labels the progress line. Returns the first error, or
 * NULL. */
const char *run_workers(const char *activity, size_t jobs, unsigned threads,
                        void (*worker)(struct queue *queue, void *context), void *context);
bool take_job(struct queue *queue, size_t *job);
/* A worker never ends the process. Unless `error` is NULL, this ends the queue. */
void report_error(struct queue *queue, const char *error);
