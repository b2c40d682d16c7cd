#include "orphans.h"

#include <string.h>

#include "../base/file.h"
#include "../base/table.h"
#include "verify.h"

struct survey {
    const struct session *session;
    struct table used;           /* the real paths of the golden files of compiled kernels */
    strings specs;               /* the sources of those kernels */
    strings built, cannot_build; /* names of targets */
};

static void add_builds(struct survey *survey, const struct session *session)
{
    EACH (build, session->builds) {
        PUSH(survey->built, (*build)->recipe.target->name);
        EACH (kernel, (*build)->kernels) {
            add_unique(&survey->specs, kernel->file);
            if (exists(golden_path(kernel)))
                add_key(&survey->used, real_path(golden_path(kernel)));
        }
    }
}

static bool runs_here(const struct target *target)
{
    struct runner runner;
    return !target->remote.count && find_compiler(target, "gcc").path &&
           (!find_runner(target, false, &runner) || !find_runner(target, true, &runner));
}

/* Adds the kernels of a target that the run may not have. False if it cannot be built here. */
static bool ask_target(struct survey *survey, const char *name)
{
    const target_list targets = known_targets();
    EACH (target, targets) {
        if (!equal((*target)->name, name) || contains(survey->built, name) ||
            contains(survey->cannot_build, name) || !runs_here(*target))
            continue;
        struct request request = *survey->session->request;
        request.targets = request.compilers = request.opts = (strings){0};
        request.kernels = request.variants = (strings){0};
        PUSH(request.targets, (*target)->argument);
        struct session session = plan_session(&request);
        if (try_build_session(&session))
            PUSH(survey->cannot_build, name);
        else
            add_builds(survey, &session);
    }
    return contains(survey->built, name);
}

/* False if the command named only some of its C files, so that another may declare a kernel. */
static bool is_whole_directory(const struct survey *survey, const char *directory)
{
    const struct project *project = &survey->session->project;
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

/* A kernel under `#ifdef __arm__` is missing from most builds, but not from the one that wrote its
 * file. So a file is an orphan if its writer no longer has the kernel. If the writer cannot be
 * built, that is assumed of the host, whose kernels are seldom its alone, and not of others. */
static bool is_orphan(struct survey *survey, const char *path)
{
    const char *writer = read_golden(path).writer;
    const char *target = writer ? trimmed(writer, strcspn(writer, " ")) : "host";
    return (ask_target(survey, target) || !writer) && !look_up(&survey->used, real_path(path));
}

/* Other tools keep text files in directories called golden too. */
static strings unused_files(const struct survey *survey)
{
    strings directories = copy_of(survey->session->project.directories), unused = {0};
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
                !look_up(&survey->used, real_path(path)) && add_key(&seen, real_path(path)) &&
                read_golden(path).is_ours)
                PUSH(unused, path);
        }
    }
    return unused;
}

struct unused_golden find_unused_golden(const struct session *session)
{
    struct survey survey = {.session = session};
    add_builds(&survey, session);
    const strings paths = unused_files(&survey);
    struct unused_golden unused = {0};
    EACH (path, paths) {
        if (is_whole_directory(&survey, directory_of(directory_of(*path))) &&
            is_orphan(&survey, *path))
            PUSH(unused.orphans, format("%s is an orphan: no spec beside it has a kernel of that "
                                        "name; rename or move it after its kernel, or delete it",
                                        shown_path(*path)));
        else
            PUSH(unused.elsewhere, format("%s was left alone: its kernel is not built here; name "
                                          "its sources or its --target",
                                          shown_path(*path)));
    }
    return unused;
}
