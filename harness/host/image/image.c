#include "image.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "../base/file.h"

enum { MAX_MAP_BYTES = 1 << 30 };

/* Sorted by address. */
typedef LIST(struct symbol) symbols;

struct image {
    const char *path;
    const struct elf *elf;
    struct debug_info *debug_info;
    struct link_map map;
    struct range code;
    symbols functions, labels, variables;
    symbols mappings; /* $x, $a, $t and $d, which start A64, A32, T32 and data */
    symbols sources;  /* the same, each named for the source file that it belongs to */
};

/* From libstdc++, whose header is for C++ only. */
char *demangle(const char *name, char *buffer, size_t *length,
               int *status) __asm__("__cxa_demangle");

const char twin_prefix[] = "lc_twin_", plain_prefix[] = "lc_plain_", alias_prefix[] = "lc_alias_";

const char *users_name(const char *symbol)
{
    const char *name = symbol;
    name += starts_with(name, plain_prefix) ? strlen(plain_prefix) : 0;
    name += starts_with(name, twin_prefix) ? strlen(twin_prefix) : 0;
    char *demangled = starts_with(name, "_Z") ? demangle(name, NULL, NULL, NULL) : NULL;
    if (demangled)
        name = intern(demangled);
    free(demangled);
    return name;
}

/* The low bit of a function's value marks Thumb code. */
static uint64_t start_of(const struct elf_symbol *symbol)
{
    return symbol->value & ~UINT64_C(1);
}

static int compare_to_input(const void *key, const void *item)
{
    const uint64_t address = *(const uint64_t *)key;
    const struct input_section *input = item;
    return (address >= input->end) - (address < input->start);
}

static const struct input_section *input_at(const struct image *image, uint64_t address)
{
    return bsearch(&address, image->map.code.items, image->map.code.count,
                   sizeof *image->map.code.items, compare_to_input);
}

struct origin origin_of(const struct image *image, const struct symbol *function)
{
    const struct input_section *input = input_at(image, function->start);
    return (struct origin){input ? input->file : "", function->name};
}

bool is_users_code(const struct image *image, uint64_t address)
{
    const struct input_section *input = input_at(image, address);
    return input && input->owner == OWNER_USER;
}

/* The user's assembly often has no .type, so a global label there counts too. */
static bool is_function(const struct image *image, const struct elf_symbol *symbol)
{
    return symbol->kind == ELF_FUNCTION || (symbol->kind == ELF_LABEL && symbol->is_global &&
                                            is_users_code(image, start_of(symbol)));
}

/* A symbol without a size ends with its input section, and so never covers another file's code. */
static void add_code_symbol(struct image *image, const struct elf_symbol *symbol,
                            const char *source)
{
    const uint64_t start = start_of(symbol), end = start + symbol->size;
    const struct input_section *input = input_at(image, start);
    const uint64_t limit = input ? input->end : start;
    const struct symbol label = {symbol->name, start, limit, false};
    if (*symbol->name == '$') {
        PUSH(image->mappings, label);
        PUSH(image->sources, (struct symbol){source, start, limit, false});
    } else {
        PUSH(image->labels, label);
    }
    if (is_function(image, symbol))
        PUSH(image->functions,
             symbol->size ? (struct symbol){symbol->name, start, end, true} : label);

    /* What follows a function need not have a name. */
    if (symbol->size && end < limit)
        PUSH(image->labels, (struct symbol){"", end, limit, false});
}

static void add_code_section(struct image *image, const struct elf_section *section)
{
    const uint64_t start = section->address, end = start + section->size;
    if (!image->code.end || start < image->code.start)
        image->code.start = start;
    if (end > image->code.end)
        image->code.end = end;
}

/* Of two names for one address, the last is found: one with a size, or else the longer. */
static int compare_symbols(const void *a, const void *b)
{
    const struct symbol *x = a, *y = b;
    if (x->start != y->start)
        return x->start < y->start ? -1 : 1;
    if (x->has_size != y->has_size)
        return x->has_size - y->has_size;
    return (int)strlen(x->name) - (int)strlen(y->name);
}

/* Also ends each where the next one starts. */
static void sort_symbols(symbols list)
{
    SORT(list, compare_symbols);
    for (size_t i = 0; i + 1 < list.count; i++)
        if (list.items[i].end > list.items[i + 1].start)
            list.items[i].end = list.items[i + 1].start;
}

static void read_symbols(struct image *image)
{
    const char *source = "";
    EACH (symbol, image->elf->symbols) {
        if (starts_with(symbol->name, alias_prefix))
            continue;
        if (symbol->kind == ELF_SOURCE_FILE)
            source = symbol->name;
        if (symbol->kind == ELF_VARIABLE && symbol->size)
            PUSH(image->variables,
                 (struct symbol){symbol->name, symbol->value, symbol->value + symbol->size, true});
        if (*symbol->name && symbol->section && symbol->section->is_code)
            add_code_symbol(image, symbol, source);
    }
    EACH (section, image->elf->sections)
        if (section->is_code && section->bytes && !equal(image->elf->arch, "native"))
            add_code_section(image, section);
    EACH (input, image->map.code)
        PUSH(image->labels, (struct symbol){"", input->start, input->end, false});
    sort_symbols(image->functions);
    sort_symbols(image->labels);
    sort_symbols(image->mappings);
    sort_symbols(image->sources);
    SORT(image->variables, compare_symbols);
}

static const char *read_link_map(struct image *image)
{
    const char *path = format("%s.map", image->path);
    text map = {0};
    const char *error = try_read_file(path, MAX_MAP_BYTES, &map);
    if (error)
        return error;
    PUSH(map, '\0');
    image->map = parse_link_map(map.items, image->elf, symbol_address(image, "lc_enter"));
    free(map.items);
    return image->map.code.count ? NULL
                                 : format("%s is not a map from GNU ld of that image; remove the "
                                          "--ldflags that choose another linker or layout",
                                          shown_path(path));
}

const char *open_image(const char *path, struct image **opened)
{
    struct image *image = *opened = allocate(sizeof *image);
    *image = (struct image){.path = path, .elf = read_elf(path)};
    if (!image->elf)
        return format("cannot read %s", shown_path(path));
    image->debug_info = read_debug_info(path);
    if (!image->debug_info || !symbol_address(image, "lc_enter"))
        return format("%s has no symbols or debug information; do not strip it with --ldflags",
                      shown_path(path));
    const char *error = read_link_map(image);
    if (!error)
        read_symbols(image);
    return error;
}

const char *image_path(const struct image *image)
{
    return image->path;
}

struct range code_range(const struct image *image)
{
    return image->code;
}

unsigned pointer_bytes(const struct image *image)
{
    return equal(image->elf->arch, "arm") ? 4 : 8;
}

static const struct elf_section *section_with(const struct image *image, uint64_t address,
                                              size_t count)
{
    EACH (section, image->elf->sections)
        if (section->is_loaded && section->bytes && count <= section->size &&
            address - section->address <= section->size - count)
            return section;
    return NULL;
}

const uint8_t *bytes_at(const struct image *image, uint64_t address, size_t count)
{
    const struct elf_section *section = section_with(image, address, count);
    return section ? section->bytes + (address - section->address) : NULL;
}

uint64_t file_offset(const struct image *image, uint64_t address)
{
    const struct elf_section *section = section_with(image, address, 1);
    return section ? section->file_offset + (address - section->address) : 0;
}

static const struct elf_symbol *find_symbol(const struct image *image, const char *name)
{
    EACH (symbol, image->elf->symbols)
        if (symbol->section && equal(symbol->name, name))
            return symbol;
    return NULL;
}

uint64_t symbol_address(const struct image *image, const char *name)
{
    const struct elf_symbol *symbol = find_symbol(image, name);
    return symbol ? start_of(symbol) : 0;
}

static const struct symbol *symbol_at(symbols sorted, uint64_t address)
{
    const size_t next = FIRST_FROM(sorted, start, address + 1);
    return next > 0 && address < sorted.items[next - 1].end ? &sorted.items[next - 1] : NULL;
}

const struct symbol *function_at(const struct image *image, uint64_t address)
{
    return symbol_at(image->functions, address);
}

const struct symbol *routine_at(const struct image *image, uint64_t address)
{
    const struct symbol *function = function_at(image, address);
    return function ? function : symbol_at(image->labels, address);
}

const struct symbol *variable_at(const struct image *image, uint64_t address)
{
    return symbol_at(image->variables, address);
}

const char *variable_name(const struct symbol *variable)
{
    /* GCC numbers a function's static variables, as in count.0. */
    const char *name = users_name(variable->name), *dot = strrchr(name, '.');
    return dot && isdigit((unsigned char)dot[1]) ? trimmed(name, (size_t)(dot - name)) : name;
}

/* The guard of _ZNAME is _ZGVNAME. */
bool is_initialised_once(const struct image *image, uint64_t address)
{
    const struct symbol *variable = variable_at(image, address);
    return variable && starts_with(variable->name, "_Z") &&
           (starts_with(variable->name, "_ZGV") ||
            find_symbol(image, format("_ZGV%s", variable->name + 2)));
}

enum instruction_set instruction_set_at(const struct image *image, uint64_t address)
{
    if (!equal(image->elf->arch, "arm"))
        return equal(image->elf->arch, "aarch64") ? A64 : NOT_ARM;
    const struct symbol *mapping = symbol_at(image->mappings, address);
    return mapping && mapping->name[1] == 't' ? T32 : A32;
}

bool has_variant_pcs(const struct image *image, uint64_t address)
{
    EACH (symbol, image->elf->symbols)
        if (symbol->has_variant_pcs && symbol->value == address)
            return true;
    return false;
}

const char *source_name_at(const struct image *image, uint64_t address)
{
    const struct symbol *source = symbol_at(image->sources, address);
    return source ? source->name : "";
}

range_list outside_harness(const struct image *image)
{
    range_list ranges = {0};
    uint64_t start = 0;
    EACH (input, image->map.code) {
        if (input->owner != OWNER_HARNESS)
            continue;
        if (start < input->start)
            PUSH(ranges, (struct range){start, input->start});
        start = input->end;
    }
    PUSH(ranges, (struct range){start, INT64_MAX});
    return ranges;
}

frame_list frames_at(const struct image *image, uint64_t address)
{
    return find_frames(image->debug_info, address);
}

struct location locate(const struct image *image, uint64_t address)
{
    const struct symbol *function = function_at(image, address);
    const frame_list frames = frames_at(image, address);
    const struct frame innermost = frames.count ? frames.items[0] : (struct frame){0};
    free(frames.items);
    return (struct location){function ? users_name(function->name) : NULL, innermost.file,
                             innermost.line, function ? address - function->start : 0};
}

const struct type *prototype_of(const struct image *image, const char *kernel)
{
    return find_prototype(image->debug_info, kernel);
}

marker_list markers_of(const struct image *image)
{
    return find_markers(image->debug_info);
}

const struct elf *elf_of(const struct image *image)
{
    return image->elf;
}

input_sections loaded_sections(const struct image *image)
{
    return image->map.loaded;
}

mark_list source_marks(const struct image *image)
{
    return read_marks(image->debug_info, outside_harness(image));
}
