/* Writes what has been learnt as a spec that a person might have written. */
#pragma once

#include "call.h"
#include "pairs.h"

struct spec_style {
    const char *kernel;
    const struct pair *pair;
    const struct library *library;
    uint32_t overread;
};

/* The kernel and its variants. A variant that needs whole vectors gets a second kernel. */
const char *spec_text(const struct call *call, struct spec_style style);

/* The system headers that such text needs. */
const char *includes_for(const char *specs);
