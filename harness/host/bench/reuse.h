/* Keeps a kernel's figures, and reuses them while its key is the same. */
#pragma once

#include "task.h"

/* One for each selected kernel, with the rows of those that need not run. */
task_list plan_tasks(const struct request *request, const struct build *build,
                     struct result_store *store);

void keep_figures(struct result_store *store, task_list tasks);
