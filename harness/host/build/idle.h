/* An intrinsic such as svadd_x or vaddq_x leaves its idle lanes undefined, and a compiler mostly
 * leaves something harmless there. A second build of its file puts junk there, by headers that
 * stand in for <arm_sve.h> and <arm_mve.h> and wrap each such intrinsic in a macro. */
#pragma once

#include "product.h"

/* Writes those headers for each source that needs them, and sets `headers[i]` to a table from
 * source to directory, for `idle_headers` in a recipe. It stays NULL for a product that needs none.
 */
void write_idle_headers(const struct product *const *products, size_t count,
                        struct build_options options, struct table **headers);
