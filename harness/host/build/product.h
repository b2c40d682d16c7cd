/* A project, as one recipe builds it. */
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

struct product {
    const char *build_directory;
    struct recipe recipe;
    const struct toolchain *toolchain;
    strings include_paths; /* the directories that the user named */
    strings ldflags;       /* from lanecheck.ini */
    left_out_list left_out;
    object_list objects;
    /* lanecheck's objects for a process and for a board. One of the two may be empty. */
    strings harness, board_harness;
    strings kept;     /* symbols that the link must keep, though nothing uses them */
    bool is_relinked; /* with plain builds */
};

typedef LIST(struct product) product_list;

/* In the build directory: the place for all products of the target, and a file of this one. */
const char *target_directory(const struct product *product);
const char *product_path(const struct product *product, const char *name);

/* NULL for a file that the product did not build or link as an object of its own. */
const struct object *find_object(const struct product *product, const char *path);

/* It is C or C++ for Arm, and no twin. */
bool may_hold_variants(const struct product *product, const struct object *object);
