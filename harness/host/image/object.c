#include "object.h"

#include <stdlib.h>

#include "../base/table.h"
#include "archive.h"
#include "elf.h"

struct object_set {
    strings shared, used;
    struct table globals; /* the first definition of each */
    LIST(const struct elf_section *) constructors;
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
        if (symbol->is_defined && !look_up(&set->globals, symbol->name))
            store(&set->globals, symbol->name, symbol);
    }
    EACH (section, elf->sections) {
        if (section->lists_constructors)
            PUSH(set->constructors, section);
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

/* A section goes into the hash by its place in `reached`, since its address is not known yet. */
struct walk {
    const struct object_set *set;
    LIST(const struct elf_section *) reached;
    uint64_t hash;
};

static void reach_section(struct walk *walk, const struct elf_section *section)
{
    size_t place = 0;
    while (place < walk->reached.count && walk->reached.items[place] != section)
        place++;
    if (place == walk->reached.count)
        PUSH(walk->reached, section);
    walk->hash = hash_pair(walk->hash, place);
}

static void reach_symbol(struct walk *walk, const struct elf_symbol *symbol)
{
    const struct elf_symbol *definition =
        symbol->is_global ? look_up(&walk->set->globals, symbol->name) : symbol;
    walk->hash = hash_pair(walk->hash, definition ? definition->value : hash_text(symbol->name));
    if (definition && definition->section)
        reach_section(walk, definition->section);
}

uint64_t hash_reachable(const struct object_set *set, strings roots)
{
    struct walk walk = {.set = set};
    EACH (root, roots)
        reach_symbol(&walk, &(struct elf_symbol){.name = *root, .is_global = true});
    EACH (section, set->constructors)
        reach_section(&walk, *section);
    for (size_t i = 0; i < walk.reached.count; i++) {
        const struct elf_section *section = walk.reached.items[i];
        walk.hash = hash_pair(walk.hash, section->bytes ? hash_bytes(section->bytes, section->size)
                                                        : section->size);
        EACH (relocation, section->relocations) {
            const uint64_t fields[] = {relocation->offset, relocation->type,
                                       (uint64_t)relocation->addend};
            walk.hash = hash_pair(walk.hash, hash_bytes(fields, sizeof fields));
            reach_symbol(&walk, relocation->symbol);
        }
    }
    free((void *)walk.reached.items);
    return walk.hash;
}
