#include "project.h"

#include <strings.h>

#include "../../model/fault.h"
#include "../base/file.h"
#include "../base/table.h"
#include "source.h"

const char build_directory_marker[] = "lanecheck.lock";

static const char keys[] = "version targets sources reference twin exclude include define cflags "
                           "twin_cflags ldflags compile_commands allow";

struct search {
    strings files, directories;
    struct table visited; /* both of those; it also stops a loop of links */
};

static bool holds(const char *directory, const char *name)
{
    return exists(resolve_path(directory, name));
}

static bool is_build_output(const char *directory)
{
    return holds(directory, build_directory_marker) || holds(directory, "CMakeCache.txt") ||
           equal(name_of(directory), "CMakeFiles") || equal(name_of(directory), "meson-private");
}

static void find_files(const char *path, struct search *search)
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

/* A symbolic link to a file keeps its own name, since names select files. */
static const char *absolute_path(const char *path)
{
    const char *real = real_path(path);
    if (is_directory(real))
        return real;
    if (language_of(path) == NOT_A_SOURCE)
        die("%s is not a directory, a source (.c, .cpp, .S), an object (.o) or an archive (.a)",
            path);
    return resolve_path(real_path(directory_of(path)), name_of(path));
}

static void read_targets(struct project *project, const struct ini_entry *entry,
                         const char *directory)
{
    if (*entry->section)
        die("%s: 'targets' belongs above the first section", entry->where);
    EACH (word, entry->words) {
        const strings names = split(*word, holds(directory, *word) ? "" : ",");
        EACH (name, names)
            PUSH(project->targets, find_target(*name, directory));
    }
}

static void read_allowed(struct project *project, struct ini_entry *entry)
{
    strings known = {0};
    for (size_t kind = 0; kind < LC_KINDS; kind++)
        if (lc_kinds[kind].is_warning)
            PUSH(known, lc_kinds[kind].name);
    entry->words = listed_names(entry);
    EACH (name, entry->words) {
        *name = lower_case(*name);
        if (!contains(known, *name))
            die("%s: there is no warning called '%s'%s", entry->where, *name,
                suggestion(*name, known));
        add_unique(&project->allow, *name);
    }
}

static void load_ini(struct project *project, const char *directory)
{
    if (!holds(directory, "lanecheck.ini"))
        return;
    const struct project_file ini = {
        directory, read_ini_file(resolve_path(directory, "lanecheck.ini"), split(keys, " "))};
    PUSH(project->inis, ini);
    EACH (entry, ini.entries) {
        if (equal(entry->key, "targets"))
            read_targets(project, entry, directory);
        else if (equal(entry->key, "allow"))
            read_allowed(project, entry);
    }
}

struct project load_project(strings paths)
{
    struct project project = {0};
    struct search search = {0};
    EACH (path, paths) {
        add_unique(&project.paths, absolute_path(*path));
        find_files(absolute_path(*path), &search);
    }
    project.files = search.files;
    EACH (path, project.paths)
        if (is_compiled(*path))
            add_unique(&search.directories, directory_of(*path));
    project.directories = search.directories;
    EACH (directory, project.directories)
        load_ini(&project, *directory);
    if (project.files.count == 0 && project.inis.count == 0)
        die("there are no .c or .S files in %s; 'lanecheck new NAME' writes a first kernel",
            join(paths, ", "));
    return project;
}

/* Letter case is ignored, unless the scope is spelt exactly as some feature is. */
static bool is_among(const char *scope, strings names)
{
    const bool is_exact = contains(known_features(), scope);
    EACH (name, names)
        if (is_exact ? equal(*name, scope) : strcasecmp(*name, scope) == 0)
            return true;
    return false;
}

void check_sections(const struct project *project)
{
    strings names = known_features();
    PUSH(names, "any");
    const target_list targets = known_targets();
    EACH (target, targets)
        PUSH(names, (*target)->name);

    EACH (ini, project->inis) {
        EACH (entry, ini->entries) {
            const strings scopes = split(entry->section, " \t,");
            EACH (scope, scopes)
                if (!is_among(*scope, names) && !holds(ini->directory, format("%s.ini", *scope)))
                    die("%s: the section [%s] names no target or feature%s", entry->where, *scope,
                        suggestion(*scope, names));
        }
    }
}

bool applies(const struct ini_entry *entry, const struct target *target)
{
    const strings scopes = split(entry->section, " \t,");
    if (scopes.count == 0)
        return true;
    strings names = COPY_OF(target->features);
    ADD(&names, target->name, "any");
    EACH (scope, scopes)
        if (is_among(*scope, names))
            return true;
    return false;
}

strings paths_matching(const char *directory, const char *pattern)
{
    strings paths = {0};
    if (exists(resolve_path(directory, pattern))) {
        PUSH(paths, resolve_path(directory, pattern));
        return paths;
    }
    const strings matches = files_matching(directory, pattern);
    EACH (match, matches)
        if (is_directory(*match) || language_of(*match) != NOT_A_SOURCE)
            PUSH(paths, *match);
    return paths;
}

strings files_named(const struct project_file *ini, const char *word)
{
    struct search search = {0};
    const strings paths = paths_matching(ini->directory, word);
    EACH (path, paths)
        find_files(absolute_path(*path), &search);
    return search.files;
}

static bool covers(const struct project_file *ini, const char *file)
{
    if (is_beneath(file, ini->directory))
        return true;
    EACH (entry, ini->entries)
        if (equal(entry->key, "sources"))
            EACH (word, entry->words)
                if (contains(files_named(ini, *word), file))
                    return true;
    return false;
}

bool is_allowed(const struct project *project, const char *warning, const char *spec,
                const struct target *target)
{
    EACH (ini, project->inis)
        EACH (entry, ini->entries)
            if (equal(entry->key, "allow") && contains(entry->words, warning) &&
                applies(entry, target) && covers(ini, spec))
                return true;
    return false;
}
