#include "source.h"

#include <stdlib.h>
#include <string.h>

#include "../base/file.h"
#include "../base/table.h"
#include "../image/object.h"

enum { MAX_SOURCE_BYTES = 256 << 20 };

enum language language_of(const char *path)
{
    static const struct {
        const char *suffix;
        enum language language;
    } suffixes[] = {{".c", LANGUAGE_C},     {".cc", LANGUAGE_CXX},     {".cpp", LANGUAGE_CXX},
                    {".cxx", LANGUAGE_CXX}, {".S", LANGUAGE_ASSEMBLY}, {".s", LANGUAGE_ASSEMBLY},
                    {".o", PREBUILT},       {".a", PREBUILT}};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (ends_with(path, suffixes[i].suffix))
            return suffixes[i].language;
    return NOT_A_SOURCE;
}

bool is_compiled(const char *path)
{
    return language_of(path) != NOT_A_SOURCE && language_of(path) != PREBUILT;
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

struct outline {
    bool names_lanecheck;
    strings unconditional; /* includes */
    written_variants variants;
};

static written_variants variants_in(const char *source)
{
    static const char opening[] = "LC_VARIANT(";
    written_variants variants = {0};
    for (const char *at = source; *at; at += strcspn(at, "\n")) {
        at += strspn(at, " \t\r\n");
        if (!starts_with(at, opening))
            continue;
        at += strlen(opening);
        const strings arguments = split(trimmed(at, strcspn(at, ")")), ",");
        if (arguments.count > 2)
            PUSH(variants, (struct written_variant){arguments.items[0], arguments.items[1]});
    }
    return variants;
}

/* An #ifndef before any other directive is taken for an include guard. */
static strings unconditional_includes(const char *source)
{
    strings names = {0};
    int depth = 0;
    bool is_first = true;
    for (const char *at = source; *at; at += strcspn(at, "\n")) {
        at += strspn(at, " \t\r\n");
        if (*at != '#')
            continue;
        at += 1 + strspn(at + 1, " \t");
        if (starts_with(at, "if") && !(is_first && starts_with(at, "ifndef")))
            depth++;
        else if (starts_with(at, "endif") && depth > 0)
            depth--;
        is_first = false;
        const char *opening = at + strcspn(at, "\"<\n");
        if (depth == 0 && starts_with(at, "include") && (*opening == '"' || *opening == '<'))
            PUSH(names, trimmed(opening + 1, strcspn(opening + 1, "\">\n")));
    }
    return names;
}

static const struct outline *outline_of(const char *path)
{
    static struct table scanned;
    const char *key = state_of(path).version;
    struct outline *found = look_up(&scanned, key);
    if (!found) {
        text contents = {0};
        try_read_file(path, MAX_SOURCE_BYTES, &contents); /* the compiler will complain */
        const char *source = text_of(&contents);
        found = allocate(sizeof *found);
        found->names_lanecheck =
            strstr(source, "<lanecheck.h>") || strstr(source, "\"lanecheck.h\"");
        found->unconditional = unconditional_includes(source);
        found->variants = variants_in(source);
        free(contents.items);
        store(&scanned, key, found);
    }
    return found;
}

static const char *find_header(const char *name, const char *includer, strings directories)
{
    const char *path = resolve_path(directory_of(includer), name);
    for (size_t i = 0; i < directories.count && !is_file(path); i++)
        path = resolve_path(directories.items[i], name);
    return is_file(path) ? real_path(path) : NULL;
}

static bool reaches_lanecheck(const char *path, strings directories, struct table *visited)
{
    const strings names = outline_of(path)->unconditional;
    EACH (name, names) {
        if (equal(name_of(*name), "lanecheck.h"))
            return true;
        const char *header = find_header(*name, path, directories);
        if (header && add_key(visited, header) && reaches_lanecheck(header, directories, visited))
            return true;
    }
    return false;
}

bool is_spec(const char *path, strings directories)
{
    return outline_of(path)->names_lanecheck ||
           reaches_lanecheck(path, directories, &(struct table){0});
}

written_variants variants_written_in(const char *path)
{
    return outline_of(path)->variants;
}
