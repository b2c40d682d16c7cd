#include "pairs.h"

#include <ctype.h>
#include <string.h>

#include "../base/file.h"
#include "../build/failures.h"
#include "names.h"

enum { MAX_SOURCE_BYTES = 64 << 20 };

struct finder {
    const struct library *library;
    struct table lost; /* the functions of the files that failed, and for each why */
    /* The files with twins, as scalar code but with their vector macros. */
    const struct object_set *plain;
};

/* What a function reaches. */
struct closure {
    uint64_t code;       /* a hash */
    const char *missing; /* a name that nothing defines, or NULL */
};

static struct closure closure_of(const struct finder *finder, const struct object_set *set,
                                 const char *name)
{
    struct closure closure = {0};
    struct table seen = {0};
    LIST(const struct elf_symbol *) pending = {0};
    PUSH(pending, definition_of(set, name));
    for (size_t i = 0; i < pending.count; i++) {
        const struct elf_section *section = pending.items[i] ? pending.items[i]->section : NULL;
        if (!section || !add_key(&seen, format("%p", (const void *)section)))
            continue;
        closure.code += section->is_code ? hash_bytes(section->bytes, section->size) : 0;
        EACH (relocation, section->relocations) {
            const struct elf_symbol *to = relocation->symbol;
            PUSH(pending, to->is_global ? definition_of(set, to->name) : to);
            if (to->is_global && !to->is_weak && look_up(&finder->library->missing, to->name))
                closure.missing = to->name;
        }
    }
    return closure;
}

static bool has_word(const char *source, const char *word)
{
    for (const char *at = strstr(source, word); at; at = strstr(at + 1, word))
        if ((at == source || !(isalnum((unsigned char)at[-1]) || at[-1] == '_')) &&
            at[strlen(word) + strspn(at + strlen(word), " \t\r\n")] == '(')
            return true;
    return false;
}

/* If no build of a file compiled, only its text can say what it defines. */
static void find_lost_functions(struct finder *finder, const struct header *header)
{
    const struct product *product = finder->library->product;
    for (int by_text = 0; by_text < 2; by_text++) {
        EACH (object, product->objects) {
            const char *source = object->unit.source, *error = compile_error_of(product, source);
            if (!error || object->compile->has_failed != by_text)
                continue;
            const char *why = format("%s does not build: %s", shown_path(source), error);
            const text contents = by_text ? read_file(source, MAX_SOURCE_BYTES) : (text){0};
            strings names =
                by_text ? (strings){0} : shared_names(open_objects((strings){&object->path, 1, 1}));
            EACH (function, header->functions)
                if (by_text && !look_up(&finder->library->symbols, function->name) &&
                    has_word(text_of(&contents), function->name))
                    PUSH(names, function->name);
            EACH (name, names)
                if (!look_up(&finder->lost, *name))
                    store(&finder->lost, *name, why);
        }
    }
}

static uint64_t hash_code(const struct elf *elf)
{
    uint64_t hash = 0;
    EACH (section, elf->sections)
        hash += section->is_code ? hash_bytes(section->bytes, section->size) : 0;
    return hash;
}

/* The usual build also differs from a twin where the compiler has vectorised or fused. A build
 * without that differs only where the source does. */
static const struct object_set *plain_builds(const struct library *library)
{
    strings paths = {0};
    object_list unlike = {0};
    EACH (twin, library->objects) {
        if (twin->unit.role != UNIT_TWIN)
            continue;
        const struct object *usual = twin - 1;
        if (hash_code(object_in(library->twins, twin->path)) ==
            hash_code(object_in(library->usual, usual->path)))
            PUSH(paths, usual->path);
        else
            PUSH(unlike, *usual);
    }
    const object_list rebuilt = rebuild_as_scalar(library, unlike, "-fno-ipa-icf");
    EACH (object, rebuilt)
        PUSH(paths, object->path);
    return open_objects(paths);
}

/* Why a function cannot be linked, or NULL. */
static const char *why_unlinkable(const struct finder *finder, const struct object_set *set,
                                  const char *name)
{
    const char *missing =
        look_up(&finder->library->symbols, name) ? closure_of(finder, set, name).missing : name;
    const char *why = missing ? look_up(&finder->lost, missing) : NULL;
    if (!missing || (why && missing == name))
        return why;
    if (missing == name)
        return format("no source defines %s", name);
    return format("%s needs %s, %s", name, missing,
                  why ? format("and %s", why) : "which no source defines");
}

static bool is_in_twin_file(const struct finder *finder, const char *name)
{
    const char *why = look_up(&finder->lost, name);
    EACH (object, finder->library->product->objects)
        if (why && object->unit.has_twin &&
            starts_with(why, format("%s ", shown_path(object->unit.source))))
            return true;
    return false;
}

static bool find_twin(const struct finder *finder, struct pair *pair)
{
    const struct library *library = finder->library;
    const char *name = pair->reference->name;
    if (!is_in_twin_file(finder, name) &&
        (!is_twinned(library, name) || !definition_of(finder->plain, name)))
        return false;
    const char *obstacle = why_unlinkable(finder, library->usual, name);
    obstacle = obstacle ? obstacle : why_unlinkable(finder, library->twins, name);
    if (!obstacle && closure_of(finder, library->twins, name).code ==
                         closure_of(finder, finder->plain, name).code)
        return false;
    pair->is_twin = true;
    PUSH(pair->variants, (struct pair_variant){.name = name});
    pair->obstacle = obstacle;
    return true;
}

/* Why the target has no use for the variant, or NULL. */
static const char *why_unusable(const struct finder *finder, const struct declaration *reference,
                                const struct declaration *variant, const char *feature)
{
    if (feature && !has_feature(finder->library->product->recipe.target, feature))
        return format("%s needs a target with %s", variant->name, feature);
    if (compare_prototypes(reference->type, variant->type) == TYPES_DIFFER)
        return format("%s has another prototype", variant->name);
    return why_unlinkable(finder, finder->library->usual, variant->name);
}

static bool find_variants(const struct finder *finder, const struct header *header,
                          const struct variant_name *names, struct pair *pair)
{
    strings obstacles = {0}, for_any_size = {0};
    for (size_t i = 0; i < header->functions.count; i++)
        if (equal(names[i].reference, pair->reference->name) && names[i].is_for_any_size)
            PUSH(for_any_size, names[i].feature ? names[i].feature : "");
    for (size_t i = 0; i < header->functions.count; i++) {
        const struct variant_name *name = &names[i];
        if (!equal(name->reference, pair->reference->name))
            continue;
        const char *obstacle =
            why_unusable(finder, pair->reference, &header->functions.items[i], name->feature);
        pair->name = name->kernel;
        ADD(&obstacles, obstacle);
        if (!obstacle)
            PUSH(pair->variants,
                 (struct pair_variant){
                     header->functions.items[i].name, name->feature,
                     !name->is_for_any_size &&
                         contains(for_any_size, name->feature ? name->feature : "")});
    }
    if (pair->variants.count)
        pair->obstacle = why_unlinkable(finder, finder->library->usual, pair->reference->name);
    else if (obstacles.count)
        pair->obstacle = join(distinct(obstacles), "; ");
    return pair->variants.count || obstacles.count;
}

pair_list find_pairs(const struct library *library, const struct header *header)
{
    struct finder finder = {.library = library, .plain = plain_builds(library)};
    struct table by_lower_case = {0};
    EACH (function, header->functions)
        store(&by_lower_case, lower_case(function->name), function->name);
    find_lost_functions(&finder, header);
    LIST(struct variant_name) names = {0};
    EACH (function, header->functions)
        PUSH(names, read_variant_name(function->name, &by_lower_case));

    pair_list pairs = {0};
    for (size_t i = 0; i < names.count; i++) {
        struct pair pair = {.name = header->functions.items[i].name,
                            .reference = &header->functions.items[i]};
        if (!names.items[i].reference &&
            (find_variants(&finder, header, names.items, &pair) || find_twin(&finder, &pair)))
            PUSH(pairs, pair);
    }
    return pairs;
}
