/* The commands that turn objects into images and archives. */
#pragma once

#include "product.h"

/* The user's objects go between the harness's first and the rest. */
struct step *link_step(const struct product *product, const char *platform, strings harness,
                       strings objects);
struct step *archive_step(const struct product *product, strings objects);
