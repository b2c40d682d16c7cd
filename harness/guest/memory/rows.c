#include "rows.h"

#include "../../model/bytes.h"
#include "strip.h"

static struct lc_strip rows_of(const struct lc_buffer *buffer)
{
    return (struct lc_strip){buffer->first_row, buffer->pitch, buffer->rows, buffer->row_bytes};
}

/* Rows that touch are copied and compared as one. */
static struct lc_strip contents_of(const struct lc_buffer *buffer)
{
    if (buffer->pitch == (ptrdiff_t)buffer->row_bytes)
        return (struct lc_strip){buffer->first_row, 0, 1, lc_packed_bytes(buffer)};
    return rows_of(buffer);
}

void lc_load_rows(const struct lc_buffer *buffer)
{
    const struct lc_strip strip = buffer->filled ? contents_of(buffer) : rows_of(buffer);
    if (buffer->filled)
        lc_unpack_strip(&strip, buffer->filled);
    else if (buffer->owner == buffer)
        lc_paint_strip(&strip, buffer->poison);
}

void lc_pack(uint8_t *packed, const struct lc_buffer *buffer)
{
    const struct lc_strip strip = contents_of(buffer);
    lc_pack_strip(&strip, packed);
}

LC_RARE static size_t find_difference(const uint8_t *packed, const struct lc_buffer *buffer)
{
    const size_t bytes = buffer->row_bytes;
    for (size_t row = 0; row < buffer->rows; row++) {
        const size_t at = lc_first_difference(packed + row * bytes, lc_row(buffer, row), bytes);
        if (at < bytes)
            return row * bytes + at;
    }
    return lc_packed_bytes(buffer);
}

size_t lc_packed_difference(const uint8_t *packed, const struct lc_buffer *buffer)
{
    const struct lc_strip strip = contents_of(buffer);
    return lc_strip_matches(&strip, packed) ? lc_packed_bytes(buffer)
                                            : find_difference(packed, buffer);
}

LC_RARE void lc_poison_block(const struct lc_buffer *buffer)
{
    const struct lc_border border = buffer->options.border;
    const struct lc_strip block = {lc_block_of(buffer), buffer->pitch,
                                   buffer->rows - border.top - border.bottom,
                                   buffer->row_bytes - (border.left + border.right) * buffer->unit};
    lc_paint_strip(&block, lc_word_after(buffer->poison, border.left * buffer->unit));
}
