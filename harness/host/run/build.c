#include "build.h"

#include <string.h>

#include "../base/file.h"
#include "guest.h"

int compare_kernels(const void *a, const void *b)
{
    const struct kernel *x = a, *y = b;
    const int by_file = strcmp(x->file, y->file);
    return by_file              ? by_file
           : x->line != y->line ? x->line - y->line
                                : strverscmp(x->name, y->name);
}

const struct kernel *find_kernel(const struct build *build, const char *name)
{
    EACH (kernel, build->kernels)
        if (equal(kernel->name, name))
            return kernel;
    return NULL;
}

/* A function that a pointer leads to has the name of its symbol, unless another has taken that. */
static void name_pointers(const struct image *image, struct kernel *kernel)
{
    strings taken = {0};
    EACH (function, kernel->functions)
        if (!function->is_pointer && function > kernel->functions.items)
            PUSH(taken, function->name);
    EACH (function, kernel->functions) {
        const struct symbol *symbol = routine_at(image, function->address);
        if (!function->is_pointer || !symbol || symbol->start != function->address)
            continue;
        const char *name = users_name(symbol->name);
        name = trimmed(name, strcspn(name, "(")); /* without the parameters of C++ */
        function->name = !*name || contains(taken, name) ? function->name : name;
        if (function > kernel->functions.items)
            PUSH(taken, function->name);
    }
}

/* Returns why the kernel cannot call it, or NULL. */
static const char *misfit_of(const struct image *image, const struct kernel *kernel,
                             const struct function *function)
{
    if (!function->address)
        return format(
            "%s is NULL on this target; fill it in LC_SETUP, or give it the feature that it needs",
            function->written);
    if (function == kernel->functions.items || function->other_type < 0)
        return NULL;
    const struct type *own =
        prototype_of(image, format("%d_%s", function->other_type, kernel->name));
    return own && compare_prototypes(own, prototype_of(image, kernel->name)) == TYPES_DIFFER_BY_VOID
               ? NULL
               : format("%s must have the same prototype as the reference of %s, though void * may "
                        "stand for another pointer",
                        function->written, kernel->name);
}

/* Returns why it cannot be checked, or NULL. */
static const char *complete_kernel(const struct build *build, struct kernel *kernel)
{
    const struct kernel *first = find_kernel(build, kernel->name);
    const char *where = format("%s:%d", shown_path(kernel->file), kernel->line);
    if (first != kernel)
        return format(
            "%s: the kernel %s is also declared at %s:%d; rename one, or check the directories "
            "apart",
            where, kernel->name, shown_path(first->file), first->line);
    if (kernel->functions.count > LC_MAX_VARIANTS + 1)
        return format("%s: %s has more than the limit of %d variants; split it into two kernels",
                      where, kernel->name, LC_MAX_VARIANTS);
    const struct type *type = prototype_of(build->image, kernel->name);
    if (!type)
        return format("%s: there is no debug information for the prototype of %s; give lanecheck "
                      "the spec's source, or compile it with plain -g",
                      shown_path(kernel->file), kernel->name);
    kernel->prototype =
        encode_prototype(type, kernel->convention,
                         has_variant_pcs(build->image, kernel->functions.items[0].address));
    kernel->narrow_sizes = narrow_sizes_of(type);
    kernel->elements = element_types_of(build->image, kernel->name);
    name_pointers(build->image, kernel);
    EACH (function, kernel->functions) {
        const char *misfit = misfit_of(build->image, kernel, function);
        if (misfit)
            return format("%s: on %s, %s", where, build->recipe.target->name, misfit);
    }
    return NULL;
}

/* Returns why the image did not start, or NULL. */
static const char *try_image(struct build *build, const char *path, bool is_on_board)
{
    const char *error = find_runner(build->recipe.target, is_on_board, &build->runner);
    error = error ? error : open_image(path, &build->image);
    return error ? error : list_kernels(build);
}

static struct build *traced_build(struct build *build)
{
    struct runner runner;
    if (can_trace(&build->runner))
        return build;
    if (!find_local_qemu(build->recipe.target, &runner))
        return NULL;
    struct build *local = allocate(sizeof *local);
    *local = *build;
    local->runner = runner;
    return local->traced = local;
}

struct build *open_build(const struct recipe *recipe, struct image_paths images)
{
    struct build *build = allocate(sizeof *build);
    build->recipe = *recipe;
    build->product = images.product;

    /* Some releases of qemu-arm abort on any Cortex-M, and only trying tells which. */
    const char *error = images.user ? try_image(build, images.user, false) : "";
    if (error && images.system)
        error = try_image(build, images.system, true);
    if (error) {
        build->error = format("cannot run the image for %s: %s", recipe->target->name, error);
        return build;
    }

    build->listing = open_listing(build->image, recipe->target);
    SORT(build->kernels, compare_kernels);
    EACH (kernel, build->kernels)
        build->error = build->error ? build->error : complete_kernel(build, kernel);
    build->traced = traced_build(build);
    return build;
}

const char *build_text(const struct build *build, unsigned vector_bits)
{
    return format("%s%s, %s -%s", build->recipe.target->name,
                  vector_bits ? format(" at %u bits", vector_bits) : "", build->recipe.compiler,
                  build->recipe.opt);
}
