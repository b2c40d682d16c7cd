#include "arguments.h"

#include "../../model/bytes.h"

enum { MAX_STACK_ARGUMENT_BYTES = 16 << 10 };

/* A convention's registers, and what the arguments so far have taken of them. */
struct assignment {
    bool is_aarch64, floats_in_vectors;
    uint32_t word_bytes, core_count, next_core;
    uint32_t vector_bytes, vector_count; /* v0 to v7, or s0 to s15 */
    uint32_t vector_sizes;
    struct lc_arguments *arguments;
};

static void assign_integer(struct assignment *assignment, size_t bytes)
{
    struct lc_arguments *arguments = assignment->arguments;
    const size_t word = assignment->word_bytes;
    const uint32_t words = bytes > word ? 2 : 1;
    /* AAPCS32 widens a narrow argument, and AAPCS64 leaves the rest of its register unspecified. */
    const uint8_t narrow_bytes = assignment->is_aarch64 && bytes < word ? (uint8_t)bytes : 0;
    const uint32_t first = (uint32_t)lc_round_up(assignment->next_core, words);
    if (first + words <= assignment->core_count) {
        arguments->used_core |= (words == 2 ? 3U : 1U) << first;
        arguments->narrow_core[first] = narrow_bytes;
        assignment->next_core = first + words;
        return;
    }
    assignment->next_core = assignment->core_count;
    arguments->stack_bytes = lc_round_up(arguments->stack_bytes, words * word);
    if (narrow_bytes)
        arguments->narrow_stack[arguments->stack_bytes / word] = narrow_bytes;
    arguments->stack_bytes += words * word;
}

/* By AAPCS64. False if the registers have run out. */
static bool assign_structure(struct assignment *assignment, size_t bytes)
{
    const size_t word = assignment->word_bytes;
    if (bytes > 2 * word) {
        assign_integer(assignment, word); /* the address of a copy */
        return true;
    }
    if (assignment->next_core + (bytes > word ? 2 : 1) > assignment->core_count)
        return false;
    if (bytes > word)
        assign_integer(assignment, word);
    assign_integer(assignment, bytes > word ? bytes - word : bytes);
    return true;
}

static void use_vector(const struct assignment *assignment, uint32_t number, uint32_t bytes)
{
    struct lc_arguments *arguments = assignment->arguments;
    const uint32_t start = number * assignment->vector_bytes;
    arguments->used_vectors |= 1U << number;
    for (uint32_t byte = start; byte < start + bytes; byte++) {
        arguments->vector_bits[byte / 8] |= UINT64_C(0xff) << byte % 8 * 8;
        arguments->vector_words = (size_t)lc_max(arguments->vector_words, byte / 8 + 1);
    }
}

/* They take the first run of free registers, which on AArch32 may be a gap that a double left. */
static bool assign_floats(const struct assignment *assignment, uint32_t members,
                          uint32_t member_bytes)
{
    const uint32_t step = (member_bytes + assignment->vector_bytes - 1) / assignment->vector_bytes;
    const uint32_t run = members * step;
    for (uint32_t first = 0; first + run <= assignment->vector_count; first += step) {
        if (assignment->arguments->used_vectors >> first & ((1U << run) - 1))
            continue;
        for (uint32_t i = 0; i < run; i++)
            use_vector(assignment, first + i, member_bytes / step);
        return true;
    }
    return false;
}

/* 0 unless it travels in vector registers. A vector of a size that the machine lacks also gives 0,
 * because compilers differ on where it goes. */
static uint32_t member_bytes_of(const struct assignment *assignment, uint32_t code)
{
    switch (assignment->floats_in_vectors ? code % LC_ARGUMENT_CLASSES : LC_ARG_OTHER) {
    case LC_ARG_FLOAT:
        return code / LC_ARGUMENT_CLASSES;
    case LC_ARG_FLOATS_OF_4:
        return 4;
    case LC_ARG_FLOATS_OF_8:
        return 8;
    case LC_ARG_FLOATS_OF_16:
        return 16;
    case LC_ARG_VECTORS_OF_8:
        return assignment->vector_sizes & 8;
    case LC_ARG_VECTORS_OF_16:
        return assignment->vector_sizes & 16;
    default:
        return 0;
    }
}

/* False for an argument whose place is not worked out here. */
static bool assign(struct assignment *assignment, uint32_t code)
{
    const uint32_t class = code % LC_ARGUMENT_CLASSES, bytes = code / LC_ARGUMENT_CLASSES;
    const uint32_t member_bytes = member_bytes_of(assignment, code);
    if (member_bytes)
        return assign_floats(assignment, bytes / member_bytes, member_bytes);
    if (class == LC_ARG_INTEGER || class == LC_ARG_FLOAT) {
        assign_integer(assignment, bytes);
        return true;
    }
    return assignment->is_aarch64 && class == LC_ARG_STRUCTURE &&
           assign_structure(assignment, bytes);
}

/* Reserves every place where such an argument could be, so that no junk overwrites it. */
static void assign_anywhere(const struct assignment *assignment, uint32_t code)
{
    struct lc_arguments *arguments = assignment->arguments;
    arguments->used_core |= (1U << assignment->core_count) - 1;
    for (uint32_t number = 0; number < assignment->vector_count; number++)
        if (!(arguments->used_vectors >> number & 1))
            use_vector(assignment, number, assignment->vector_bytes);
    arguments->stack_bytes += lc_round_up(code / LC_ARGUMENT_CLASSES, 16) + 16;
}

struct lc_arguments lc_assign_arguments(const struct lc_arch *arch, const uint32_t *codes,
                                        size_t count, bool is_other_convention)
{
    const bool is_aarch64 = arch->core_prefix == 'x';
    struct lc_arguments arguments = {.saves_vectors = is_other_convention && is_aarch64};
    struct assignment assignment = {
        .is_aarch64 = is_aarch64,
        .floats_in_vectors = arch->floats_in_vectors && (is_aarch64 || !is_other_convention),
        .word_bytes = is_aarch64 ? 8 : 4,
        .core_count = (uint32_t)arch->core_arguments,
        .vector_bytes = is_aarch64 ? 16 : 4,
        .vector_count = is_aarch64 ? 8 : 16,
        .vector_sizes = arch->vector_sizes,
        .arguments = &arguments,
    };
    for (size_t i = 0; i < count; i++)
        arguments.saves_scalable |= codes[i] % LC_ARGUMENT_CLASSES == LC_ARG_SCALABLE;

    /* A result may be returned through an address. On AArch32 that would be passed in r0, and move
     * every argument along. */
    const uint32_t result = codes[0] % LC_ARGUMENT_CLASSES;
    const bool has_result_address = result != LC_ARG_INTEGER && result != LC_ARG_FLOAT &&
                                    result != LC_ARG_SCALABLE &&
                                    !member_bytes_of(&assignment, codes[0]);
    const bool may_move_arguments = has_result_address && arch->result_address_core == 0;
    if (has_result_address)
        arguments.used_core = 1U << arch->result_address_core;

    size_t i = 1;
    while (i < count && !may_move_arguments && assign(&assignment, codes[i]))
        i++;
    arguments.may_be_scalable = arguments.saves_scalable || i < count;
    for (; i < count; i++)
        assign_anywhere(&assignment, codes[i]);
    arguments.stack_bytes = (size_t)lc_min(arguments.stack_bytes, MAX_STACK_ARGUMENT_BYTES);
    return arguments;
}
