/* Changes what an object's symbols stand for in a link, and leaves its code as it is. This is how
 * two builds of one source go into one image. */
#pragma once

#include "../base/table.h"
#include "elf.h"

/* A global name for a symbol, which may be local. */
struct alias {
    size_t symbol; /* its index */
    const char *name;
    bool gives_way; /* to another object's definition, which this object's code then uses too */
};

struct rebinding {
    struct table renamed; /* symbols, defined or not, and the groups that they name */
    const char *prefix;   /* for those */
    LIST(struct alias) aliases;
    bool drops_constructors; /* and a spec's entries and set-ups */
};

/* Writes the changed object in `directory`, and changes `path` to it. Returns an error, or NULL. */
const char *rebind_object(const char **path, const struct rebinding *rebinding,
                          const char *directory);
