#include "constants.h"

static uint64_t fitted(uint64_t number, const struct operand *operand)
{
    return operand->bytes == 4 ? (uint32_t)number : number;
}

struct constant value_of(const struct constants *constants, const struct operand *operand)
{
    if (operand->kind != CORE_BANK) {
        const bool is_known = operand->kind == IMMEDIATE || operand->kind == NO_OPERAND;
        return (struct constant){is_known ? (uint64_t)operand->value : 0, is_known};
    }
    const struct constant value = constants->registers[operand->number];
    return (struct constant){fitted(value.number, operand), value.is_known};
}

struct constant operand_value(const struct constants *constants,
                              const struct instruction *instruction, size_t position)
{
    const struct operand *operand = operand_at(instruction, position);
    const struct operand *next = operand_at(instruction, position + 1);
    struct constant value = value_of(constants, operand);
    value.number = apply_shift(next, value.number, operand->bytes == 4 ? 4 : 8);
    value.is_known &= next->kind != SHIFT || next->has_amount || next->shift >= UXTB;
    return value;
}

static uint64_t compute(enum arithmetic arithmetic, uint64_t a, uint64_t b, uint64_t c)
{
    const uint64_t field = ~(UINT64_MAX << (c & 63));
    const uint64_t results[] = {[MOVE] = a,
                                [SELECT] = a,
                                [NOT] = ~a,
                                [NEGATE] = -a,
                                [PLUS] = a + b,
                                [MINUS] = a - b,
                                [AND] = a & b,
                                [AND_NOT] = a & ~b,
                                [OR] = a | b,
                                [XOR] = a ^ b,
                                [SHIFT_LEFT] = a << (b & 63),
                                [SHIFT_RIGHT] = a >> (b & 63),
                                [FIELD_LEFT] = (a & field) << (b & 63),
                                [FIELD_RIGHT] = a >> (b & 63) & field,
                                [MULTIPLY_ADD] = c + a * b,
                                [MULTIPLY_SUBTRACT] = c - a * b};
    return results[arithmetic];
}

struct constant result_of(const struct constants *constants, const struct instruction *instruction)
{
    const struct operand *result = operand_at(instruction, 0);
    const enum arithmetic arithmetic = instruction->arithmetic;
    if (arithmetic == OPAQUE || instruction->literal)
        return (struct constant){arithmetic ? instruction->literal : 0, arithmetic != OPAQUE};

    const size_t first = result->role & READ ? 0 : 1; /* "adds r0, #1" */
    const struct constant a = operand_value(constants, instruction, first);
    if (arithmetic == MOVE_HALFWORD) {
        const int64_t shift = instruction->set == A64 ? operand_at(instruction, 2)->value & 63 : 16;
        const uint64_t half = (uint64_t)operand_at(instruction, 1)->value;
        return (struct constant){(a.number & ~(UINT64_C(0xffff) << shift)) | half << shift,
                                 a.is_known};
    }
    const struct constant b = operand_value(constants, instruction, first + 1);
    const struct constant c = operand_value(constants, instruction, first + 2);
    return (struct constant){fitted(compute(arithmetic, a.number, b.number, c.number), result),
                             a.is_known && (arithmetic < PLUS || b.is_known) &&
                                 arithmetic < SELECT};
}

struct constant address_of(const struct constants *constants, const struct instruction *instruction)
{
    const struct access *access = instruction->access;
    if (instruction->literal)
        return (struct constant){instruction->literal, true};
    const struct constant base = value_of(constants, &access->base);
    const struct constant index = value_of(constants, &access->index);
    const uint64_t scaled =
        apply_shift(&access->shift, index.number, access->index.bytes == 4 ? 4 : 8);
    return (struct constant){base.number + (access->index.is_negated ? -scaled : scaled) +
                                 (uint64_t)access->offset,
                             base.is_known && index.is_known && !access->is_offset_scalable};
}

void set_result(struct constants *constants, const struct instruction *instruction,
                struct constant result)
{
    const struct access *access = instruction->access;
    if (access && is_core(&access->base, stack_pointer(instruction->set)) &&
        (operand_at(instruction, 1)->role & WRITTEN) &&
        operand_at(instruction, 1)->place <= IN_LIST)
        return;
    EACH (operand, instruction->operands) {
        if (operand->kind == CORE_BANK && (operand->role & WRITTEN) && operand->span)
            constants->registers[operand->number] = result;
        result = (struct constant){0};
    }
}

uint64_t address_formed(struct constants *constants, const struct instruction *instruction)
{
    /* Only the first step of an address is remembered, so that a small constant is never one. */
    const bool begins = is_one_of(instruction, "adrp movw");
    const struct constant result = result_of(constants, instruction);
    const struct operand *source = operand_at(instruction, 1);
    const bool continues = source->kind == CORE_BANK && value_of(constants, source).is_known;
    uint64_t address = instruction->literal;
    if (is_one_of(instruction, "movt") || (continues && instruction->arithmetic == PLUS))
        address = result.number;
    else if (continues && instruction->access && is_one_of(instruction, "ldr"))
        address = address_of(constants, instruction).number;
    set_result(constants, instruction, begins ? result : (struct constant){0});
    return begins || operand_at(instruction, 0)->kind != CORE_BANK ? 0 : address;
}
