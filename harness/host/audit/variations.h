/* The few cases that an audit traces. */
#pragma once

#include "trace.h"

typedef LIST(settings) variation_list;

/* Changes to a traced case that could put its addresses off their alignment while it takes the
 * same path: other offsets of the buffers, other strides and the next sizes. There are none if each
 * address was in a buffer of elements that are as large as the alignment. */
variation_list misaligning_variations(const struct trace *trace, const struct suspects *suspects);
