/* The user's sources as one target builds them, and the images that drafting makes from them. */
#pragma once

#include "../build/builder.h"
#include "../image/object.h"
#include "../run/build.h"

struct library {
    struct product *product; /* with the files that failed */
    struct build_options options;
    object_list objects; /* without them */
    struct unit spec;    /* the flags that the output file will get */
    strings headers;     /* absolute */
    const struct object_set *usual, *twins;
    struct table symbols; /* that the usual objects and archives define */
    struct table
        missing; /* that some object uses, and that nothing defines, not even the C library */
};

/* `output` is absolute, and need not exist. NULL if the target would not build that file. */
struct library *open_library(const struct project *project, struct recipe recipe,
                             struct build_options options, const char *output, strings headers);

/* Whether the symbol has a twin. */
bool is_twinned(const struct library *library, const char *name);

/* Compiles them again as scalar code, with more flags, and returns them in the same order. One that
 * fails keeps its path. */
object_list rebuild_as_scalar(const struct library *library, object_list objects,
                              const char *flags);

/* A product in a new temporary directory, whose one object is a spec with this text. The text
 * follows the headers. */
struct product *scratch_product(const struct library *library, const char *spec);

/* Of that spec and these objects. Its `error` says if it cannot be run. */
struct build *build_scratch(const struct library *library, struct product *product,
                            object_list objects);
