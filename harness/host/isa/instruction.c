#include "instruction.h"

#include <string.h>

const char *instruction_text(const struct instruction *instruction)
{
    return format("%s%s%s", instruction->mnemonic, *instruction->operand_text ? " " : "",
                  instruction->operand_text);
}

int length_before_address(const struct instruction *instruction)
{
    const struct operand *address = find_operand(instruction, ADDRESS);
    return address->kind ? address->start : (int)strlen(instruction->operand_text);
}

bool is_one_of(const struct instruction *instruction, const char *stems)
{
    return is_in_words(instruction->stem, stems);
}

bool is_padding(const struct instruction *instruction)
{
    return is_one_of(instruction, "nop udf");
}

bool has_type(const struct instruction *instruction, char letter, unsigned bits)
{
    for (const struct data_type *type = instruction->types; type < instruction->types + 2; type++)
        if (type->letter == letter && (!bits || type->bits == bits))
            return true;
    return false;
}

const struct operand *operand_at(const struct instruction *instruction, size_t position)
{
    static const struct operand none;
    return position < instruction->operands.count ? &instruction->operands.items[position] : &none;
}

const struct operand *find_operand(const struct instruction *instruction, enum operand_kind kind)
{
    EACH (operand, instruction->operands)
        if (operand->kind == kind)
            return operand;
    return operand_at(instruction, SIZE_MAX);
}

bool has_operand(const struct instruction *instruction, bool (*test)(const struct operand *))
{
    EACH (operand, instruction->operands)
        if (test(operand))
            return true;
    return false;
}

struct register_set registers_of(const struct instruction *instruction, unsigned roles)
{
    struct register_set set = {0};
    EACH (operand, instruction->operands)
        if (operand->role & roles)
            add_register_span(&set, operand->number, operand->span);
    if (instruction->access && (instruction->access->base.role & roles))
        add_register(&set, instruction->access->base.number); /* push and pop do not name it */

    /* In the order of enum implicit, which has two bits for each, as enum role begins. */
    const unsigned unnamed[] = {FLAGS, instruction->set == A64 ? A64_LR : A32_LR, FP_STATUS, VPR,
                                FFR};
    for (size_t i = 0; i < COUNT_OF(unnamed); i++)
        if (instruction->implicit >> 2 * i & roles & (READ | WRITTEN))
            add_register(&set, unnamed[i]);
    return set;
}

struct register_set registers_written(const struct instruction *instruction)
{
    struct register_set set = registers_of(instruction, WRITTEN);
    const struct operand *first = operand_at(instruction, 0);
    if (matches_words(instruction->stem, "[su]add8 [su]add16 [su]sub8 [su]sub16 [su]asx [su]sax") ||
        (first->kind == SPECIAL_BANK && matches_words(first->name, "apsr_g cpsr_[sxc]")))
        set.bits[0] &= ~(UINT64_C(1) << FLAGS);
    if ((instruction->implicit & READS_LINK) && (instruction->implicit & SETS_LINK))
        set.bits[0] &= ~(UINT64_C(1) << A64_LR);
    if (is_one_of(instruction, "smstart smstop") && first->number != ZA)
        add_register_span(&set, FIRST_PREDICATE, PREDICATE_REGISTERS + VECTOR_REGISTERS);
    return set;
}

unsigned stack_pointer(enum instruction_set set)
{
    return set == A64 ? A64_SP : A32_SP;
}

uint64_t apply_shift(const struct operand *shift, uint64_t value, unsigned bytes)
{
    if (shift->kind != SHIFT || shift->shift == RRX || shift->shift == MUL_VL)
        return value;
    const unsigned amount = shift->value & 63;
    const unsigned spare =
        64 - 8 * (shift->shift >= UXTB ? 1U << (shift->shift - UXTB) % 4 : bytes);
    const int64_t as_signed = (int64_t)(value << spare) >> spare;
    switch (shift->shift) {
    case LSL:
        return value << amount;
    case LSR:
        return value >> amount;
    case ASR:
        return (uint64_t)(as_signed >> amount);
    case ROR:
        return value >> amount | value << (8 * bytes - amount) % 64;
    case MSL:
        return ~(~value << amount);
    case MUL:
        return value * amount;
    default:
        return (shift->shift >= SXTB ? (uint64_t)as_signed : value << spare >> spare) << amount;
    }
}
