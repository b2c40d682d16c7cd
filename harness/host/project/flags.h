/* What lanecheck has to understand of compilers' command lines. */
#pragma once

#include "../base/text.h"

/* With the words of each @FILE in its place. FILE is relative to `directory`. */
strings expand_response_files(strings flags, const char *directory);
const char *response_file_text(strings words);

/* Without those that would hide or misname debug information and the lists of included files, and
 * without a -std of the other language. */
strings usable_flags(strings flags, bool is_cxx);

/* The -D and -U flags, each as one word. */
strings macro_flags(strings flags);

/* If the word at `*index` is this option, returns its value, whether that is joined to it or is the
 * next word, and leaves `*index` at the value. Otherwise returns NULL. */
const char *option_value(strings words, size_t *index, const char *option);

/* Where a command looks for headers, as far as its flags say. */
strings search_directories(strings command);

/* Every file that a word names, as in -T FILE, -Wl,--version-script=FILE or @FILE. */
strings files_in_flags(strings flags);
