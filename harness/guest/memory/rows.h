/* Moves a buffer's rows to and from a packed copy. */
#pragma once

#include "../state/case.h"

/* Its input, or else its poison. */
void lc_load_rows(const struct lc_buffer *buffer);
/* Leaves its border as it is. */
void lc_poison_block(const struct lc_buffer *buffer);
void lc_pack(uint8_t *packed, const struct lc_buffer *buffer);
/* The offset in `packed` of the first byte that differs, or lc_packed_bytes. */
size_t lc_packed_difference(const uint8_t *packed, const struct lc_buffer *buffer);
