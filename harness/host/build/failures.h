/* What to say when several of a project's files do not compile. */
#pragma once

#include "product.h"

/* The file's first error for the product's target, or NULL if all its builds compiled. */
const char *compile_error_of(const struct product *product, const char *source);

/* Lists each file that did not compile, and the lines of lanecheck.ini that would leave them out.
 * NULL if there are fewer than `fewest`. */
const char *failed_files_text(const struct project *project, product_list products, size_t fewest);
