#include "operand.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_NAMED_REGISTER = 9 };

static bool is_word(const char *at, const char *word)
{
    return starts_with(at, word) && !isalnum((unsigned char)at[strlen(word)]);
}

int stack_pointer(enum instruction_set set)
{
    return set == A64 ? A64_SP : A32_SP;
}

int core_register(enum instruction_set set, const char *name)
{
    static const char *const named[] = {"sb", "sl", "fp", "ip", "sp", "lr", "pc"};
    if (*name && strchr(set == A64 ? "xw" : "r", *name) && isdigit((unsigned char)name[1])) {
        const long number = strtol(name + 1, NULL, 10);
        return number < CORE_REGISTERS ? (int)number : NO_REGISTER;
    }
    if (set == A64)
        return is_word(name, "sp") || is_word(name, "wsp") ? A64_SP : NO_REGISTER;
    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (is_word(name, named[i]))
            return FIRST_NAMED_REGISTER + (int)i;
    return NO_REGISTER;
}

const char *next_operand(const char *operand)
{
    for (int depth = 0; *operand; operand++) {
        depth += (*operand == '{' || *operand == '[') - (*operand == '}' || *operand == ']');
        if (*operand == ',' && depth <= 0)
            return operand + 1 + strspn(operand + 1, " ");
    }
    return operand;
}

bool uses_bank(const struct instruction *instruction, const char *banks)
{
    const char *operands = instruction->operands;
    for (const char *c = operands; c < operands + instruction->address_at; c++)
        if (strchr(banks, *c) && isdigit((unsigned char)c[1]) &&
            (c == operands || strchr(" ,{[-", c[-1])))
            return true;
    return false;
}
