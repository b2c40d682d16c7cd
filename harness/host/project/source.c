#include "source.h"

#include <string.h>

#include "../base/file.h"
#include "../image/object.h"

enum language language_of(const char *path)
{
    static const char *const suffixes[] = {[LANGUAGE_C] = ".c",
                                           [LANGUAGE_CXX] = ".cc .cpp .cxx .c++ .C .CPP",
                                           [LANGUAGE_ASSEMBLY] = ".S .s",
                                           [PREBUILT] = ".o .a"};
    const char *suffix = strrchr(name_of(path), '.');
    for (enum language language = LANGUAGE_C; suffix && language <= PREBUILT; language++)
        if (is_in_words(suffix, suffixes[language]))
            return language;
    return NOT_A_SOURCE;
}

bool is_compiled(const char *path)
{
    return language_of(path) != NOT_A_SOURCE && language_of(path) != PREBUILT;
}

bool is_preprocessed(const char *path)
{
    return is_compiled(path) && !ends_with(path, ".s");
}

bool is_named_for(const char *path, const char *word)
{
    return equal(stem_of(path), word) || ends_with(stem_of(path), format("_%s", word));
}

const char *feature_of(const char *path, strings features)
{
    EACH (feature, features)
        if (is_compiled(path) && is_named_for(path, *feature))
            return *feature;
    return NULL;
}

bool suits_architecture(const char *path, const struct target *target)
{
    const char *arch = architecture_of(path);
    return !arch || equal(arch, target->arch);
}
