#include "m55.h"

#include "../../isa/access.h"
#include "m55_timings.h"

enum {
    VECTOR_CYCLES = 2,   /* 64 bits in each, while the next instruction starts elsewhere */
    BYTES_PER_CYCLE = 8, /* of a list of registers */
    LANES_PER_CYCLE = 2, /* of a gather */
    GATHER_OFFSETS_EARLY = 4,
    SHIFTED_LATENCY = 2,
    HALF_DIVIDE_CYCLES = 9,
    M55_BRANCH_BUBBLE = 2 /* there is no predictor */
};

static void decode_m55_access(const struct instruction *instruction,
                              const struct m55_timing *timing, struct operation *operation)
{
    const struct access *access = instruction->access;
    const unsigned lanes = is_gather(access) ? MVE_BYTES / access->lane_bytes : 0;
    if (lanes > VECTOR_CYCLES * LANES_PER_CYCLE)
        operation->busy = (uint8_t)(lanes / LANES_PER_CYCLE);
    if (!access->is_mve) /* a list takes longer */
        operation->cycles = (uint8_t)((access->length + BYTES_PER_CYCLE - 1) / BYTES_PER_CYCLE);
    const unsigned latency = lanes ? operation->busy : timing->latency + operation->cycles - 1U;
    EACH (operand, instruction->operands) {
        const int8_t early = is_quad(operand) ? GATHER_OFFSETS_EARLY : 0;
        if (operand->place > IN_LIST)
            add_read(operation, operand,
                     (struct register_read){.early = early, .is_address = true});
        else if (operand->role & WRITTEN)
            add_write(operation, operand, latency);
        else
            add_read(operation, operand, (struct register_read){.early = -1});
    }
}

static bool is_shift(const struct operand *operand)
{
    return operand->kind == SHIFT && operand->place == BARE;
}

static void decode_arithmetic(const struct instruction *instruction,
                              const struct m55_timing *timing, struct operation *operation)
{
    const bool is_move = is_one_of(instruction, "mov vmov vmrs");
    unsigned latency =
        has_operand(instruction, is_shift) && !is_move ? SHIFTED_LATENCY : timing->latency;
    if (timing->double_cycles && has_type(instruction, 'f', 64))
        latency = operation->cycles = timing->double_cycles;
    else if (timing->pipe == PIPE_DIVIDER)
        latency = operation->cycles =
            has_type(instruction, 'f', 16) ? HALF_DIVIDE_CYCLES : timing->latency;
    if (timing->pipe == PIPE_VECTOR && has_type(instruction, 'f', 0))
        operation->pipe = PIPE_VECTOR_MULTIPLIER;

    /* Sums in integer registers can follow each other without a wait. */
    if (operand_at(instruction, 0)->kind == CORE_BANK && !is_move &&
        (timing->pipe == PIPE_MULTIPLIER || timing->pipe == PIPE_VECTOR_MULTIPLIER))
        operation->chain = SCALAR_CHAIN;
    /* The model does not wait for the q0 of "vshl.s16 q0, r1" or "vorr.i32 q0, #1". */
    const bool is_in_place = is_one_of(instruction, "vshl vqshl vrshl vqrshl vorr vbic");
    const bool has_one_result = !(operand_at(instruction, 1)->role & WRITTEN);
    for (size_t i = 0; i < instruction->operands.count; i++) {
        const struct operand *operand = operand_at(instruction, i);
        const bool is_accumulator =
            operand->role & WRITTEN ? !is_one_of(instruction, "mul") : i == 3 && has_one_result;
        if ((operand->role & READ) && !(i == 0 && is_in_place))
            add_read(operation, operand, (struct register_read){.is_accumulator = is_accumulator});
        if (operand->role & WRITTEN)
            add_write(operation, operand, latency);
    }
}

/* Only 16-bit instructions pair, and only the lightest of them can come second. */
static enum slots slots_of(const struct instruction *instruction)
{
    const bool is_light =
        is_one_of(instruction, "nop it b mov uxtb uxth sxtb sxth") ||
        (is_one_of(instruction, "add sub") && find_operand(instruction, IMMEDIATE)->kind);
    return instruction->bytes > SHORTEST_INSTRUCTION ? ALONE : is_light ? EITHER_SLOT : FIRST_SLOT;
}

bool decode_for_m55(const struct instruction *instruction, struct operation *operation)
{
    const bool is_vector = has_operand(instruction, is_quad);
    const struct m55_timing *timing = find_m55_timing(instruction->stem, is_vector);
    if (!timing)
        return false;
    const bool ends_loop = is_one_of(instruction, "le letp"); /* the core remembers and skips it */
    *operation = (struct operation){.pipe = timing->pipe,
                                    .slots = slots_of(instruction),
                                    .cycles = !ends_loop,
                                    .bubble = ends_loop ? 0 : M55_BRANCH_BUBBLE,
                                    .busy = is_vector ? VECTOR_CYCLES : 0};
    if (timing->pipe == PIPE_LOAD && instruction->access)
        decode_m55_access(instruction, timing, operation);
    else
        decode_arithmetic(instruction, timing, operation);
    return true;
}
