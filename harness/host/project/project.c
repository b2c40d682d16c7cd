#include "project.h"

#include <strings.h>
#include <sys/stat.h>

#include "../../model/fault.h"
#include "../base/file.h"
#include "../base/table.h"
#include "search.h"
#include "source.h"

const char *const reason_names[REASONS] = {"vacuous", "incomplete", "no-target"};

static const char keys[] = "version targets sources reference twin exclude include define cflags "
                           "twin_cflags ldflags compile_commands allow known vector_bits";

static void read_targets(struct project_file *ini, const struct ini_entry *entry)
{
    if (*entry->section)
        die("%s: 'targets' belongs above the first section", entry->where);
    EACH (word, entry->words) {
        const strings names = split(*word, directory_holds(ini->directory, *word) ? "" : ",");
        EACH (name, names)
            PUSH(ini->targets, find_target(*name, ini->directory));
    }
}

static void read_allowed(struct ini_entry *entry)
{
    strings known = {0};
    for (size_t kind = 0; kind < LC_KINDS; kind++)
        if (lc_kinds[kind].is_warning)
            PUSH(known, lc_kinds[kind].name);
    for (size_t reason = 0; reason < REASONS; reason++)
        PUSH(known, reason_names[reason]);
    entry->words = listed_names(entry);
    EACH (name, entry->words) {
        *name = lower_case(*name);
        if (!contains(known, *name))
            die("%s: there is no warning or reason called '%s'%s", entry->where, *name,
                suggestion(*name, known));
    }
}

struct loader {
    struct project project;
    struct table inside, visited; /* directories */
};

static void read_ini(struct loader *loader, const char *directory)
{
    struct project_file ini = {
        .directory = directory,
        .entries = read_ini_file(resolve_path(directory, "lanecheck.ini"), split(keys, " ")),
        .is_outside = !look_up(&loader->inside, directory)};
    EACH (entry, ini.entries) {
        if (equal(entry->key, "targets"))
            read_targets(&ini, entry);
        else if (equal(entry->key, "allow"))
            read_allowed(entry);
        else if (equal(entry->key, "vector_bits"))
            read_lengths(entry);
        else if (is_in_words(entry->key, "sources reference twin"))
            EACH (word, entry->words)
                PUSH_ALL(ini.named, files_named(directory, *word));
    }
    add_keys(&ini.is_named, ini.named);
    if (!ini.is_outside)
        add_keys(&loader->project.is_own, ini.named);
    PUSH(loader->project.inis, ini);
}

/* Anyone may put a file in a directory such as /tmp. */
static bool is_public(const char *directory)
{
    struct stat status;
    return stat(directory, &status) == 0 && (status.st_mode & S_ISVTX) &&
           (status.st_mode & S_IWOTH);
}

/* That of the directory, after those above it. */
static void load_inis(struct loader *loader, const char *directory)
{
    if (!add_key(&loader->visited, directory) || equal(name_of(directory), REVISION_DIRECTORY) ||
        (is_public(directory) && !look_up(&loader->inside, directory)))
        return;
    load_inis(loader, directory_of(directory));
    if (directory_holds(directory, "lanecheck.ini"))
        read_ini(loader, directory);
}

struct project load_project(strings paths)
{
    struct loader loader = {0};
    struct project *project = &loader.project;
    struct search search = {0};
    EACH (path, paths) {
        add_unique(&project->paths, absolute_path(*path));
        find_files(absolute_path(*path), &search);
    }
    project->files = search.files;
    add_keys(&project->is_own, project->files);
    EACH (path, project->paths)
        if (is_compiled(*path))
            add_unique(&search.directories, directory_of(*path));
    project->directories = search.directories;

    add_keys(&loader.inside, project->directories);
    EACH (directory, project->directories)
        load_inis(&loader, *directory);
    bool has_own_ini = false;
    /* By index, because the list grows. */
    for (size_t i = 0; i < project->inis.count; i++) {
        has_own_ini |= !project->inis.items[i].is_outside;
        const strings named = project->inis.items[i].named;
        EACH (file, named)
            if (is_compiled(*file))
                load_inis(&loader, directory_of(*file));
    }
    if (project->files.count == 0 && !has_own_ini)
        die("there are no .c or .S files in %s; 'lanecheck new NAME' writes a first kernel",
            join(paths, ", "));
    return *project;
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
                if (!is_among(*scope, names) &&
                    !directory_holds(ini->directory, format("%s.ini", *scope)))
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

const struct project_file *ini_with_targets(const struct project *project, const char *path)
{
    const struct project_file *nearest = NULL;
    EACH (ini, project->inis)
        if (ini->targets.count && is_beneath(path, ini->directory) &&
            (!nearest || is_beneath(ini->directory, nearest->directory)))
            nearest = ini;
    return nearest;
}

/* With the targets of the folders beneath, whose kernels may need the file too. */
static void add_targets(target_list *targets, const struct project *project,
                        const struct project_file *ini)
{
    EACH (other, project->inis)
        if (is_beneath(other->directory, ini->directory))
            PUSH_ALL(*targets, other->targets);
}

target_list targets_of_file(const struct project *project, const char *file)
{
    target_list targets = {0};
    if (ini_with_targets(project, file))
        add_targets(&targets, project, ini_with_targets(project, file));
    EACH (ini, project->inis) {
        if (!look_up(&ini->is_named, file) || is_beneath(file, ini->directory))
            continue;
        if (!ini_with_targets(project, ini->directory))
            return (target_list){0};
        add_targets(&targets, project, ini_with_targets(project, ini->directory));
    }
    return targets;
}

bool covers_spec(const struct project_file *ini, const char *spec)
{
    return is_beneath(spec, ini->directory) || look_up(&ini->is_named, spec);
}

ini_entries nearest_entries(const struct project *project, const char *key, const char *spec,
                            const struct target *target)
{
    ini_entries nearest = {0};
    EACH (ini, project->inis) { /* each comes after those above it */
        ini_entries own = {0};
        EACH (entry, ini->entries)
            if (equal(entry->key, key) && applies(entry, target) && covers_spec(ini, spec))
                PUSH(own, *entry);
        nearest = own.count ? own : nearest;
    }
    return nearest;
}

bool is_allowed(const struct project *project, const char *name, const char *spec,
                const struct target *target)
{
    EACH (ini, project->inis)
        EACH (entry, ini->entries)
            if (equal(entry->key, "allow") && contains(entry->words, name) &&
                (!target || applies(entry, target)) && covers_spec(ini, spec))
                return true;
    return false;
}
