/* What a file's name and text say about it. */
#pragma once

#include "../target/target.h"

enum language { NOT_A_SOURCE, LANGUAGE_C, LANGUAGE_CXX, LANGUAGE_ASSEMBLY, PREBUILT };

enum language language_of(const char *path);

/* A source, as opposed to an object or an archive. */
bool is_compiled(const char *path);

/* As in WORD.c or fir_WORD.c. */
bool is_named_for(const char *path, const char *word);

/* The one of `features` that a source is named for, or NULL. */
const char *feature_of(const char *path, strings features);

/* Whether an object, or an archive's first member, is for the target's architecture. */
bool suits_architecture(const char *path, const struct target *target);

/* Whether it includes lanecheck.h: itself, or outside any #if through headers beside it or in
 * `directories`. */
bool is_spec(const char *path, strings directories);

struct written_variant {
    const char *kernel, *feature;
};

typedef LIST(struct written_variant) written_variants;

/* Each LC_VARIANT that starts a line, under whatever #if. */
written_variants variants_written_in(const char *path);
