#include "image.h"

#include <ctype.h>
#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <gelf.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../base/file.h"
#include "prototype.h"

struct declared_prototype {
    const char *kernel;
    prototype codes;
};

struct image {
    const char *path;
    LIST(struct symbol) symbols, functions, objects;
    Dwarf *dwarf;
    LIST(Dwarf_Die) units;
    LIST(struct declared_prototype) prototypes;
};

static pthread_mutex_t dwarf_lock = PTHREAD_MUTEX_INITIALIZER;

/* Of two names for one address, the longer is taken for the function's own and sorts last. */
static int compare_symbols(const void *a, const void *b)
{
    const struct symbol *x = a, *y = b;
    if (x->start != y->start)
        return x->start < y->start ? -1 : 1;
    return (int)strlen(x->name) - (int)strlen(y->name);
}

/* From libstdc++, whose header is for C++ only. */
char *demangle(const char *name, char *buffer, size_t *length,
               int *status) __asm__("__cxa_demangle");

const char twin_prefix[] = "lc_twin_";

const char *users_name(const char *symbol)
{
    const char *name = symbol + (starts_with(symbol, twin_prefix) ? strlen(twin_prefix) : 0);
    char *demangled = starts_with(name, "_Z") ? demangle(name, NULL, NULL, NULL) : NULL;
    if (demangled)
        name = intern(demangled);
    free(demangled);
    return name;
}

static void add_symbol(struct image *image, Elf *elf, const GElf_Sym *entry, const char *name)
{
    GElf_Shdr section;
    const int type = GELF_ST_TYPE(entry->st_info);
    if (name && type == STT_OBJECT)
        PUSH(image->objects, (struct symbol){.start = entry->st_value,
                                             .end = entry->st_value + entry->st_size,
                                             .name = name});
    if (!name || !gelf_getshdr(elf_getscn(elf, entry->st_shndx), &section) ||
        !(section.sh_flags & SHF_EXECINSTR))
        return;
    const uint64_t start = entry->st_value & ~UINT64_C(1); /* the low bit marks Thumb code */
    const uint64_t end =
        entry->st_size ? start + entry->st_size : section.sh_addr + section.sh_size;
    const struct symbol symbol = {name, start, end, entry->st_size > 0};
    PUSH(image->symbols, symbol);
    /* Hand-written assembly often has no .type. */
    const bool is_global = GELF_ST_BIND(entry->st_info) != STB_LOCAL;
    const bool is_harness_label = starts_with(name, "lc_") && !starts_with(name, twin_prefix);
    if (type == STT_FUNC || (type == STT_NOTYPE && is_global && !is_harness_label))
        PUSH(image->functions, symbol);
}

static void read_symbols(struct image *image, Elf *elf)
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        if (!gelf_getshdr(section, &header) || header.sh_type != SHT_SYMTAB)
            continue;
        GElf_Sym entry;
        for (int i = 0; gelf_getsym(elf_getdata(section, NULL), i, &entry); i++)
            add_symbol(image, elf, &entry, elf_strptr(elf, header.sh_link, entry.st_name));
    }
    SORT(image->functions, compare_symbols);
    for (size_t i = 0; i + 1 < image->functions.count; i++) {
        struct symbol *function = &image->functions.items[i];
        if (function->end > function[1].start)
            function->end = function[1].start;
    }
}

static void read_prototypes(struct image *image, Dwarf_Die *unit)
{
    static const char prefix[] = "lc_prototype_";
    Dwarf_Die entry;
    for (int end = dwarf_child(unit, &entry); !end; end = dwarf_siblingof(&entry, &entry)) {
        const char *name = dwarf_tag(&entry) == DW_TAG_typedef ? dwarf_diename(&entry) : NULL;
        if (name && starts_with(name, prefix))
            PUSH(image->prototypes,
                 (struct declared_prototype){name + strlen(prefix), read_prototype(&entry)});
    }
}

struct image *open_image(const char *path)
{
    struct image *image = allocate(sizeof *image);
    image->path = path;
    pthread_mutex_lock(&dwarf_lock);
    elf_version(EV_CURRENT);
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    Elf *elf = descriptor < 0 ? NULL : elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    if (elf) {
        read_symbols(image, elf);
        image->dwarf = dwarf_begin_elf(elf, DWARF_C_READ, NULL);
    }
    close(descriptor);

    Dwarf_Die unit;
    for (Dwarf_CU *at = NULL;
         image->dwarf && dwarf_get_units(image->dwarf, at, &at, NULL, NULL, &unit, NULL) == 0;) {
        PUSH(image->units, unit);
        read_prototypes(image, &unit);
    }
    pthread_mutex_unlock(&dwarf_lock);
    return image;
}

bool is_stripped(const struct image *image)
{
    return !image->dwarf || image->functions.count == 0;
}

const char *image_path(const struct image *image)
{
    return image->path;
}

uint64_t symbol_address(const struct image *image, const char *name)
{
    EACH (symbol, image->symbols)
        if (equal(symbol->name, name))
            return symbol->start;
    return 0;
}

const struct symbol *function_at(const struct image *image, uint64_t address)
{
    size_t low = 0, high = image->functions.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (image->functions.items[middle].start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 && address < image->functions.items[low - 1].end
               ? &image->functions.items[low - 1]
               : NULL;
}

static const char *variable_symbol(const struct image *image, uint64_t address)
{
    EACH (object, image->objects)
        if (object->start <= address && address < object->end)
            return object->name;
    return NULL;
}

const char *variable_at(const struct image *image, uint64_t address)
{
    const char *symbol = variable_symbol(image, address);
    if (!symbol)
        return NULL;
    /* GCC numbers a function's static variables, as in count.0. */
    const char *name = users_name(symbol), *dot = strrchr(name, '.');
    return dot && isdigit((unsigned char)dot[1]) ? trimmed(name, (size_t)(dot - name)) : name;
}

/* The guard of _ZNAME is _ZGVNAME. */
bool is_initialised_once(const struct image *image, uint64_t address)
{
    const char *symbol = variable_symbol(image, address);
    if (!symbol || !starts_with(symbol, "_Z"))
        return false;
    const char *guard = starts_with(symbol, "_ZGV") ? symbol : format("_ZGV%s", symbol + 2);
    EACH (object, image->objects)
        if (equal(object->name, guard))
            return true;
    return false;
}

bool has_prototype(const struct image *image, const char *kernel)
{
    EACH (declared, image->prototypes)
        if (equal(declared->kernel, kernel))
            return true;
    return false;
}

prototype prototype_of(struct image *image, const char *kernel)
{
    EACH (declared, image->prototypes)
        if (equal(declared->kernel, kernel))
            return declared->codes;
    return unknown_prototype();
}

/* Code that the linker dropped keeps its debug information, at addresses from 0 or 1 up. */
static bool covers(Dwarf_Die *entry, uint64_t address)
{
    Dwarf_Addr base, start, end;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(entry, at, &base, &start, &end)) > 0;)
        if (start > 1 && (start & ~UINT64_C(1)) <= address && address < end)
            return true;
    return false;
}

static Dwarf_Die *unit_at(struct image *image, uint64_t address)
{
    EACH (unit, image->units)
        if (covers(unit, address))
            return unit;
    return NULL;
}

static bool is_intrinsics_header(const char *file)
{
    return file && starts_with(name_of(file), "arm_") &&
           ends_with(directory_of(file), "/include") &&
           (strstr(file, "/gcc") || strstr(file, "/clang"));
}

static Dwarf_Word number_attribute(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    dwarf_formudata(dwarf_attr(entry, name, &attribute), &value);
    return value;
}

/* Innermost first, moves the location out to the caller for as long as it is in an intrinsic. */
static void leave_intrinsics(Dwarf_Die *scope, uint64_t address, Dwarf_Files *files,
                             struct location *location)
{
    Dwarf_Die child;
    for (int end = dwarf_child(scope, &child); !end; end = dwarf_siblingof(&child, &child)) {
        if (covers(&child, address)) {
            leave_intrinsics(&child, address, files, location);
            break;
        }
    }
    if (dwarf_tag(scope) == DW_TAG_inlined_subroutine && is_intrinsics_header(location->file)) {
        location->file = dwarf_filesrc(files, number_attribute(scope, DW_AT_call_file), NULL, NULL);
        location->line = (int)number_attribute(scope, DW_AT_call_line);
    }
}

struct location locate(struct image *image, uint64_t address)
{
    const struct symbol *function = function_at(image, address);
    struct location location = {.function = function ? users_name(function->name) : NULL};
    pthread_mutex_lock(&dwarf_lock);
    Dwarf_Die *unit = unit_at(image, address);
    Dwarf_Line *line = unit ? dwarf_getsrc_die(unit, address) : NULL;
    Dwarf_Files *files;
    if (line && dwarf_getsrcfiles(unit, &files, NULL) == 0) {
        location.file = dwarf_linesrc(line, NULL, NULL);
        dwarf_lineno(line, &location.line);
        leave_intrinsics(unit, address, files, &location);
    }
    pthread_mutex_unlock(&dwarf_lock);
    if (location.line == 0)
        location.file = NULL;
    return location;
}
