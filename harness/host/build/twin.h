/* The second build of a file, as a reference: without its vector code, and under other names. */
#pragma once

#include "../base/text.h"
#include "product.h"

/* The flags that hide the vector features from a source. They name headers that this writes under
 * `build_directory`. */
strings vector_hiding_flags(const char *build_directory);

/* Renames the symbols of the product's twins, so that they can be linked beside the usual build.
 * Returns an error, or NULL. */
const char *bind_twins(struct product *product);
