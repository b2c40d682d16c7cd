#include "hazard.h"

#include <stdlib.h>
#include <string.h>

enum { X18 = 18, WIDEST_CHECKED_HINT = 16 };

static bool is_register(const struct instruction *instruction, const char *operand, int number)
{
    return core_register(instruction->set, operand) == number;
}

static bool moves_base(const struct access *access, int number)
{
    return access->moves_base && !access->base.is_vector && access->base.number == number;
}

bool writes_x18(const struct instruction *instruction)
{
    const char *mnemonic = instruction->mnemonic, *operands = instruction->operands;
    if (instruction->set != A64 || !strstr(operands, "18") || instruction->is_branch)
        return false;
    const bool is_first = is_register(instruction, operands, X18);
    const bool is_second = is_register(instruction, next_operand(operands), X18);
    struct access access;
    if (!decode_access(instruction, &access))
        return is_first && !is_one_of(mnemonic, "cmp cmn tst ccmp ccmn ctermeq ctermne setf8 "
                                                "setf16 rmif");
    if (moves_base(&access, X18))
        return true;
    if (starts_with(mnemonic, "st")) /* an exclusive store gives a status */
        return is_first && strchr(mnemonic, 'x') && !starts_with(mnemonic, "stsmax") &&
               !starts_with(mnemonic, "stumax");
    const bool is_pair = is_one_of(mnemonic, "ldp ldnp ldpsw ldxp ldaxp");
    const bool is_exchange = !is_pair && !starts_with(mnemonic, "cas") &&
                             core_register(A64, next_operand(operands)) != NO_REGISTER;
    return is_exchange ? is_second : is_first || (is_pair && is_second);
}

bool has_unchecked_alignment(const struct access *access)
{
    return access->alignment > (access->is_mve ? 1 : WIDEST_CHECKED_HINT);
}

/* "#N", or "#N, lsl #12". */
static bool is_aligned_constant(const char *operand)
{
    return *operand == '#' &&
           (strtoll(operand + 1, NULL, 0) % A64_STACK_ALIGNMENT == 0 || strstr(operand, "lsl"));
}

bool may_misalign_stack(const struct instruction *instruction)
{
    const char *operands = instruction->operands;
    if (instruction->set != A64 || !strstr(operands, "sp"))
        return false;
    struct access access;
    if (decode_access(instruction, &access)) {
        const char *step = strstr(operands, "[sp], ");
        return moves_base(&access, A64_SP) && (step ? !is_aligned_constant(next_operand(step))
                                                    : access.offset % A64_STACK_ALIGNMENT != 0);
    }
    if (!is_register(instruction, operands, A64_SP) || is_one_of(instruction->mnemonic, "cmp cmn"))
        return false;
    const char *source = next_operand(operands);
    const bool is_safe =
        is_one_of(instruction->mnemonic, "addvl addsvl") ||
        (is_one_of(instruction->mnemonic, "add sub") && is_aligned_constant(next_operand(source)));
    return !is_register(instruction, source, A64_SP) || !is_safe;
}

bool copies_stack_pointer(const struct instruction *instruction)
{
    const int sp = stack_pointer(instruction->set);
    const char *second = next_operand(instruction->operands);
    return !is_register(instruction, instruction->operands, sp) &&
           (is_register(instruction, second, sp) ||
            is_register(instruction, next_operand(second), sp));
}

bool may_reach_below_stack(const struct instruction *instruction)
{
    if (!strstr(instruction->operands, "sp"))
        return false;
    struct access access;
    if (!decode_access(instruction, &access))
        return copies_stack_pointer(instruction) &&
               (starts_with(instruction->mnemonic, "sub") || strstr(instruction->operands, "#-"));
    return (access.reads || access.writes) && !access.base.is_vector &&
           access.base.number == stack_pointer(instruction->set) &&
           ((access.offset < 0 && !access.moves_base) || access.index.number != NO_REGISTER);
}
