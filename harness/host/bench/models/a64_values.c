/* Only an address's low bits matter, so widths, signs and extensions are not kept apart. */
#include "a64_values.h"

#include <string.h>

#include "operation.h"

/* Anywhere that no buffer is, so that spills are not mistaken for data. */
static const uint64_t stack_top = UINT64_C(1) << 60;

enum a64_effect a64_effect_of(const char *mnemonic)
{
    static const char *const mnemonics[] = {
        /* Of the two pointers or sizes that csel has, either is a fair guess. */
        [A64_MOVE] = "mov adr sxtw uxtw sxth uxth sxtb uxtb csel",
        [A64_NOT] = "mvn",
        [A64_NEGATE] = "neg negs",
        [A64_ADD] = "add adds",
        [A64_SUBTRACT] = "sub subs",
        [A64_AND] = "and ands",
        [A64_CLEAR] = "bic bics",
        [A64_OR] = "orr",
        [A64_XOR] = "eor",
        [A64_SHIFT_LEFT] = "lsl",
        [A64_SHIFT_RIGHT] = "lsr asr",
        [A64_FIELD_LEFT] = "ubfiz sbfiz",
        [A64_FIELD_RIGHT] = "ubfx sbfx",
        [A64_MULTIPLY_ADD] = "mul madd smull umull smaddl umaddl",
        [A64_MULTIPLY_SUBTRACT] = "mneg msub smnegl umnegl smsubl umsubl"};
    for (enum a64_effect effect = A64_MOVE; effect < COUNT_OF(mnemonics); effect++)
        if (is_listed(mnemonic, mnemonics[effect]))
            return effect;
    return A64_FORGET;
}

void start_a64_values(struct a64_values *values, const uint64_t *arguments)
{
    *values = (struct a64_values){.registers[A64_SP] = stack_top};
    if (arguments)
        memcpy(values->registers, arguments, A64_ARGUMENTS * sizeof *arguments);
}

/* With the shift that follows it. */
static uint64_t value_of(const struct a64_values *values, const struct a64_operand *operand)
{
    uint64_t value = operand->kind == A64_INTEGER  ? values->registers[operand->number]
                     : operand->kind == A64_NUMBER ? (uint64_t)operand->value
                                                   : 0;
    if (operand->kind == A64_INTEGER && operand->bytes == 4)
        value = (uint64_t)(int32_t)value;
    const struct a64_operand *next = operand + 1;
    if (next->kind != A64_MODIFIER)
        return value;
    const bool is_right = next->modifier >= A64_LSR && next->modifier <= A64_ROR;
    return is_right ? value >> (next->value & 63) : value << (next->value & 63);
}

static void set_register(struct a64_values *values, const struct a64_operand *to, uint64_t value)
{
    if (to->kind == A64_INTEGER && to->number != A64_ZERO)
        values->registers[to->number] = value;
}

static uint64_t access_memory(struct a64_values *values, enum a64_effect effect,
                              const struct a64_operands *operands)
{
    const struct a64_operand *base = operands->items;
    while (base->kind != A64_NONE && !base->is_in_address)
        base++;
    const bool is_post_indexed = base[1].kind != A64_NONE && !base[1].is_in_address;
    const uint64_t start = value_of(values, base), end = start + value_of(values, base + 1);
    const uint64_t address = is_post_indexed ? start : end;
    if (is_post_indexed || operands->is_pre_indexed)
        set_register(values, base, end);

    uint64_t at = address;
    for (const struct a64_operand *data = operands->items; data < base; at += data++->bytes) {
        struct a64_spill *spill = &values->spills[at / 4 % A64_SPILLS];
        if (effect == A64_LOAD)
            set_register(values, data, spill->address == at ? spill->value : 0);
        else if (at >= stack_top / 2)
            *spill = (struct a64_spill){at, value_of(values, data)};
    }
    return address;
}

static uint64_t result_of(enum a64_effect effect, uint64_t a, uint64_t b, uint64_t c)
{
    switch (effect) {
    case A64_MOVE:
        return a;
    case A64_NOT:
        return ~a;
    case A64_NEGATE:
        return -a;
    case A64_ADD:
        return a + b;
    case A64_SUBTRACT:
        return a - b;
    case A64_AND:
        return a & b;
    case A64_CLEAR:
        return a & ~b;
    case A64_OR:
        return a | b;
    case A64_XOR:
        return a ^ b;
    case A64_SHIFT_LEFT:
        return a << (b & 63);
    case A64_SHIFT_RIGHT:
        return a >> (b & 63);
    case A64_FIELD_LEFT:
        return (a & ~(~UINT64_C(0) << (c & 63))) << (b & 63);
    case A64_FIELD_RIGHT:
        return a >> (b & 63) & ~(~UINT64_C(0) << (c & 63));
    case A64_MULTIPLY_ADD:
        return c + a * b;
    case A64_MULTIPLY_SUBTRACT:
        return c - a * b;
    default:
        return 0;
    }
}

uint64_t apply_a64_effect(struct a64_values *values, enum a64_effect effect,
                          const struct a64_operands *operands)
{
    const struct a64_operand *items = operands->items;
    if (effect == A64_LOAD || effect == A64_STORE)
        return access_memory(values, effect, operands);
    if (effect != A64_NO_EFFECT)
        set_register(values, items,
                     result_of(effect, value_of(values, items + 1), value_of(values, items + 2),
                               value_of(values, items + 3)));
    return 0;
}
