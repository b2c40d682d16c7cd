/* The names and expressions of a drafted spec. spec_text.c makes statements of them. */
#pragma once

#include "spec_text.h"

struct writer {
    const struct call *call;
    struct spec_style style;
    bool has_whole_vectors;
    const char *names[LC_MAX_PROBE_ITEMS];
    int indent;
    text out;
};

/* A field keeps its own name, unless something else has that too. */
void choose_names(struct writer *writer);

/* Its draw, or its one value. */
const char *number_text(const struct writer *writer, const struct item *item);

const char *buffer_text(const struct writer *writer, const struct item *buffer, enum lc_role role,
                        const char *count);

/* NULL for an output that is exact. */
const char *tolerance_option(const struct writer *writer, const struct item *output);

/* Of a call, or of a struct's initialiser. */
const char *arguments_text(const struct writer *writer, slot_list slots);
