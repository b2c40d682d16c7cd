/* AArch64 makes an address from an adrp, which gives a page, and a :lo12:, which gives a place in
 * it. The two must be of addresses that share a page in every link, and not only in this one. */
#pragma once

#include "../run/build.h"
#include "rules.h"

struct violation check_relocations(const struct build *build, const struct symbol *function);
