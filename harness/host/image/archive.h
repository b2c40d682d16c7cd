/* Archives of objects. */
#pragma once

#include "../base/text.h"

/* Whether it starts as an archive does, thin or not. */
bool is_archive(const char *path);

/* The members of a thin archive, which lie outside it; none for any other file. */
strings thin_members(const char *path);
