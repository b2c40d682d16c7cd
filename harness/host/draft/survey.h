/* Which functions there are to draft, over all the targets of a session. */
#pragma once

#include "draft.h"

/* Builds the sources. A function that has a spec or cannot be linked comes back with its reason. */
struct drafts survey_session(const struct session *session, const char *output);
