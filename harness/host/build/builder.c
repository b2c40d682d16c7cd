#include "builder.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "../base/file.h"
#include "../base/table.h"
#include "command.h"
#include "inputs.h"
#include "receipt.h"
#include "stage.h"
#include "twin.h"

enum { MAX_OBJECT_BYTES = 1 << 30 };

static const char board_platform[] = "mps3";

struct object {
    const struct unit *unit;
    const char *path;        /* NULL until it is built */
    const struct step *step; /* that compiles it */
};

/* Images or an archive, from one job. */
struct product {
    struct job job;
    struct image_paths images;
    const char *archive;
    LIST(struct object) objects;
    const struct twins *twins;
    bool has_demand; /* for the units that are built on demand */
};

static void lock_directory(const char *directory)
{
    static struct table locked;
    if (!add_key(&locked, directory))
        return;
    const char *path = resolve_path(directory, build_directory_marker);
    const int lock = access(directory, W_OK) ? -1 : open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0)
        die("the build directory %s is read-only (%s); choose another with --build-dir", directory,
            strerror(errno));
    if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        note("waiting for another lanecheck that is using %s", shown_path(directory));
        flock(lock, LOCK_EX);
    }
}

struct builder open_builder(const char *directory)
{
    const bool is_new = !exists(directory);
    const char *error = try_make_directories(directory);
    if (error)
        die("%s; choose another place with --build-dir", error);
    const struct builder builder = {.directory = real_path(directory)};
    lock_directory(builder.directory);
    if (is_new)
        write_file(resolve_path(builder.directory, ".gitignore"), "*\n");
    forget_files();
    return builder;
}

static struct product *add_product(struct builder *builder, const struct project *project,
                                   const struct recipe *recipe)
{
    struct product *product = allocate(sizeof *product);
    product->job = (struct job){.build_directory = builder->directory,
                                .recipe = *recipe,
                                .toolchain = toolchain_for(recipe->target, recipe->compiler),
                                .set = units_for(project, recipe->target)};
    EACH (path, project->paths)
        if (is_directory(*path))
            PUSH(product->job.include_paths, *path);
    EACH (unit, product->job.set.units)
        PUSH(product->objects,
             (struct object){.unit = unit,
                             .path = unit->language == PREBUILT ? unit->source : NULL});
    PUSH(builder->products, product);
    return product;
}

static const char *image_path(const struct job *job, const char *platform)
{
    return product_path(
        job, format("%s%s.elf", platform, job->recipe.vectorises_references ? "-auto" : ""));
}

struct image_paths plan_images(struct builder *builder, const struct project *project,
                               const struct recipe *recipe)
{
    const struct target *target = recipe->target;
    require_thumb2(target);
    struct product *product = add_product(builder, project, recipe);
    product->images.twins = &product->twins;
    if (target->cpu || !target->board)
        product->images.user = image_path(&product->job, target->platform);
    if (target->board)
        product->images.system = image_path(&product->job, board_platform);
    return product->images;
}

const char *plan_archive(struct builder *builder, const struct project *project,
                         const struct recipe *recipe)
{
    struct product *product = add_product(builder, project, recipe);
    product->archive = product_path(&product->job, "library.a");

    /* Without a spec, no link could show what is needed. */
    product->has_demand = true;
    EACH (object, product->objects)
        product->has_demand &= !object->unit->is_spec;
    return product->archive;
}

static bool is_undecided(const struct product *product)
{
    EACH (object, product->objects)
        if (object->unit->is_on_demand && !product->has_demand)
            return true;
    return false;
}

static bool is_linked(const struct product *product)
{
    return !product->archive || is_undecided(product);
}

static bool is_archived(const struct unit *unit)
{
    return unit->language != PREBUILT && unit->role != UNIT_TWIN && unit->role != UNIT_CONTROL &&
           !unit->is_spec;
}

static bool is_needed(const struct product *product, const struct unit *unit)
{
    if (unit->role == UNIT_CONTROL)
        return !product->archive && !product->job.recipe.vectorises_references;
    return (!unit->is_on_demand || product->has_demand) &&
           (is_linked(product) || is_archived(unit));
}

static bool has_cxx(const struct product *product)
{
    EACH (object, product->objects)
        if (object->path && object->unit->language == LANGUAGE_CXX)
            return true;
    return false;
}

static strings support_sources(const char *kind, const char *name)
{
    const char *directory = format("targets/%s/%s", kind, name);
    strings sources = harness_files(directory, ".c");
    add_all(&sources, harness_files(directory, ".S"));
    return sources;
}

/* The harness's objects around the user's, in the order of image/link_map.h. Adds the steps that
 * make them. */
static struct link_inputs harness_inputs(const struct product *product, const char *platform,
                                         step_list *steps)
{
    const struct job *job = &product->job;
    struct link_inputs inputs = {.has_cxx = has_cxx(product)};
    strings sources = {0};
    ADD(&sources, "targets/statics/first.S", "targets/statics/last.S");
    add_all(&sources, support_sources("arch", job->recipe.target->arch));
    if (inputs.has_cxx && !cxx_support(job->toolchain).has_library)
        PUSH(sources, "targets/cxx/without_library.c");
    PUSH(sources, "harness/guest/guest.c");
    add_all(&sources, support_sources("platform", platform));
    EACH (source, sources) {
        struct step *step = harness_step(job, *source);
        PUSH(*steps, step);
        ADD(source == sources.items ? &inputs.before : &inputs.after, step->output);
    }
    return inputs;
}

static strings platforms_of(const struct product *product)
{
    strings platforms = {0};
    const struct target *target = product->job.recipe.target;
    if (target->cpu || !target->board)
        PUSH(platforms, target->platform);
    if (target->board)
        PUSH(platforms, board_platform);
    return platforms;
}

static void add_compile_step(const struct product *product, struct object *object, bool needs_types,
                             step_list *steps)
{
    struct step *step = compile_step(&product->job, object->unit, needs_types);
    object->path = step->output;
    object->step = step;
    PUSH(*steps, step);
}

static void add_compile_steps(struct product *product, step_list *steps)
{
    step_list own = {0};
    EACH (object, product->objects)
        if (!object->path && is_needed(product, object->unit))
            add_compile_step(product, object, object->unit->is_spec, &own);

    /* The guest takes longest, so it starts first. */
    const strings platforms = is_linked(product) ? platforms_of(product) : (strings){0};
    EACH (platform, platforms)
        harness_inputs(product, *platform, steps);
    EACH (step, own)
        PUSH(*steps, *step);
}

static bool has_read_spec_api(const struct object *object)
{
    const strings files = compiled_files(object->step);
    EACH (file, files)
        if (equal(name_of(*file), "lanecheck.h"))
            return true;
    return false;
}

/* Only the compiler can tell of a spec that gets the header by a flag, or under an #if. */
static void add_hidden_spec_steps(struct product *product, step_list *steps)
{
    EACH (object, product->objects)
        if (object->step && !object->unit->is_spec && has_read_spec_api(object))
            add_compile_step(product, object, true, steps);
}

static void compare_twins(struct product *product)
{
    strings twins = {0}, controls = {0}, specs = {0};
    bool has_intrinsics = false;
    EACH (object, product->objects) {
        const struct unit *unit = object->unit;
        if (object->step && unit->role == UNIT_TWIN) {
            PUSH(twins, object->path);
            const strings headers = compiled_files(object->step);
            EACH (header, headers)
                has_intrinsics |= is_vector_header(*header);
        } else if (object->step && (unit->role == UNIT_CONTROL || unit->is_spec)) {
            ADD(unit->is_spec ? &specs : &controls, object->path);
        }
    }
    if (controls.count)
        product->twins = read_twins(twins, controls, specs, has_intrinsics);
}

static void add_rename_steps(struct product *product, step_list *steps)
{
    compare_twins(product);
    strings twins = {0};
    const char *prefix = NULL;
    EACH (object, product->objects) {
        if (object->path && object->unit->prefix) {
            PUSH(twins, object->path);
            prefix = object->unit->prefix;
        }
    }
    const char *list = renaming_list(twins, prefix);
    if (twins.count == 0 || !*list)
        return;
    const char *path =
        format("%s/%016" PRIx64 ".names", directory_of(twins.items[0]), hash_text(list));
    write_file(path, list);
    EACH (object, product->objects) {
        if (object->path && object->unit->prefix) {
            struct step *step = rename_step(&product->job, object->path, path);
            object->path = step->output;
            PUSH(*steps, step);
        }
    }
}

static bool have_same_bytes(const char *a, const char *b)
{
    const text x = read_file(a, MAX_OBJECT_BYTES), y = read_file(b, MAX_OBJECT_BYTES);
    return x.count == y.count && memcmp(x.items, y.items, x.count) == 0;
}

/* Where a file's macros make no difference, its builds are the same, and one will do. */
static bool repeats_a_build(const struct product *product, const struct object *object)
{
    for (const struct object *other = object; other > product->objects.items;) {
        if (!equal((--other)->unit->source, object->unit->source))
            break; /* a file's units are neighbours */
        if (other->unit->role == object->unit->role && have_same_bytes(other->path, object->path))
            return true;
    }
    return false;
}

static strings distinct_objects(const struct product *product, bool is_for_archive)
{
    strings paths = {0};
    EACH (object, product->objects)
        if (object->path && object->unit->role != UNIT_CONTROL &&
            (!is_for_archive || is_archived(object->unit)) && !repeats_a_build(product, object))
            PUSH(paths, object->path);
    return paths;
}

static struct step *image_step(const struct product *product, const char *platform,
                               const char *image)
{
    struct link_inputs inputs = harness_inputs(product, platform, &(step_list){0});
    inputs.user = distinct_objects(product, false);
    return link_step(&product->job, platform, image, inputs);
}

static void add_final_steps(struct product *product, step_list *steps)
{
    if (product->archive) {
        PUSH(*steps,
             archive_step(&product->job, product->archive, distinct_objects(product, true)));
        return;
    }
    const strings platforms = platforms_of(product);
    EACH (platform, platforms)
        PUSH(*steps, image_step(product, *platform, image_path(&product->job, *platform)));
}

static const char *run_for_all(const struct builder *builder, struct ninja_options options,
                               void (*add_steps)(struct product *, step_list *))
{
    step_list steps = {0};
    EACH (product, builder->products)
        add_steps(*product, &steps);
    return run_stage(steps, options);
}

/* Tries each link without the units that are built on demand, and builds them where it fails. */
static const char *meet_demand(const struct builder *builder, struct ninja_options options)
{
    struct builder undecided = {0}, lacking = {0};
    step_list trials = {0};
    EACH (product, builder->products) {
        if (!is_undecided(*product))
            continue;
        const struct target *target = (*product)->job.recipe.target;
        const char *platform = target->board && !target->cpu ? board_platform : target->platform;
        PUSH(undecided.products, *product);
        PUSH(trials, image_step(*product, platform, image_path(&(*product)->job, "trial")));
    }
    struct ninja_options quietly = options;
    quietly.is_quiet = quietly.keeps_going = true;
    run_stage(trials, quietly);

    for (size_t i = 0; i < trials.count; i++) {
        undecided.products.items[i]->has_demand = trials.items[i]->has_failed;
        if (trials.items[i]->has_failed)
            PUSH(lacking.products, undecided.products.items[i]);
    }
    return run_for_all(&lacking, options, add_compile_steps);
}

const char *run_builder(struct builder *builder, unsigned jobs, bool is_quiet)
{
    const struct ninja_options options = {builder->directory, jobs, .is_quiet = is_quiet};
    const char *failure = run_for_all(builder, options, add_compile_steps);
    if (!failure)
        failure = run_for_all(builder, options, add_hidden_spec_steps);
    if (!failure)
        failure = run_for_all(builder, options, add_rename_steps);
    if (!failure)
        failure = meet_demand(builder, options);
    if (!failure)
        failure = run_for_all(builder, options, add_final_steps);
    builder->products.count = 0;
    return failure;
}
