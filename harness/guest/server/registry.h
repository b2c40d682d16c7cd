/* The kernels, variants and benchmark cases that the specs declare. */
#pragma once

#include "../state/selection.h"

/* Sends the records of the `list` command. */
void lc_list_kernels(void);
/* Finds the kernel and its functions. */
void lc_select_kernel(struct lc_selection *selection, uintptr_t address);
