/* Stretches of one length at one distance: a buffer's rows, or the gaps between them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct lc_strip {
    uint8_t *start;
    ptrdiff_t pitch;
    size_t count, bytes;
};

/* `packed` has the stretches one after another. */
void lc_unpack_strip(const struct lc_strip *strip, const uint8_t *packed);
void lc_pack_strip(const struct lc_strip *strip, uint8_t *packed);
bool lc_strip_matches(const struct lc_strip *strip, const uint8_t *packed);

/* Each stretch repeats the eight bytes of `word`. */
void lc_paint_strip(const struct lc_strip *strip, uint64_t word);
bool lc_strip_is_painted(const struct lc_strip *strip, uint64_t word);

static inline void lc_paint_stretch(uint8_t *start, size_t bytes, uint64_t word)
{
    lc_paint_strip(&(const struct lc_strip){start, 0, 1, bytes}, word);
}
