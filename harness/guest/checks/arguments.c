#include "arguments.h"

#include "../../model/bytes.h"
#include "../platform.h"

enum { WORD = sizeof(uintptr_t), MAX_STACK_ARGUMENT_BYTES = 16 << 10 };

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

/* These two follow AAPCS64, as far as the registers last. */
static bool assign_structure(struct lc_arguments *arguments, unsigned *next_core, size_t bytes)
{
    if (bytes > 2 * WORD) {
        assign_integer(arguments, next_core, WORD); /* the address of a copy */
        return true;
    }
    if (*next_core + (bytes > WORD ? 2 : 1) > LC_REGISTER_ARGUMENTS)
        return false;
    if (bytes > WORD)
        assign_integer(arguments, next_core, WORD);
    assign_integer(arguments, next_core, bytes > WORD ? bytes - WORD : bytes);
    return true;
}

static bool assign_homogeneous(struct lc_arguments *arguments, uint32_t members, uint32_t bytes)
{
    if (arguments->used_vectors + members > LC_REGISTER_ARGUMENTS)
        return false;
    for (uint32_t i = 0; i < members; i++)
        arguments->narrow_vector[arguments->used_vectors++] = (uint8_t)(bytes / members % 16);
    return true;
}

/* False for one whose place is not worked out here. */
static bool assign(struct lc_arguments *arguments, unsigned *next_core, uint32_t code,
                   bool floats_in_vectors)
{
    const uint32_t class = code % LC_ARGUMENT_CLASSES, bytes = code / LC_ARGUMENT_CLASSES;
    if (WORD == 8 && class == LC_ARG_STRUCTURE)
        return assign_structure(arguments, next_core, bytes);
    if (WORD == 8 && class >= LC_ARG_HOMOGENEOUS)
        return assign_homogeneous(arguments, class - LC_ARG_HOMOGENEOUS + 1, bytes);
    const bool is_float = class == LC_ARG_FLOAT && bytes <= 2 * WORD;
    if (class == LC_ARG_INTEGER || (is_float && !floats_in_vectors))
        assign_integer(arguments, next_core, bytes);
    else if (is_float && arguments->used_vectors < LC_REGISTER_ARGUMENTS)
        arguments->narrow_vector[arguments->used_vectors++] = WORD == 8 ? (uint8_t)bytes % 16 : 0;
    else
        return false;
    return true;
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
    const bool has_result_address = result == LC_ARG_OTHER || result >= LC_ARG_STRUCTURE;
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
        arguments.used_vectors = LC_REGISTER_ARGUMENTS;
        arguments.stack_bytes += lc_round_up(codes[i] / LC_ARGUMENT_CLASSES, 16) + 16;
    }
    arguments.stack_bytes = (size_t)lc_min(arguments.stack_bytes, MAX_STACK_ARGUMENT_BYTES);
    return arguments;
}
