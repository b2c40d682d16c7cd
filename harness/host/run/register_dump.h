/* The registers as QEMU's log prints them before a block. Only the log's reader uses this. */
#pragma once

#include "../isa/registers.h"

/* To be freed with free(). */
struct register_dump *new_dump(void);

bool starts_dump(const char *line);

/* A line that holds no registers is ignored. */
void add_to_dump(struct register_dump *dump, const char *line);

/* False if a core register is missing. Leaves `registers` alone if the dump repeats the one before
 * it: QEMU prints a block's registers again if it was interrupted before it began. */
bool finish_dump(struct register_dump *dump, const struct registers **registers);
