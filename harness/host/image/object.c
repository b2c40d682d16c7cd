#include "object.h"

#include <stdio.h>
#include <stdlib.h>

#include "archive.h"

struct object_set {
    strings shared, used;
    struct table objects, globals; /* by path, and by name */
};

const char *architecture_of(const char *path)
{
    const strings members = thin_members(path);
    const struct elf *elf = read_elf(members.count ? members.items[0] : path);
    return elf ? elf->arch : NULL;
}

static void add_object(struct object_set *set, const struct elf *elf)
{
    EACH (symbol, elf->symbols) {
        if (!symbol->is_global)
            continue;
        ADD(symbol->is_defined ? &set->shared : &set->used, symbol->name);
        const struct elf_symbol *earlier = definition_of(set, symbol->name);
        if (symbol->is_defined && (!earlier || (earlier->is_weak && !symbol->is_weak)))
            store(&set->globals, symbol->name, symbol);
    }
    EACH (section, elf->sections) {
        /* The linker keeps one group of each name, such as an inline function's, so the name is
         * shared even if its symbol is local. */
        if (section->group && *section->group)
            PUSH(set->shared, section->group);
    }
}

struct object_set *open_objects(strings paths)
{
    struct object_set *set = allocate(sizeof *set);
    EACH (path, paths) {
        const struct elf *elf = read_elf(*path);
        store(&set->objects, *path, elf);
        if (elf)
            add_object(set, elf);
    }
    return set;
}

strings shared_names(const struct object_set *set)
{
    return set->shared;
}

strings undefined_names(const struct object_set *set)
{
    strings names = {0};
    EACH (name, set->used)
        if (!look_up(&set->globals, *name))
            PUSH(names, *name);
    return names;
}

const struct elf *object_in(const struct object_set *set, const char *path)
{
    return look_up(&set->objects, path);
}

const struct elf_symbol *definition_of(const struct object_set *set, const char *name)
{
    return look_up(&set->globals, name);
}

const struct elf_symbol *symbol_of(const struct object_set *set, struct origin origin)
{
    const struct elf *elf = object_in(set, origin.object);
    for (size_t i = 0; elf && i < elf->symbols.count; i++)
        if (elf->symbols.items[i].section && equal(elf->symbols.items[i].name, origin.symbol))
            return &elf->symbols.items[i];
    return NULL;
}

static const char *key_of(const struct elf_section *section)
{
    char key[2 * sizeof section + 3];
    snprintf(key, sizeof key, "%p", (const void *)section);
    return intern(key);
}

bool is_reached(const struct table *reached, const struct elf_section *section)
{
    return look_up(reached, key_of(section));
}

struct table sections_reached(const struct object_set *set, origin_list roots, origin_list barriers)
{
    struct table reached = {0}, barred = {0};
    LIST(const struct elf_symbol *) pending = {0};
    EACH (barrier, barriers)
        if (symbol_of(set, *barrier))
            add_key(&barred, key_of(symbol_of(set, *barrier)->section));
    EACH (root, roots)
        PUSH(pending, symbol_of(set, *root));
    for (size_t i = 0; i < pending.count; i++) {
        const struct elf_section *section = pending.items[i] ? pending.items[i]->section : NULL;
        if (!section || (i >= roots.count && is_reached(&barred, section)) ||
            !add_key(&reached, key_of(section)))
            continue;
        EACH (relocation, section->relocations)
            PUSH(pending, relocation->symbol->is_global
                              ? definition_of(set, relocation->symbol->name)
                              : relocation->symbol);
    }
    free((void *)pending.items);
    return reached;
}
