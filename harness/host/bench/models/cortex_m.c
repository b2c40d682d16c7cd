/* Turns instructions into operations of the Cortex-M4, M55 or M85. */
#include <sys/param.h>

#include "../../isa/access.h"
#include "in_order.h"

enum {
    VECTOR_CYCLES = 2,   /* 64 bits in each, while the next instruction starts elsewhere */
    LANES_PER_CYCLE = 2, /* of a gather */
    GATHER_OFFSETS_EARLY = 4,
    UNPREDICTED_BUBBLE = 2 /* only the M85 predicts branches */
};

static void decode_m_access(const struct core *core, const struct instruction *instruction,
                            const struct timing *timing, struct operation *operation)
{
    const struct access *access = instruction->access;
    const unsigned lanes = is_gather(access) ? MVE_BYTES / access->lane_bytes : 0;
    const unsigned bus_bytes = core->design == CORTEX_M4 ? 4 : 8;
    if (lanes > VECTOR_CYCLES * LANES_PER_CYCLE)
        operation->busy = (uint8_t)(lanes / LANES_PER_CYCLE);
    if (!access->is_mve) /* a list takes longer */
        operation->cycles = (uint8_t)howmany(access->length, bus_bytes);
    unsigned latency = lanes ? operation->busy : timing->latency + operation->cycles - 1U;

    /* On the M4, only single accesses hide their address cycle behind a load before them. */
    if (core->design == CORTEX_M4) {
        operation->lingers = access->reads && operation->cycles == 1;
        operation->cycles += operation->cycles > 1;
    }
    if (core->design == CORTEX_M85 && !access->is_mve) {
        operation->is_half = access->length <= 4;
        latency += access->length < 4;
    }
    EACH (operand, instruction->operands) {
        const int8_t early = is_quad(operand) ? GATHER_OFFSETS_EARLY : 0;
        if (operand->place > IN_LIST)
            add_read(&operation->flow, operand,
                     (struct register_read){.early = early, .is_address = true});
        else if (operand->role & WRITTEN)
            add_write(&operation->flow, operand, latency);
        else
            add_read(&operation->flow, operand, (struct register_read){.early = -1});
    }
}

static void decode_arithmetic(const struct core *core, const struct instruction *instruction,
                              const struct timing *timing, struct operation *operation)
{
    unsigned latency = timing->latency;
    if (timing->wide_cycles && has_type(instruction, 'f', 64)) {
        latency = timing->wide_cycles;
        operation->flow.chain = NO_CHAIN;
        if (core->design == CORTEX_M55) /* it does not pipeline doubles */
            operation->cycles = timing->wide_cycles;
    }
    /* The model does not wait for the q0 of "vshl.s16 q0, r1" or "vorr.i32 q0, #1". */
    const bool is_in_place = is_one_of(instruction, "vshl vqshl vrshl vqrshl vorr vbic");
    for (size_t i = 0; i < instruction->operands.count; i++) {
        const struct operand *operand = operand_at(instruction, i);
        if ((operand->role & READ) && !(i == 0 && is_in_place))
            add_read(&operation->flow, operand,
                     (struct register_read){.is_accumulator = is_accumulator(instruction, i)});
        if (operand->role & WRITTEN)
            add_write(&operation->flow, operand, latency);
    }
}

/* The M85 issues any two. On the others only a 16-bit instruction can come first, and second an it
 * or, on the M55, one of the lightest. */
static enum slots slots_of(const struct core *core, const struct instruction *instruction,
                           bool is_vector)
{
    if (core->design == CORTEX_M85)
        return is_vector ? FIRST_SLOT : EITHER_SLOT;
    if (instruction->bytes > SHORTEST_INSTRUCTION)
        return ALONE;
    if (core->design == CORTEX_M4)
        return is_one_of(instruction, "it") ? SECOND_SLOT : FIRST_SLOT;
    const bool is_light =
        is_one_of(instruction, "nop it b mov uxtb uxth sxtb sxth") ||
        (is_one_of(instruction, "add sub") && find_operand(instruction, IMMEDIATE)->kind);
    return is_light ? EITHER_SLOT : FIRST_SLOT;
}

bool decode_for_cortex_m(const struct core *core, const struct instruction *instruction,
                         struct operation *operation)
{
    const bool is_vector = has_operand(instruction, is_quad);
    const enum group group = group_of(instruction);
    const struct timing *timing = timing_of(core, group, is_vector);
    if (!timing)
        return false;
    const bool ends_loop = is_one_of(instruction, "le letp"); /* the core remembers and skips it */
    *operation = (struct operation){.flow = new_dataflow(group, timing),
                                    .pipe = timing->pipe,
                                    .slots = slots_of(core, instruction, is_vector),
                                    .cycles = ends_loop ? 0 : timing->cycles,
                                    .bubble = core->design == CORTEX_M85 ? 0 : UNPREDICTED_BUBBLE,
                                    .busy = is_vector ? VECTOR_CYCLES : 0};
    if (instruction->access && group != MEMORY_PREFETCH)
        decode_m_access(core, instruction, timing, operation);
    else
        decode_arithmetic(core, instruction, timing, operation);
    return true;
}
