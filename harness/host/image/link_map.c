/* A map lists the files in the order of the link, and then what went into each output section:
 *
 *     LOAD /lib/libc.a
 *     .text           0x00008000     0x1234
 *      .text          0x00008000       0x40 objects/neon.o
 *      .text.a_long_name
 *                     0x00008040       0x10 /lib/libc.a(memcpy.o)
 */
#include "link_map.h"

#include <stdlib.h>
#include <string.h>

#include "../base/table.h"

struct code {
    uint64_t start, limit; /* the limit is the end of its output section */
    size_t index;          /* among those that are loaded */
};

struct link {
    strings files;
    input_sections loaded;
    LIST(struct code) code;
    const char *first, *last; /* the objects of first.S and last.S */
};

static const struct elf_section *loaded_section_named(const struct elf *elf, const char *name)
{
    EACH (section, elf->sections)
        if ((section->is_code || section->is_loaded) && equal(section->name, name))
            return section;
    return NULL;
}

static struct link read_link(char *map, const struct elf *elf)
{
    struct link link = {0};
    const struct elf_section *output = NULL;
    const char *input = NULL;
    for (char *line; (line = strsep(&map, "\n"));) {
        if (starts_with(line, "LOAD ")) {
            PUSH(link.files, line + strlen("LOAD "));
            continue;
        }
        if (*line > ' ') {
            output = loaded_section_named(elf, strsep(&line, " "));
            input = NULL;
            continue;
        }
        if (*line && line[1] > ' ') {
            line++;
            input = strsep(&line, " ");
        }
        if (!line || !input || *input == '*')
            continue;
        char *size_field, *file;
        const uint64_t start = strtoull(line, &size_field, 16);
        if (!starts_with(size_field + strspn(size_field, " "), "0x"))
            continue; /* a symbol, or a long name whose figures are on the next line */
        const uint64_t size = strtoull(size_field, &file, 16);
        file += strspn(file, " ");
        if (equal(input, ".data.lc_first"))
            link.first = file;
        else if (equal(input, ".data.lc_last"))
            link.last = file;
        if (output && size && output->is_code)
            PUSH(link.code,
                 (struct code){start, output->address + output->size, link.loaded.count});
        if (output && size)
            PUSH(link.loaded, (struct input_section){start, start + size, .name = intern(input),
                                                     .file = intern(file)});
    }
    return link;
}

/* Of a library that is loaded twice, the later place counts: the user may name libgcc too. */
static struct table owners_of_files(const struct link *link, const char *guest)
{
    static const enum owner owners[] = {OWNER_RUNTIME, OWNER_USER, OWNER_HARNESS};
    struct table table = {0};
    enum owner owner = OWNER_RUNTIME;
    EACH (file, link->files) {
        if (equal(*file, guest))
            owner = OWNER_HARNESS;
        else if (equal(*file, link->last) || (owner == OWNER_HARNESS && !ends_with(*file, ".o")))
            owner = OWNER_RUNTIME;
        store(&table, *file, &owners[owner]);
        if (equal(*file, link->first))
            owner = OWNER_USER;
    }
    return table;
}

/* A member is written ARCHIVE(MEMBER). That of a thin archive has only its own path, which no LOAD
 * line names; the toolchain has no such archives. */
static void find_owner(const struct table *owners, struct input_section *input)
{
    const enum owner *owner = look_up(owners, input->file);
    for (const char *at = input->file; !owner && (at = strchr(at, '(')); at++) {
        const char *archive = intern_bytes(input->file, (size_t)(at - input->file));
        owner = look_up(owners, archive);
        input->archive = owner ? archive : NULL;
    }
    input->owner = owner ? *owner : OWNER_USER;
}

static int compare_code(const void *a, const void *b)
{
    const struct code *x = a, *y = b;
    return (x->start > y->start) - (x->start < y->start);
}

struct link_map parse_link_map(char *map, const struct elf *elf, uint64_t guest)
{
    struct link link = read_link(map, elf);
    SORT(link.code, compare_code);
    const char *guest_file = NULL;
    EACH (code, link.code)
        if (code->start <= guest)
            guest_file = link.loaded.items[code->index].file;
    if (!link.first || !link.last || !guest_file)
        return (struct link_map){0};

    const struct table owners = owners_of_files(&link, guest_file);
    struct link_map parsed = {.loaded = link.loaded};
    EACH (input, parsed.loaded)
        find_owner(&owners, input);
    for (size_t i = 0; i < link.code.count; i++) {
        const struct code *code = &link.code.items[i];
        const bool has_next = i + 1 < link.code.count && code[1].start < code->limit;
        PUSH(parsed.code, parsed.loaded.items[code->index]);
        parsed.code.items[i].end = has_next ? code[1].start : code->limit;
    }
    free(link.code.items);
    return parsed;
}
