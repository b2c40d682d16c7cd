#include "names.h"

#include "../base/file.h"
#include "../run/guest.h"

static strings functions_in_builds(const struct session *session, const char *name)
{
    strings names = {0};
    EACH (build, session->builds) {
        EACH (kernel, (*build)->kernels) {
            if (!equal(kernel->name, name))
                continue;
            EACH (function, kernel->functions)
                add_unique(&names, function->name);
            EACH (function, kernel->absent)
                add_unique(&names, function->name);
        }
    }
    return names;
}

/* Also those under an #if that is false for every target of the run. */
static void add_declared_variants(strings *names, const struct session *session,
                                  const struct kernel *kernel)
{
    strings spec = {0};
    PUSH(spec, kernel->file);
    const struct declarations found = declared_in(&session->project, session->request, spec, true);
    EACH (variant, found.variants)
        if (equal(variant->kernel, kernel->name))
            add_unique(names, variant->function);
}

void require_tested_names(const struct session *session, job_list jobs)
{
    struct table seen = {0};
    EACH (job, jobs) {
        const struct kernel *kernel = job->kernel;
        EACH (name, job->tested) {
            if (!add_key(&seen, format("%s %s", kernel->name, *name)))
                continue;
            strings names = functions_in_builds(session, kernel->name);
            if (!contains(names, *name))
                add_declared_variants(&names, session, kernel);
            if (!contains(names, *name))
                die("%s:%d: %s: lc_testing names '%s', which is none of the kernel's functions%s",
                    shown_path(kernel->file), kernel->line, kernel->name, *name,
                    suggestion(*name, names));
        }
    }
}

/* Runs the reference of another shard's job, only to see which settings it takes. */
static void add_usage_of(struct usage *usage, const struct request *request, const struct job *job,
                         uint32_t cases)
{
    struct guest *guest =
        open_guest((struct guest_options){.build = job->build,
                                          .vector_bits = job->kernel->lengths.items[0],
                                          .timeout = request->timeout,
                                          .is_muted = true});
    struct outcome outcome = {0};
    run_sweep(
        guest, job->kernel,
        &(const struct sweep){.seed = request->seed, .cases = cases, .settings = request->settings},
        &outcome);
    add_usage(usage, outcome.usage);
    close_guest(guest);
}

void require_used_settings(const struct request *request, job_list jobs)
{
    enum { FIRST_LOOK = 50 };
    struct usage usage = {0};
    EACH (job, jobs)
        add_usage(&usage, job->usage);
    /* Nearly every draw shows in the first cases. */
    const uint32_t cases[] = {FIRST_LOOK, request->cases};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct table asked = {0};
        EACH (job, jobs)
            if (!job->is_in_shard && find_unused_setting(request->settings, usage) &&
                add_key(&asked, job->kernel->name))
                add_usage_of(&usage, request, job, cases[i]);
    }
    const char *unused = find_unused_setting(request->settings, usage);
    if (unused)
        die("--set: %s", unused);
}
