/* The one reader of ELF files, for objects and linked images alike. Thread-safe. */
#pragma once

#include "../base/table.h"

struct elf_symbol {
    const char *name;
    enum { ELF_LABEL, ELF_FUNCTION, ELF_VARIABLE, ELF_SOURCE_FILE, ELF_RESOLVER, ELF_OTHER } kind;
    uint64_t value, size;
    bool is_global, is_weak, is_defined;
    bool has_variant_pcs; /* it is an AArch64 function that saves more registers than usual */
    const struct elf_section *section; /* or NULL */
};

struct elf_relocation {
    uint64_t offset, type;
    int64_t addend;
    const struct elf_symbol *symbol;
};

struct elf_section {
    const char *name;
    uint64_t address, size, file_offset, alignment;
    const uint8_t *bytes; /* NULL if the file holds none, as for .bss */
    bool is_loaded, is_code;
    bool is_merged;    /* the linker shares its strings or constants with other files */
    bool is_writable;  /* by the program, and not only by the loader */
    const char *group; /* if this is a group of sections, its name */
    LIST(struct elf_relocation) relocations;
};

struct elf {
    const char *arch;   /* "arm", "aarch64" or "native" */
    const char *member; /* its name in an archive, or NULL */
    LIST(struct elf_section) sections;
    LIST(struct elf_symbol) symbols;
};

/* An archive stands for its first object. NULL if the file cannot be read, or is not ELF. */
const struct elf *read_elf(const char *path);

/* Whether it has a section of the same name and bytes as this one of another build. */
bool has_same_code(const struct elf *elf, const struct elf_section *code);

typedef LIST(const struct elf *) elf_list;

/* The objects of an archive whose names are among the keys of `wanted`. */
elf_list read_members(const char *path, const struct table *wanted);
