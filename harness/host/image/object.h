/* Reads objects as the linker would. Thread-safe. */
#pragma once

#include "../base/table.h"
#include "../base/text.h"
#include "elf.h"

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

/* NULL if the path is not that of one of them. */
const struct elf *object_in(const struct object_set *set, const char *path);
/* The global of this name that the linker would choose, or NULL. */
const struct elf_symbol *definition_of(const struct object_set *set, const char *name);

/* A function or a variable, global or not. */
struct origin {
    const char *object, *symbol;
};

typedef LIST(struct origin) origin_list;

/* NULL if it is not in one of these objects. */
const struct elf_symbol *symbol_of(const struct object_set *set, struct origin origin);

/* The sections that can be reached from the roots, by calls or through data, without going into
 * those of `barriers`. */
struct table sections_reached(const struct object_set *set, origin_list roots,
                              origin_list barriers);
bool is_reached(const struct table *reached, const struct elf_section *section);
