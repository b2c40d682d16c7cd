/* The commands that turn units into objects, and objects into images and archives. */
#pragma once

#include "../project/unit.h"
#include "../target/toolchain.h"
#include "recipe.h"
#include "step.h"

struct object {
    struct unit unit;
    bool is_spec;
    struct step *scan, *compile;
    const char *path;
};

typedef LIST(struct object) object_list;

/* A project, as one recipe builds it. */
struct product {
    const char *build_directory;
    struct recipe recipe;
    const struct toolchain *toolchain;
    strings include_paths; /* the directories that the user named */
    strings ldflags;       /* from lanecheck.ini */
    object_list objects;
};

bool has_cxx(const struct product *product);

/* Asks the preprocessor which headers the source reads, and whether it looks for others. */
struct step *scan_step(const struct product *product, const struct object *object);

/* Preprocesses a spec, with `#pragma lc_variant KERNEL FEATURE FUNCTION` for each variant. */
struct step *variants_step(const struct product *product, const struct object *spec);

struct step *compile_step(const struct product *product, const struct object *object);

/* Compiles one of the harness's own sources. */
struct step *harness_step(const struct product *product, const char *source);

/* Renames an object's symbols as the file `list` says. */
struct step *rename_step(const struct product *product, const char *object, const char *list);

/* The user's objects go between the harness's first and the rest. */
struct step *link_step(const struct product *product, const char *platform, strings harness,
                       strings objects);
struct step *archive_step(const struct product *product, strings objects);
