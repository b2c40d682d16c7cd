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
#include "twin.h"

static const char board_platform[] = "mps3";

typedef LIST(struct product) product_list;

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
                                  .ldflags = set.ldflags};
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
            if (object->is_spec && object->unit.standard)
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
        twin.unit.role = UNIT_CONTROL;
        if (has_twin && !product->recipe.vectorises_references)
            PUSH(product->objects, twin);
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

/* Compares the twins with their controls, and adds the steps that rename their symbols. */
static const struct twins *prepare_twins(struct product *product, step_list *steps)
{
    strings twins = {0}, controls = {0}, specs = {0};
    bool has_intrinsics = false;
    EACH (object, product->objects) {
        if (object->unit.role == UNIT_TWIN) {
            PUSH(twins, object->path);
            has_intrinsics |= has_read(object->compile, is_vector_header);
        } else if (object->unit.role == UNIT_CONTROL || object->is_spec) {
            ADD(object->is_spec ? &specs : &controls, object->path);
        }
    }
    const char *list = renaming_list(twins);
    if (twins.count && *list) {
        const char *path =
            format("%s/%016" PRIx64 ".names", directory_of(twins.items[0]), hash_text(list));
        write_file(path, list);
        EACH (object, product->objects) {
            if (object->unit.role == UNIT_TWIN) {
                PUSH(*steps, rename_step(product, object->path, path));
                object->path = steps->items[steps->count - 1]->output;
            }
        }
    }
    return controls.count ? read_twins(twins, controls, specs, has_intrinsics) : NULL;
}

/* Where a file's two sets of macros make no difference, one of its objects will do. */
static strings distinct_objects(const struct product *product)
{
    strings paths = {0};
    struct table seen = {0};
    EACH (object, product->objects)
        if (object->unit.role != UNIT_CONTROL &&
            add_key(&seen, format("%s %d %" PRIx64, object->unit.source, object->unit.role,
                                  content_hash(object->path))))
            PUSH(paths, object->path);
    return paths;
}

/* An image to link, once its objects are built. */
struct link {
    const struct product *product;
    const char *platform, **image;
    strings harness;
};

const char *build_images(const struct project *project, recipe_list recipes,
                         struct build_options options, struct image_paths *images)
{
    EACH (recipe, recipes)
        require_thumb2(recipe->target);
    const product_list products = plan_products(project, recipes, options);
    LIST(struct link) links = {0};
    for (size_t i = 0; i < products.count; i++) {
        struct product *product = &products.items[i];
        const struct target *target = product->recipe.target;
        add_twins(product);
        if (target->cpu || !target->board)
            PUSH(links, (struct link){product, target->platform, &images[i].user, {0}});
        if (target->board)
            PUSH(links, (struct link){product, board_platform, &images[i].system, {0}});
    }
    scan_objects(products, options);

    /* The guest takes longest, so it starts first. */
    step_list compiles = {0}, renames = {0}, link_steps = {0};
    EACH (link, links)
        link->harness = add_harness_steps(link->product, link->platform, &compiles);
    EACH (product, products)
        add_compile_steps(product, &compiles);
    const char *error = run_steps(compiles, options);
    if (error)
        return error;

    for (size_t i = 0; i < products.count; i++)
        images[i].twins = prepare_twins(&products.items[i], &renames);
    error = run_steps(renames, options);
    if (error)
        return error;

    EACH (link, links) {
        struct step *step = link_step(link->product, link->platform, link->harness,
                                      distinct_objects(link->product));
        *link->image = step->output;
        PUSH(link_steps, step);
    }
    return run_steps(link_steps, options);
}

const char *build_archive(const struct project *project, struct recipe recipe,
                          struct build_options options, const char **archive)
{
    struct product *product = plan_products(project, (recipe_list){&recipe, 1, 1}, options).items;
    const object_list all = product->objects;
    product->objects = (object_list){0};
    EACH (object, all)
        if (is_compiled(object->unit.source) && !object->is_spec)
            PUSH(product->objects, *object);
    step_list compiles = {0};
    add_compile_steps(product, &compiles);
    const char *error = run_steps(compiles, options);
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
    EACH (object, product->objects)
        if (object->is_spec)
            PUSH(steps, variants_step(product, object));
    run_steps(steps, options);

    struct declarations found = {0};
    EACH (step, steps) {
        if ((*step)->has_failed)
            found.rejected_spec = (*step)->inputs.items[0];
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
