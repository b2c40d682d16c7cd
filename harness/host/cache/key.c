#include "key.h"

#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

#include "../../model/element.h"
#include "../base/file.h"
#include "../base/process.h"
#include "../build/product.h"

/* Another checkout has the same words, but for its own place. */
static uint64_t hash_words(strings words)
{
    return hash_text(replaced(shell_line(words), format("%s/", working_directory()), ""));
}

uint64_t hash_lengths(length_list lengths)
{
    return hash_bytes(lengths.items, lengths.count * sizeof *lengths.items);
}

static uint64_t hash_target(const struct target *target)
{
    strings names = {0};
    ADD(&names, target->name, target->arch, target->platform, target->cpu ? target->cpu : "",
        target->board ? target->board : "", target->core ? target->core : "");
    return HASH(hash_words(names), hash_words(target->features), hash_words(target->cflags),
                hash_words(target->gcc_cflags), hash_words(target->clang_cflags),
                hash_words(target->optional_cflags), hash_words(target->board_flags),
                hash_lengths(target->vector_bits), hash_lengths(target->streaming_bits));
}

/* A script that stands for a program says little of it, so that is asked for its version. */
static uint64_t hash_tool(const char *path)
{
    text start = {0};
    if (path)
        try_read_file(path, 0, &start); /* stops after one block */
    if (!starts_with(text_of(&start), "#!"))
        return hash_program(path);
    strings command = {0};
    ADD(&command, path, "--version");
    const char *version = output_of(command);
    return hash_pair(hash_program(path), hash_text(version ? version : ""));
}

/* The variables that QEMU and the C library read. */
static uint64_t hash_environment(void)
{
    uint64_t hash = 0;
    for (char **variable = environ; *variable; variable++)
        if (starts_with(*variable, "QEMU_") || starts_with(*variable, "GLIBC_") ||
            starts_with(*variable, "MALLOC_"))
            hash += hash_text(*variable);
    return hash;
}

static uint64_t hash_tools(const struct build *build)
{
    uint64_t hash =
        HASH(hash_file("/proc/self/exe", SIZE_MAX), hash_tool(build->runner.qemu),
             build->runner.mode, hash_environment(), build->product->toolchain->gcc.tools,
             hash_program(find_binutil(build->recipe.target, "objdump").path));
    const strings scripts = files_matching(data_directory(), "targets/platform/*/*.{flags,ld}");
    EACH (script, scripts)
        hash = hash_pair(hash, hash_file(*script, SIZE_MAX));
    return hash;
}

static uint64_t hash_options(const struct request *request, const struct recipe *recipe)
{
    return HASH(hash_text(name_of(recipe->compiler)), hash_text(recipe->opt),
                recipe->vectorises_references, hash_words(recipe->cflags), request->seed,
                request->cases, request->vector_bits, hash_text(settings_text(request->settings)),
                lc_bits_of(request->timeout), request->strict, request->keep_going);
}

static strings linker_flags(const struct build *build)
{
    strings flags = COPY_OF(build->recipe.target->ldflags);
    PUSH_ALL(flags, build->product->ldflags);
    PUSH_ALL(flags, build->recipe.ldflags);
    return flags;
}

/* An option such as --wrap or --defsym, or a script, may tie a name to anything. */
static bool may_change_names(strings flags)
{
    for (size_t i = 0; i < flags.count; i++) {
        const char *flag = flags.items[i];
        if (equal(flag, "-L") || equal(flag, "-l"))
            i++;
        else if (!starts_with(flag, "-L") && !starts_with(flag, "-l") &&
                 !is_in_words(flag, "-static -pthread") && !architecture_of(flag))
            return true;
    }
    return false;
}

struct keyer open_keyer(const struct request *request, const struct build *build)
{
    if (is_native(build->recipe.target))
        return (struct keyer){.build = build};
    const strings flags = linker_flags(build);
    return (struct keyer){.build = build,
                          .walker = new_walker(build->image, build->graph, may_change_names(flags)),
                          .hash = HASH(hash_tools(build), hash_target(build->recipe.target),
                                       hash_options(request, &build->recipe), hash_words(flags)),
                          .is_repeatable = can_trace(&build->runner)};
}

static struct footprint footprint_with(const struct keyer *keyer, const struct kernel *kernel,
                                       uint32_t variants)
{
    address_list entries = {0};
    PUSH(entries, kernel->body);
    for (uint32_t functions = variants | 1; functions; functions &= functions - 1)
        PUSH(entries, kernel->functions.items[first_function(functions)].address);
    const struct footprint footprint = footprint_of(keyer->walker, entries);
    free(entries.items);
    return footprint;
}

struct key key_of(const struct keyer *keyer, const struct kernel *kernel, uint32_t variants,
                  uint64_t more)
{
    struct key key = {keyer->build, kernel, variants, footprint_with(keyer, kernel, variants), 0};
    if (!keyer->is_repeatable || !key.footprint.is_known)
        return key;
    key.hash = HASH(keyer->hash, more, key.footprint.hash, hash_text(kernel->name), variants,
                    kernel->narrow_sizes, hash_lengths(kernel->lengths),
                    hash_bytes(kernel->prototype.items,
                               kernel->prototype.count * sizeof *kernel->prototype.items));
    EACH (element, kernel->elements)
        key.hash = hash_pair(key.hash, hash_element_type(element));
    EACH (function, kernel->functions)
        key.hash = HASH(key.hash, hash_text(function->name), hash_text(function->feature));
    return key;
}

uint32_t scalable_variants(const struct keyer *keyer, const struct kernel *kernel,
                           uint32_t variants)
{
    uint32_t scalable = 0;
    for (; variants; variants &= variants - 1) {
        const uint32_t variant = variants & -variants;
        const struct footprint footprint = footprint_with(keyer, kernel, variant);
        scalable |= footprint.has_scalable_code ? variant : 0;
        free((void *)footprint.nodes.items);
    }
    return scalable;
}

static json_int_t layout_of(const struct key *key, json_int_t alignment)
{
    return (json_int_t)(hash_layout(&key->footprint, (uint64_t)alignment) >> 1);
}

json_t *recall_result(struct result_store *store, const struct key *key)
{
    json_t *kept = key->hash ? find_result(store, key->hash) : NULL, *result = NULL;
    json_int_t alignment = 0, layout = 0;
    if (!kept || json_unpack(kept, "[IIo]", &alignment, &layout, &result) != 0 || alignment < 1)
        return NULL;
    return layout == layout_of(key, alignment) ? result : NULL;
}

/* In 32-bit code, ldm and vldr need whole words. */
static unsigned alignment_demanded(const struct key *key)
{
    const struct listing *listing = key->build->listing;
    unsigned alignment = pointer_bytes(listing->image) == 4 ? 4 : 1;
    bool has_data = false;
    EACH (node, key->footprint.nodes)
        has_data |= is_table(*node);
    for (size_t i = 0; has_data && i < key->footprint.nodes.count; i++) {
        EACH (input, key->footprint.nodes.items[i]->placed) {
            const struct symbol *routine;
            for (uint64_t at = (*input)->start;
                 at < (*input)->end && (routine = routine_at(listing->image, at));
                 at = routine->end) {
                const instruction_list code = instructions_of(listing, routine);
                EACH (instruction, code)
                    alignment =
                        MAX(alignment, instruction->access ? instruction->access->alignment : 1);
            }
        }
    }
    return alignment;
}

void keep_result(struct result_store *store, const struct key *key, json_t *result,
                 unsigned alignment)
{
    if (!key->hash)
        return;
    if (result) {
        const json_int_t most = MAX(alignment, alignment_demanded(key));
        result = json_pack("[IIo]", most, layout_of(key, most), result);
    }
    put_result(store, key->hash, result);
}
