/* Archives of objects. */
#pragma once

#include "../base/text.h"

/* The members of a thin archive, which lie outside it; none for any other file. */
strings thin_members(const char *path);
