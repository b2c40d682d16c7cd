/* Target descriptions: the built-in ones in targets/, and the user's own. */
#pragma once

#include "../base/ini_file.h"

typedef LIST(unsigned) length_list;

/* The value of `vector_bits` or `streaming_bits`. Dies on a length that no core can have. */
length_list read_lengths(const struct ini_entry *entry);
bool has_length(length_list list, unsigned bits);

struct target {
    const char *name;
    const char *argument; /* what names it to --target */
    bool is_built_in;
    bool is_default; /* it runs when no target is named */
    strings features;
    const char *arch, *platform; /* directories under targets/ */
    const char *toolchain;       /* GCC's prefix; NULL for the native target */
    strings cflags, gcc_cflags, clang_cflags, ldflags, board_flags;
    strings optional_cflags; /* for a compiler that accepts them */

    /* With neither, the image is run as it is. */
    const char *cpu;   /* for QEMU's user mode, or NULL */
    const char *board; /* for its system mode, or NULL */
    strings remote;    /* a command that runs its argument in a shell elsewhere, or empty */

    length_list vector_bits, streaming_bits;
    const char *core; /* whose cycles are modelled, or NULL */
};

typedef LIST(const struct target *) target_list;

/* The built-in targets, and every file that find_target has loaded. */
target_list known_targets(void);
strings known_features(void);

/* Those of the features that select a file by its name. */
strings file_name_features(void);

/* By name, or by the path of a description, which is relative to `directory`. */
const struct target *find_target(const char *name_or_path, const char *directory);

/* Those that --target names, or all the known ones if it names none. */
target_list find_targets(strings names);

/* Whether a default target has it. */
bool is_default_feature(const char *feature);

/* The built-in targets that have some other feature, starting with the one that has fewest. */
target_list optional_targets(void);

/* Dies if its core cannot run the harness. */
void require_thumb2(const struct target *target);

bool is_native(const struct target *target);
bool is_m_profile(const struct target *target);

/* Also true of "any". */
bool has_feature(const struct target *target, const char *feature);
