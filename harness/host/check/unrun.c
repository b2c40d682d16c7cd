#include "unrun.h"

#include "../base/file.h"
#include "../project/search.h"
#include "../project/source.h"

struct verdict row_without_target(const char *kernel, const char *file, const char *variant,
                                  const char *message)
{
    struct kernel *named = allocate(sizeof *named);
    struct function *function = variant ? allocate(sizeof *function) : NULL;
    *named = (struct kernel){.name = kernel, .file = file};
    if (function)
        function->name = variant;
    struct verdict verdict = {
        .kernel = named, .function = function, .settled = ALL_CHECKS, .golden = GOLDEN_NOT_RUN};
    leave_unchecked(&verdict, CHECK_SWEEP, REASON_NO_TARGET, message);
    return verdict;
}

static const char *variant_key(const char *kernel, const char *variant)
{
    return format("%s %s", kernel, variant);
}

/* Each variant that some build has, and its kernel. */
static struct table find_running(const struct session *session)
{
    struct table running = {0};
    EACH (build, session->builds) {
        EACH (kernel, (*build)->kernels) {
            for (size_t i = 1; i < kernel->functions.count; i++) {
                add_key(&running, kernel->name);
                add_key(&running, variant_key(kernel->name, kernel->functions.items[i].written));
            }
        }
    }
    return running;
}

/* What the C files declare that no build has, though they are not excluded. */
static struct declarations declared_elsewhere(const struct session *session)
{
    struct table built = {0};
    strings files = {0};
    EACH (build, session->builds)
        EACH (object, (*build)->product->objects)
            add_key(&built, object->unit.source);
    EACH (build, session->builds)
        EACH (left, (*build)->product->left_out)
            if (!left->is_excluded && language_of(left->file) == LANGUAGE_C &&
                look_up(&session->project.is_own, left->file) && add_key(&built, left->file) &&
                (session->has_all_targets || may_be_spec(left->file)))
                PUSH(files, left->file);
    return declared_in(&session->project, session->request, files, false);
}

struct rows {
    const struct request *request;
    struct table listed; /* what runs, or has its row */
    verdict_list verdicts;
};

static void add_variant(struct rows *rows, const char *kernel, const char *file,
                        const char *variant, const char *message)
{
    add_key(&rows->listed, kernel);
    if (matches(rows->request->kernels, kernel) && matches(rows->request->variants, variant) &&
        add_key(&rows->listed, variant_key(kernel, variant)))
        PUSH(rows->verdicts, row_without_target(kernel, file, variant, message));
}

static void add_kernel(struct rows *rows, const char *kernel, const char *file, const char *message)
{
    if (matches(rows->request->kernels, kernel) && !rows->request->variants.count &&
        add_key(&rows->listed, kernel))
        PUSH(rows->verdicts, row_without_target(kernel, file, NULL, message));
}

static void add_unbuilt_specs(struct rows *rows, struct declarations found)
{
    EACH (kernel, found.kernels) {
        const char *message = format("no target of the project builds %s; add one to 'targets' in "
                                     "lanecheck.ini, or list the file under 'exclude'",
                                     shown_path(kernel->spec));
        EACH (variant, found.variants)
            if (equal(variant->kernel, kernel->name))
                add_variant(rows, kernel->name, kernel->spec, variant->function, message);
        add_kernel(rows, kernel->name, kernel->spec, message);
    }
}

verdict_list unrun_rows(const struct session *session)
{
    struct rows rows = {.request = session->request, .listed = find_running(session)};
    EACH (build, session->builds)
        EACH (kernel, (*build)->kernels)
            EACH (variant, kernel->absent)
                add_variant(&rows, kernel->name, kernel->file, variant->name,
                            format("no target that builds its spec has the feature %s; add one to "
                                   "'targets' in lanecheck.ini",
                                   variant->feature));
    add_unbuilt_specs(&rows, declared_elsewhere(session));
    EACH (build, session->builds)
        EACH (kernel, (*build)->kernels)
            add_kernel(&rows, kernel->name, kernel->file,
                       "it has no variant on any target; add an LC_VARIANT, or define the macro "
                       "that one is waiting for");
    EACH (spec, session->unread)
        if (!session->request->kernels.count && !session->request->variants.count &&
            add_key(&rows.listed, spec->path))
            PUSH(rows.verdicts,
                 row_without_target(shown_path(spec->path), spec->path, NULL,
                                    format("a header is missing for %s, so its variants for that "
                                           "target are not known; give 'targets' in lanecheck.ini",
                                           spec->target->name)));
    return rows.verdicts;
}

strings unrun_kernels(const struct session *session)
{
    struct rows rows = {.request = session->request, .listed = find_running(session)};
    EACH (build, session->builds)
        EACH (kernel, (*build)->kernels)
            add_kernel(&rows, kernel->name, kernel->file, "");
    const struct declarations found = declared_elsewhere(session);
    EACH (kernel, found.kernels)
        add_kernel(&rows, kernel->name, kernel->spec, "");
    strings names = {0};
    EACH (verdict, rows.verdicts)
        PUSH(names, verdict->kernel->name);
    return names;
}
