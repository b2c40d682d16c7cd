/* Turns instructions into operations of the Cortex-A55, or of the A53 before it. */
#include <sys/param.h>

#include "in_order.h"

enum {
    LOAD_BYTES_PER_CYCLE = 8,
    STORE_BYTES_PER_CYCLE = 16,
    TRANSFER_LATENCY = 3, /* between integer and vector registers */
    TAKEN_BRANCH_BUBBLE = 1,
    WIDE_MULTIPLY_BUSY = 3,
    DIVIDE_OVERLAP = 3 /* the next can start this long before the result is ready */
};

static void decode_access(const struct instruction *instruction, const struct timing *timing,
                          bool is_a53, struct operation *operation)
{
    const struct access *access = instruction->access;
    const struct operand *data = operand_at(instruction, 0);
    struct dataflow *flow = &operation->flow;
    unsigned registers = 0;
    EACH (operand, instruction->operands)
        registers += is_register(operand) && operand->place <= IN_LIST;
    const unsigned piece = access->reads ? LOAD_BYTES_PER_CYCLE : STORE_BYTES_PER_CYCLE;
    const unsigned pieces = howmany(access->length, piece);

    /* Two registers move in a cycle at most, and sorting four whole ones takes a cycle more. */
    const unsigned cycles = MAX(pieces, howmany(registers, 2)) +
                            (is_one_of(instruction, "ld4 st4 vld4 vst4") && !data->has_lane);
    operation->slots = cycles > 1 || data->place == IN_LIST ? FIRST_SLOT : EITHER_SLOT;
    operation->shuns_vector =
        data->kind == VECTOR_BANK && (access->reads ? is_a53 : access->length > 8);
    operation->cycles = (uint8_t)cycles;
    operation->access_bytes = (uint8_t)access->length;
    operation->piece_bytes = (uint8_t)piece;
    operation->misaligned_penalty = access->reads && is_a53 ? (uint8_t)pieces : 1;

    /* The next access can use the base as this one ends, or a cycle later if a register moves it.
     */
    if (access->base.is_written_back)
        add_write(flow, &access->base, cycles + is_register(&access->step));
    EACH (operand, instruction->operands) {
        if (operand->place > IN_LIST)
            add_read(flow, operand, (struct register_read){.early = 1, .is_address = true});
        else if (operand->role & WRITTEN)
            add_write(flow, operand, timing->latency + cycles);
        else
            add_read(flow, operand, (struct register_read){.early = -1, .is_stored = true});
    }
}

static bool has_a_lane(const struct operand *operand)
{
    return operand->has_lane;
}

/* Does what the table's row leaves to the operands, and returns the latency. */
static unsigned adjust_simd(const struct instruction *instruction, enum group group,
                            unsigned latency, bool is_a53, struct operation *operation)
{
    const struct operand *result = operand_at(instruction, 0), *source = operand_at(instruction, 1);
    const bool is_across = group == VEC_SUM || group == VEC_EXTREME || group == FP_REDUCE;
    bool is_half = operation->cycles == 1 && !is_across && group != FP_SELECT &&
                   !(operation->flow.chain && has_operand(instruction, has_a_lane));
    unsigned table_bytes = 0;
    EACH (operand, instruction->operands) {
        is_half &= operand->bytes <= 8;
        table_bytes += operand->place == IN_LIST ? operand->bytes : 0;
    }
    operation->is_half = is_half;
    operation->slots = is_half ? EITHER_SLOT : FIRST_SLOT;
    if (group == VEC_TABLE) {
        operation->cycles =
            (uint8_t)(howmany(table_bytes, 16) + is_one_of(instruction, "tbx vtbx"));
        return latency + operation->cycles - 1U;
    }
    if (operation->pipe == PIPE_VECTOR_DIVIDER) {
        operation->is_half = false;
        operation->busy = (uint8_t)(latency - DIVIDE_OVERLAP);
        return latency;
    }
    /* 32-bit code's vzip and its like give two results, and so are twice as wide. */
    if (source->kind == VECTOR_BANK && (source->role & WRITTEN)) {
        operation->cycles = is_half ? 1 : 2;
        operation->is_half = false;
        operation->slots = FIRST_SLOT;
        return latency + operation->cycles - 1U;
    }
    /* An insert from an integer register bypasses the vector pipe, as a load does. */
    if (result->has_lane && source->kind == CORE_BANK) {
        operation->pipe = PIPE_NONE;
        operation->shuns_vector = is_a53;
    }
    if (result->kind == CORE_BANK || source->kind == CORE_BANK)
        return latency < TRANSFER_LATENCY ? TRANSFER_LATENCY : latency;
    return latency;
}

/* A register that is only merged into is not waited for, nor is a return's link register. */
static void use_registers(const struct instruction *instruction, enum group group, unsigned latency,
                          unsigned accumulator_delay, struct dataflow *flow)
{
    for (size_t i = 0; i < instruction->operands.count; i++) {
        const struct operand *operand = operand_at(instruction, i);
        const bool is_shifted = operand_at(instruction, i + 1)->kind == SHIFT ||
                                group == INT_EXTRACT || group == INT_INSERT;
        struct register_read how = {.early = (int8_t)(operand->kind == CORE_BANK && is_shifted),
                                    .is_accumulator = is_accumulator(instruction, i)};
        if (how.is_accumulator && accumulator_delay)
            how.early = (int8_t)-(int)accumulator_delay;
        if (operand->role & READ)
            add_read(flow, operand, how);
        if (operand->role & WRITTEN)
            add_write(flow, operand, latency);
    }
    /* A branch resolves late, so it can issue beside its comparison. */
    add_implicit(flow, instruction,
                 (struct register_read){.early = instruction->is_branch ? -1 : 0}, latency);
}

bool decode_for_a55(const struct core *core, const struct instruction *instruction,
                    struct operation *operation)
{
    const enum group group = group_of(instruction);
    const struct timing *timing = timing_of(core, group, false);
    const bool is_a53 = core->design == CORTEX_A53;
    if (!timing)
        return false;
    *operation = (struct operation){.flow = new_dataflow(group, timing),
                                    .pipe = timing->pipe,
                                    .slots = timing->cycles > 1 ? FIRST_SLOT : EITHER_SLOT,
                                    .cycles = timing->cycles,
                                    .bubble = TAKEN_BRANCH_BUBBLE,
                                    .busy = group == INT_MULTIPLY_64 ? WIDE_MULTIPLY_BUSY : 0,
                                    .is_simple = (group == INT_ADD || group == INT_LOGIC) &&
                                                 !find_operand(instruction, SHIFT)->kind};
    if (instruction->access && group != MEMORY_PREFETCH) {
        decode_access(instruction, timing, is_a53, operation);
        return true;
    }
    const unsigned latency =
        group >= VEC_LOGIC ? adjust_simd(instruction, group, timing->latency, is_a53, operation)
                           : timing->latency;

    /* These multiply, and only then add. */
    const unsigned delay = group == FP_UNFUSED || (group == FP_FUSED && is_a53) ? latency : 0;
    use_registers(instruction, group, latency + delay, delay, &operation->flow);
    return true;
}
