#include "a55.h"

#include <string.h>

#include "../../isa/extension.h"
#include "a55_timings.h"

enum {
    LOAD_BYTES_PER_CYCLE = 8,
    STORE_BYTES_PER_CYCLE = 16,
    LOAD_LATENCY = 2,     /* after its cycles at the port */
    TRANSFER_LATENCY = 3, /* between integer and vector registers */
    TAKEN_BRANCH_BUBBLE = 1,
    WIDE_MULTIPLY_BUSY = 3,
    WIDE_DIVIDE_CYCLES = 12,
    HALF_DIVIDE_LATENCY = 8,
    DOUBLE_DIVIDE_LATENCY = 22,
    DIVIDE_OVERLAP = 3 /* the next can start this long before the result is ready */
};

static void decode_access(const struct instruction *instruction, bool is_a53,
                          struct operation *operation)
{
    const struct access *access = instruction->access;
    const struct operand *data = operand_at(instruction, 0);
    unsigned registers = 0;
    EACH (operand, instruction->operands)
        registers += is_register(operand) && operand->place <= IN_LIST;
    const unsigned piece = access->reads ? LOAD_BYTES_PER_CYCLE : STORE_BYTES_PER_CYCLE;
    const unsigned pieces = (access->length + piece - 1) / piece;

    /* Two registers move in a cycle at most, and sorting four whole ones takes a cycle more. */
    const unsigned cycles = (pieces > (registers + 1) / 2 ? pieces : (registers + 1) / 2) +
                            (is_one_of(instruction, "ld4 st4") && !data->has_lane);
    *operation = (struct operation){
        .pipe = access->reads ? PIPE_LOAD : PIPE_STORE,
        .slots = cycles > 1 || data->place == IN_LIST ? FIRST_SLOT : EITHER_SLOT,
        .shuns_vector = data->kind == VECTOR_BANK && (access->reads ? is_a53 : access->length > 8),
        .cycles = (uint8_t)cycles,
        .access_bytes = (uint8_t)access->length,
        .bubble = TAKEN_BRANCH_BUBBLE,
        .piece_bytes = (uint8_t)piece,
        .misaligned_penalty = access->reads && is_a53 ? (uint8_t)pieces : 1};
    EACH (operand, instruction->operands) {
        if (operand->place > IN_LIST)
            add_read(operation, operand, (struct register_read){.early = 1, .is_address = true});
        else if (operand->role & WRITTEN)
            add_write(operation, operand, LOAD_LATENCY + cycles);
        else
            add_read(operation, operand, (struct register_read){.early = -1, .is_stored = true});
    }
    /* The next access can use the base as this one ends, or a cycle later if a register moves it.
     */
    if (access->base.is_written_back)
        add_write(operation, &access->base, cycles + is_register(&access->step));
}

/* These two do what the table's row leaves to the operands, and return the latency. */
static unsigned adjust_integer(const struct instruction *instruction,
                               const struct a55_timing *timing, struct operation *operation)
{
    const bool is_wide = operand_at(instruction, 1)->bytes == 8;
    operation->is_simple = (timing->traits & SIMPLE) && !find_operand(instruction, SHIFT)->kind;
    if (is_wide && timing->chain == SCALAR_CHAIN) {
        operation->busy = WIDE_MULTIPLY_BUSY;
        return timing->latency + WIDE_MULTIPLY_BUSY - 1U;
    }
    if (is_wide && timing->pipe == PIPE_DIVIDER)
        return operation->cycles = WIDE_DIVIDE_CYCLES;
    return timing->latency;
}

static unsigned adjust_simd(const struct instruction *instruction, const struct a55_timing *timing,
                            bool is_a53, struct operation *operation)
{
    const struct operand *result = operand_at(instruction, 0), *source = operand_at(instruction, 1);
    bool is_half =
        !(timing->traits & FULL_WIDTH) && !(timing->chain && operand_at(instruction, 2)->has_lane);
    unsigned table_registers = 0;
    EACH (operand, instruction->operands) {
        is_half &= operand->bytes <= 8;
        table_registers += operand->place == IN_LIST;
    }
    operation->is_half = is_half;
    operation->slots = is_half ? EITHER_SLOT : FIRST_SLOT;
    if (table_registers) {
        operation->cycles = (uint8_t)(table_registers + is_one_of(instruction, "tbx"));
        return timing->latency + operation->cycles - 1U;
    }
    if (timing->pipe == PIPE_DIVIDER) {
        const unsigned latency = result->element_bytes == 2   ? HALF_DIVIDE_LATENCY
                                 : result->element_bytes == 8 ? DOUBLE_DIVIDE_LATENCY
                                                              : timing->latency;
        operation->is_half = false;
        operation->busy = (uint8_t)(latency - DIVIDE_OVERLAP);
        return latency;
    }
    /* An insert from an integer register bypasses the vector pipe, as a load does. */
    if (result->has_lane && source->kind == CORE_BANK) {
        operation->pipe = PIPE_NONE;
        operation->shuns_vector = is_a53;
    }
    if (result->kind == CORE_BANK || source->kind == CORE_BANK)
        return timing->latency < TRANSFER_LATENCY ? TRANSFER_LATENCY : timing->latency;
    const bool is_orr = is_one_of(instruction, "mov") && result->bytes > result->element_bytes;
    return is_orr ? 1 : timing->latency;
}

/* A register that is only merged into is not waited for, nor is a return's link register. */
static void use_registers(const struct instruction *instruction, const struct a55_timing *timing,
                          unsigned latency, struct operation *operation)
{
    static const struct operand flags = {.number = FLAGS, .span = 1},
                                link = {.number = A64_LR, .span = 1};
    for (size_t i = 0; i < instruction->operands.count; i++) {
        const struct operand *operand = operand_at(instruction, i);
        const bool is_shifted =
            operand_at(instruction, i + 1)->kind == SHIFT || (timing->traits & SHIFTS);
        struct register_read how = {.early = (int8_t)(operand->kind == CORE_BANK && is_shifted),
                                    .is_accumulator = (operand->role & WRITTEN) || i == 3};
        if (how.is_accumulator && (timing->traits & FUSED))
            how.early = (int8_t)(timing->latency - (int)latency);
        if (operand->role & READ)
            add_read(operation, operand, how);
        if (operand->role & WRITTEN)
            add_write(operation, operand, latency);
    }
    /* A branch resolves late, so it can issue beside its comparison. */
    if (instruction->implicit & READS_FLAGS)
        add_read(operation, &flags,
                 (struct register_read){.early = instruction->is_branch ? -1 : 0});
    if (instruction->implicit & SETS_FLAGS)
        add_write(operation, &flags, latency);
    if (instruction->is_call)
        add_write(operation, &link, 1);
}

static bool is_scalable(const struct operand *operand)
{
    return operand->is_scalable;
}

bool decode_for_a55(const struct instruction *instruction, bool is_a53, struct operation *operation)
{
    const struct access *access = instruction->access;
    const char *stem = instruction->stem;
    const bool is_simd = !access && find_operand(instruction, VECTOR_BANK)->kind;
    const bool is_atomic = access && access->reads && access->writes && !instruction->implicit;
    const struct a55_timing *timing = find_a55_timing(is_atomic ? "swp" : stem, is_simd);

    /* The form for the upper half, such as smull2, is timed like the other. */
    if (!timing && is_simd && ends_with(stem, "2"))
        timing = find_a55_timing(intern_bytes(stem, strlen(stem) - 1), true);
    if (!timing || has_operand(instruction, is_scalable) ||
        (is_a53 && ((timing->traits & NOT_ON_A53) || computes_a64_halves(instruction))))
        return false;
    if (access && (access->reads || access->writes)) {
        decode_access(instruction, is_a53, operation);
        return true;
    }
    *operation = (struct operation){.pipe = timing->pipe,
                                    .slots = timing->cycles > 1 ? FIRST_SLOT : EITHER_SLOT,
                                    .chain = timing->chain,
                                    .cycles = timing->cycles,
                                    .bubble = TAKEN_BRANCH_BUBBLE};
    unsigned latency = is_simd ? adjust_simd(instruction, timing, is_a53, operation)
                               : adjust_integer(instruction, timing, operation);
    if (is_a53 && (timing->traits & FUSED))
        latency *= 2; /* it multiplies, and only then adds */
    use_registers(instruction, timing, latency, operation);
    return true;
}
