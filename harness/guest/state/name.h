/* The names of draws, buffers and results. */
#pragma once

#include "case.h"

void lc_forget_names(struct lc_selection *selection);
struct lc_label lc_next_label(struct lc_case *c, enum lc_namespace space, const char *text);
bool lc_label_is(struct lc_label label, const char *text);
/* "src", "src[2]" or "src[2].offset", valid until the next call. `suffix` may be NULL. */
const char *lc_label_text(struct lc_label label, const char *suffix);
