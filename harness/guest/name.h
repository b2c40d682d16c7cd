/* The names of draws, buffers and results. */
#ifndef LC_NAME_H
#define LC_NAME_H

#include "plan.h"

enum lc_namespace { LC_NAMES_DRAW, LC_NAMES_BUFFER, LC_NAMES_RESULT, LC_NAMESPACES };

/* One use of a name in a case. */
struct lc_label {
    const char *text;
    struct lc_key key;
};

/* Forgets every name; then only how often each was used. */
void lc_names_reset(void);
void lc_names_begin_case(void);

struct lc_label lc_next_label(enum lc_namespace space, const char *text);
bool lc_label_is(struct lc_label label, const char *text);

/* "src", "src[2]" or "src[2].offset", valid until the next call. `suffix` may be NULL. */
const char *lc_label_text(struct lc_label label, const char *suffix);

/* For listing: the name in slot `index` if it was used in `space`, else NULL. */
enum { LC_NAME_SLOTS = 2048 };
const char *lc_name_in_slot(size_t index, enum lc_namespace space);

#endif
