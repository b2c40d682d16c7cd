/* A linked image: its bytes, symbols, source lines and prototypes, and whose code is where.
 * Thread-safe. */
#pragma once

#include "../isa/instruction.h"
#include "debug_info.h"
#include "link_map.h"
#include "object.h"
#include "ranges.h"

struct image;

struct symbol {
    const char *name; /* the linker's */
    uint64_t start, end;
    bool has_size; /* or else it is taken to run up to the next */
};

typedef LIST(const struct symbol *) symbol_list;

struct location {
    const char *function; /* its users_name; NULL if unknown, as `file` may be */
    const char *file;
    int line;
    uint64_t offset; /* in the function */
};

/* For the globals of a twin, where lanecheck.h looks for them; for those of a plain copy; and for
 * names that only serve the link, and that no report shows. */
extern const char twin_prefix[], plain_prefix[], alias_prefix[];

/* A symbol's name for a report: demangled, and without those prefixes. */
const char *users_name(const char *symbol);

/* Reads the image, and the linker's map of it at PATH.map. Returns what is wrong, or NULL. */
const char *open_image(const char *path, struct image **image);
const char *image_path(const struct image *image);
const struct elf *elf_of(const struct image *image);
input_sections loaded_sections(const struct image *image);

/* From the first instruction to the last; empty if the image is not for Arm. */
struct range code_range(const struct image *image);
unsigned pointer_bytes(const struct image *image);

/* What the file holds for these addresses, and where. NULL and 0 if it holds nothing. */
const uint8_t *bytes_at(const struct image *image, uint64_t address, size_t count);
uint64_t file_offset(const struct image *image, uint64_t address);

/* 0 if there is no such symbol. */
uint64_t symbol_address(const struct image *image, const char *name);

/* These give the symbol that holds the address, or NULL. A routine is a function, or else the code
 * from one label to the next. */
const struct symbol *function_at(const struct image *image, uint64_t address);
const struct symbol *routine_at(const struct image *image, uint64_t address);
const struct symbol *variable_at(const struct image *image, uint64_t address);

/* As it is written in the source. */
const char *variable_name(const struct symbol *variable);

/* Whether it is in a C++ static that is constructed on first use, or in the guard of one. */
bool is_initialised_once(const struct image *image, uint64_t address);

enum instruction_set instruction_set_at(const struct image *image, uint64_t address);

/* Of the function that starts there; see struct elf_symbol. */
bool has_variant_pcs(const struct image *image, uint64_t address);

/* The name of the file that this code was compiled from. For assembly it is the object's name. */
const char *source_name_at(const struct image *image, uint64_t address);

/* The object that a function came from, and its name there. */
struct origin origin_of(const struct image *image, const struct symbol *function);
/* Whether it came from one of the project's objects or libraries. */
bool is_users_code(const struct image *image, uint64_t address);

/* Every address but those of the guest and its platform. */
range_list outside_harness(const struct image *image);

/* Within an inlined intrinsic, this is the line that used the intrinsic. */
struct location locate(const struct image *image, uint64_t address);
/* See find_frames. */
frame_list frames_at(const struct image *image, uint64_t address);
/* See read_marks. */
mark_list source_marks(const struct image *image);

/* The type of the kernel's functions, or NULL if the debug information lacks it. */
const struct type *prototype_of(const struct image *image, const char *kernel);
marker_list markers_of(const struct image *image);
