#include "a55.h"

#include <string.h>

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

static void read_operand(struct operation *operation, const struct a64_operand *operand,
                         struct register_read how)
{
    how.number = operand->number;
    if (is_a64_register(operand) && operand->number != A64_ZERO)
        add_read(operation, how);
}

static void write_operand(struct operation *operation, const struct a64_operand *operand,
                          unsigned latency)
{
    if (is_a64_register(operand) && operand->number != A64_ZERO)
        add_write(operation, (struct register_write){operand->number, (uint8_t)latency, false});
}

/* The base is ready for the next access as this one ends, or a cycle later if a register moves it.
 */
static void use_address(struct operation *operation, const struct a64_operands *operands,
                        const struct a64_operand *base)
{
    for (const struct a64_operand *part = base; part->kind != A64_NONE; part++)
        read_operand(operation, part, (struct register_read){.early = 1, .is_address = true});
    const uint8_t latency = operation->cycles + (base[1].kind == A64_INTEGER);
    if (operands->is_pre_indexed || (base[1].kind != A64_NONE && !base[1].is_in_address))
        add_write(operation, (struct register_write){base->number, latency, true});
}

static const char plain_loads[] =
    "ldr ldrb ldrh ldrsb ldrsh ldrsw ldur ldurb ldurh ldursb ldursh ldursw ldp ldnp ldpsw "
    "ld1 ld2 ld3 ld4 ld1r ld2r ld3r ld4r ldar ldarb ldarh ldapr ldaprb ldaprh "
    "ldxr ldxrb ldxrh ldxp ldaxr ldaxrb ldaxrh ldaxp";
static const char plain_stores[] =
    "str strb strh stur sturb sturh stp stnp st1 st2 st3 st4 stlr stlrb stlrh "
    "stxr stxrb stxrh stxp stlxr stlxrb stlxrh stlxp";

/* Those of Armv8.1, with any ordering and size. They are timed as loads. */
static bool is_atomic(const char *mnemonic)
{
    static const char *const stems[] = {"cas",   "swp",   "ldadd", "ldclr", "ldeor",
                                        "ldset", "ldsm",  "ldum",  "stadd", "stclr",
                                        "steor", "stset", "stsm",  "stum"};
    for (size_t i = 0; i < COUNT_OF(stems); i++)
        if (starts_with(mnemonic, stems[i]))
            return true;
    return false;
}

/* In memory, for one of the registers. */
static unsigned bytes_moved(const char *mnemonic, const struct a64_operand *data)
{
    if (data->kind == A64_SIMD)
        return data->is_in_list && ends_with(mnemonic, "r") ? data->element_bytes : data->bytes;
    return ends_with(mnemonic, "b")   ? 1
           : ends_with(mnemonic, "h") ? 2
           : ends_with(mnemonic, "w") ? 4
                                      : data->bytes;
}

static unsigned access_cycles(const char *mnemonic, const struct a64_operand *data,
                              unsigned registers, unsigned pieces)
{
    /* Two registers move in a cycle at most, and sorting four whole ones takes a cycle more. */
    const unsigned cycles = pieces > (registers + 1) / 2 ? pieces : (registers + 1) / 2;
    return cycles + (is_listed(mnemonic, "ld4 st4") && !data->has_lane);
}

static void decode_access(const char *mnemonic, bool is_load, bool is_a53, struct decoded *decoded)
{
    struct operation *operation = &decoded->operation;
    const struct a64_operand *data = decoded->operands.items, *base = data;
    unsigned bytes = 0;
    for (; is_a64_register(base) && !base->is_in_address; base++)
        bytes += bytes_moved(mnemonic, base);
    const unsigned piece = is_load ? LOAD_BYTES_PER_CYCLE : STORE_BYTES_PER_CYCLE;
    const unsigned pieces = (bytes + piece - 1) / piece;
    const unsigned cycles = access_cycles(mnemonic, data, (unsigned)(base - data), pieces);
    *operation =
        (struct operation){.pipe = is_load ? PIPE_LOAD : PIPE_STORE,
                           .slots = cycles > 1 || data->is_in_list ? FIRST_SLOT : EITHER_SLOT,
                           .shuns_vector = data->kind == A64_SIMD && (is_load ? is_a53 : bytes > 8),
                           .cycles = (uint8_t)cycles,
                           .access_bytes = (uint8_t)bytes,
                           .bubble = TAKEN_BRANCH_BUBBLE,
                           .piece_bytes = bytes ? (uint8_t)piece : 0,
                           .misaligned_penalty = is_load && is_a53 ? (uint8_t)pieces : 1};
    for (; data < base; data++) {
        if (is_load)
            write_operand(operation, data, LOAD_LATENCY + cycles);
        else
            read_operand(operation, data, (struct register_read){.early = -1, .is_stored = true});
    }
    use_address(operation, &decoded->operands, base);
    decoded->effect = is_load ? A64_LOAD : A64_STORE;
}

/* These two do what the table's row leaves to the operands, and return the latency. */
static unsigned adjust_integer(struct decoded *decoded, const struct a55_timing *timing)
{
    struct operation *operation = &decoded->operation;
    const struct a64_operands *operands = &decoded->operands;
    const bool is_wide = operands->items[1].bytes == 8;
    operation->is_simple =
        (timing->traits & SIMPLE) && operands->items[operands->count - 1].kind != A64_MODIFIER;
    if (is_wide && timing->chain == SCALAR_CHAIN) {
        operation->busy = WIDE_MULTIPLY_BUSY;
        return timing->latency + WIDE_MULTIPLY_BUSY - 1U;
    }
    if (is_wide && timing->pipe == PIPE_DIVIDER)
        return operation->cycles = WIDE_DIVIDE_CYCLES;
    return timing->latency;
}

static unsigned adjust_simd(struct decoded *decoded, const char *mnemonic,
                            const struct a55_timing *timing, bool is_a53)
{
    struct operation *operation = &decoded->operation;
    const struct a64_operands *operands = &decoded->operands;
    const struct a64_operand *result = operands->items, *source = result + 1;
    bool is_half = !(timing->traits & FULL_WIDTH) && !(timing->chain && result[2].has_lane);
    unsigned table_registers = 0;
    EACH (operand, *operands) {
        is_half &= operand->bytes <= 8;
        table_registers += operand->is_in_list;
    }
    operation->is_half = is_half;
    operation->slots = is_half ? EITHER_SLOT : FIRST_SLOT;
    if (table_registers) {
        operation->cycles = (uint8_t)(table_registers + equal(mnemonic, "tbx"));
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
    /* An insert from an integer register goes round the vector pipe, as a load does. */
    if (result->has_lane && source->kind == A64_INTEGER) {
        operation->pipe = PIPE_NONE;
        operation->shuns_vector = is_a53;
    }
    if (result->kind == A64_INTEGER || source->kind == A64_INTEGER)
        return timing->latency < TRANSFER_LATENCY ? TRANSFER_LATENCY : timing->latency;
    const bool is_orr = equal(mnemonic, "mov") && result->bytes > result->element_bytes;
    return is_orr ? 1 : timing->latency;
}

static bool is_half_arithmetic(const char *mnemonic, const struct a64_operands *operands)
{
    bool has_half = false;
    EACH (operand, *operands)
        has_half |= operand->element_bytes == 2;
    return has_half && (*mnemonic == 'f' || ends_with(mnemonic, "cvtf")) &&
           !is_listed(mnemonic, "fcvt fcvtl fcvtl2 fcvtn fcvtn2");
}

static void use_registers(struct decoded *decoded, const struct a55_timing *timing, unsigned traits,
                          unsigned latency)
{
    struct operation *operation = &decoded->operation;
    const struct a64_operand *result = decoded->operands.items;
    const struct a64_operand *accumulator = traits & READS_RESULT ? result : result + 3;
    EACH (operand, decoded->operands) {
        const bool is_shifted = operand[1].kind == A64_MODIFIER || (traits & SHIFTS);
        struct register_read how = {.early = (int8_t)(operand->kind == A64_INTEGER && is_shifted),
                                    .is_accumulator = operand == accumulator};
        if (how.is_accumulator && (traits & FUSED))
            how.early = (int8_t)(timing->latency - (int)latency);
        if (operand > result || (traits & (NO_RESULT | READS_RESULT)))
            read_operand(operation, operand, how);
    }
    if (!(traits & NO_RESULT))
        write_operand(operation, result, latency);
    /* A branch resolves late, so it can issue beside its comparison. */
    if (traits & READS_FLAGS)
        add_read(operation, (struct register_read){.number = A64_FLAGS,
                                                   .early = timing->pipe == PIPE_BRANCH ? -1 : 0});
    if (traits & SETS_FLAGS)
        add_write(operation, (struct register_write){A64_FLAGS, (uint8_t)latency, false});
    if (traits & LINKS)
        add_write(operation, (struct register_write){A64_LINK, 1, false});
}

static bool decode_arithmetic(const char *mnemonic, bool is_a53, struct decoded *decoded)
{
    const struct a64_operand *result = decoded->operands.items;
    bool is_simd = false;
    EACH (operand, decoded->operands)
        is_simd |= operand->kind == A64_SIMD;
    const struct a55_timing *timing = find_a55_timing(mnemonic, is_simd);

    /* The form for the upper half, such as smull2, is timed like the other. */
    const bool is_upper = !timing && is_simd && ends_with(mnemonic, "2");
    if (is_upper)
        timing = find_a55_timing(intern_bytes(mnemonic, strlen(mnemonic) - 1), true);
    if (!timing || (is_a53 && ((timing->traits & NOT_ON_A53) ||
                               is_half_arithmetic(mnemonic, &decoded->operands))))
        return false;

    decoded->operation = (struct operation){.pipe = timing->pipe,
                                            .slots = timing->cycles > 1 ? FIRST_SLOT : EITHER_SLOT,
                                            .chain = timing->chain,
                                            .cycles = timing->cycles,
                                            .bubble = TAKEN_BRANCH_BUBBLE};
    unsigned latency =
        is_simd ? adjust_simd(decoded, mnemonic, timing, is_a53) : adjust_integer(decoded, timing);
    if (is_a53 && (timing->traits & FUSED))
        latency *= 2; /* it multiplies, and only then adds */
    const bool has_immediate_mask =
        is_simd && is_listed(mnemonic, "orr bic") && result[1].kind == A64_NUMBER;
    use_registers(decoded, timing, timing->traits | (has_immediate_mask ? READS_RESULT : 0),
                  latency);
    if (result->kind == A64_INTEGER && !(timing->traits & NO_RESULT) && !equal(mnemonic, "movk"))
        decoded->effect = is_simd ? A64_FORGET : a64_effect_of(mnemonic);
    return true;
}

bool decode_for_a55(const char *mnemonic, const char *operands, bool is_a53,
                    struct decoded *decoded)
{
    *decoded = (struct decoded){.operands = parse_a64_operands(operands)};
    if (decoded->operands.is_scalable)
        return false;
    const bool is_load = is_listed(mnemonic, plain_loads) || (!is_a53 && is_atomic(mnemonic));
    if (!is_load && !is_listed(mnemonic, plain_stores))
        return decode_arithmetic(mnemonic, is_a53, decoded);
    decode_access(mnemonic, is_load, is_a53, decoded);
    return true;
}
