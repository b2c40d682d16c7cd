/* Decides where a buffer lies: its stride, its place between the guards, and whether it shares
 * memory with another. */
#pragma once

#include "../state/case.h"

/* `buffer` is the case's next, with its shape filled in. This may restart the first pass. */
void lc_lay_out(struct lc_case *c, struct lc_buffer *buffer);
