/* A step is one command of a build. It writes one file, its output. */
#pragma once

#include "../base/text.h"

/* What to tell the user if a step fails and its messages hold the symptom. */
struct advice {
    const char *symptom, *remedy;
};

struct step {
    const char *output;
    const char *description; /* such as "link for armv7" */
    strings command;
    const char *stdout_path; /* or NULL, to have standard output among the messages */
    const char *dump_path;   /* of a second file that it may write, which starts empty; or NULL */
    bool dumps_messages;     /* into that file */
    uint64_t tools;          /* changes with any program that it runs */

    /* Some commands are made to fail if the source reads a file that the tools would not list.
     * Then this one is run in their place. */
    strings fallback;

    /* What it reads: the inputs, and the files that its tools name in these lists. */
    strings inputs;
    const char *compiler_list, *assembler_list, *linker_list;
    bool has_unlisted_inputs; /* so it gets no receipt, and runs every time */

    bool is_shared;       /* it is the same for every project */
    bool may_fail;        /* in silence, and the other steps go on */
    bool lets_others_run; /* if it fails, so that one run names every such step */
    LIST(struct advice) advice;

    bool has_failed;
    const char *error;       /* as run_steps would return it */
    const char *first_error; /* the line of its messages that says why */
};

typedef LIST(struct step *) step_list;

struct build_options {
    const char *directory;
    unsigned jobs;
    bool is_quiet; /* or else the tools' messages are passed on */
};

/* Runs those that are out of date, side by side, so none may depend on another. Steps with the same
 * output are run once. Returns NULL, or an error such as "could not link for armv7". */
const char *run_steps(step_list steps, struct build_options options);
