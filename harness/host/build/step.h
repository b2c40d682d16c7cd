/* One command of a build, which writes one file. */
#pragma once

#include "../base/text.h"

/* What to tell the user if a step fails and its messages hold the symptom. */
struct advice {
    const char *symptom, *remedy;
};

typedef LIST(struct advice) advice_list;

struct step {
    const char *output;
    const char *description; /* such as "link for armv7" */
    strings command;
    bool is_long;   /* its arguments go through a file */
    uint64_t tools; /* changes with any program that it runs */

    /* What it reads: the inputs, and whatever its tools write into these lists of files. */
    strings inputs;
    const char *compiler_list, *assembler_list, *linker_list;

    bool is_shared; /* it is the same for every project */
    advice_list advice;

    bool has_failed;
    text messages;
};

typedef LIST(struct step *) step_list;
