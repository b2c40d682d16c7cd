#include "addresses.h"

enum { A32_ARGUMENT_REGISTERS = 4, WORD_BYTES = 4, STACK_SPAN = 1 << 24 };

/* Where no buffer is, so that spills are not mistaken for data. */
static const uint64_t stack_top = 0xfff00000;

static struct spill *spill_at(struct addresses *addresses, uint64_t address)
{
    return &addresses->spills[address / WORD_BYTES % SPILLS];
}

void start_addresses(struct addresses *addresses, enum instruction_set set,
                     const uint64_t *arguments)
{
    *addresses = (struct addresses){0};
    struct constant *registers = addresses->constants.registers;
    registers[stack_pointer(set)] = (struct constant){stack_top, true};
    registers[ZERO_REGISTER].is_known = true;
    for (size_t i = 0; arguments && i < MODELLED_ARGUMENTS; i++) {
        const struct constant value = {arguments[i], true};
        if (set == A64 || i < A32_ARGUMENT_REGISTERS) {
            registers[i] = value;
        } else {
            const uint64_t address = stack_top + WORD_BYTES * (i - A32_ARGUMENT_REGISTERS);
            *spill_at(addresses, address) = (struct spill){address, value};
        }
    }
}

static void move_data(struct addresses *addresses, const struct instruction *instruction,
                      uint64_t address)
{
    struct constants *constants = &addresses->constants;
    const bool is_stack = address - (stack_top - STACK_SPAN) < STACK_SPAN + SPILLS;
    EACH (data, instruction->operands) {
        if (data->place > IN_LIST || data->kind == PREDICATE_BANK)
            continue;
        struct spill *spill = spill_at(addresses, address);
        if (!(data->role & WRITTEN) && is_stack)
            *spill = (struct spill){address, value_of(constants, data)};
        else if ((data->role & WRITTEN) && data->kind == CORE_BANK && data->span)
            constants->registers[data->number] =
                spill->address == address ? spill->value : (struct constant){0};
        address += data->bytes;
    }
}

struct constant follow_addresses(struct addresses *addresses, const struct instruction *instruction)
{
    struct constants *constants = &addresses->constants;
    const struct access *access = instruction->access;

    /* Where the link puts a table must not change a figure, nor may a condition be assumed. */
    const bool is_certain = !instruction->literal && instruction->arithmetic != MOVE_HALFWORD &&
                            instruction->condition >= ALWAYS;
    if (!access) {
        struct constant result = result_of(constants, instruction);
        result.is_known &= is_certain;
        set_result(constants, instruction, result);
        return (struct constant){0};
    }
    struct constant address = address_of(constants, instruction);
    address.is_known &= is_certain;
    if (access->base.is_written_back && access->base.kind == CORE_BANK) {
        struct constant *base = &constants->registers[access->base.number];
        const struct constant step = value_of(constants, &access->step);
        base->number += access->step.is_negated ? -step.number : step.number;
        base->is_known &= step.is_known && is_certain;
    }
    if (instruction->set != A64)
        address.number = (uint32_t)address.number;
    move_data(addresses, instruction, address.number);
    return address;
}
