/* Builds images and archives. It plans them all first, so that they are built side by side. */
#pragma once

#include "../project/project.h"
#include "recipe.h"

struct builder {
    const char *directory;
    LIST(struct product *) products;
};

/* Creates the directory, and waits until no other lanecheck is using it. */
struct builder open_builder(const char *directory);

/* These return where run_builder will put them. */
struct image_paths plan_images(struct builder *builder, const struct project *project,
                               const struct recipe *recipe);

/* Of the sources that are not specs, without their twins. */
const char *plan_archive(struct builder *builder, const struct project *project,
                         const struct recipe *recipe);

/* Returns NULL, or why it failed. Unless it is quiet, it passes on the tools' messages. */
const char *run_builder(struct builder *builder, unsigned jobs, bool is_quiet);
