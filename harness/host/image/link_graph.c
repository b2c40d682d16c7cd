#include "link_graph.h"

#include <elf.h>
#include <string.h>

#include "../base/file.h"

struct linked_object {
    const struct elf *elf;
    struct node **nodes; /* for each section; NULL if it is not loaded */
};

struct definition {
    const struct linked_object *object;
    const struct elf_symbol *symbol;
};

typedef LIST(struct definition) definition_list;

struct graph_reading {
    struct link_graph *graph;
    struct table nodes; /* by node_key */
    struct table files; /* those that have been read */
};

static const char *node_key(const char *name, const char *file)
{
    return format("%s %s", name, file);
}

static struct node *node_of(const struct linked_object *object, const struct elf_symbol *symbol)
{
    return symbol->section ? object->nodes[symbol->section - object->elf->sections.items] : NULL;
}

/* Symbols say where functions start and end, and which bytes are code. */
static void index_symbols(struct link_graph *graph, const struct linked_object *object)
{
    const char *source = "";
    EACH (symbol, object->elf->symbols) {
        source = symbol->kind == ELF_SOURCE_FILE ? name_of(symbol->name) : source;
        struct node *node = node_of(object, symbol);
        if (node && *symbol->name)
            node->hash +=
                HASH(symbol->value, symbol->size, symbol->kind, symbol->is_global,
                     *symbol->name == '$' ? (uint8_t)symbol->name[1] : 0, hash_text(source));
        if (node && symbol->kind == ELF_RESOLVER)
            node->has_resolver = true;
        if (!symbol->is_global || !symbol->is_defined)
            continue;
        definition_list *known = look_up(&graph->definitions, symbol->name);
        if (!known) {
            known = allocate(sizeof *known);
            store(&graph->definitions, symbol->name, known);
        }
        PUSH(*known, (struct definition){object, symbol});
    }
}

static void add_nodes(struct graph_reading *reading, const struct elf *elf, const char *file,
                      const struct input_section *like)
{
    if (!elf || elf->sections.count >= SHN_LORESERVE)
        return;
    add_key(&reading->files, file);
    struct linked_object *object = allocate(sizeof *object);
    *object = (struct linked_object){
        elf, (struct node **)allocate(elf->sections.count * sizeof(struct node *))};
    EACH (section, elf->sections) {
        if (!section->is_loaded)
            continue;
        const char *key = node_key(section->name, file);
        struct node *node = look_up(&reading->nodes, key);
        /* Two members of an archive may have one name. */
        if (!node || node->object != object) {
            struct node *namesake = node;
            node = allocate(sizeof *node);
            *node = (struct node){section->name, file, like->owner,
                                  .is_in_archive = like->archive != NULL, .object = object};
            if (namesake)
                PUSH(node->targets, namesake);
            store(&reading->nodes, key, node);
            PUSH(reading->graph->nodes, node);
        }
        PUSH(node->sections, section);
        object->nodes[section - elf->sections.items] = node;
    }
    index_symbols(reading->graph, object);
}

static void add_archive(struct graph_reading *reading, input_sections inputs,
                        const struct input_section *first)
{
    struct table wanted = {0};
    const size_t length = strlen(first->archive);
    EACH (input, inputs)
        if (input->archive == first->archive)
            add_key(&wanted,
                    intern_bytes(input->file + length + 1, strlen(input->file) - length - 2));
    const elf_list members = read_members(first->archive, &wanted);
    EACH (member, members)
        add_nodes(reading, *member, format("%s(%s)", first->archive, (*member)->member), first);
}

struct link_graph *read_link_graph(const struct image *image)
{
    struct graph_reading reading = {.graph = allocate(sizeof *reading.graph)};
    const input_sections inputs = loaded_sections(image);
    struct table tried = {0};
    EACH (input, inputs) {
        if (input->archive && add_key(&tried, input->archive))
            add_archive(&reading, inputs, input);
        else if (!input->archive && add_key(&tried, input->file))
            add_nodes(&reading, read_elf(input->file), input->file, input);
        if (!look_up(&reading.files, input->file) && !equal(input->file, "linker stubs"))
            return NULL;

        /* The linker's own sections, such as the GOT, have none. */
        struct node *node = look_up(&reading.nodes, node_key(input->name, input->file));
        PUSH(reading.graph->placed, node);
        if (node)
            PUSH(node->placed, input);
    }
    return reading.graph;
}

static void add_target(struct node *node, struct definition definition)
{
    const struct elf_symbol *symbol = definition.symbol;
    struct node *target = node_of(definition.object, symbol);
    size_t among_namesakes = 0;
    while (target && target->sections.items[among_namesakes] != symbol->section)
        among_namesakes++;
    node->hash = HASH(node->hash, symbol->value, symbol->size, symbol->kind, symbol->is_weak,
                      target != NULL, among_namesakes);
    node->uses_common |= !target && symbol->kind == ELF_VARIABLE;
    if (target)
        PUSH(node->targets, target);
}

/* The linker defines __start_NAME and __stop_NAME around the sections of that name. */
static bool add_bounded_sections(const struct link_graph *graph, struct node *node,
                                 const char *symbol)
{
    if (!starts_with(symbol, "__start_") && !starts_with(symbol, "__stop_"))
        return false;
    const char *name = strchr(symbol + 2, '_') + 1;
    EACH (other, graph->nodes)
        if (equal((*other)->name, name) && !equal(name, "lc_entries"))
            PUSH(node->targets, *other);
    return true;
}

/* The compiler's own routines and those of <math.h> only compute. */
static bool is_import(const struct node *target)
{
    if (!target || target->owner == OWNER_USER || !target->is_in_archive)
        return false;
    return !strstr(target->file, "/libgcc.a(") && !strstr(target->file, "/libm.a(") &&
           !strstr(target->file, "/libm-2.");
}

static void add_global(const struct link_graph *graph, struct node *node,
                       const struct elf_symbol *symbol)
{
    /* Images are linked with --wrap=main. */
    const bool is_wrapped = !symbol->is_defined && equal(symbol->name, "main");
    const definition_list *known = is_wrapped ? NULL : look_up(&graph->definitions, symbol->name);
    if (!known) {
        node->hash = hash_pair(node->hash, hash_text(symbol->name));
        if (!add_bounded_sections(graph, node, symbol->name) && !symbol->is_weak)
            PUSH(node->imports, symbol->name);
        return;
    }
    EACH (definition, *known) {
        add_target(node, *definition);
        if (is_import(node_of(definition->object, definition->symbol)))
            PUSH(node->imports, symbol->name);
    }
}

void read_node(const struct link_graph *graph, struct node *node)
{
    if (node->is_read)
        return;
    node->is_read = true;
    EACH (each, node->sections) {
        const struct elf_section *section = *each;
        node->hash = HASH(node->hash, section->size, section->alignment, section->is_code,
                          section->is_writable,
                          hash_bytes(section->bytes, section->bytes ? section->size : 0));
        EACH (relocation, section->relocations) {
            node->hash = HASH(node->hash, relocation->offset, relocation->type,
                              (uint64_t)relocation->addend, node->targets.count);
            if (relocation->symbol->is_global)
                add_global(graph, node, relocation->symbol);
            else
                add_target(node, (struct definition){node->object, relocation->symbol});
        }
    }
}

const struct elf_symbol *resolve_symbol(const struct link_graph *graph,
                                        const struct elf_symbol *symbol)
{
    const definition_list *known =
        symbol->is_global ? look_up(&graph->definitions, symbol->name) : NULL;
    for (size_t i = 0; known && i < known->count; i++)
        if (!symbol->is_defined || (symbol->is_weak && !known->items[i].symbol->is_weak))
            symbol = known->items[i].symbol;
    return symbol->is_defined ? symbol : NULL;
}

const struct elf_section *section_linked_at(const struct link_graph *graph, uint64_t address,
                                            uint64_t *start)
{
    EACH (each, graph->placed) {
        const struct node *node = *each;
        for (size_t i = 0;
             node && node->placed.count == node->sections.count && i < node->placed.count; i++) {
            *start = node->placed.items[i]->start;
            if (*start <= address && address < node->placed.items[i]->end)
                return node->sections.items[i];
        }
    }
    return NULL;
}

static int compare_addresses(const void *a, const void *b)
{
    const uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

address_list relocated_places(const struct link_graph *graph)
{
    address_list places = {0};
    EACH (each, graph->nodes) {
        const struct node *node = *each;
        if (node->owner != OWNER_USER || node->placed.count != node->sections.count)
            continue;
        for (size_t i = 0; i < node->placed.count; i++)
            EACH (relocation, node->sections.items[i]->relocations)
                PUSH(places, node->placed.items[i]->start + relocation->offset);
    }
    SORT(places, compare_addresses);
    return places;
}
