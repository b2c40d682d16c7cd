#include "session.h"

#include <fnmatch.h>

#include "../base/file.h"
#include "../base/parallel.h"
#include "../base/table.h"
#include "../project/source.h"
#include "../target/toolchain.h"
#include "references.h"

static target_list listed_targets(const struct project *project)
{
    target_list listed = {0};
    EACH (ini, project->inis)
        if (!ini->is_outside)
            PUSH_ALL(listed, ini->targets);
    EACH (path, project->paths)
        if (ini_with_targets(project, *path))
            PUSH_ALL(listed, ini_with_targets(project, *path)->targets);
    return listed;
}

/* The `targets` of one folder say nothing of a spec in the next. */
static bool has_spec_without_targets(const struct session *session)
{
    const struct project *project = &session->project;
    strings files = COPY_OF(project->files), free_files = {0};
    EACH (ini, project->inis)
        if (!ini->is_outside)
            PUSH_ALL(files, ini->named);
    EACH (file, files)
        if (language_of(*file) == LANGUAGE_C && targets_of_file(project, *file).count == 0)
            PUSH(free_files, *file);
    return declared_in(project, session->request, free_files, false).specs.count > 0;
}

static target_list choose_targets(struct session *session)
{
    const strings named = session->request->targets;
    target_list candidates = named.count ? find_targets(named) : listed_targets(&session->project);
    check_sections(&session->project);
    session->project.follows_targets = session->has_all_targets = named.count == 0;
    session->uses_default_targets =
        named.count == 0 && (candidates.count == 0 || has_spec_without_targets(session));
    const target_list known = known_targets();
    EACH (target, known)
        if (session->uses_default_targets && (*target)->is_default)
            PUSH(candidates, *target);
    target_list chosen = {0};
    struct table seen = {0};
    EACH (target, candidates)
        if (add_key(&seen, (*target)->name))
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
    const target_list targets = choose_targets(&session);
    const strings opts = or_default(request->opts, "O2");
    strings used = {0};
    bool has_cross_target = false;
    EACH (target, targets) {
        const strings compilers = compilers_for(request, *target);
        session.has_all_targets &= compilers.count > 0;
        if (compilers.count == 0 && !session.uses_default_targets)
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
    struct roots *roots;
};

/* A lanecheck.ini above the paths may name the specs of other folders too. */
static void keep_own_kernels(const struct project *project, kernel_list *kernels)
{
    size_t kept = 0;
    EACH (kernel, *kernels) {
        bool is_foreign = false;
        EACH (ini, project->inis)
            is_foreign |=
                look_up(&ini->is_named, kernel->file) && !look_up(&project->is_own, kernel->file);
        if (!is_foreign)
            kernels->items[kept++] = *kernel;
    }
    kernels->count = kept;
}

/* Returns an error, or NULL. */
static const char *choose_lengths(const struct session *session, const struct target *target,
                                  struct kernel *kernel)
{
    const length_list all = lengths_to_run(target, session->request->vector_bits);
    const ini_entries entries =
        nearest_entries(&session->project, "vector_bits", kernel->file, target);
    length_list supported = {0};
    EACH (entry, entries)
        PUSH_ALL(supported, read_lengths(entry));
    EACH (bits, all)
        if (!*bits || session->request->vector_bits || !supported.count ||
            has_length(supported, *bits))
            PUSH(kernel->lengths, *bits);
    return kernel->lengths.count || !entries.count
               ? NULL
               : format(
                     "%s: the target %s runs at none of these lengths; add one of its own, which "
                     "'lanecheck targets' lists",
                     entries.items->where, target->name);
}

/* Runs for each image, and again for one that has been linked anew. */
static const char *open_one(void *context, size_t job)
{
    const struct opening *opening = context;
    const struct session *session = opening->session;
    const bool is_relinked = opening->images[job].product->is_relinked;
    if (session->builds.items[job] && !is_relinked)
        return NULL;
    struct build *build = open_build(&session->recipes.items[job], opening->images[job]);
    session->builds.items[job] = build;
    if (build->error)
        return build->error;
    keep_own_kernels(&session->project, &build->kernels);
    EACH (kernel, build->kernels) {
        const char *error = choose_lengths(session, build->recipe.target, kernel);
        if (error)
            return error;
    }
    if (is_relinked)
        use_plain_copies(build);
    else
        opening->roots[job] = roots_of(session->request, build);
    return NULL;
}

const char *open_session(struct session *session, struct build_options options)
{
    const size_t count = session->recipes.count;
    EACH (recipe, session->recipes) {
        require_qemu(recipe->target);
        PUSH(session->builds, NULL);
    }
    session->build_directory = options.directory;
    struct opening opening = {session, allocate(count * sizeof *opening.images),
                              allocate(count * sizeof *opening.roots)};
    const char *error = build_images(&session->project, session->recipes, options, opening.images);
    if (error)
        return format("the build failed: %s", error);
    error = run_jobs("starting", count, options.jobs, open_one, &opening);
    if (error)
        return error;
    error = make_references_plain(opening.images, opening.roots, count, options);
    return error ? format("the build failed: %s", error)
                 : run_jobs("starting", count, options.jobs, open_one, &opening);
}

/* Whether the recipe has a variant that neither a default target nor one in `covered` can run. */
static bool is_needed(struct session *session, struct recipe recipe, struct table *covered)
{
    const struct declarations found =
        find_declarations(&session->project, recipe, build_options_for(session->request));
    bool has_new_variant = false;
    EACH (variant, found.variants)
        if (matches(session->request->kernels, variant->kernel) &&
            !is_default_feature(variant->feature) && has_feature(recipe.target, variant->feature))
            has_new_variant |=
                add_key(covered, format("%s %s", variant->kernel, variant->function));
    if (has_new_variant || !found.rejected.count)
        return has_new_variant;

    /* A spec may well need NEON or Helium. If it fails on a target that has NEON, the cause is in
     * its code for the newer features, such as <arm_sme.h>, and the build will report that. */
    if (has_feature(recipe.target, "neon"))
        return true;
    EACH (spec, found.cut_short)
        PUSH(session->unread, (struct unread_spec){*spec, recipe.target});
    return false;
}

/* Where no targets were named, adds recipes for those that only some variant needs. */
static void add_needed_targets(struct session *session)
{
    const recipe_list defaults = session->recipes;
    const target_list targets =
        session->uses_default_targets ? optional_targets() : (target_list){0};
    struct table covered = {0};
    recipe_list all = COPY_OF(defaults);
    EACH (target, targets) {
        bool is_listed = false;
        EACH (recipe, defaults)
            is_listed |= recipe->target == *target;
        if (is_listed)
            continue;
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

static const char *read_one_graph(void *context, size_t job)
{
    struct build *build = ((struct build *const *)context)[job];
    build->graph = is_native(build->recipe.target) ? NULL : read_link_graph(build->image);
    if (build->graph)
        build->relocated = relocated_places(build->graph);
    return NULL;
}

void read_link_graphs(const struct session *session)
{
    run_jobs("starting", session->builds.count, session->request->jobs, read_one_graph,
             (void *)session->builds.items);
}

void read_statements(const struct session *session)
{
    LIST(struct statement_search) searches = {0};
    EACH (build, session->builds)
        PUSH(searches,
             (struct statement_search){(*build)->product, (*build)->image, &(*build)->statements});
    find_statements(searches.items, searches.count,
                    (struct build_options){session->build_directory, session->request->jobs, true});
    EACH (build, session->builds)
        if ((*build)->traced)
            (*build)->traced->statements = (*build)->statements;
}

strings command_for(const struct request *request, const char *subcommand,
                    const struct build *build, const char *kernels)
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
    ADD(&command, "--kernel", kernels);
    return command;
}
