#include "contents.h"

#include <fcntl.h>
#include <gelf.h>
#include <pthread.h>
#include <unistd.h>

typedef stretch_list symbols;

struct contents {
    const uint8_t *file;
    size_t file_bytes;
    unsigned machine;
    LIST(GElf_Shdr) sections; /* those that are loaded from the file */
    struct symbol code;
    symbols labels, objects;
    symbols mappings; /* $x, $a, $t and $d, which start A64, A32, T32 and data */
    symbols units;    /* the same, named for the file symbol that comes before each */
    strings unit_names;
};

/* Of two labels for one address, one with a name sorts last, and holds. */
static int compare_starts(const void *a, const void *b)
{
    const struct symbol *x = a, *y = b;
    if (x->start != y->start)
        return x->start < y->start ? -1 : 1;
    return (*x->name != '\0') - (*y->name != '\0');
}

static void add_symbol(struct contents *contents, Elf *elf, const GElf_Sym *entry, const char *name)
{
    GElf_Shdr section;
    if (name && GELF_ST_TYPE(entry->st_info) == STT_FILE)
        PUSH(contents->unit_names, format("%s", name)); /* a copy, to be told from its namesakes */
    if (!name || !*name || !gelf_getshdr(elf_getscn(elf, entry->st_shndx), &section))
        return;
    const uint64_t start = entry->st_value & ~UINT64_C(1); /* the low bit marks Thumb code */
    const struct symbol label = {name, start, section.sh_addr + section.sh_size, false};
    if (GELF_ST_TYPE(entry->st_info) == STT_OBJECT && entry->st_size)
        PUSH(contents->objects,
             (struct symbol){name, entry->st_value, entry->st_value + entry->st_size, true});
    if (!(section.sh_flags & SHF_EXECINSTR))
        return;
    if (*name != '$') {
        PUSH(contents->labels, label);
    } else {
        PUSH(contents->mappings, label);
        PUSH(contents->units,
             (struct symbol){contents->unit_names.items[contents->unit_names.count - 1], start,
                             label.end, false});
    }

    /* What follows a function need not have a name. */
    if (entry->st_size && start + entry->st_size < label.end)
        PUSH(contents->labels, (struct symbol){"", start + entry->st_size, label.end, false});
}

static void add_section(struct contents *contents, Elf *elf, Elf_Scn *section)
{
    GElf_Shdr header;
    if (!gelf_getshdr(section, &header))
        return;
    GElf_Sym entry;
    Elf_Data *table = header.sh_type == SHT_SYMTAB ? elf_getdata(section, NULL) : NULL;
    for (int i = 0; table && gelf_getsym(table, i, &entry); i++)
        add_symbol(contents, elf, &entry, elf_strptr(elf, header.sh_link, entry.st_name));

    if (!(header.sh_flags & SHF_ALLOC) || header.sh_type == SHT_NOBITS ||
        header.sh_offset + header.sh_size > contents->file_bytes)
        return;
    PUSH(contents->sections, header);
    if (!(header.sh_flags & SHF_EXECINSTR))
        return;
    const struct symbol whole = {"", header.sh_addr, header.sh_addr + header.sh_size, false};
    PUSH(contents->labels, whole);
    if (!contents->code.end || whole.start < contents->code.start)
        contents->code.start = whole.start;
    if (whole.end > contents->code.end)
        contents->code.end = whole.end;
}

static void end_labels(symbols labels)
{
    for (size_t i = 0; i + 1 < labels.count; i++)
        if (labels.items[i + 1].start < labels.items[i].end)
            labels.items[i].end = labels.items[i + 1].start;
}

static const struct contents *read_contents(const char *path)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    close(descriptor);
    GElf_Ehdr header;
    if (!gelf_getehdr(elf, &header))
        return NULL;

    struct contents *contents = allocate(sizeof *contents);
    contents->file = (const uint8_t *)elf_rawfile(elf, &contents->file_bytes);
    contents->machine = header.e_machine;
    PUSH(contents->unit_names, "");
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));)
        add_section(contents, elf, section);
    SORT(contents->labels, compare_starts);
    SORT(contents->objects, compare_starts);
    SORT(contents->mappings, compare_starts);
    SORT(contents->units, compare_starts);
    end_labels(contents->labels);
    end_labels(contents->units);
    return contents;
}

const struct contents *contents_of(const struct image *image)
{
    struct entry {
        const struct image *image;
        const struct contents *contents;
    };
    static LIST(struct entry) entries;
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

    pthread_mutex_lock(&lock);
    size_t i = 0;
    while (i < entries.count && entries.items[i].image != image)
        i++;
    if (i == entries.count)
        PUSH(entries, (struct entry){image, read_contents(image_path(image))});
    const struct contents *contents = entries.items[i].contents;
    pthread_mutex_unlock(&lock);
    return contents;
}

struct symbol code_range(const struct contents *contents)
{
    const bool is_arm = contents->machine == EM_ARM || contents->machine == EM_AARCH64;
    return is_arm ? contents->code : (struct symbol){0};
}

uint64_t offset_in_file(const struct contents *contents, uint64_t address, size_t count)
{
    EACH (section, contents->sections)
        if (count <= section->sh_size && address - section->sh_addr <= section->sh_size - count)
            return section->sh_offset + (address - section->sh_addr);
    return 0;
}

const uint8_t *bytes_at(const struct contents *contents, uint64_t address, size_t count)
{
    const uint64_t offset = offset_in_file(contents, address, count);
    return offset ? contents->file + offset : NULL;
}

static const struct symbol *holder_of(symbols sorted, uint64_t address)
{
    size_t low = 0, high = sorted.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (sorted.items[middle].start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 && address < sorted.items[low - 1].end ? &sorted.items[low - 1] : NULL;
}

enum instruction_set instruction_set_at(const struct contents *contents, uint64_t address)
{
    if (contents->machine != EM_ARM)
        return contents->machine == EM_AARCH64 ? A64 : NOT_ARM;
    const struct symbol *mapping = holder_of(contents->mappings, address);
    return mapping && mapping->name[1] == 't' ? T32 : A32;
}

const char *unit_name_at(const struct contents *contents, uint64_t address)
{
    const struct symbol *unit = holder_of(contents->units, address);
    return unit ? unit->name : "";
}

size_t unit_number_at(const struct contents *contents, uint64_t address)
{
    const char *name = unit_name_at(contents, address);
    size_t number = contents->unit_names.count - 1;
    while (number > 0 && contents->unit_names.items[number] != name)
        number--;
    return number;
}

stretch_list code_of_unit(const struct contents *contents, size_t unit)
{
    stretch_list stretches = {0};
    EACH (stretch, contents->units)
        if (unit > 0 && unit < contents->unit_names.count &&
            stretch->name == contents->unit_names.items[unit] && stretch->start < stretch->end)
            PUSH(stretches, *stretch);
    return stretches;
}

unsigned pointer_bytes(const struct contents *contents)
{
    return contents->machine == EM_ARM ? 4 : 8;
}

const struct symbol *label_at(const struct contents *contents, uint64_t address)
{
    return holder_of(contents->labels, address);
}

const struct symbol *object_at(const struct contents *contents, uint64_t address)
{
    return holder_of(contents->objects, address);
}
