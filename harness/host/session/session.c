#include "session.h"

#include <fnmatch.h>

#include "../base/file.h"
#include "../base/parallel.h"
#include "../project/source.h"
#include "../target/toolchain.h"

static bool uses_default_targets(const struct session *session)
{
    return session->request->targets.count == 0 && session->project.targets.count == 0;
}

static target_list chosen_targets(const struct session *session)
{
    /* Files are loaded first, since one may take a built-in target's name. */
    EACH (name, session->request->targets)
        if (is_file(*name))
            find_target(*name, ".");
    target_list asked = {0}, chosen = {0};
    EACH (name, session->request->targets)
        PUSH(asked, find_target(*name, "."));
    const bool is_default = uses_default_targets(session);
    const target_list candidates = is_default    ? known_targets()
                                   : asked.count ? asked
                                                 : session->project.targets;
    strings names = {0};
    EACH (target, candidates) {
        if (!contains(names, (*target)->name) && (!is_default || (*target)->is_default))
            PUSH(chosen, *target);
        PUSH(names, (*target)->name);
    }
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
        add_all(&used, compilers);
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

struct builder start_build(const struct request *request)
{
    return open_builder(request->build_directory ? request->build_directory : ".lanecheck");
}

static void require_success(const char *failure)
{
    if (failure)
        die("%s", failure);
}

static const char *try_build(struct builder *builder, const struct request *request, bool is_quiet)
{
    const char *failure = run_builder(builder, request->jobs, is_quiet);
    return failure ? format("the build failed: %s", failure) : NULL;
}

void finish_build(struct builder *builder, const struct request *request)
{
    require_success(try_build(builder, request, false));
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
    const struct recipe *recipes;
    const struct build **builds;
    LIST(struct image_paths) images;
};

static void open_builds(struct queue *queue, void *context)
{
    const struct opening *opening = context;
    for (size_t i; take_job(queue, &i);)
        opening->builds[i] = open_build(&opening->recipes[i], opening->images.items[i]);
}

/* Builds and opens the recipes that have no build yet. */
static const char *add_builds(struct session *session, bool is_quiet)
{
    const size_t first = session->builds.count;
    const recipe_list recipes = {.items = session->recipes.items + first,
                                 .count = session->recipes.count - first};
    EACH (recipe, recipes)
        require_qemu(recipe->target);
    struct builder builder = start_build(session->request);
    session->build_directory = builder.directory;
    struct opening opening = {.recipes = recipes.items};
    EACH (recipe, recipes) {
        PUSH(opening.images, plan_images(&builder, &session->project, recipe));
        PUSH(session->builds, NULL);
    }
    const char *failure = try_build(&builder, session->request, is_quiet);
    if (failure)
        return failure;
    opening.builds = session->builds.items + first;
    run_workers("starting", recipes.count, session->request->jobs, open_builds, &opening);
    for (size_t i = 0; i < recipes.count && !failure; i++)
        failure = opening.builds[i]->error;
    return failure;
}

/* The images tell of the variants that macros declare, and the sources of those that no default
 * target has compiled. */
static strings wanted_features(const struct session *session)
{
    strings features = {0};
    EACH (build, session->builds)
        EACH (kernel, (*build)->kernels)
            if (is_kernel_selected(session->request, kernel))
                add_all(&features, kernel->wanted_features);
    EACH (file, session->project.files) {
        const written_variants variants = variants_written_in(*file);
        EACH (variant, variants)
            if (matches(session->request->kernels, variant->kernel))
                add_unique(&features, variant->feature);
    }
    return features;
}

/* Each is built in all the ways that the first target of its kind is. */
static void add_joining_targets(struct session *session)
{
    const strings features = wanted_features(session);
    const recipe_list own = session->recipes;
    recipe_list all = {0};
    EACH (recipe, own)
        PUSH(all, *recipe);
    const target_list targets = known_targets();
    EACH (target, targets) {
        bool joins = false;
        EACH (feature, features)
            joins |= target_joining_for(*feature) == *target;
        const struct target *model = NULL;
        EACH (recipe, own) {
            if (!model && equal(recipe->target->toolchain, (*target)->toolchain))
                model = recipe->target;
            if (joins && recipe->target == model) {
                PUSH(all, *recipe);
                all.items[all.count - 1].target = *target;
            }
        }
    }
    session->recipes = all;
}

static const char *build_all(struct session *session, bool is_quiet)
{
    const char *failure = add_builds(session, is_quiet);
    if (!failure && uses_default_targets(session))
        add_joining_targets(session);
    if (!failure && session->builds.count < session->recipes.count)
        failure = add_builds(session, is_quiet);
    return failure ? failure : check_filters(session);
}

void build_session(struct session *session)
{
    require_success(build_all(session, false));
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
