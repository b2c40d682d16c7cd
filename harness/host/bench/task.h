/* The benchmark of one kernel in one build. */
#pragma once

#include "../cache/key.h"
#include "row.h"

struct task {
    const struct kernel *kernel;
    struct key key;

    row_list rows;
    struct usage usage;
    bool changes_statics, has_printed, is_cached;
};

/* Those of one build. */
typedef LIST(struct task) task_list;
