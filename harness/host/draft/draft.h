/* `lanecheck draft`: specs for a header's functions, learnt from their references alone. */
#pragma once

#include "../session/session.h"
#include "spec_text.h"

/* One for each reference or twin. */
struct draft {
    struct pair pair; /* with the variants of every target */
    const char *kernel;
    const struct library *library; /* of the first target that has it */
    const struct header *header;
    const char *condition; /* the feature that it needs in order to compile, or NULL */
    call_list ways;        /* to read its parameters */
    struct call *call;     /* the one that was learnt */
    const char *reason;    /* why it is skipped; NULL if it is drafted */
};

typedef LIST(struct draft *) draft_list;

struct drafts {
    draft_list all;
    const char *text;         /* of the spec file; NULL if nothing was drafted */
    const char *failed_files; /* as failed_files_text has them, or NULL */
};

/* `output` is absolute. */
struct drafts draft_session(const struct session *session, const char *output);
