#include "plain.h"

#include <inttypes.h>
#include <pthread.h>
#include <string.h>

#include "../base/file.h"
#include "../image/image.h"
#include "../image/rebind.h"
#include "../project/source.h"
#include "command.h"

struct plain_build {
    size_t usual; /* the index of that object */
    struct object object;
    bool is_copy; /* and so is linked beside the usual build */
};

struct plain_plan {
    struct product *product;
    struct roots roots;
    const struct object_set *objects;
    struct table of_references, of_variants; /* the sections that they reach */
    LIST(struct plain_build) builds;
};

static bool has_code_in(const struct elf *elf, const struct table *reached)
{
    EACH (section, elf->sections)
        if (section->is_code && is_reached(reached, section))
            return true;
    return false;
}

static bool is_usual(const struct object *object)
{
    const enum language language = language_of(object->unit.source);
    return (language == LANGUAGE_C || language == LANGUAGE_CXX) &&
           (object->unit.role == UNIT_PORTABLE || object->unit.role == UNIT_VECTOR);
}

bool is_built_as_usual(const struct product *product, const char *object)
{
    return find_object(product, object) && is_usual(find_object(product, object));
}

static struct object plain_build_of(const struct product *product, struct object object)
{
    object.unit.role = UNIT_PLAIN;
    object.compile = compile_step(product, &object);
    object.path = object.compile->output;
    return object;
}

const char *build_plainly(const struct product *product, const char *object)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    if (!is_built_as_usual(product, object))
        return NULL;
    pthread_mutex_lock(&lock);
    struct object plain = plain_build_of(product, *find_object(product, object));
    const char *error = run_steps((step_list){&plain.compile, 1, 1},
                                  (struct build_options){product->build_directory, 1, true});
    pthread_mutex_unlock(&lock);
    return error ? NULL : plain.path;
}

static const struct object_set *objects_of(const struct product *product)
{
    strings paths = {0};
    EACH (object, product->objects)
        PUSH(paths, object->path);
    return open_objects(paths);
}

bool can_reach(const struct product *product, struct origin from, struct origin to)
{
    const struct object_set *objects = objects_of(product);
    const struct table reached =
        sections_reached(objects, (origin_list){&from, 1, 1}, (origin_list){0});
    return symbol_of(objects, to) && is_reached(&reached, symbol_of(objects, to)->section);
}

struct plain_plan *plan_plain_builds(struct product *product, struct roots roots, step_list *steps)
{
    struct plain_plan *plan = allocate(sizeof *plan);
    *plan = (struct plain_plan){.product = product, .roots = roots, .objects = objects_of(product)};
    PUSH_ALL(roots.of_references, roots.references);
    PUSH_ALL(roots.of_variants, roots.variants);
    plan->of_references = sections_reached(plan->objects, roots.of_references, (origin_list){0});
    plan->of_variants = sections_reached(plan->objects, roots.of_variants, roots.references);

    EACH (object, product->objects) {
        const struct elf *elf = object_in(plan->objects, object->path);
        if (!is_usual(object) || !has_code_in(elf, &plan->of_references))
            continue;
        const bool may_hold_variants =
            object->unit.role == UNIT_VECTOR || has_code_in(elf, &plan->of_variants);
        /* No variant runs in the image for the benchmarks' `auto` rows. */
        const struct plain_build build = {
            (size_t)(object - product->objects.items), plain_build_of(product, *object),
            may_hold_variants && !product->recipe.vectorises_references};
        PUSH(*steps, build.object.compile);
        PUSH(plan->builds, build);
    }
    return plan;
}

static const struct elf *usual_build(const struct plain_plan *plan, const struct plain_build *build)
{
    return object_in(plan->objects, plan->product->objects.items[build->usual].path);
}

static bool makes_a_difference(const struct plain_plan *plan)
{
    EACH (build, plan->builds) {
        const struct elf *plain = read_elf(build->object.path);
        EACH (section, usual_build(plan, build)->sections)
            if (section->is_code && is_reached(&plan->of_references, section) &&
                !has_same_code(plain, section))
                return true;
    }
    return false;
}

static const char *alias_of(const char *object, const char *what)
{
    return format("%s%016" PRIx64, alias_prefix, hash_pair(hash_text(object), hash_text(what)));
}

const char *plain_alias(struct origin reference)
{
    return alias_of(name_of(reference.object), reference.symbol);
}

/* The symbol of `elf` for the place that `like` has in another build, or NULL. */
static const struct elf_symbol *counterpart(const struct elf *elf, const struct elf_symbol *like)
{
    EACH (symbol, elf->symbols)
        if (symbol->section && symbol->value == like->value &&
            symbol->section->size == like->section->size &&
            equal(symbol->section->name, like->section->name) && *symbol->name != '$')
            return symbol;
    return NULL;
}

/* The two builds of a file that holds both kinds of code. */
struct pair {
    const char *path; /* of the usual one */
    const struct elf *usual, *plain;
    struct rebinding of_usual, of_plain;
};

static void share_variables(struct pair *pair)
{
    EACH (symbol, pair->plain->symbols) {
        const size_t index = (size_t)(symbol - pair->plain->symbols.items);
        if (!symbol->section || symbol->section->is_code)
            continue;
        if (symbol->is_global)
            PUSH(pair->of_plain.aliases, (struct alias){index, symbol->name, true});
        const struct elf_symbol *other =
            !symbol->is_global && symbol->section->is_writable && *symbol->name != '$'
                ? counterpart(pair->usual, symbol)
                : NULL;
        if (other) {
            const char *name =
                alias_of(pair->path, format("%s+%" PRIu64, symbol->section->name, symbol->value));
            PUSH(pair->of_plain.aliases, (struct alias){index, name, true});
            PUSH(pair->of_usual.aliases,
                 (struct alias){(size_t)(other - pair->usual->symbols.items), name, false});
        }
    }
}

static void add_entries(const struct plain_plan *plan, struct pair *pair)
{
    EACH (reference, plan->roots.references) {
        EACH (symbol, pair->plain->symbols) {
            if (equal(reference->object, pair->path) && symbol->kind == ELF_FUNCTION &&
                equal(symbol->name, reference->symbol)) {
                PUSH(pair->of_plain.aliases,
                     (struct alias){(size_t)(symbol - pair->plain->symbols.items),
                                    plain_alias(*reference), false});
                add_unique(&plan->product->kept, plain_alias(*reference));
            }
        }
    }
}

/* The copies' global functions that references call. Plain code calls them by another name. */
static strings copied_callees(const struct plain_plan *plan)
{
    struct table variants = {0};
    EACH (variant, plan->roots.variants)
        add_key(&variants, variant->symbol);
    strings names = {0};
    EACH (build, plan->builds)
        EACH (symbol, usual_build(plan, build)->symbols)
            if (build->is_copy && symbol->is_global && symbol->section &&
                symbol->section->is_code && is_reached(&plan->of_references, symbol->section) &&
                !look_up(&variants, symbol->name))
                PUSH(names, symbol->name);
    return names;
}

static const char *bind_copy(const struct plain_plan *plan, const struct plain_build *build,
                             strings callees)
{
    struct product *product = plan->product;
    struct object copy = build->object, *usual = &product->objects.items[build->usual];
    const struct object_set *alone = open_objects((strings){.items = &copy.path, .count = 1});
    struct pair pair = {.path = usual->path,
                        .usual = usual_build(plan, build),
                        .plain = object_in(alone, copy.path),
                        .of_plain = {.prefix = plain_prefix, .drops_constructors = true}};
    add_keys(&pair.of_plain.renamed, callees);
    const strings names = shared_names(alone);
    EACH (name, names) {
        const struct elf_symbol *symbol = definition_of(alone, *name); /* NULL for a group */
        if (!symbol || (symbol->section && symbol->section->is_code))
            add_key(&pair.of_plain.renamed, *name);
    }
    share_variables(&pair);
    add_entries(plan, &pair);

    const char *directory = product_path(product, "plain");
    const char *error = rebind_object(&usual->path, &pair.of_usual, directory);
    error = error ? error : rebind_object(&copy.path, &pair.of_plain, directory);
    PUSH(product->objects, copy);
    return error;
}

const char *bind_plain_builds(const struct plain_plan *plan)
{
    struct product *product = plan->product;
    if (!makes_a_difference(plan))
        return NULL;
    product->is_relinked = true;
    const strings callees = copied_callees(plan);
    const size_t originals = product->objects.count;
    const char *error = NULL;
    EACH (build, plan->builds) {
        if (!build->is_copy)
            product->objects.items[build->usual] = build->object;
        else if (!error)
            error = bind_copy(plan, build, callees);
    }

    struct rebinding calls = {.prefix = plain_prefix};
    add_keys(&calls.renamed, callees);
    for (struct object *object = product->objects.items;
         object < product->objects.items + originals; object++) {
        const bool is_plain =
            object->unit.role != UNIT_PORTABLE && object->unit.role != UNIT_VECTOR;
        if (is_plain && callees.count && !error && is_compiled(object->unit.source))
            error = rebind_object(&object->path, &calls, product_path(product, "plain"));
    }
    return error;
}
