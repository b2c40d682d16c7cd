/* The sections that went into an image, read from their objects, and which refers to which. In an
 * object, a section's bytes do not depend on where the linker puts anything. */
#pragma once

#include "image.h"

/* An object's sections of one name. There is nearly always one. */
struct node {
    const char *name, *file;
    enum owner owner;
    bool is_in_archive;
    bool has_resolver; /* of an ifunc, which runs when the image starts */
    LIST(const struct elf_section *) sections;
    LIST(const struct input_section *) placed; /* empty if the linker dropped it */

    /* Valid after read_node. A name that several objects define leads to all of them, so nothing
     * rests on which one the linker chose. */
    uint64_t hash; /* of its bytes, symbols and relocations, without names and without `targets` */
    LIST(struct node *) targets;
    strings imports;  /* the names that it takes from the C and C++ libraries, or from the linker */
    bool uses_common; /* a variable that has no section, as with -fcommon */

    struct linked_object *object;
    bool is_read;
    size_t walk, number; /* for whoever walks the graph */
};

typedef LIST(struct node *) node_list;

struct link_graph {
    node_list nodes;  /* in the order of the link */
    node_list placed; /* for each of the image's loaded_sections, its node or NULL */
    struct table definitions;
};

/* NULL if an object cannot be read, as when it is for link-time optimisation. */
struct link_graph *read_link_graph(const struct image *image);

void read_node(const struct link_graph *graph, struct node *node);

/* The definition that a symbol of one of its objects stands for, or NULL. */
const struct elf_symbol *resolve_symbol(const struct link_graph *graph,
                                        const struct elf_symbol *symbol);

/* The section of an object that lies at this address, and where it starts; or NULL. */
const struct elf_section *section_linked_at(const struct link_graph *graph, uint64_t address,
                                            uint64_t *start);

typedef LIST(uint64_t) address_list;

/* The places in the user's code and data where the linker filled in an address, sorted. */
address_list relocated_places(const struct link_graph *graph);
