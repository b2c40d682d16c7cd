#include "object.h"

#include <gelf.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "../base/file.h"
#include "../base/table.h"
#include "archive.h"

enum { MAX_OBJECT_BYTES = 1 << 30 };

struct place {
    struct section *section;
    uint64_t offset;
};

struct reference {
    const char *global; /* or NULL, for a local `place` */
    struct place place;
    uint64_t manner; /* a hash of its own offset, its type and its addend */
};

struct section {
    size_t number; /* within the set */
    uint64_t contents;
    LIST(struct reference) references;
};

struct object_set {
    strings shared, used;
    struct table globals; /* of places */
    LIST(struct section *) constructors;
    size_t sections;
};

struct reader {
    struct object_set *set;
    Elf *elf;
    struct section *sections;
    size_t count;
};

static const char *read_symbol(const struct reader *reader, size_t table, size_t index,
                               GElf_Sym *symbol)
{
    GElf_Shdr header;
    Elf_Scn *section = elf_getscn(reader->elf, table);
    if (!gelf_getshdr(section, &header) ||
        !gelf_getsym(elf_getdata(section, NULL), (int)index, symbol))
        return NULL;
    const char *name = elf_strptr(reader->elf, header.sh_link, symbol->st_name);
    return name ? name : "";
}

static struct place place_of(const struct reader *reader, const GElf_Sym *symbol)
{
    const bool has_section = symbol->st_shndx < reader->count && symbol->st_shndx < SHN_LORESERVE;
    return (struct place){has_section ? &reader->sections[symbol->st_shndx] : NULL,
                          symbol->st_value};
}

static void read_globals(const struct reader *reader, size_t table)
{
    GElf_Sym symbol;
    const char *name;
    for (size_t i = 0; (name = read_symbol(reader, table, i, &symbol)); i++) {
        if (GELF_ST_BIND(symbol.st_info) == STB_LOCAL)
            continue;
        name = intern(name);
        ADD(symbol.st_shndx == SHN_UNDEF ? &reader->set->used : &reader->set->shared, name);
        if (symbol.st_shndx != SHN_UNDEF && !look_up(&reader->set->globals, name)) {
            struct place *place = allocate(sizeof *place);
            *place = place_of(reader, &symbol);
            store(&reader->set->globals, name, place);
        }
    }
}

static bool read_relocation(Elf_Data *data, const GElf_Shdr *header, int index, GElf_Rela *whole)
{
    if (header->sh_type == SHT_RELA)
        return gelf_getrela(data, index, whole) != NULL;
    GElf_Rel brief;
    if (!gelf_getrel(data, index, &brief))
        return false;
    *whole = (GElf_Rela){.r_offset = brief.r_offset, .r_info = brief.r_info};
    return true;
}

static bool is_loaded(const struct reader *reader, size_t index)
{
    GElf_Shdr header;
    return gelf_getshdr(elf_getscn(reader->elf, index), &header) && (header.sh_flags & SHF_ALLOC);
}

static void read_references(const struct reader *reader, Elf_Data *data, const GElf_Shdr *header)
{
    GElf_Rela entry;
    for (int i = 0; read_relocation(data, header, i, &entry); i++) {
        GElf_Sym symbol = {0};
        const char *name = read_symbol(reader, header->sh_link, GELF_R_SYM(entry.r_info), &symbol);
        const uint64_t manner[] = {entry.r_offset, GELF_R_TYPE(entry.r_info),
                                   (uint64_t)entry.r_addend};
        const bool is_global = name && GELF_ST_BIND(symbol.st_info) != STB_LOCAL;
        PUSH(reader->sections[header->sh_info].references,
             (struct reference){is_global ? intern(name) : NULL, place_of(reader, &symbol),
                                hash_bytes(manner, sizeof manner)});
    }
}

static void read_section(const struct reader *reader, size_t index)
{
    struct section *section = &reader->sections[index];
    section->number = reader->set->sections++;
    GElf_Shdr header;
    Elf_Data *data = elf_getdata(elf_getscn(reader->elf, index), NULL);
    if (!data || !gelf_getshdr(elf_getscn(reader->elf, index), &header))
        return;
    if (header.sh_flags & SHF_ALLOC)
        section->contents = data->d_buf ? hash_bytes(data->d_buf, data->d_size) : data->d_size;
    if (header.sh_type == SHT_INIT_ARRAY)
        PUSH(reader->set->constructors, section);
    if (header.sh_type == SHT_SYMTAB)
        read_globals(reader, index);
    if ((header.sh_type == SHT_REL || header.sh_type == SHT_RELA) &&
        is_loaded(reader, header.sh_info))
        read_references(reader, data, &header);

    /* The linker keeps one of each group of a name, such as an inline function's, so a group's name
     * is shared even where its symbol is local. */
    GElf_Sym symbol;
    const char *group = header.sh_type == SHT_GROUP
                            ? read_symbol(reader, header.sh_link, header.sh_info, &symbol)
                            : NULL;
    if (group && *group)
        PUSH(reader->set->shared, intern(group));
}

struct object_set *open_objects(strings paths)
{
    static pthread_mutex_t libelf_lock = PTHREAD_MUTEX_INITIALIZER;
    struct object_set *set = allocate(sizeof *set);
    pthread_mutex_lock(&libelf_lock);
    elf_version(EV_CURRENT);
    EACH (path, paths) {
        text contents = {0};
        try_read_file(*path, MAX_OBJECT_BYTES, &contents);
        struct reader reader = {.set = set, .elf = elf_memory(contents.items, contents.count)};
        if (elf_kind(reader.elf) == ELF_K_ELF && elf_getshdrnum(reader.elf, &reader.count) == 0) {
            reader.sections = allocate(reader.count * sizeof *reader.sections);
            for (size_t i = 0; i < reader.count; i++)
                read_section(&reader, i);
        }
        elf_end(reader.elf);
        free(contents.items);
    }
    pthread_mutex_unlock(&libelf_lock);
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

/* Sections are known by the order in which they are reached. */
struct walk {
    const struct object_set *set;
    LIST(const struct section *) reached;
    size_t *ranks;
    uint64_t hash;
};

static void follow(struct walk *walk, struct reference reference)
{
    const struct place *place =
        reference.global ? look_up(&walk->set->globals, reference.global) : &reference.place;
    walk->hash = hash_pair(walk->hash, reference.manner);
    walk->hash = hash_pair(walk->hash, place ? place->offset : hash_text(reference.global));
    if (!place || !place->section)
        return;
    size_t *rank = &walk->ranks[place->section->number];
    if (*rank == 0) {
        PUSH(walk->reached, place->section);
        *rank = walk->reached.count;
    }
    walk->hash = hash_pair(walk->hash, *rank);
}

uint64_t hash_reachable(const struct object_set *set, strings roots)
{
    struct walk walk = {.set = set, .ranks = allocate(set->sections * sizeof *walk.ranks)};
    EACH (root, roots)
        follow(&walk, (struct reference){.global = *root});
    EACH (section, set->constructors)
        follow(&walk, (struct reference){.place.section = *section});
    for (size_t i = 0; i < walk.reached.count; i++) {
        const struct section *section = walk.reached.items[i];
        walk.hash = hash_pair(walk.hash, section->contents);
        EACH (reference, section->references)
            follow(&walk, *reference);
    }
    free(walk.ranks);
    free((void *)walk.reached.items);
    return walk.hash;
}

const char *architecture_of(const char *path)
{
    const strings members = thin_members(path);
    const text contents = read_file(members.count ? members.items[0] : path, MAX_OBJECT_BYTES);
    const char *header = memmem(contents.items, contents.count, ELFMAG, SELFMAG);
    Elf32_Ehdr start = {0};
    if (header && (size_t)(contents.items + contents.count - header) >= sizeof start)
        memcpy(&start, header, sizeof start);
    free(contents.items);
    if (start.e_machine == EM_NONE)
        return NULL;
    return start.e_machine == EM_ARM ? "arm" : start.e_machine == EM_AARCH64 ? "aarch64" : "native";
}
