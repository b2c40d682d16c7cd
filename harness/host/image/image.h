/* What a linked image says of itself: symbols, source lines and prototypes. Thread-safe. */
#pragma once

#include "../base/text.h"

struct image;

struct symbol {
    const char *name; /* the linker's */
    uint64_t start, end;
    bool has_size; /* or else it is taken to run up to the next */
};

struct location {
    const char *function; /* its users_name; NULL if unknown, as `file` may be */
    const char *file;
    int line;
};

/* lanecheck.h finds a twin by it. */
extern const char twin_prefix[];

/* A symbol's name for a report: demangled, and without a twin's prefix. */
const char *users_name(const char *symbol);

struct image *open_image(const char *path);
bool is_stripped(const struct image *image);
const char *image_path(const struct image *image);

/* 0 if there is no such symbol. */
uint64_t symbol_address(const struct image *image, const char *name);

/* The function that holds the address, or NULL. */
const struct symbol *function_at(const struct image *image, uint64_t address);

/* The name of the variable that holds the address, or NULL. */
const char *variable_at(const struct image *image, uint64_t address);

/* Whether it is in a C++ static that is constructed on first use, or in the guard of one. */
bool is_initialised_once(const struct image *image, uint64_t address);

/* Within an inlined intrinsic, this is the line that used the intrinsic. */
struct location locate(struct image *image, uint64_t address);

/* Codes as in protocol.h: the result's, then each argument's. */
typedef LIST(uint32_t) prototype;
prototype prototype_of(struct image *image, const char *kernel);
bool has_prototype(const struct image *image, const char *kernel);
