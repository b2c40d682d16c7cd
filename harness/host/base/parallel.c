#include "parallel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "memory.h"
#include "message.h"

struct queue {
    const char *activity;
    size_t jobs;
    atomic_size_t next;
    _Atomic(const char *) error;
    void (*worker)(struct queue *queue, void *context);
    void *context;
};

bool take_job(struct queue *queue, size_t *job)
{
    *job = atomic_fetch_add(&queue->next, 1);
    if (*job < queue->jobs)
        show_progress(queue->activity, *job + 1, queue->jobs);
    return *job < queue->jobs;
}

void report_error(struct queue *queue, const char *error)
{
    const char *none = NULL;
    if (error && atomic_compare_exchange_strong(&queue->error, &none, error))
        queue->next = queue->jobs;
}

static void *run_worker(void *argument)
{
    struct queue *queue = argument;
    queue->worker(queue, queue->context);
    return NULL;
}

const char *run_workers(const char *activity, size_t jobs, unsigned threads,
                        void (*worker)(struct queue *queue, void *context), void *context)
{
    struct queue queue = {.activity = activity, .jobs = jobs, .worker = worker, .context = context};
    const size_t count = jobs < threads ? jobs : threads;
    pthread_t *handles = allocate(count * sizeof *handles);
    for (size_t i = 0; i < count; i++)
        if (pthread_create(&handles[i], NULL, run_worker, &queue) != 0)
            die("cannot start %zu threads; try a lower -j", count);
    for (size_t i = 0; i < count; i++)
        pthread_join(handles[i], NULL);
    free(handles);
    clear_progress();
    return queue.error;
}
