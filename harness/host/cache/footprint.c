#include "footprint.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "lines.h"

/* What a kernel may take from the C and C++ libraries: names that neither look outside the process
 * nor keep a state that another kernel could change. Output is allowed, since it is mostly on paths
 * for errors. */
static const char harmless_imports[] =
    "mem* str[!t]* strto[!k]* stp* wcs* wmem* bcmp bcopy bzero __mem* __str* __stack_chk_* "
    "abs labs llabs div ldiv lldiv ffs* qsort bsearch ato[ifl]* is* to[lu]* __ctype* _ctype_ "
    "ldexp* scalbn* frexp* modf* copysign* finite* __isnan* __isinf* __finite* "
    "malloc calloc realloc free aligned_alloc memalign posix_memalign _Zn[wa]* _Zd[la]* "
    "abort exit __assert* __errno* errno getauxval pthread_once pthread_mutex_* "
    "*printf* puts fputs putchar fputc fwrite fflush stdout stderr _impure_ptr "
    "__aeabi_* __tls_get_addr _GLOBAL_OFFSET_TABLE_ __dso_handle "
    "__cxa_guard_* __cxa_atexit __cxa_pure_virtual __cxa_end_cleanup _Unwind_Resume "
    "_ZSt*__throw_* _ZTVN10__cxxabiv1* _ZNSt8ios_base4Init*";

struct walker {
    const struct image *image;
    struct link_graph *graph;
    strings harmless;
    mark_list marks;

    struct footprint base;
    struct line_uses base_lines;
    size_t base_count; /* of its nodes, the C library's too */
    size_t walks;
};

enum { BASE_WALK = 1 };

static bool is_harmless(const struct walker *walker, const char *name)
{
    EACH (pattern, walker->harmless)
        if (fnmatch(*pattern, name, 0) == 0)
            return true;
    return false;
}

/* SVE and SME each have a quarter of a row of A64's encoding table, and smstart is a system
 * instruction. A literal that looks like one only costs time. */
static bool has_scalable_code(const struct elf_section *section)
{
    for (uint64_t at = 0; section->is_code && section->bytes && at + 4 <= section->size; at += 4) {
        uint32_t word;
        memcpy(&word, section->bytes + at, sizeof word);
        if ((word & 0x1e000000) == 0x04000000 || (word & 0x9e000000) == 0x80000000 ||
            (word & 0xfffff0ff) == 0xd503407f)
            return true;
    }
    return false;
}

static bool is_run_at_start(const struct node *node)
{
    return starts_with(node->name, ".init") || starts_with(node->name, ".preinit_array") ||
           starts_with(node->name, ".ctors");
}

bool is_table(const struct node *node)
{
    const struct elf_section *section = node->sections.items[0];
    /* lanecheck.h defines lc_kernel_NAME and lc_file_NAME. */
    return !section->is_code && !section->is_merged && !is_run_at_start(node) &&
           !strstr(node->name, ".lc_");
}

/* A vector load may well run past a short table, and bring in what the file has beside it. */
static uint64_t hash_neighbours(const struct walker *walker, const struct node *node)
{
    enum { VECTOR_BYTES = 256 };
    uint64_t hash = 0;
    const node_list placed = walker->graph->placed;
    EACH (input, node->placed) {
        const size_t index = (size_t)(*input - loaded_sections(walker->image).items);
        for (size_t at = index - 1; at != index + 3; at += 2) {
            const struct node *other = at < placed.count ? placed.items[at] : NULL;
            const struct elf_section *data =
                other && other->object == node->object && is_table(other) ? other->sections.items[0]
                                                                          : NULL;
            if (!data || !data->bytes)
                continue;
            const size_t count = data->size < VECTOR_BYTES ? data->size : VECTOR_BYTES;
            hash = HASH(hash, at - index,
                        hash_bytes(data->bytes + (at < index ? data->size - count : 0), count));
        }
    }
    return hash;
}

static void add_users_node(const struct walker *walker, struct footprint *footprint,
                           struct node *node)
{
    PUSH(footprint->nodes, node);
    EACH (name, node->imports)
        footprint->is_known &= is_harmless(walker, *name);
    EACH (section, node->sections)
        EACH (relocation, (*section)->relocations) /* such as __arm_get_current_vg */
            footprint->has_scalable_code |= starts_with(relocation->symbol->name, "__arm_");
    footprint->has_variables |= node->uses_common;
    EACH (section, node->sections) {
        footprint->has_variables |= (*section)->is_writable && !is_run_at_start(node);
        footprint->has_scalable_code |= has_scalable_code(*section);
    }
    if (is_table(node))
        footprint->hash = hash_pair(footprint->hash, hash_neighbours(walker, node));
}

static void enqueue(struct walker *walker, node_list *queue, struct node *node)
{
    if (node->walk == BASE_WALK || node->walk == walker->walks)
        return;
    node->walk = walker->walks;
    node->number = walker->base_count + queue->count;
    PUSH(*queue, node);
}

/* Nodes are numbered as they are met, so the hash has the shape of the graph, and no names. Returns
 * how many were new. */
static size_t walk_from(struct walker *walker, node_list roots, struct footprint *footprint)
{
    node_list queue = {0};
    walker->walks++;
    EACH (root, roots) {
        enqueue(walker, &queue, *root);
        footprint->hash = hash_pair(footprint->hash, (*root)->number);
    }
    for (size_t i = 0; i < queue.count; i++) {
        struct node *node = queue.items[i];
        read_node(walker->graph, node);
        footprint->hash = HASH(footprint->hash, node->hash, node->owner);
        EACH (target, node->targets) {
            enqueue(walker, &queue, *target);
            footprint->hash = hash_pair(footprint->hash, (*target)->number);
        }
        if (node->owner == OWNER_USER)
            add_users_node(walker, footprint, node);
    }
    free((void *)queue.items);
    return queue.count;
}

static bool is_in_base(const struct node *node, bool is_whole)
{
    /* The tables for unwinding refer to every function. */
    if (starts_with(node->name, ".eh_frame") || starts_with(node->name, ".ARM.ex"))
        return false;
    return is_whole || is_run_at_start(node) || (node->owner == OWNER_USER && node->has_resolver) ||
           (node->owner != OWNER_USER && !node->is_in_archive);
}

struct walker *new_walker(const struct image *image, struct link_graph *graph, bool is_whole)
{
    struct walker *walker = allocate(sizeof *walker);
    *walker = (struct walker){image, graph, split(harmless_imports, " "), .base.is_known = true};
    /* A shared library may be another one when the image runs. */
    EACH (section, elf_of(image)->sections)
        walker->graph = equal(section->name, ".dynamic") ? NULL : walker->graph;
    if (!walker->graph)
        return walker;

    node_list roots = {0};
    EACH (node, walker->graph->placed)
        if (*node && is_in_base(*node, is_whole))
            PUSH(roots, *node);
    walker->base_count = walk_from(walker, roots, &walker->base);
    walker->marks = source_marks(image);
    walker->base_lines = find_line_uses(walker->marks, walker->base.nodes, NULL);
    walker->base.hash = hash_pair(walker->base.hash, walker->base_lines.hash);
    EACH (section, elf_of(image)->sections)
        if (is_whole && section->is_loaded && section->bytes &&
            !starts_with(section->name, ".note"))
            walker->base.hash = HASH(walker->base.hash, section->address,
                                     hash_bytes(section->bytes, section->size));
    return walker;
}

struct footprint footprint_of(struct walker *walker, address_list entries)
{
    if (!walker || !walker->graph)
        return (struct footprint){.has_variables = true, .has_scalable_code = true};
    struct footprint footprint = walker->base;
    footprint.nodes = (node_list){0};
    node_list roots = {0};
    const input_sections inputs = loaded_sections(walker->image);
    EACH (entry, entries) {
        const size_t count = roots.count;
        for (size_t i = 0; i < inputs.count && roots.count == count; i++) {
            struct node *node = walker->graph->placed.items[i];
            if (!node || !node->sections.items[0]->is_code || *entry < inputs.items[i].start ||
                *entry >= inputs.items[i].end)
                continue;
            PUSH(roots, node);
            /* It is from the first of its name, since the node stands for them all. */
            footprint.hash = hash_pair(footprint.hash, *entry - node->placed.items[0]->start);
        }
        footprint.is_known &= roots.count > count;
    }
    walk_from(walker, roots, &footprint);
    const struct line_uses lines =
        find_line_uses(walker->marks, footprint.nodes, &walker->base_lines);
    footprint.hash = hash_pair(footprint.hash, lines.hash);
    PUSH_ALL(footprint.nodes, walker->base.nodes);
    footprint.has_variables |= !footprint.is_known;
    footprint.has_scalable_code |= !footprint.is_known;
    free(lines.sorted.items);
    free((void *)roots.items);
    return footprint;
}

uint64_t hash_layout(const struct footprint *footprint, uint64_t alignment)
{
    uint64_t hash = 0;
    EACH (node, footprint->nodes)
        EACH (input, (*node)->placed)
            if (is_table(*node))
                hash = hash_pair(hash, (*input)->start % alignment);
    return hash;
}

bool has_address(const struct footprint *footprint, uint64_t address)
{
    EACH (node, footprint->nodes)
        EACH (input, (*node)->placed)
            if ((*input)->start <= address && address < (*input)->end)
                return true;
    return false;
}
