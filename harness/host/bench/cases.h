/* Checks and measures the benchmark cases of one build. */
#pragma once

#include "task.h"

/* Fills in the tasks that are not cached. Returns what went wrong, or NULL. */
const char *bench_build(const struct request *request, const struct build *build, task_list tasks);

/* A row without figures, for one of the kernel's functions. */
struct row blank_row(const struct build *build, const struct kernel *kernel, size_t function,
                     settings params);
