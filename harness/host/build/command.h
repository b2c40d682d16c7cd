/* The commands that turn units into objects, or that ask the compiler about them. */
#pragma once

#include "product.h"

bool has_cxx(const struct product *product);

/* Asks the preprocessor which headers the source reads, and whether it looks for others. */
struct step *scan_step(const struct product *product, const struct object *object);

/* Preprocesses a spec, with `#pragma lc_variant KERNEL FEATURE FUNCTION` for each variant. */
struct step *variants_step(const struct product *product, const struct object *spec);

/* Preprocesses a source with empty headers for SVE and MVE, so that it has only what it uses. */
struct step *intrinsics_step(const struct product *product, const struct object *object);

/* Runs the spec's compiler on it with these options, the last of which takes the output's path. */
struct step *query_step(const struct product *product, const struct object *spec,
                        const char *suffix, const char *options);

struct step *compile_step(const struct product *product, const struct object *object);

/* Compiles it again, to assembly, and leaves what constraints.h reads in its dump. */
struct step *constraints_step(const struct product *product, const struct object *object);

/* Assembles that, or an edited copy of it. */
struct step *assemble_step(const struct product *product, const struct object *object,
                           const char *path);

/* Compiles one of the harness's own sources. */
struct step *harness_step(const struct product *product, const char *source);

/* These also serve link.h. `action` is such as "link", and | separates symptoms. */
struct step *new_step(const struct product *product, const char *action, const char *output);
void advise(struct step *step, const char *symptoms, const char *remedy);
void advise_cxx_library(const struct product *product, struct step *step, const char *symptoms);
extern const char exclude_remedy[];
