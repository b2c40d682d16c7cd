#include "rebind.h"

#include <gelf.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../base/file.h"
#include "../base/scratch_file.h"

enum { MAX_OBJECT_BYTES = 1 << 30 };

/* An object's tables of symbols and of their names, while they grow. */
struct editor {
    Elf *elf;
    Elf_Data *symbol_data, *name_data;
    LIST(GElf_Sym) symbols;
    text names;
    size_t *replacements; /* for each symbol, the one that relocations are to use; or 0 */
};

static bool open_tables(struct editor *editor)
{
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(editor->elf, section));) {
        if (gelf_getshdr(section, &header) && header.sh_type == SHT_SYMTAB) {
            editor->symbol_data = elf_getdata(section, NULL);
            editor->name_data = elf_getdata(elf_getscn(editor->elf, header.sh_link), NULL);
        }
    }
    if (!editor->symbol_data || !editor->name_data)
        return false;
    append_bytes(&editor->names, editor->name_data->d_buf, editor->name_data->d_size);
    for (GElf_Sym symbol; gelf_getsym(editor->symbol_data, (int)editor->symbols.count, &symbol);)
        PUSH(editor->symbols, symbol);
    editor->replacements = allocate(editor->symbols.count * sizeof *editor->replacements);
    return true;
}

static uint32_t add_name(struct editor *editor, const char *name)
{
    const size_t offset = editor->names.count;
    append_bytes(&editor->names, name, strlen(name) + 1);
    return (uint32_t)offset;
}

static void rename_symbols(struct editor *editor, const struct rebinding *rebinding)
{
    EACH (symbol, editor->symbols) {
        const char *name = editor->names.items + symbol->st_name;
        if (look_up(&rebinding->renamed, name))
            symbol->st_name = add_name(editor, format("%s%s", rebinding->prefix, name));
    }
}

static void add_alias(struct editor *editor, const struct alias *alias)
{
    size_t index = 0;
    while (index < editor->symbols.count &&
           (GELF_ST_BIND(editor->symbols.items[index].st_info) == STB_LOCAL ||
            !equal(editor->names.items + editor->symbols.items[index].st_name, alias->name)))
        index++;
    if (index == editor->symbols.count) {
        PUSH(editor->symbols, editor->symbols.items[alias->symbol]);
        editor->symbols.items[index].st_name = add_name(editor, alias->name);
    }
    GElf_Sym *symbol = &editor->symbols.items[index];
    const int type = GELF_ST_TYPE(symbol->st_info);
    const bool is_weak = alias->gives_way && symbol->st_shndx != SHN_COMMON;
    symbol->st_info =
        GELF_ST_INFO(is_weak ? STB_WEAK : STB_GLOBAL, type == STT_SECTION ? STT_NOTYPE : type);
    if (alias->gives_way)
        editor->replacements[alias->symbol] = index;
}

static uint64_t replaced_info(const struct editor *editor, uint64_t info)
{
    const size_t replacement = editor->replacements[GELF_R_SYM(info)];
    return replacement ? GELF_R_INFO(replacement, GELF_R_TYPE(info)) : info;
}

static void edit_section(const struct editor *editor, Elf_Scn *section, bool drops_constructors)
{
    GElf_Shdr header;
    GElf_Rela with_addend;
    GElf_Rel plain;
    Elf_Data *data = elf_getdata(section, NULL);
    if (!gelf_getshdr(section, &header))
        return;
    for (int i = 0; header.sh_type == SHT_RELA && gelf_getrela(data, i, &with_addend); i++) {
        with_addend.r_info = replaced_info(editor, with_addend.r_info);
        gelf_update_rela(data, i, &with_addend);
    }
    for (int i = 0; header.sh_type == SHT_REL && gelf_getrel(data, i, &plain); i++) {
        plain.r_info = replaced_info(editor, plain.r_info);
        gelf_update_rel(data, i, &plain);
    }
    size_t names = 0;
    elf_getshdrstrndx(editor->elf, &names);
    const bool is_list =
        header.sh_type == SHT_INIT_ARRAY || header.sh_type == SHT_FINI_ARRAY ||
        is_in_words(elf_strptr(editor->elf, names, header.sh_name), "lc_entries lc_setups");
    if (drops_constructors && is_list) {
        header.sh_flags |= SHF_EXCLUDE;
        gelf_update_shdr(section, &header);
    }
}

static bool edit(struct editor *editor, const struct rebinding *rebinding)
{
    if (!open_tables(editor))
        return false;
    rename_symbols(editor, rebinding);
    EACH (alias, rebinding->aliases)
        add_alias(editor, alias);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(editor->elf, section));)
        edit_section(editor, section, rebinding->drops_constructors);

    editor->name_data->d_buf = editor->names.items;
    editor->name_data->d_size = editor->names.count;
    editor->symbol_data->d_size =
        gelf_fsize(editor->elf, ELF_T_SYM, editor->symbols.count, EV_CURRENT);
    editor->symbol_data->d_buf = allocate(editor->symbol_data->d_size);
    EACH (symbol, editor->symbols)
        gelf_update_sym(editor->symbol_data, (int)(symbol - editor->symbols.items), symbol);
    elf_flagelf(editor->elf, ELF_C_SET, ELF_F_DIRTY);
    return elf_update(editor->elf, ELF_C_WRITE) >= 0;
}

static const char *edited_copy(const char *path, const struct rebinding *rebinding, text *result)
{
    text original = {0};
    struct scratch_file copy = {.descriptor = -1};
    const char *error = try_read_file(path, MAX_OBJECT_BYTES, &original);
    error = error ? error : open_scratch_file(&copy, original.items, original.count);
    if (!error) {
        elf_version(EV_CURRENT);
        struct editor editor = {.elf = elf_begin(copy.descriptor, ELF_C_RDWR, NULL)};
        error = edit(&editor, rebinding) ? try_read_file(copy.path, MAX_OBJECT_BYTES, result)
                                         : format("cannot change the symbols of %s: %s",
                                                  shown_path(path), elf_errmsg(-1));
        elf_end(editor.elf);
    }
    close(copy.descriptor);
    free(original.items);
    return error;
}

const char *rebind_object(const char **path, const struct rebinding *rebinding,
                          const char *directory)
{
    text result = {0}, old = {0};
    const char *error = edited_copy(*path, rebinding, &result);
    error = error ? error : try_make_directories(directory);
    *path = resolve_path(directory, name_of(*path));
    const bool is_there = !error && !try_read_file(*path, MAX_OBJECT_BYTES, &old) &&
                          old.count == result.count &&
                          memcmp(text_of(&old), text_of(&result), old.count) == 0;
    if (!error && !is_there)
        error = try_write_bytes(*path, result.items, result.count);
    free(result.items);
    free(old.items);
    return error;
}
