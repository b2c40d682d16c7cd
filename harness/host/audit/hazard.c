#include "hazard.h"

enum { WIDEST_CHECKED_HINT = 16 };

bool writes_x18(const struct instruction *instruction)
{
    return instruction->set == A64 && has_register(registers_of(instruction, WRITTEN), X18);
}

bool has_unchecked_alignment(const struct access *access)
{
    return access->alignment > (access->is_mve ? 1 : WIDEST_CHECKED_HINT);
}

bool may_misalign_stack(const struct instruction *instruction)
{
    if (instruction->set != A64 || !has_register(registers_of(instruction, WRITTEN), A64_SP))
        return false;
    const struct access *access = instruction->access;
    const bool adds = instruction->arithmetic == PLUS || instruction->arithmetic == MINUS;
    if (!access && !is_core(operand_at(instruction, 1), A64_SP))
        return true;
    if (!access && !adds)
        return !is_one_of(instruction, "addvl addsvl");
    const struct operand *step = access ? &access->step : operand_at(instruction, 2);
    const bool is_shifted = !access && find_operand(instruction, SHIFT)->kind; /* by 12 bits */
    return step->kind != IMMEDIATE || (step->value % A64_STACK_ALIGNMENT && !is_shifted);
}

bool copies_stack_pointer(const struct instruction *instruction)
{
    const unsigned sp = stack_pointer(instruction->set);
    bool is_source = false;
    EACH (operand, instruction->operands)
        is_source |= operand->place == BARE && is_core(operand, sp);
    return is_source && !is_core(operand_at(instruction, 0), sp);
}

bool may_reach_below_stack(const struct instruction *instruction)
{
    const struct access *access = instruction->access;
    if (!access)
        return copies_stack_pointer(instruction) &&
               (starts_with(instruction->stem, "sub") ||
                find_operand(instruction, IMMEDIATE)->value < 0);
    return (access->reads || access->writes) &&
           is_core(&access->base, stack_pointer(instruction->set)) &&
           ((access->offset < 0 && !access->base.is_written_back) || access->index.span);
}
