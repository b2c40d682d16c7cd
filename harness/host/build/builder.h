/* Builds a project's images and archives. */
#pragma once

#include "../project/project.h"
#include "plain.h"
#include "recipe.h"
#include "step.h"

/* Creates it, and waits until no other lanecheck is using it. Returns its absolute path. */
const char *open_build_directory(const char *directory);

/* These two return an error, or NULL. `images` has room for each recipe. */
const char *build_images(const struct project *project, recipe_list recipes,
                         struct build_options options, struct image_paths *images);

/* Of the sources that are not specs, without their twins. */
const char *build_archive(const struct project *project, struct recipe recipe,
                          struct build_options options, const char **archive);

/* Links those of `count` images again whose references were not scalar code; see plain.h. An image
 * without roots is left as it is. Returns an error, or NULL. */
const char *make_references_plain(struct image_paths *images, const struct roots *roots,
                                  size_t count, struct build_options options);

/* Compiles the sources that are not specs, and their twins. A file that fails stops no other; see
 * failures.h. */
struct product *build_sources(const struct project *project, struct recipe recipe,
                              struct build_options options);

/* Compiles those of the product's objects that have no path yet, and links it. Returns an error, or
 * NULL. */
const char *link_product(struct product *product, struct build_options options,
                         struct image_paths *images);

struct declared_variant {
    const char *kernel, *feature, *function;
};

struct declared_kernel {
    const char *name, *spec;
};

struct declarations {
    LIST(struct declared_kernel) kernels;
    LIST(struct declared_variant) variants;
    strings specs;
    strings rejected;  /* those that the preprocessor failed on */
    strings cut_short; /* those where it even stopped, for lack of a header */
};

/* What the specs would declare if they were built. It only runs the preprocessor. */
struct declarations find_declarations(const struct project *project, struct recipe recipe,
                                      struct build_options options);
