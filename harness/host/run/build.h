/* A built image, the kernels in it, and how it is run. */
#pragma once

#include "../build/statement.h"
#include "../image/link_graph.h"
#include "../image/listing.h"
#include "element_type.h"
#include "prototype.h"
#include "runner.h"

struct function {
    const char *name, *feature;
    const char *written; /* by the spec: its name, or an expression such as table.slot */
    uint64_t address;
    bool is_thumb, is_pointer;
    int other_type; /* as in struct lc_entry */
};

struct kernel {
    const char *name, *file;
    int line;
    uint64_t address, body; /* of its struct lc_kernel, and of the spec's code */
    prototype prototype;
    enum lc_pcs convention; /* as far as the spec could tell */
    uint32_t narrow_sizes;
    element_types elements;

    LIST(struct function) functions; /* the reference, then the variants */
    LIST(struct function) absent;    /* the variants for features that this target lacks */
    strings benches;
    length_list lengths; /* to run it at; the session sets them */
};

typedef LIST(struct kernel) kernel_list;

/* A set of a kernel's functions has a bit for each. This is the lowest of them. */
static inline uint32_t first_function(uint32_t functions)
{
    return (uint32_t)__builtin_ctz(functions);
}

struct build {
    struct recipe recipe;
    const struct product *product; /* what it was linked from */
    struct image *image;
    const struct listing *listing;
    /* These three are there once the session has asked for them. */
    struct link_graph *graph; /* NULL if it cannot be read */
    address_list relocated;
    statement_list statements;
    struct runner runner;
    /* The same image under this machine's QEMU: itself, or a stand-in if it runs directly or
     * remotely. NULL if there is none, as for the host. */
    struct build *traced;
    const char *machine; /* where it runs, as `uname -m` has it */
    kernel_list kernels;
    const char *error; /* why it cannot be used, or NULL */
};

/* Finds the way to run the images and asks them for their kernels. */
struct build *open_build(const struct recipe *recipe, struct image_paths images);

/* NULL if it has none of that name. */
const struct kernel *find_kernel(const struct build *build, const char *name);

/* For qsort: in the order of their declarations. */
int compare_kernels(const void *a, const void *b);

/* Such as "armv7, gcc -O2" or "aarch64-sve2 at 256 bits, gcc -O2". */
const char *build_text(const struct build *build, unsigned vector_bits);
