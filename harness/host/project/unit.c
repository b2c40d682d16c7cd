#include "unit.h"

#include <string.h>

#include "../base/file.h"
#include "../base/table.h"
#include "compile_commands.h"
#include "flags.h"
#include "recorded_flags.h"
#include "search.h"

/* What one lanecheck.ini says, for one target. */
struct ini_view {
    const struct project_file *ini;
    struct table added;
    strings flags, twin_flags;
    const struct compile_commands *commands;
    const struct lender *lender;
};

typedef LIST(struct ini_view *) view_list;

/* What they all say of the files. */
struct selection {
    const struct project *project;
    const struct target *target;
    view_list views;
    strings files, ldflags;
    strings elsewhere; /* listed for other targets */
    struct table listed, references, twins, excluded;
    struct table chosen, withheld; /* by a section for this target, and for another */
};

static void add_file(struct selection *selection, const char *file)
{
    if (add_key(&selection->listed, file))
        PUSH(selection->files, file);
}

static void add_sources(struct selection *selection, struct ini_view *view,
                        const struct ini_entry *entry, const char *word)
{
    const bool is_ours = applies(entry, selection->target), is_twin = equal(entry->key, "twin");
    const strings files = files_named(view->ini->directory, word);
    if (*entry->section)
        add_keys(is_ours ? &selection->chosen : &selection->withheld, files);
    if (!is_ours) {
        PUSH_ALL(selection->elsewhere, files);
        return;
    }
    if (!selection->project->only.count && files.count == 0 &&
        paths_matching(view->ini->directory, word).count == 0)
        die("%s: no source matches '%s'; paths are relative to this file, and need quotes if they "
            "hold a space",
            entry->where, word);
    EACH (file, files) {
        if (is_twin && !is_compiled(*file))
            die("%s: %s is already built, and a twin needs a source", entry->where,
                shown_path(*file));
        add_file(selection, *file);
    }
    add_keys(&view->added, files);
    if (!equal(entry->key, "sources"))
        add_keys(is_twin ? &selection->twins : &selection->references, files);
}

/* A run on a folder that the file above it excludes is still a run on that folder. */
static void add_exclusions(struct selection *selection, const struct project_file *ini,
                           const char *word)
{
    const strings paths = paths_matching(ini->directory, word);
    EACH (path, paths) {
        bool is_asked_for = false;
        EACH (asked, selection->project->paths)
            is_asked_for |= ini->is_outside && is_beneath(*asked, absolute_path(*path));
        if (!is_asked_for)
            add_keys(&selection->excluded, files_named(ini->directory, *path));
    }
}

static void add_includes(const struct selection *selection, struct ini_view *view,
                         const struct ini_entry *entry, const char *word)
{
    const strings paths = paths_matching(view->ini->directory, word);
    const size_t count = view->flags.count;
    EACH (path, paths)
        if (is_directory(*path))
            PUSH(view->flags, format("-I%s", real_path(*path)));
    if (view->flags.count == count && !selection->project->only.count)
        die("%s: there is no directory '%s'; paths are relative to this file", entry->where, word);
}

static void apply_word(struct selection *selection, struct ini_view *view,
                       const struct ini_entry *entry, const char *word)
{
    const char *key = entry->key;
    if (equal(key, "sources") || equal(key, "reference") || equal(key, "twin"))
        add_sources(selection, view, entry, word);
    else if (!applies(entry, selection->target))
        return;
    else if (equal(key, "exclude"))
        add_exclusions(selection, view->ini, word);
    else if (equal(key, "include"))
        add_includes(selection, view, entry, word);
    else if (equal(key, "define"))
        PUSH(view->flags, format("-D%s", word));
    else if (equal(key, "cflags"))
        PUSH(view->flags, word);
    else if (equal(key, "twin_cflags"))
        PUSH(view->twin_flags, word);
    else if (equal(key, "ldflags"))
        PUSH(selection->ldflags, word);
    else if (equal(key, "compile_commands"))
        view->commands = load_compile_commands(resolve_path(view->ini->directory, word),
                                               view->ini->directory, entry->where);
}

static struct selection select_files(const struct project *project, const struct target *target)
{
    struct selection selection = {.project = project, .target = target};
    EACH (file, project->files)
        add_file(&selection, *file);
    EACH (ini, project->inis) {
        struct ini_view *view = allocate(sizeof *view);
        view->ini = ini;
        PUSH(selection.views, view);
        EACH (entry, ini->entries)
            EACH (word, entry->words)
                apply_word(&selection, view, entry, *word);
    }
    EACH (view, selection.views)
        if ((*view)->commands)
            (*view)->lender = lender_among((*view)->commands, selection.files);
    EACH (file, selection.elsewhere)
        add_file(&selection, *file); /* only to be left out */
    return selection;
}

static bool is_for_other_targets(const struct selection *selection, const char *file)
{
    const struct project *project = selection->project;
    const target_list targets =
        project->follows_targets ? targets_of_file(project, file) : (target_list){0};
    EACH (target, targets)
        if (*target == selection->target)
            return false;
    return targets.count > 0;
}

/* NULL if the file is built. */
static const char *why_left_out(const struct selection *selection, const char *file,
                                const char *feature)
{
    if (look_up(&selection->excluded, file))
        return "it is excluded";
    if (is_for_other_targets(selection, file))
        return "its lanecheck.ini lists other targets";
    if (look_up(&selection->chosen, file))
        return NULL;
    if (look_up(&selection->withheld, file))
        return "a section lists it for other targets";
    if (language_of(file) == PREBUILT)
        return suits_architecture(file, selection->target) ? NULL
                                                           : "it is for another architecture";
    return !feature || has_feature(selection->target, feature)
               ? NULL
               : format("it is named for %s, which a section of lanecheck.ini can overrule",
                        feature);
}

static bool was_named(const struct project *project, const char *file)
{
    EACH (ini, project->inis)
        if (look_up(&ini->is_named, file))
            return true;
    return contains(project->paths, file);
}

static const char *macros_of(const struct ini_view *view)
{
    strings macros = macro_flags(view->flags);
    SORT(macros, compare_strings);
    return shell_line(macros);
}

static bool give_a_macro_two_values(const struct ini_view *a, const struct ini_view *b)
{
    const strings ours = macro_flags(a->flags), theirs = macro_flags(b->flags);
    EACH (x, ours)
        EACH (y, theirs)
            if (!equal(*x, *y) &&
                equal(trimmed(*x, strcspn(*x, "=")), trimmed(*y, strcspn(*y, "="))))
                return true;
    return false;
}

/* The flags of a lanecheck.ini above a file go into every build of it. But 8/lanecheck.ini with
 * `sources = ../t.c` gets a build with its own macros, and so do two that list the file and give a
 * macro different values. */
static bool asks_for_own_build(const struct selection *selection, const struct ini_view *view,
                               const char *file)
{
    if (!look_up(&view->added, file))
        return false;
    EACH (other, selection->views)
        if (*other != view && look_up(&(*other)->added, file) &&
            give_a_macro_two_values(view, *other))
            return true;
    return !is_beneath(file, view->ini->directory);
}

/* Those whose flags go into the build with these macros. */
static view_list views_of(const struct selection *selection, const char *file, const char *macros)
{
    view_list views = {0};
    EACH (view, selection->views)
        if (asks_for_own_build(selection, *view, file) ? equal(macros_of(*view), macros)
                                                       : is_beneath(file, (*view)->ini->directory))
            PUSH(views, *view);
    return views;
}

/* Adds a unit for each way in which compile_commands.json builds the file, or else one. */
static void add_units(struct unit_set *set, struct unit base, view_list views)
{
    strings flags = {0};
    flag_sets recorded = {0};
    EACH (view, views) {
        PUSH_ALL(flags, (*view)->flags);
        PUSH_ALL(base.twin_flags, (*view)->twin_flags);
        if ((*view)->commands)
            recorded = recorded_flags((*view)->lender, base.source);
    }
    if (recorded.count == 0)
        PUSH(recorded, (strings){0});

    EACH (first, recorded) {
        struct unit unit = base;
        EACH (flag, *first) {
            if (is_dialect_flag(*flag))
                PUSH(unit.dialect, *flag);
            else
                PUSH(unit.flags, *flag);
        }
        PUSH_ALL(unit.flags, flags);
        PUSH(set->units, unit);
    }
}

struct unit_set units_for(const struct project *project, const struct target *target)
{
    const struct selection selection = select_files(project, target);
    const strings features = file_name_features();
    struct unit_set set = {.ldflags = selection.ldflags};
    left_out_list found = {0};
    EACH (file, selection.files) {
        if (project->only.count && !contains(project->only, *file))
            continue;
        const char *feature = feature_of(*file, features),
                   *reason = why_left_out(&selection, *file, feature);
        if (reason) {
            left_out_list *list = was_named(project, *file) ? &set.left_out : &found;
            PUSH(*list, (struct left_out){*file, reason, look_up(&selection.excluded, *file)});
            continue;
        }
        struct unit unit = {.source = *file, .has_twin = look_up(&selection.twins, *file)};
        if (is_named_for(*file, "ref") || look_up(&selection.references, *file))
            unit.role = UNIT_REFERENCE;
        else if (feature)
            unit.role = UNIT_VECTOR;
        if (!is_compiled(*file)) {
            PUSH(set.units, unit);
            continue;
        }

        strings macro_sets = {0};
        EACH (view, selection.views)
            if (asks_for_own_build(&selection, *view, *file))
                add_unique(&macro_sets, macros_of(*view));
        if (macro_sets.count == 0)
            PUSH(macro_sets, "");
        EACH (macros, macro_sets)
            add_units(&set, unit, views_of(&selection, *file, *macros));
    }
    PUSH_ALL(set.left_out, found);
    return set;
}
