#include "session.h"

#include <fnmatch.h>

#include "../base/file.h"
#include "../base/parallel.h"
#include "../base/table.h"
#include "../target/toolchain.h"

static bool uses_default_targets(const struct session *session)
{
    return session->request->targets.count == 0 && session->project.targets.count == 0;
}

static target_list chosen_targets(const struct session *session)
{
    const bool is_default = uses_default_targets(session);
    const target_list candidates = is_default || session->request->targets.count
                                       ? find_targets(session->request->targets)
                                       : session->project.targets;
    target_list chosen = {0};
    struct table seen = {0};
    EACH (target, candidates)
        if (add_key(&seen, (*target)->name) && (!is_default || (*target)->is_default))
            PUSH(chosen, *target);
    return chosen;
}

static strings or_default(strings given, const char *fallback)
{
    return given.count ? given : split(fallback, ",");
}

/* A GCC that is named by its path serves only the targets of its kind. */
static strings compilers_for(const struct request *request, const struct target *target)
{
    const strings asked = or_default(request->compilers, "gcc");
    strings able = {0};
    EACH (compiler, asked)
        if (can_build_for(*compiler, target))
            PUSH(able, *compiler);
    return is_native(target) ? or_default(able, "gcc") : able;
}

struct session plan_session(const struct request *request)
{
    struct session session = {.request = request, .project = load_project(request->paths)};
    const target_list targets = chosen_targets(&session);
    check_sections(&session.project);
    const strings opts = or_default(request->opts, "O2");
    strings used = {0};
    bool has_cross_target = false;
    EACH (target, targets) {
        const strings compilers = compilers_for(request, *target);
        if (compilers.count == 0 && !uses_default_targets(&session))
            die("%s cannot build for %s, which needs a GCC like %s-gcc",
                join(request->compilers, " or "), (*target)->name, (*target)->toolchain);
        has_cross_target |= !is_native(*target);
        PUSH_ALL(used, compilers);
        EACH (compiler, compilers)
            EACH (opt, opts)
                PUSH(session.recipes, (struct recipe){.target = *target,
                                                      .compiler = *compiler,
                                                      .opt = *opt,
                                                      .cflags = request->cflags,
                                                      .ldflags = request->ldflags});
    }
    EACH (compiler, request->compilers)
        if (!contains(used, *compiler) && has_cross_target)
            die("%s builds for none of the targets; name one that it does with --target",
                *compiler);
    return session;
}

struct build_options build_options_for(const struct request *request)
{
    const char *directory = request->build_directory ? request->build_directory : ".lanecheck";
    return (struct build_options){.directory = open_build_directory(directory),
                                  .jobs = request->jobs};
}

bool matches(strings patterns, const char *name)
{
    EACH (pattern, patterns)
        if (fnmatch(*pattern, name, 0) == 0)
            return true;
    return patterns.count == 0;
}

bool is_kernel_selected(const struct request *request, const struct kernel *kernel)
{
    return matches(request->kernels, kernel->name);
}

uint32_t selected_variants(const struct request *request, const struct kernel *kernel)
{
    uint32_t variants = 0;
    for (size_t i = 1; i < kernel->functions.count; i++)
        variants |= (uint32_t)matches(request->variants, kernel->functions.items[i].name) << i;
    return variants;
}

static const char *unused_pattern(const char *what, strings patterns, strings names)
{
    EACH (pattern, patterns) {
        bool is_used = false;
        EACH (name, names)
            is_used |= fnmatch(*pattern, *name, 0) == 0;
        if (!is_used)
            return format("no %s matches '%s'%s", what, *pattern, suggestion(*pattern, names));
    }
    return NULL;
}

static const char *check_filters(const struct session *session)
{
    strings kernels = {0}, variants = split(AUTO_ROW, " ");
    EACH (build, session->builds) {
        EACH (kernel, (*build)->kernels) {
            add_unique(&kernels, kernel->name);
            if (session->request->variants.count && is_kernel_selected(session->request, kernel))
                EACH (function, kernel->functions)
                    add_unique(&variants, function->name);
        }
    }
    if (kernels.count == 0)
        return format("there is no LC_KERNEL in %s; 'lanecheck new NAME' writes an example",
                      join(session->request->paths, ", "));
    const char *unused = unused_pattern("kernel", session->request->kernels, kernels);
    return unused ? unused : unused_pattern("variant", session->request->variants, variants);
}

struct opening {
    struct session *session;
    struct image_paths *images;
};

static const char *open_one(void *context, size_t job)
{
    const struct opening *opening = context;
    const struct session *session = opening->session;
    session->builds.items[job] = open_build(&session->recipes.items[job], opening->images[job]);
    return session->builds.items[job]->error;
}

const char *open_session(struct session *session, struct build_options options)
{
    const size_t count = session->recipes.count;
    EACH (recipe, session->recipes) {
        require_qemu(recipe->target);
        PUSH(session->builds, NULL);
    }
    session->build_directory = options.directory;
    struct opening opening = {session, allocate(count * sizeof *opening.images)};
    const char *error = build_images(&session->project, session->recipes, options, opening.images);
    if (error)
        return format("the build failed: %s", error);
    return run_jobs("starting", count, options.jobs, open_one, &opening);
}

/* Whether the recipe has a variant that neither a default target nor one in `covered` can run. */
static bool is_needed(const struct session *session, struct recipe recipe, struct table *covered)
{
    const struct declarations found =
        find_declarations(&session->project, recipe, build_options_for(session->request));
    bool has_new_variant = false;
    EACH (variant, found.variants)
        if (matches(session->request->kernels, variant->kernel) &&
            !is_default_feature(variant->feature) && has_feature(recipe.target, variant->feature))
            has_new_variant |=
                add_key(covered, format("%s %s", variant->kernel, variant->function));
    if (has_new_variant || !found.rejected_spec)
        return has_new_variant;

    /* A spec may well need NEON or Helium. If it fails on a target that has NEON, the cause is in
     * its code for the newer features, such as <arm_sme.h>, and the build will report that. */
    if (has_feature(recipe.target, "neon"))
        return true;
    note("%s does not compile for %s, so any variants for that target are not checked",
         shown_path(found.rejected_spec), recipe.target->name);
    return false;
}

/* Where no targets were named, adds recipes for those that only some variant needs. */
static void add_needed_targets(struct session *session)
{
    const recipe_list defaults = session->recipes;
    const target_list targets =
        uses_default_targets(session) ? optional_targets() : (target_list){0};
    struct table covered = {0};
    recipe_list all = COPY_OF(defaults);
    EACH (target, targets) {
        /* It is built in all the ways that the first target with its toolchain is. */
        const size_t count = all.count;
        const struct target *model = NULL;
        bool joins = false;
        EACH (recipe, defaults) {
            if (!model && equal(recipe->target->toolchain, (*target)->toolchain))
                model = recipe->target;
            if (recipe->target != model)
                continue;
            PUSH(all, *recipe);
            all.items[all.count - 1].target = *target;
            joins |= is_needed(session, all.items[all.count - 1], &covered);
        }
        if (!joins)
            all.count = count;
    }
    session->recipes = all;
}

static const char *build_all(struct session *session, bool is_quiet)
{
    struct build_options options = build_options_for(session->request);
    options.is_quiet = is_quiet;
    add_needed_targets(session);
    const char *error = open_session(session, options);
    return error ? error : check_filters(session);
}

void build_session(struct session *session)
{
    die_on(build_all(session, false));
}

const char *try_build_session(struct session *session)
{
    return build_all(session, true);
}

strings command_for(const struct request *request, const char *subcommand,
                    const struct build *build, const struct kernel *kernel)
{
    strings command = {0};
    ADD(&command, request->program, subcommand);
    EACH (path, request->paths)
        PUSH(command, **path == '-' ? format("./%s", *path) : *path);
    if (request->build_directory)
        ADD(&command, "--build-dir", request->build_directory);
    if (request->cflags.count)
        ADD(&command, "--cflags", shell_line(request->cflags));
    if (request->ldflags.count)
        ADD(&command, "--ldflags", shell_line(request->ldflags));
    if (request->timeout > 0)
        ADD(&command, "--timeout", real_text(request->timeout));
    if (build)
        ADD(&command, "--target", build->recipe.target->argument);
    if (build && !equal(build->recipe.compiler, "gcc"))
        ADD(&command, "--cc", build->recipe.compiler);
    if (build && !equal(build->recipe.opt, "O2"))
        ADD(&command, "--opt", build->recipe.opt);
    ADD(&command, "--kernel", kernel->name);
    return command;
}
