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
#include "failures.h"
#include "inputs.h"
#include "link.h"
#include "receipt.h"
#include "twin.h"

static const char board_platform[] = "mps3";

static void lock_directory(const char *directory)
{
    static struct table locked;
    if (!add_key(&locked, directory))
        return;
    const char *path = resolve_path(directory, "lanecheck.lock");
    const int lock = access(directory, W_OK) ? -1 : open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0)
        die("the build directory %s is read-only (%s); choose another with --build-dir", directory,
            strerror(errno));
    if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        note("waiting for another lanecheck that is using %s", shown_path(directory));
        flock(lock, LOCK_EX);
    }
}

const char *open_build_directory(const char *directory)
{
    const bool is_new = !exists(directory);
    const char *error = try_make_directories(directory);
    if (error)
        die("%s; choose another place with --build-dir", error);
    directory = real_path(directory);
    lock_directory(directory);
    if (is_new)
        write_file(resolve_path(directory, ".gitignore"), "*\n");
    return directory;
}

static bool has_read(const struct step *step, bool (*is_wanted)(const char *path))
{
    const strings files = step ? compiled_files(step) : (strings){0};
    EACH (file, files)
        if (is_wanted(*file))
            return true;
    return false;
}

static bool is_spec_api(const char *path)
{
    return equal(name_of(path), "lanecheck.h");
}

static bool is_missing(const char *path)
{
    return !exists(path);
}

/* A scan that fails is not reported: compiling the file will say why. */
static void scan_objects(product_list products, struct build_options options)
{
    step_list steps = {0};
    EACH (product, products) {
        EACH (object, product->objects) {
            if (object->scan || !is_preprocessed(object->unit.source))
                continue;
            object->scan = scan_step(product, object);
            PUSH(steps, object->scan);
        }
    }
    run_steps(steps, options);
}

/* With one object for each unit, and its specs known. */
static product_list plan_products(const struct project *project, recipe_list recipes,
                                  struct build_options options)
{
    product_list products = {0};
    EACH (recipe, recipes) {
        const struct unit_set set = units_for(project, recipe->target);
        struct product product = {.build_directory = options.directory,
                                  .recipe = *recipe,
                                  .toolchain = toolchain_for(recipe->target, recipe->compiler),
                                  .ldflags = set.ldflags,
                                  .left_out = set.left_out};
        EACH (path, project->paths)
            if (is_directory(*path))
                PUSH(product.include_paths, *path);
        EACH (unit, set.units)
            PUSH(product.objects, (struct object){.unit = *unit, .path = unit->source});
        PUSH(products, product);
    }
    scan_objects(products, options);
    EACH (product, products) {
        EACH (object, product->objects) {
            object->is_spec = has_read(object->scan, is_spec_api);
            if (object->is_spec && object->unit.dialect.count)
                object->scan = NULL; /* a spec is not held to it, so it needs another scan */
        }
    }
    scan_objects(products, options);
    return products;
}

static void add_twins(struct product *product)
{
    const object_list plain = product->objects;
    product->objects = (object_list){0};
    EACH (object, plain) {
        const bool has_twin = object->unit.has_twin && !object->is_spec;
        if (has_twin && object->unit.role == UNIT_PORTABLE)
            object->unit.role = UNIT_VECTOR;
        PUSH(product->objects, *object);
        struct object twin = {.unit = object->unit};
        twin.unit.role = UNIT_TWIN;
        if (has_twin)
            PUSH(product->objects, twin);
    }
}

static void add_compile_steps(struct product *product, step_list *steps)
{
    EACH (object, product->objects) {
        if (!is_compiled(object->unit.source))
            continue;
        object->compile = compile_step(product, object);
        object->path = object->compile->output;
        PUSH(*steps, object->compile);
    }
}

static void add_support_sources(strings *sources, const char *kind, const char *name)
{
    PUSH_ALL(*sources,
             files_matching(format("%s/targets/%s/%s", data_directory(), kind, name), "*.{c,S}"));
}

/* Returns the harness's objects in the order of image/link_map.h, and adds the steps that make
 * them. */
static strings add_harness_steps(const struct product *product, const char *platform,
                                 step_list *steps)
{
    const char *data = data_directory();
    strings sources = {0}, objects = {0};
    ADD(&sources, resolve_path(data, "targets/statics/first.S"),
        resolve_path(data, "targets/statics/last.S"));
    add_support_sources(&sources, "arch", product->recipe.target->arch);
    if (has_cxx(product) && !cxx_support(product->toolchain).has_library)
        PUSH(sources, resolve_path(data, "targets/cxx/without_library.c"));
    PUSH(sources, resolve_path(data, "harness/guest/guest.c"));
    add_support_sources(&sources, "platform", platform);
    EACH (source, sources) {
        struct step *step = harness_step(product, *source);
        PUSH(*steps, step);
        PUSH(objects, step->output);
    }
    return objects;
}

/* Where a file's two sets of macros make no difference, one of its objects will do. */
static strings distinct_objects(const struct product *product)
{
    strings paths = {0};
    struct table seen = {0};
    EACH (object, product->objects)
        if (add_key(&seen, format("%s %d %" PRIx64, object->unit.source, object->unit.role,
                                  content_hash(object->path))))
            PUSH(paths, object->path);
    return paths;
}

static void add_harness(struct product *product, step_list *steps)
{
    const struct target *target = product->recipe.target;
    if (target->cpu || !target->board)
        product->harness = add_harness_steps(product, target->platform, steps);
    if (target->board)
        product->board_harness = add_harness_steps(product, board_platform, steps);
}

/* Returns the image, or NULL if there is no such harness. */
static const char *add_link_step(const struct product *product, const char *platform,
                                 strings harness, step_list *steps)
{
    if (harness.count == 0)
        return NULL;
    struct step *step = link_step(product, platform, harness, distinct_objects(product));
    PUSH(*steps, step);
    return step->output;
}

static void add_link_steps(struct image_paths *images, step_list *steps)
{
    const struct product *product = images->product;
    images->user =
        add_link_step(product, product->recipe.target->platform, product->harness, steps);
    images->system = add_link_step(product, board_platform, product->board_harness, steps);
}

static const char *compile_all(const struct project *project, product_list products,
                               step_list steps, struct build_options options)
{
    const char *error = run_steps(steps, options);
    const char *several = options.is_quiet ? NULL : failed_files_text(project, products, 2);
    return several ? several : error;
}

const char *build_images(const struct project *project, recipe_list recipes,
                         struct build_options options, struct image_paths *images)
{
    EACH (recipe, recipes)
        require_thumb2(recipe->target);
    const product_list products = plan_products(project, recipes, options);
    EACH (product, products)
        add_twins(product);
    scan_objects(products, options);

    /* The guest takes longest, so it starts first. */
    step_list compiles = {0}, links = {0};
    EACH (product, products)
        add_harness(product, &compiles);
    EACH (product, products)
        add_compile_steps(product, &compiles);
    const char *error = compile_all(project, products, compiles, options);
    for (size_t i = 0; i < products.count && !error; i++) {
        images[i].product = &products.items[i];
        error = bind_twins(images[i].product);
        add_link_steps(&images[i], &links);
    }
    return error ? error : run_steps(links, options);
}

const char *make_references_plain(struct image_paths *images, const struct roots *roots,
                                  size_t count, struct build_options options)
{
    step_list compiles = {0}, links = {0};
    LIST(const struct plain_plan *) plans = {0};
    for (size_t i = 0; i < count; i++)
        if (roots[i].references.count)
            PUSH(plans, plan_plain_builds(images[i].product, roots[i], &compiles));
    options.is_quiet = true; /* the compiler's warnings have been shown once */
    const char *error = run_steps(compiles, options);
    EACH (plan, plans)
        error = error ? error : bind_plain_builds(*plan);
    for (size_t i = 0; i < count && !error; i++)
        if (images[i].product->is_relinked)
            add_link_steps(&images[i], &links);
    return error ? error : run_steps(links, options);
}

static struct product *plan_without_specs(const struct project *project, struct recipe recipe,
                                          struct build_options options, bool keeps_prebuilt)
{
    struct product *product = plan_products(project, (recipe_list){&recipe, 1, 1}, options).items;
    const object_list all = product->objects;
    product->objects = (object_list){0};
    EACH (object, all)
        if ((keeps_prebuilt || is_compiled(object->unit.source)) && !object->is_spec)
            PUSH(product->objects, *object);
    return product;
}

struct product *build_sources(const struct project *project, struct recipe recipe,
                              struct build_options options)
{
    require_thumb2(recipe.target);
    struct product *product = plan_without_specs(project, recipe, options, true);
    add_twins(product);
    scan_objects((product_list){product, 1, 1}, options);
    step_list compiles = {0};
    add_compile_steps(product, &compiles);
    run_steps(compiles, options);
    return product;
}

const char *link_product(struct product *product, struct build_options options,
                         struct image_paths *images)
{
    step_list compiles = {0}, links = {0};
    add_harness(product, &compiles);
    EACH (object, product->objects) {
        if (object->path)
            continue;
        object->compile = compile_step(product, object);
        object->path = object->compile->output;
        PUSH(compiles, object->compile);
    }
    const char *error = run_steps(compiles, options);
    error = error ? error : bind_twins(product);
    if (error)
        return error;
    images->product = product;
    add_link_steps(images, &links);
    return run_steps(links, options);
}

const char *build_archive(const struct project *project, struct recipe recipe,
                          struct build_options options, const char **archive)
{
    struct product *product = plan_without_specs(project, recipe, options, false);
    step_list compiles = {0};
    add_compile_steps(product, &compiles);
    const char *error = compile_all(project, (product_list){product, 1, 1}, compiles, options);
    if (error)
        return error;
    struct step *step = archive_step(product, distinct_objects(product));
    *archive = step->output;
    return run_steps((step_list){&step, 1, 1}, options);
}

struct declarations find_declarations(const struct project *project, struct recipe recipe,
                                      struct build_options options)
{
    const struct product *product =
        plan_products(project, (recipe_list){&recipe, 1, 1}, options).items;
    step_list steps = {0};
    struct declarations found = {0};
    EACH (object, product->objects) {
        if (!object->is_spec)
            continue;
        PUSH(found.specs, object->unit.source);
        PUSH(steps, variants_step(product, object));
        if (has_read(object->scan, is_missing))
            PUSH(found.cut_short, object->unit.source);
    }
    run_steps(steps, options);
    EACH (step, steps) {
        if ((*step)->has_failed)
            PUSH(found.rejected, (*step)->inputs.items[0]);
        const char *line = written_text((*step)->output);
        while ((line = strstr(line, "#pragma lc_"))) {
            const strings words = split(trimmed(line, strcspn(line, "\n")), " ");
            if (words.count > 2 && equal(words.items[1], "lc_kernel"))
                PUSH(found.kernels,
                     (struct declared_kernel){words.items[2], (*step)->inputs.items[0]});
            if (words.count > 4 && equal(words.items[1], "lc_variant"))
                PUSH(found.variants,
                     (struct declared_variant){words.items[2], words.items[3], words.items[4]});
            line++;
        }
    }
    return found;
}
