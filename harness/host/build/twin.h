/* The second build of a file, as a reference: without its vector code, and under other names. */
#pragma once

#include "../base/text.h"

/* The flags that hide the vector features from a source. They name headers that this writes under
 * `build_directory`. */
strings vector_hiding_flags(const char *build_directory);

/* For objcopy: each name that any of the objects shares with others, and its name in a twin. */
const char *renaming_list(strings objects);

/* Whether it is one of the compiler's headers of vector intrinsics. */
bool is_vector_header(const char *path);

/* An image's twins before they are renamed, and their controls: the same files, built plainly but
 * with the vector features. */
struct twins;
const struct twins *read_twins(strings twins, strings controls, strings specs, bool has_intrinsics);

enum twin_likeness {
    TWIN_DIFFERS,
    TWIN_IS_THE_SAME,        /* hiding the vector features changed nothing that it reaches */
    TWIN_IS_THE_VECTOR_CODE, /* the same, and the twins still have intrinsics */
};

/* `tested` has the function of every LC_TWIN. `twins` may be NULL. Thread-safe. */
enum twin_likeness likeness_of_twin(const struct twins *twins, const char *function,
                                    strings tested);
