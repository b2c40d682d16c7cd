/* Reads objects as the linker would. Thread-safe. */
#pragma once

#include "../base/text.h"

/* Of an object, or of an archive's first member: "arm", "aarch64" or "native". NULL if it is no
 * ELF. */
const char *architecture_of(const char *path);

struct object_set;

/* A file that is no ELF object adds nothing. */
struct object_set *open_objects(strings paths);

/* The names that they share with other objects: their globals, and their groups. */
strings shared_names(const struct object_set *set);

/* The names that they use and do not define. */
strings undefined_names(const struct object_set *set);

/* Of the code and data that can be reached from these globals and from the static constructors,
 * wherever a link would place it. */
uint64_t hash_reachable(const struct object_set *set, strings roots);
