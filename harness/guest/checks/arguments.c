#include "arguments.h"

#include "../../model/bytes.h"

enum { MAX_STACK_ARGUMENT_BYTES = 16 << 10 };

/* A convention's registers, and what the arguments so far have taken of them. */
struct assignment {
    bool is_aarch64, floats_in_vectors;
    uint32_t word_bytes, core_count, next_core;
    uint32_t vector_bytes, vector_count; /* v0 to v7, or s0 to s15 */
    uint32_t vector_sizes;
    bool are_vectors_closed; /* since a float has gone to the stack */
    bool is_upper_bound;     /* the places so far may really end earlier */
    struct lc_arguments *arguments;
};

static void assign_stack(struct assignment *assignment, size_t bytes, size_t alignment)
{
    struct lc_arguments *arguments = assignment->arguments;
    const size_t word = assignment->word_bytes;
    const size_t end = lc_round_up(arguments->stack_bytes, alignment) + bytes;
    /* AAPCS32 widens a narrow argument, and AAPCS64 leaves the rest of its place unspecified. */
    if (assignment->is_aarch64 && !assignment->is_upper_bound && end / word < LC_MAX_ARGUMENTS)
        arguments->narrow_stack[end / word] = (uint8_t)(end % word);
    arguments->stack_bytes = lc_round_up(end, word);
}

static void assign_words(struct assignment *assignment, size_t bytes, bool is_aligned_pair)
{
    struct lc_arguments *arguments = assignment->arguments;
    const size_t word = assignment->word_bytes, words = (bytes + word - 1) / word;
    const size_t first = lc_round_up(assignment->next_core, is_aligned_pair ? 2 : 1);
    assignment->next_core = (uint32_t)lc_min(first + words, assignment->core_count);
    if (first + words > assignment->core_count) {
        assign_stack(assignment, bytes, is_aligned_pair ? 2 * word : word);
        return;
    }
    arguments->used_core |= ((1U << words) - 1) << first;
    if (assignment->is_aarch64 && words)
        arguments->narrow_core[first + words - 1] = (uint8_t)(bytes % word);
}

/* Debug information does not say how AArch32 aligns one, so it is taken to need an even register.
 */
static void assign_structure(struct assignment *assignment, size_t bytes)
{
    const size_t word = assignment->word_bytes;
    assignment->is_upper_bound |= !assignment->is_aarch64;
    if (assignment->is_aarch64)
        assign_words(assignment, bytes > 2 * word ? word /* a copy's address */ : bytes, false);
    else
        assign_words(assignment, bytes, bytes > word);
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
static void assign_floats(struct assignment *assignment, uint32_t members, uint32_t member_bytes)
{
    const uint32_t step = (member_bytes + assignment->vector_bytes - 1) / assignment->vector_bytes;
    const uint32_t run = members * step;
    for (uint32_t first = 0;
         first + run <= assignment->vector_count && !assignment->are_vectors_closed;
         first += step) {
        if (assignment->arguments->used_vectors >> first & ((1U << run) - 1))
            continue;
        for (uint32_t i = 0; i < run; i++)
            use_vector(assignment, first + i, member_bytes / step);
        return;
    }
    /* An attribute may align a structure more than its members do. */
    const size_t bytes = (size_t)members * member_bytes, pair = 2 * (size_t)assignment->word_bytes;
    assignment->are_vectors_closed = true;
    assignment->is_upper_bound |=
        member_bytes < pair && bytes >= pair && assignment->arguments->stack_bytes % pair;
    assign_stack(assignment, bytes, bytes >= pair ? pair : assignment->word_bytes);
}

/* 0 unless it travels in vector registers. Compilers differ on where a vector goes whose size the
 * machine lacks, and on AArch32 a structure of halves, so those give 0 too. */
static uint32_t member_bytes_of(const struct assignment *assignment, uint32_t code)
{
    switch (assignment->floats_in_vectors ? code % LC_ARGUMENT_CLASSES : LC_ARG_OTHER) {
    case LC_ARG_FLOAT:
        return code / LC_ARGUMENT_CLASSES;
    case LC_ARG_FLOATS_OF_2:
        return assignment->is_aarch64 ? 2 : 0;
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
        assign_floats(assignment, bytes / member_bytes, member_bytes);
    else if (class <= LC_ARG_FLOAT)
        assign_words(assignment, bytes, bytes > assignment->word_bytes);
    else if (class == LC_ARG_STRUCTURE ||
             (class > LC_ARG_STRUCTURE && !assignment->floats_in_vectors))
        assign_structure(assignment, bytes);
    else
        return false;
    return true;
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

/* One may be returned through an address. On AArch32 that is passed in r0, and moves every argument
 * along. */
static void assign_result(struct assignment *assignment, uint32_t code, int address_core)
{
    const uint32_t class = code % LC_ARGUMENT_CLASSES, bytes = code / LC_ARGUMENT_CLASSES;
    if (class <= LC_ARG_SIGNED && bytes < 4 && !assignment->is_aarch64)
        assignment->arguments->narrow_result =
            (lc_type)(bytes | (class == LC_ARG_SIGNED ? LC_SIGNED : 0));
    if (class <= LC_ARG_FLOAT || class == LC_ARG_SCALABLE || member_bytes_of(assignment, code))
        return;
    assignment->arguments->used_core = 1U << address_core;
    assignment->next_core = assignment->is_upper_bound = address_core == 0;
}

struct lc_arguments lc_assign_arguments(const struct lc_arch *arch, const uint32_t *codes,
                                        size_t count, enum lc_pcs convention)
{
    const bool is_other_convention = convention == LC_OTHER_PCS;
    const bool is_aarch64 = arch->core_prefix == 'x';
    struct lc_arguments arguments = {.saves_vectors = convention && is_aarch64,
                                     .saves_scalable = convention == LC_SVE_PCS};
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

    assign_result(&assignment, codes[0], arch->result_address_core);
    size_t i = 1;
    while (i < count && assign(&assignment, codes[i]))
        i++;
    if (assignment.is_upper_bound && !is_aarch64)
        arguments.used_core |= (1U << assignment.next_core) - 1;
    arguments.may_be_scalable = arguments.saves_scalable || i < count;
    for (; i < count; i++)
        assign_anywhere(&assignment, codes[i]);
    arguments.stack_bytes = (size_t)lc_min(arguments.stack_bytes, MAX_STACK_ARGUMENT_BYTES);
    return arguments;
}
