#include "orphans.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "../base/file.h"
#include "../base/table.h"
#include "../project/source.h"
#include "verify.h"

struct survey {
    const struct session *session;
    struct table used, declaring; /* golden files, and the sources of their kernels */
    struct table visited;
    struct unused_golden unused;
};

static void blank_comments(char *source)
{
    for (char *at = source; (at = strchr(at, '/'));) {
        const char *end = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
        end = at[1] == '/' ? at + strcspn(at, "\n") : end ? end + 2 : NULL;
        for (; end && at < end; at++)
            *at = *at == '\n' ? '\n' : ' ';
        at += !end;
    }
}

/* LC_KERNEL(name, or LC_TWIN(name, or a spec's own macro that is given a part of the name. */
static bool may_declare(const char *line, const char *kernel, bool is_in_spec)
{
    const size_t length = strspn(line, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    const char *open = line + length + strspn(line + length, " \t");
    if (length == 0 || *open != '(')
        return false;
    const char *macro = trimmed(line, length);
    const strings arguments = split(trimmed(open + 1, strcspn(open + 1, ")")), ",");
    if (equal(macro, "LC_KERNEL") || equal(macro, "LC_TWIN"))
        return arguments.count && equal(arguments.items[0], kernel);
    EACH (argument, arguments)
        if (is_in_spec && !starts_with(macro, "LC_") && strstr(kernel, *argument))
            return true;
    return false;
}

/* The builds have told of all that is unconditional in the files that they took kernels from. */
static bool hides_kernel(const struct survey *survey, const char *path, const char *kernel)
{
    text source = {0};
    if (try_read_file(path, MAX_GOLDEN_BYTES, &source))
        return false;
    blank_comments(source.items);
    const bool is_in_spec = is_spec(path, survey->session->project.paths);
    const bool was_built = look_up(&survey->declaring, real_path(path)) != NULL;
    int depth = 0, disabled_at = 0;
    bool found = false;
    for (const char *at = source.items; *at && !found; at += strcspn(at, "\n")) {
        at += strspn(at, " \t\r\n");
        const char *directive = *at == '#' ? at + 1 + strspn(at + 1, " \t") : "";
        depth += starts_with(directive, "if");
        if (!disabled_at && starts_with(directive, "if 0"))
            disabled_at = depth;
        if (disabled_at == depth &&
            (starts_with(directive, "el") || starts_with(directive, "endif")))
            disabled_at = 0;
        depth -= starts_with(directive, "endif");
        found = (depth > 0 || !was_built) && !disabled_at && may_declare(at, kernel, is_in_spec);
    }
    free(source.items);
    return found;
}

static bool is_declared_in(const struct survey *survey, const char *directory, const char *kernel)
{
    const strings names = list_directory(directory);
    EACH (name, names)
        if ((ends_with(*name, ".c") || ends_with(*name, ".h")) &&
            hides_kernel(survey, resolve_path(directory, *name), kernel))
            return true;
    return false;
}

/* Other tools keep text files in directories called golden too. */
static bool is_golden_file(const char *path)
{
    static const char mark[] = "lanecheck-golden";
    const char *suffix = strrchr(path, '.');
    if (!suffix || strcasecmp(suffix, ".txt") != 0 || !is_file(path))
        return false;
    text contents = {0};
    try_read_file(path, MAX_GOLDEN_BYTES, &contents);
    const bool has_mark =
        contents.count && memmem(contents.items, contents.count, mark, strlen(mark));
    free(contents.items);
    return has_mark;
}

static void survey_directory(struct survey *survey, const char *directory)
{
    const char *golden = resolve_path(directory, "golden");
    if (!is_directory(golden) || !add_key(&survey->visited, real_path(golden)))
        return;
    const strings names = list_directory(golden);
    EACH (name, names) {
        const char *path = resolve_path(golden, *name), *kernel = stem_of(*name);
        if (!matches(survey->session->request->kernels, kernel) || !is_file(path) ||
            look_up(&survey->used, real_path(path)) || !is_golden_file(path))
            continue;
        const bool is_elsewhere =
            ends_with(path, ".txt") && is_declared_in(survey, directory, kernel);
        add_unique(is_elsewhere ? &survey->unused.elsewhere : &survey->unused.orphans, path);
    }
}

struct unused_golden find_unused_golden(const struct session *session)
{
    struct survey survey = {.session = session};
    strings directories = copy_of(session->project.directories);
    EACH (build, session->builds) {
        EACH (kernel, (*build)->kernels) {
            if (exists(golden_path(kernel)))
                add_key(&survey.used, real_path(golden_path(kernel)));
            if (exists(kernel->file) && add_key(&survey.declaring, real_path(kernel->file)))
                PUSH(directories, directory_of(kernel->file));
        }
    }
    EACH (directory, directories)
        survey_directory(&survey, *directory);
    return survey.unused;
}
