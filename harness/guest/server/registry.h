/* The set-ups, kernels, variants and benchmark cases that the specs declare. */
#pragma once

void lc_run_setups(void);

/* Sends the records of the `list` command. */
void lc_list_kernels(void);
