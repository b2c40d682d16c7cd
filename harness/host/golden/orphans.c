#include "orphans.h"

#include "../base/file.h"
#include "../base/table.h"
#include "../project/search.h"
#include "verify.h"

struct survey {
    const struct session *session;
    strings specs;         /* of the run's kernels */
    struct table declared; /* the real paths of the golden files whose kernels are known */
    strings asked;         /* the names of the targets whose kernels those are */
};

static void add_kernel(struct survey *survey, const char *name, const char *spec)
{
    const char *path = golden_path(&(const struct kernel){.name = name, .file = spec});
    if (exists(path))
        add_key(&survey->declared, real_path(path));
}

static void ask_preprocessor(struct survey *survey, const struct target *target)
{
    if (contains(survey->asked, target->name) || !can_preprocess_for(target))
        return;
    PUSH(survey->asked, target->name);
    const struct declarations found =
        declared_for(survey->session->project, survey->session->request, target);
    EACH (kernel, found.kernels)
        add_kernel(survey, kernel->name, kernel->spec);
}

/* A kernel under `#ifdef __arm__` is missing from most builds, so every target is asked. If the one
 * that wrote the file cannot be asked here, it may still have the kernel. */
static bool is_orphan(struct survey *survey, const char *path)
{
    const target_list targets = known_targets();
    EACH (target, targets) {
        ask_preprocessor(survey, *target);
        if (look_up(&survey->declared, real_path(path)))
            return false;
    }
    const char *writer = read_golden(path).writer;
    return !writer || contains(survey->asked, split(writer, " ").items[0]);
}

/* False if the run leaves out a C file there that may declare a kernel. */
static bool is_whole_directory(const struct survey *survey, const char *directory)
{
    const struct project *project = &survey->session->project;
    EACH (left, survey->session->builds.items[0]->product->left_out)
        if (left->is_excluded && equal(directory_of(left->file), directory) &&
            may_be_spec(left->file))
            return false;
    EACH (path, project->paths)
        if (is_beneath(directory, *path))
            return true;
    const strings names = list_directory(directory);
    EACH (name, names) {
        const char *path = resolve_path(directory, *name);
        if (ends_with(path, ".c") && !contains(project->files, path) &&
            !contains(survey->specs, path))
            return false;
    }
    return true;
}

/* Other tools keep text files in directories called golden too. */
static strings unused_files(const struct survey *survey)
{
    strings directories = COPY_OF(survey->session->project.directories), unused = {0};
    EACH (spec, survey->specs)
        add_unique(&directories, directory_of(*spec));
    struct table seen = {0};
    EACH (directory, directories) {
        const char *golden = resolve_path(*directory, "golden");
        const strings names = is_directory(golden) ? list_directory(golden) : (strings){0};
        EACH (name, names) {
            const char *path = resolve_path(golden, *name);
            if (matches(survey->session->request->kernels, stem_of(*name)) &&
                ends_with(lower_case(path), ".txt") && is_file(path) &&
                !look_up(&survey->declared, real_path(path)) && add_key(&seen, real_path(path)) &&
                read_golden(path).is_ours)
                PUSH(unused, path);
        }
    }
    return unused;
}

struct unused_golden find_unused_golden(const struct session *session)
{
    struct survey survey = {.session = session};
    EACH (build, session->builds) {
        PUSH(survey.asked, (*build)->recipe.target->name);
        EACH (kernel, (*build)->kernels) {
            add_unique(&survey.specs, kernel->file);
            add_kernel(&survey, kernel->name, kernel->file);
        }
    }
    const strings paths = unused_files(&survey);
    struct unused_golden unused = {0};
    EACH (path, paths) {
        if (is_whole_directory(&survey, directory_of(directory_of(*path))) &&
            is_orphan(&survey, *path)) {
            PUSH(unused.orphans, format("%s is an orphan: no spec beside it has a kernel of that "
                                        "name; rename or move it after its kernel, or delete it",
                                        shown_path(*path)));
            PUSH(unused.orphan_paths, *path);
        } else {
            PUSH(unused.elsewhere, format("%s was left alone: its kernel is not built here; name "
                                          "its sources or its --target",
                                          shown_path(*path)));
        }
    }
    return unused;
}
