#include "library.h"

#include <stdatomic.h>

#include "../base/file.h"
#include "../base/process.h"
#include "../build/command.h"
#include "../build/failures.h"
#include "../target/tool.h"

static bool find_spec_unit(struct project project, const struct target *target, const char *output,
                           struct unit *unit)
{
    project.files = COPY_OF(project.files);
    project.only = (strings){0};
    PUSH(project.files, output);
    PUSH(project.only, output);
    const struct unit_set set = units_for(&project, target);
    if (set.units.count)
        *unit = set.units.items[0];
    return set.units.count > 0;
}

static void add_symbol(void *symbols, char *line)
{
    const strings words = split(line, " ");
    if (words.count > 1)
        add_key(symbols, words.items[0]);
}

static void add_prebuilt_symbols(struct library *library, const char *path)
{
    strings command = {0};
    ADD(&command, require_tool(find_binutil(library->product->recipe.target, "nm")), "-gP",
        "--defined-only", path);
    run_lines(launch_of(command), add_symbol, &library->symbols);
}

/* A name that is merely asked for does not fail a link, so the image shows which there are. */
static void find_missing_symbols(struct library *library)
{
    strings used = undefined_names(library->usual), names = {0};
    PUSH_ALL(used, undefined_names(library->twins));
    used = distinct(used);
    EACH (name, used)
        if (!look_up(&library->symbols, *name) && !is_twinned(library, *name) &&
            !starts_with(*name, "_GLOBAL_"))
            PUSH(names, *name);
    struct product *product = scratch_product(library, "");
    product->kept = names;
    object_list usual = {0};
    EACH (object, library->objects)
        if (object->unit.role != UNIT_TWIN)
            PUSH(usual, *object);
    PUSH_ALL(product->objects, usual);
    struct image_paths images = {0};
    if (link_product(product,
                     (struct build_options){product->build_directory, library->options.jobs, true},
                     &images))
        return; /* the links that follow will say why */
    const struct object_set *image =
        open_objects((strings){images.user ? &images.user : &images.system, 1, 1});
    EACH (name, names)
        if (!definition_of(image, *name))
            add_key(&library->missing, *name);
}

struct library *open_library(const struct project *project, struct recipe recipe,
                             struct build_options options, const char *output, strings headers)
{
    struct library *library = allocate(sizeof *library);
    if (!find_spec_unit(*project, recipe.target, output, &library->spec))
        return NULL;
    options.is_quiet = true;
    library->options = options;
    library->headers = headers;
    library->product = build_sources(project, recipe, options);

    strings usual = {0}, twins = {0};
    EACH (object, library->product->objects) {
        if (compile_error_of(library->product, object->unit.source))
            continue;
        PUSH(library->objects, *object);
        if (is_compiled(object->unit.source))
            ADD(object->unit.role == UNIT_TWIN ? &twins : &usual, object->path);
        else
            add_prebuilt_symbols(library, object->path);
    }
    library->usual = open_objects(usual);
    library->twins = open_objects(twins);
    add_keys(&library->symbols, shared_names(library->usual));
    find_missing_symbols(library);
    return library;
}

bool is_twinned(const struct library *library, const char *name)
{
    return definition_of(library->twins, name) != NULL;
}

object_list rebuild_as_scalar(const struct library *library, object_list objects, const char *flags)
{
    struct product product = *library->product;
    product.recipe.cflags = COPY_OF(product.recipe.cflags);
    PUSH_ALL(product.recipe.cflags, split(flags, " "));
    object_list rebuilt = COPY_OF(objects);
    step_list steps = {0};
    EACH (object, rebuilt) {
        if (object->unit.role == UNIT_PORTABLE || object->unit.role == UNIT_VECTOR)
            object->unit.role = UNIT_PLAIN;
        object->compile = compile_step(&product, object);
        PUSH(steps, object->compile);
    }
    run_steps(steps, library->options);
    EACH (object, rebuilt)
        if (!object->compile->has_failed)
            object->path = object->compile->output;
    return rebuilt;
}

struct product *scratch_product(const struct library *library, const char *spec)
{
    static atomic_uint count;
    struct product *product = allocate(sizeof *product);
    *product = *library->product;
    product->build_directory = format("%s/draft-%u", temporary_directory(), ++count);
    make_directories(product->build_directory);

    text source = {0};
    append(&source, "#include <lanecheck.h>\n");
    EACH (header, library->headers)
        append(&source, "#include \"%s\"\n", *header);
    append(&source, "%s", spec);
    struct object object = {.unit = library->spec, .is_spec = true};
    object.unit.source = resolve_path(product->build_directory, "draft.c");
    write_file(object.unit.source, text_of(&source));
    product->objects = (object_list){0};
    PUSH(product->objects, object);
    return product;
}

struct build *build_scratch(const struct library *library, struct product *product,
                            object_list objects)
{
    struct build_options options = library->options;
    options.directory = product->build_directory;
    PUSH_ALL(product->objects, objects);
    struct image_paths images = {0};
    const char *error = link_product(product, options, &images);
    if (!error)
        return open_build(&product->recipe, images);
    struct build *failed = allocate(sizeof *failed);
    failed->error = replaced(error, format("%s/", product->build_directory), "");
    return failed;
}
