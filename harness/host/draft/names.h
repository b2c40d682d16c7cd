/* What functions' names say: blend_neon is a variant of blend_c. Letter case is ignored. */
#pragma once

#include "../base/table.h"

struct variant_name {
    const char *reference; /* one of the functions; NULL if the name is no variant's */
    const char *kernel;    /* what the two names have in common */
    const char *feature;   /* NULL for a suffix such as _simd */
    bool is_for_any_size;  /* as in Blend_Any_NEON */
};

/* `functions` maps each name in lower case to the name itself. */
struct variant_name read_variant_name(const char *name, const struct table *functions);

/* Whether it has a word such as "init", as in fir_init_q15 or FirInit. */
bool is_named_as_init(const char *name);

/* How much of their start and end two names share. */
size_t likeness_of_names(const char *a, const char *b);
