#include "product.h"

#include <inttypes.h>
#include <string.h>

#include "../base/file.h"

const char *target_directory(const struct product *product)
{
    return resolve_path(product->build_directory, product->recipe.target->name);
}

const char *product_path(const struct product *product, const char *name)
{
    const struct recipe *recipe = &product->recipe;
    const char *compiler = recipe->compiler;
    if (strchr(compiler, '/'))
        compiler = format("%s-%08" PRIx32, name_of(compiler), (uint32_t)hash_text(compiler));
    return format("%s/%s-%s%s/%s", target_directory(product), compiler, recipe->opt,
                  recipe->vectorises_references ? "-auto"
                  : recipe->idle_headers        ? "-idle"
                                                : "",
                  name);
}

const struct object *find_object(const struct product *product, const char *path)
{
    EACH (object, product->objects)
        if (equal(object->path, path))
            return object;
    return NULL;
}

bool may_hold_variants(const struct product *product, const struct object *object)
{
    const enum language language = language_of(object->unit.source);
    return (language == LANGUAGE_C || language == LANGUAGE_CXX) && object->compile &&
           object->unit.role != UNIT_TWIN && !is_native(product->recipe.target);
}
