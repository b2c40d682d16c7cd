/* What a file's name says about it. */
#pragma once

#include "../target/target.h"

enum language { NOT_A_SOURCE, LANGUAGE_C, LANGUAGE_CXX, LANGUAGE_ASSEMBLY, PREBUILT };

enum language language_of(const char *path);

/* A source, as opposed to an object or an archive. */
bool is_compiled(const char *path);
bool is_preprocessed(const char *path);

/* As in WORD.c or fir_WORD.c. */
bool is_named_for(const char *path, const char *word);

/* The one of `features` that a source is named for, or NULL. */
const char *feature_of(const char *path, strings features);

/* Whether an object, or an archive's first member, is for the target's architecture. */
bool suits_architecture(const char *path, const struct target *target);
