#include "elf.h"

#include <fcntl.h>
#include <gelf.h>
#include <string.h>
#include <unistd.h>

static const char *string_at(Elf *handle, size_t table, size_t offset)
{
    const char *string = elf_strptr(handle, table, offset);
    return string ? string : "";
}

static void add_section(struct elf *elf, Elf *handle, const GElf_Shdr *header)
{
    size_t names = 0, file_size = 0;
    elf_getshdrstrndx(handle, &names);
    const uint8_t *file = (const uint8_t *)elf_rawfile(handle, &file_size);
    const bool has_bytes = header->sh_type != SHT_NOBITS && header->sh_size <= file_size &&
                           header->sh_offset <= file_size - header->sh_size;
    const char *name = string_at(handle, names, header->sh_name);
    PUSH(elf->sections, (struct elf_section){.name = name,
                                             .address = header->sh_addr,
                                             .size = header->sh_size,
                                             .file_offset = header->sh_offset,
                                             .alignment = header->sh_addralign,
                                             .bytes = has_bytes ? file + header->sh_offset : NULL,
                                             .is_loaded = header->sh_flags & SHF_ALLOC,
                                             .is_code = header->sh_flags & SHF_EXECINSTR,
                                             .is_merged = header->sh_flags & SHF_MERGE,
                                             .is_writable = (header->sh_flags & SHF_WRITE) &&
                                                            !starts_with(name, ".data.rel.ro")});
}

static void add_symbols(struct elf *elf, Elf *handle, const GElf_Shdr *header, Elf_Data *data)
{
    GElf_Sym entry;
    for (int i = 0; gelf_getsym(data, i, &entry); i++) {
        const int type = GELF_ST_TYPE(entry.st_info);
        const bool has_section = entry.st_shndx != SHN_UNDEF && entry.st_shndx < SHN_LORESERVE &&
                                 entry.st_shndx < elf->sections.count;
        PUSH(elf->symbols,
             (struct elf_symbol){.name = string_at(handle, header->sh_link, entry.st_name),
                                 .kind = type == STT_NOTYPE      ? ELF_LABEL
                                         : type == STT_FUNC      ? ELF_FUNCTION
                                         : type == STT_OBJECT    ? ELF_VARIABLE
                                         : type == STT_FILE      ? ELF_SOURCE_FILE
                                         : type == STT_GNU_IFUNC ? ELF_RESOLVER
                                                                 : ELF_OTHER,
                                 .value = entry.st_value,
                                 .size = entry.st_size,
                                 .is_global = GELF_ST_BIND(entry.st_info) != STB_LOCAL,
                                 .is_weak = GELF_ST_BIND(entry.st_info) == STB_WEAK,
                                 .is_defined = entry.st_shndx != SHN_UNDEF,
                                 .has_variant_pcs = entry.st_other & STO_AARCH64_VARIANT_PCS,
                                 .section =
                                     has_section ? &elf->sections.items[entry.st_shndx] : NULL});
    }
}

/* 32-bit Arm keeps the addend in the instruction, and so in the section's bytes. */
static bool read_relocation(const GElf_Shdr *header, Elf_Data *data, int index, GElf_Rela *entry)
{
    if (header->sh_type == SHT_RELA)
        return gelf_getrela(data, index, entry) != NULL;
    GElf_Rel plain;
    if (!gelf_getrel(data, index, &plain))
        return false;
    *entry = (GElf_Rela){.r_offset = plain.r_offset, .r_info = plain.r_info};
    return true;
}

static void add_relocations(struct elf *elf, const GElf_Shdr *header, Elf_Data *data)
{
    if (header->sh_info >= elf->sections.count || !elf->sections.items[header->sh_info].is_loaded)
        return;
    GElf_Rela entry;
    for (int i = 0; read_relocation(header, data, i, &entry); i++)
        if (GELF_R_SYM(entry.r_info) < elf->symbols.count)
            PUSH(elf->sections.items[header->sh_info].relocations,
                 (struct elf_relocation){entry.r_offset, GELF_R_TYPE(entry.r_info), entry.r_addend,
                                         &elf->symbols.items[GELF_R_SYM(entry.r_info)]});
}

/* Symbols point to sections, and relocations and groups to symbols, hence three passes. */
static void read_sections(struct elf *elf, Elf *handle)
{
    GElf_Shdr header;
    for (size_t i = 0; gelf_getshdr(elf_getscn(handle, i), &header); i++)
        add_section(elf, handle, &header);
    for (size_t i = 0; gelf_getshdr(elf_getscn(handle, i), &header); i++)
        if (header.sh_type == SHT_SYMTAB)
            add_symbols(elf, handle, &header, elf_getdata(elf_getscn(handle, i), NULL));
    for (size_t i = 0; i < elf->sections.count && gelf_getshdr(elf_getscn(handle, i), &header);
         i++) {
        if (header.sh_type == SHT_REL || header.sh_type == SHT_RELA)
            add_relocations(elf, &header, elf_getdata(elf_getscn(handle, i), NULL));
        else if (header.sh_type == SHT_GROUP && header.sh_info < elf->symbols.count)
            elf->sections.items[i].group = elf->symbols.items[header.sh_info].name;
    }
}

static Elf *first_object(int descriptor, Elf *archive)
{
    Elf *member = elf_begin(descriptor, ELF_C_READ_MMAP, archive);
    while (member && elf_kind(member) != ELF_K_ELF)
        member = elf_begin(descriptor, elf_next(member), archive);
    return member;
}

static struct elf *read_object(Elf *handle)
{
    GElf_Ehdr header;
    if (!gelf_getehdr(handle, &header))
        return NULL;
    struct elf *elf = allocate(sizeof *elf);
    elf->arch = header.e_machine == EM_ARM       ? "arm"
                : header.e_machine == EM_AARCH64 ? "aarch64"
                                                 : "native";
    read_sections(elf, handle);
    return elf;
}

const struct elf *read_elf(const char *path)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    elf_version(EV_CURRENT);
    Elf *handle = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    const struct elf *elf =
        read_object(elf_kind(handle) == ELF_K_AR ? first_object(descriptor, handle) : handle);
    close(descriptor); /* the file stays mapped */
    return elf;
}

elf_list read_members(const char *path, const struct table *wanted)
{
    elf_list members = {0};
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return members;
    elf_version(EV_CURRENT);
    Elf *archive = elf_begin(descriptor, ELF_C_READ_MMAP, NULL), *member;
    for (Elf_Cmd next = ELF_C_READ_MMAP;
         elf_kind(archive) == ELF_K_AR && (member = elf_begin(descriptor, next, archive));) {
        const Elf_Arhdr *header = elf_getarhdr(member);
        struct elf *elf = header && look_up(wanted, header->ar_name) ? read_object(member) : NULL;
        if (elf) {
            elf->member = intern(header->ar_name);
            PUSH(members, elf);
        }
        next = elf_next(member);
        if (!elf)
            elf_end(member);
    }
    close(descriptor);
    return members;
}

bool has_same_code(const struct elf *elf, const struct elf_section *code)
{
    EACH (section, elf->sections)
        if (equal(section->name, code->name) && section->size == code->size && section->bytes &&
            code->bytes && memcmp(section->bytes, code->bytes, code->size) == 0)
            return true;
    return false;
}
