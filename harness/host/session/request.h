/* What the user asked for on the command line. */
#pragma once

#include "../run/build.h"
#include "../run/setting.h"

struct request {
    const char *program; /* as it was typed, for commands that are printed */
    strings arguments;   /* likewise, those after the subcommand */
    strings paths;
    strings targets, compilers, opts; /* empty for the command's default */
    strings kernels, variants;        /* patterns; empty for all */
    strings cflags, ldflags;
    const char *build_directory; /* NULL for the default */
    const char *format;
    unsigned jobs;
    double timeout; /* 0 for the default */
    unsigned vector_bits;

    settings settings;
    uint32_t seed, cases;
    bool has_case;
    uint32_t case_seed;
    unsigned shard, shards;
    bool coverage, strict, keep_going, no_cache;
    const char *known, *save_known;

    const char *save, *baseline, *against;
    double threshold;
    strings cores;
    bool annotate, measure;

    uint32_t mutants; /* the most for one variant; 0 for the default */

    bool update;
    const char *output;

    strings headers;
    uint32_t overread;
};

enum { DEFAULT_SEED = 1 };

/* Also true if there are no patterns. */
bool matches(strings patterns, const char *name);
bool is_kernel_selected(const struct request *request, const struct kernel *kernel);

/* A bit for each of the kernel's variants that is selected. */
uint32_t selected_variants(const struct request *request, const struct kernel *kernel);
