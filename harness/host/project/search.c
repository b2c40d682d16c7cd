#include "search.h"

#include <stdlib.h>
#include <string.h>

#include "../base/file.h"
#include "source.h"

enum { MAX_SPEC_BYTES = 16 << 20 };

bool directory_holds(const char *directory, const char *name)
{
    return exists(resolve_path(directory, name));
}

bool may_be_spec(const char *path)
{
    text contents = {0};
    if (language_of(path) == LANGUAGE_C)
        try_read_file(path, MAX_SPEC_BYTES, &contents);
    const char *source = text_of(&contents);
    const bool may_be =
        strstr(source, "lanecheck.h") || strstr(source, "LC_KERNEL") || strstr(source, "LC_TWIN");
    free(contents.items);
    return may_be;
}

static bool is_build_tools_own(const char *directory)
{
    return is_in_words(name_of(directory), "CMakeFiles meson-private") ||
           (equal(name_of(directory), "_deps") &&
            directory_holds(directory_of(directory), "CMakeCache.txt"));
}

static bool holds_specs(const char *directory, struct table *visited)
{
    if (is_build_tools_own(directory) || !add_key(visited, real_path(directory)))
        return false;
    const strings names = list_directory(directory);
    EACH (name, names) {
        const char *child = resolve_path(directory, *name);
        if (is_directory(child) ? holds_specs(child, visited)
                                : equal(*name, "lanecheck.ini") || may_be_spec(child))
            return true;
    }
    return false;
}

/* A CMakeCache.txt may also be left among sources, by a cmake that was run in the wrong place. */
static bool is_build_output(const char *directory)
{
    return is_build_tools_own(directory) || (directory_holds(directory, "CMakeCache.txt") &&
                                             !directory_holds(directory, "CMakeLists.txt") &&
                                             !holds_specs(directory, &(struct table){0}));
}

void find_files(const char *path, struct search *search)
{
    if (!is_directory(path)) {
        if (add_key(&search->visited, path))
            PUSH(search->files, path);
        return;
    }
    const char *directory = real_path(path);
    if (!add_key(&search->visited, directory))
        return;
    PUSH(search->directories, directory);
    const strings names = list_directory(path);
    EACH (name, names) {
        const char *child = resolve_path(directory, *name);
        if (is_directory(child) ? !is_build_output(child) : is_compiled(child))
            find_files(child, search);
    }
}

const char *absolute_path(const char *path)
{
    const char *real = real_path(path);
    if (is_directory(real))
        return real;
    if (language_of(path) == NOT_A_SOURCE)
        die("%s is not a directory, a source (.c, .cpp, .S), an object (.o) or an archive (.a)",
            path);
    return resolve_path(real_path(directory_of(path)), name_of(path));
}

strings paths_matching(const char *directory, const char *pattern)
{
    strings paths = {0};
    if (directory_holds(directory, pattern)) {
        PUSH(paths, resolve_path(directory, pattern));
        return paths;
    }
    const strings matches = files_matching(directory, pattern);
    EACH (match, matches)
        if (is_directory(*match) || language_of(*match) != NOT_A_SOURCE)
            PUSH(paths, *match);
    return paths;
}

strings files_named(const char *directory, const char *pattern)
{
    struct search search = {0};
    const strings paths = paths_matching(directory, pattern);
    EACH (path, paths)
        find_files(absolute_path(*path), &search);
    return search.files;
}
