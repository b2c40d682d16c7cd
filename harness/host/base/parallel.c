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
    job_function *run;
    void *context;
};

static void *run_worker(void *argument)
{
    struct queue *queue = argument;
    for (size_t job; !queue->error && (job = queue->next++) < queue->jobs;) {
        if (queue->activity)
            show_progress(queue->activity, job + 1, queue->jobs);
        const char *none = NULL, *error = queue->run(queue->context, job);
        atomic_compare_exchange_strong(&queue->error, &none, error);
    }
    return NULL;
}

const char *run_jobs(const char *activity, size_t jobs, unsigned threads, job_function *run,
                     void *context)
{
    struct queue queue = {.activity = activity, .jobs = jobs, .run = run, .context = context};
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
