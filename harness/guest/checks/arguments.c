#include "arguments.h"

#include "../../model/bytes.h"
#include "../platform.h"

enum { WORD = sizeof(uintptr_t), MAX_STACK_ARGUMENT_BYTES = 16 << 10 };

/* The registers that carry floats: v0 to v7, or s0 to s15. */
enum { VECTOR_BYTES = WORD == 8 ? 16 : 4, VECTORS = WORD == 8 ? 8 : 16 };

static void assign_integer(struct lc_arguments *arguments, unsigned *next_core, size_t bytes)
{
    const unsigned words = bytes > WORD ? 2 : 1;
    /* AAPCS32 widens a narrow argument, and AAPCS64 leaves the rest of its register unspecified. */
    const uint8_t narrow_bytes = WORD == 8 && bytes < WORD ? (uint8_t)bytes : 0;
    *next_core += *next_core % words;
    if (*next_core + words <= (unsigned)lc_arch.core_arguments) {
        arguments->used_core |= (words == 2 ? 3U : 1U) << *next_core;
        arguments->narrow_core[*next_core] = narrow_bytes;
        *next_core += words;
        return;
    }
    *next_core = (unsigned)lc_arch.core_arguments;
    arguments->stack_bytes = lc_round_up(arguments->stack_bytes, (size_t)words * WORD);
    if (narrow_bytes)
        arguments->narrow_stack[arguments->stack_bytes / WORD] = narrow_bytes;
    arguments->stack_bytes += (size_t)words * WORD;
}

/* By AAPCS64, as far as the registers last. */
static bool assign_structure(struct lc_arguments *arguments, unsigned *next_core, size_t bytes)
{
    if (bytes > 2 * WORD) {
        assign_integer(arguments, next_core, WORD); /* the address of a copy */
        return true;
    }
    if (*next_core + (bytes > WORD ? 2 : 1) > (unsigned)lc_arch.core_arguments)
        return false;
    if (bytes > WORD)
        assign_integer(arguments, next_core, WORD);
    assign_integer(arguments, next_core, bytes > WORD ? bytes - WORD : bytes);
    return true;
}

static void use_vector(struct lc_arguments *arguments, uint32_t number, uint32_t bytes)
{
    arguments->used_vectors |= 1U << number;
    for (uint32_t byte = number * VECTOR_BYTES; byte < number * VECTOR_BYTES + bytes; byte++) {
        arguments->vector_bits[byte / 8] |= UINT64_C(0xff) << byte % 8 * 8;
        arguments->vector_words = (size_t)lc_max(arguments->vector_words, byte / 8 + 1);
    }
}

/* They take the first run of free registers, which on AArch32 may be a gap that a double left. */
static bool assign_floats(struct lc_arguments *arguments, uint32_t members, uint32_t member_bytes)
{
    const uint32_t step = (member_bytes + VECTOR_BYTES - 1) / VECTOR_BYTES, run = members * step;
    for (uint32_t first = 0; first + run <= VECTORS; first += step) {
        if (arguments->used_vectors >> first & ((1U << run) - 1))
            continue;
        for (uint32_t i = 0; i < run; i++)
            use_vector(arguments, first + i, member_bytes / step);
        return true;
    }
    return false;
}

/* 0 unless it travels in vector registers. Compilers differ on vectors that the machine lacks. */
static uint32_t member_bytes_of(uint32_t code, bool floats_in_vectors)
{
    switch (floats_in_vectors ? code % LC_ARGUMENT_CLASSES : LC_ARG_OTHER) {
    case LC_ARG_FLOAT:
        return code / LC_ARGUMENT_CLASSES;
    case LC_ARG_FLOATS_OF_4:
        return 4;
    case LC_ARG_FLOATS_OF_8:
        return 8;
    case LC_ARG_FLOATS_OF_16:
        return 16;
    case LC_ARG_VECTORS_OF_8:
        return lc_arch.vector_sizes & 8;
    case LC_ARG_VECTORS_OF_16:
        return lc_arch.vector_sizes & 16;
    default:
        return 0;
    }
}

/* False for one whose place is not worked out here. */
static bool assign(struct lc_arguments *arguments, unsigned *next_core, uint32_t code,
                   bool floats_in_vectors)
{
    const uint32_t class = code % LC_ARGUMENT_CLASSES, bytes = code / LC_ARGUMENT_CLASSES;
    const uint32_t member_bytes = member_bytes_of(code, floats_in_vectors);
    if (member_bytes)
        return assign_floats(arguments, bytes / member_bytes, member_bytes);
    if (class == LC_ARG_INTEGER || class == LC_ARG_FLOAT) {
        assign_integer(arguments, next_core, bytes);
        return true;
    }
    return WORD == 8 && class == LC_ARG_STRUCTURE && assign_structure(arguments, next_core, bytes);
}

struct lc_arguments lc_assign_arguments(const uint32_t *codes, size_t count,
                                        bool is_other_convention)
{
    /* The other convention is aarch64_vector_pcs, or on AArch32 the base one. */
    struct lc_arguments arguments = {.saves_vectors = is_other_convention && WORD == 8};
    const bool floats_in_vectors = lc_arch.floats_in_vectors && !(is_other_convention && WORD == 4);
    for (size_t i = 0; i < count; i++)
        arguments.saves_scalable |= codes[i] % LC_ARGUMENT_CLASSES == LC_ARG_SCALABLE;

    /* A large result's address may come first, and push every argument along. */
    const uint32_t result = codes[0] % LC_ARGUMENT_CLASSES;
    const bool has_result_address = result != LC_ARG_INTEGER && result != LC_ARG_FLOAT &&
                                    result != LC_ARG_SCALABLE &&
                                    !member_bytes_of(codes[0], floats_in_vectors);
    const bool is_unsure = has_result_address && lc_arch.result_address_core == 0;
    if (has_result_address)
        arguments.used_core = 1U << lc_arch.result_address_core;

    unsigned next_core = 0;
    size_t i = 1;
    while (i < count && !is_unsure && assign(&arguments, &next_core, codes[i], floats_in_vectors))
        i++;
    arguments.may_be_scalable = arguments.saves_scalable || i < count;
    for (; i < count; i++) {
        arguments.used_core |= (1U << (unsigned)lc_arch.core_arguments) - 1;
        for (uint32_t number = 0; number < VECTORS; number++)
            if (!(arguments.used_vectors >> number & 1))
                use_vector(&arguments, number, VECTOR_BYTES);
        arguments.stack_bytes += lc_round_up(codes[i] / LC_ARGUMENT_CLASSES, 16) + 16;
    }
    arguments.stack_bytes = (size_t)lc_min(arguments.stack_bytes, MAX_STACK_ARGUMENT_BYTES);
    return arguments;
}
