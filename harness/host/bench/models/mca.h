/* llvm-mca as a model, for the cores that lanecheck has none of. */
#pragma once

#include "model.h"

/* NULL unless llvm-mca and llvm-objdump are both installed. */
const char *find_mca(void);

/* If llvm-mca cannot model the core, the blank estimate says why. It makes a file at
 * `scratch_path`.
 */
struct model *new_mca_model(const struct target *target, const char *core, size_t index_limit,
                            const char *scratch_path);
