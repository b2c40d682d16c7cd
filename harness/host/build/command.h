/* The steps that turn units into objects, and objects into images and archives. */
#pragma once

#include "../project/unit.h"
#include "../target/toolchain.h"
#include "recipe.h"
#include "step.h"

/* A project, with one recipe for it. */
struct job {
    const char *build_directory;
    struct recipe recipe;
    const struct toolchain *toolchain;
    strings include_paths; /* the directories that the user named */
    struct unit_set set;
};

/* Without `needs_types`, the debug information may have only lines. */
struct step *compile_step(const struct job *job, const struct unit *unit, bool needs_types);

/* For a source of the harness, by its path under the data directory. */
struct step *harness_step(const struct job *job, const char *source);

/* Renames an object's symbols as `list` says. */
struct step *rename_step(const struct job *job, const char *object, const char *list);

/* In the order of the link. */
struct link_inputs {
    strings before, user, after;
    bool has_cxx;
};

/* Where the job's image or archive of this name goes. */
const char *product_path(const struct job *job, const char *name);

struct step *link_step(const struct job *job, const char *platform, const char *image,
                       struct link_inputs inputs);
struct step *archive_step(const struct job *job, const char *archive, strings objects);

/* The names in a directory under the data directory that end so, with that directory before. */
strings harness_files(const char *directory, const char *suffix);
