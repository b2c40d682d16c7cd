#include "suspects.h"

#include "authorship.h"
#include "hazard.h"

bool takes_x18(const struct build *build, const struct instruction *instruction)
{
    return writes_x18(instruction) && is_chosen_by_hand(build, instruction, X18);
}

enum lc_kind kind_for_lack(const struct build *build)
{
    return is_m_profile(build->recipe.target) ? LC_ILLEGAL_INSTRUCTION : LC_UNDECLARED_FEATURE;
}

bool is_call_by_hand(const struct build *build, const struct instruction *instruction)
{
    return instruction->is_call && author_of(build, instruction) == BY_PERSON;
}

/* Compilers point into the stack, index it and move it by a register all the time, above all at
 * -O0, and keep to the rules as they do. A constant that goes below it or misaligns it is rare. */
static bool is_usual_for_compilers(const struct instruction *instruction)
{
    const struct access *access = instruction->access;
    if (access)
        return access->index.span;
    return !may_reach_below_stack(instruction) &&
           (copies_stack_pointer(instruction) || !find_operand(instruction, IMMEDIATE)->kind);
}

static void look_at_stack(struct suspects *suspects, const struct build *build,
                          const struct instruction *instruction)
{
    const bool may_misalign = may_misalign_stack(instruction);
    const bool may_go_below =
        may_reach_below_stack(instruction) || copies_stack_pointer(instruction);
    if ((may_misalign || may_go_below) &&
        (!is_usual_for_compilers(instruction) || author_of(build, instruction) != BY_COMPILER)) {
        suspects->may_misalign_stack |= may_misalign;
        suspects->kinds |= may_go_below ? KIND(LC_STACK) : 0;
    }
}

static void look_at(struct suspects *suspects, const struct build *build,
                    const struct instruction *instruction)
{
    lc_kind_set kinds = suspects->kinds & KIND(LC_TIMING);
    if (takes_x18(build, instruction))
        kinds |= KIND(LC_X18);
    const struct objection objection = objection_to(build->listing, NULL, instruction);
    kinds |= objection.lacks ? KIND(kind_for_lack(build)) : 0;
    kinds |= objection.unpredictable ? KIND(LC_UNPREDICTABLE) : 0;
    if ((instruction->set != A64 || suspects->may_misalign_stack) &&
        is_call_by_hand(build, instruction) &&
        (instruction->is_indirect || is_public_interface(build, instruction->destination)))
        kinds |= KIND(LC_MISALIGNED);

    suspects->calls_unknown_code |=
        suspects->has_secrets && instruction->destination &&
        !lists_function(suspects->functions, routine_at(build->image, instruction->destination));

    const struct access *access = instruction->access;
    if (access) {
        kinds |= suspects->kinds & KIND(LC_STACK);
        if (has_unchecked_alignment(access) ||
            (suspects->may_misalign_stack && is_core(&access->base, A64_SP)))
            kinds |= KIND(LC_MISALIGNED);
        if (has_unchecked_alignment(access) && access->alignment > suspects->widest_alignment)
            suspects->widest_alignment = access->alignment;
        suspects->needs_vectors |= access->is_mve || is_gather(access) ||
                                   access->is_offset_scalable || access->is_length_scalable;
    }
    suspects->kinds |= kinds;
    if (kinds && !is_padding(instruction))
        PUSH(suspects->instructions, instruction);
}

struct suspects find_suspects(const struct build *build, symbol_list functions, bool has_secrets)
{
    const struct listing *listing = build->listing;
    const bool by_pointer = indirection_of(listing, functions) != NO_INDIRECTION;
    struct suspects suspects = {.functions = functions,
                                .kinds = has_secrets ? KIND(LC_TIMING) : 0,
                                .has_secrets = has_secrets,
                                .branches_by_pointer = by_pointer,
                                .calls_unknown_code = by_pointer};
    EACH (function, functions) {
        const instruction_list code = instructions_of(listing, *function);
        EACH (instruction, code)
            look_at_stack(&suspects, build, instruction);
    }
    EACH (function, functions) {
        const instruction_list code = instructions_of(listing, *function);
        EACH (instruction, code)
            look_at(&suspects, build, instruction);
    }
    return suspects;
}
