/* Decides where a buffer lies: its stride, its place between the guards, and whether it shares
 * memory with another. */
#ifndef LC_LAYOUT_H
#define LC_LAYOUT_H

#include "buffer.h"

void lc_layout_begin_case(void);
void lc_layout_begin_pass(void);

/* `buffer` is the next of lc_buffers, with its shape filled in. */
void lc_lay_out(struct lc_buffer *buffer);

/* In elements. */
ptrdiff_t lc_stride_of(const struct lc_buffer *buffer);

#endif
