#include "stride.h"

#include "../../model/bytes.h"

static bool is_wider_than(const struct lc_buffer *buffer, size_t limit)
{
    return !buffer->options.fixed_stride &&
           (size_t)(buffer->pitch < 0 ? -buffer->pitch : buffer->pitch) > limit;
}

LC_RARE size_t lc_next_stride_limit(const struct lc_case *c)
{
    for (uint32_t size = sizeof(int16_t); size > 0; size--) {
        const size_t limit = size == sizeof(int16_t) ? INT16_MAX : INT8_MAX;
        if (!(c->selection->narrow_sizes & size) || (c->stride_limit && c->stride_limit <= limit))
            continue;
        LC_EACH_BUFFER (buffer, c)
            if (is_wider_than(buffer, limit))
                return limit;
    }
    return 0;
}

LC_RARE bool lc_was_stride_cut_to_zero(const struct lc_case *c)
{
    const size_t limit = lc_next_stride_limit(c), low_bits = 2 * limit + 1;
    LC_EACH_BUFFER (buffer, c) {
        if (buffer->role != LC_INOUT || buffer->rows < 2 || !buffer->filled ||
            !is_wider_than(buffer, limit) || ((size_t)buffer->pitch & low_bits))
            continue;
        size_t changed = 0;
        for (size_t row = 0; row < buffer->rows; row++)
            if (lc_first_difference(buffer->filled + row * buffer->row_bytes, lc_row(buffer, row),
                                    buffer->row_bytes) < buffer->row_bytes)
                changed = row + 1;
        if (changed <= 1)
            return true;
    }
    return false;
}
