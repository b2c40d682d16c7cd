#include "failures.h"

#include <string.h>

#include "../base/file.h"

const char *compile_error_of(const struct product *product, const char *source)
{
    EACH (object, product->objects)
        if (object->compile && object->compile->has_failed && equal(object->unit.source, source))
            return format("%s%s", object->unit.role == UNIT_TWIN ? "in its twin, " : "",
                          replaced(object->compile->first_error, source, name_of(source)));
    return NULL;
}

/* Of the nearest lanecheck.ini that covers the file, or else the place for a new one. */
static const char *directory_for(const struct project *project, const char *file)
{
    const char *directory = NULL;
    EACH (ini, project->inis)
        if (look_up(&ini->is_named, file) || is_beneath(file, ini->directory))
            directory = ini->directory;
    EACH (path, project->paths)
        if (!directory && is_directory(*path) && is_beneath(file, *path))
            directory = *path;
    return directory ? directory : directory_of(file);
}

/* One `exclude` line. */
struct exclusion {
    const char *directory, *targets; /* "" for all of them */
    strings files;
};

typedef LIST(struct exclusion) exclusion_list;

static void add_exclusion(exclusion_list *lines, const char *directory, const char *targets,
                          const char *file)
{
    size_t at = 0;
    while (at < lines->count && !(equal(lines->items[at].directory, directory) &&
                                  equal(lines->items[at].targets, targets)))
        at++;
    if (at == lines->count)
        PUSH(*lines, (struct exclusion){.directory = directory, .targets = targets});
    PUSH(lines->items[at].files, relative_path(directory, file));
}

/* A line for all targets has to come before any section. */
static int compare_exclusions(const void *a, const void *b)
{
    const struct exclusion *x = a, *y = b;
    const int by_directory = strcmp(x->directory, y->directory);
    return by_directory ? by_directory : strcmp(x->targets, y->targets);
}

static void append_exclusions(text *to, exclusion_list lines)
{
    SORT(lines, compare_exclusions);
    EACH (line, lines) {
        append(to,
               "\nTo go on without %s, add this to %s%s:", line->files.count > 1 ? "them" : "it",
               shown_path(resolve_path(line->directory, "lanecheck.ini")),
               *line->targets ? "" : ", above any section");
        if (*line->targets)
            append(to, "\n  [%s]", line->targets);
        append(to, "\n  exclude = %s", shell_line(line->files));
    }
}

const char *failed_files_text(const struct project *project, product_list products, size_t fewest)
{
    strings files = {0}, all_targets = {0};
    EACH (product, products) {
        add_unique(&all_targets, product->recipe.target->name);
        EACH (object, product->objects)
            if (object->compile && object->compile->has_failed)
                PUSH(files, object->unit.source);
    }
    files = distinct(files);
    if (files.count < fewest)
        return NULL;

    text all = {0};
    exclusion_list lines = {0};
    append(&all, "could not compile %s:", plural(files.count, "file"));
    EACH (file, files) {
        strings targets = {0};
        const char *first_error = NULL;
        EACH (product, products) {
            const char *error = compile_error_of(product, *file);
            first_error = first_error ? first_error : error;
            if (error)
                add_unique(&targets, product->recipe.target->name);
        }
        append(&all, "\n  %s for %s: %s", shown_path(*file), join(targets, ", "), first_error);
        add_exclusion(&lines, directory_for(project, *file),
                      targets.count < all_targets.count ? join(targets, " ") : "", *file);
    }
    append_exclusions(&all, lines);
    return text_of(&all);
}
