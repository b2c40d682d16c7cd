/* Which instructions ran, over all the cases of a check. */
#pragma once

#include "../result/verdict.h"
#include "../run/guest.h"

/* One for a build, shared by all its kernels and vector lengths. */
struct executed_code;

struct executed_code *new_executed_code(const struct build *build);
void watch_execution(struct guest *guest, struct executed_code *executed);

/* Of the variant and the user's functions that it calls, but for the kernel's reference. It
 * is called once the workers are done. */
const struct coverage *measure_coverage(struct executed_code *executed, const struct kernel *kernel,
                                        const struct function *variant);
