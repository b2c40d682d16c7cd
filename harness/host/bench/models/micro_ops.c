#include "micro_ops.h"

#include <sys/param.h>

#include "../../isa/access.h"

enum { PORT_BYTES = 16, HALF_BYTES = 8, GATHER_LATENCY = 3, REDUCTION_STEP = 3 };

struct decoder {
    const struct core *core;
    const struct instruction *instruction;
    enum group group;
    unsigned vector_bytes;
    bool has_halves;
    struct micro_ops *ops;
};

static struct stage *add_stage(const struct decoder *decoder, enum group group, unsigned count)
{
    const struct timing *timing = timing_of(decoder->core, group, false);
    struct stage *stage = &decoder->ops->stages[decoder->ops->stage_count++];
    *stage = (struct stage){timing->pipe, (uint8_t)count, timing->cycles, timing->latency};
    return stage;
}

/* With halves, "xtn2 v0.16b" and "ld1 {v0.d}[1]" replace one of them and leave the other alone. */
static bool replaces_half(const struct decoder *decoder, const struct operand *operand)
{
    return decoder->has_halves && (operand->role & (READ | MERGED)) == MERGED &&
           decoder->instruction->set == A64 && operand->kind == VECTOR_BANK &&
           (!operand->has_lane || operand->element_bytes == HALF_BYTES);
}

/* The vector operations that put the elements of an access in their places. */
static unsigned shuffles_of(const struct decoder *decoder)
{
    const struct instruction *instruction = decoder->instruction;
    const struct operand *data = operand_at(instruction, 0);
    if (!matches_words(instruction->stem, "ld[1-4]* st[1-4]* vld[1-4] vst[1-4]"))
        return 0;
    const char *digit = instruction->stem + (instruction->set == A64 ? 2 : 3);
    const unsigned ways = (unsigned)(*digit - '0'), bytes = decoder->ops->access_bytes;
    if (data->has_lane || (digit[1] == 'r' && !data->is_scalable)) {
        const bool fills_halves =
            decoder->has_halves && data->has_lane && bytes == ways * HALF_BYTES;
        return (instruction->access->reads || decoder->has_halves) && !fills_halves ? ways : 0;
    }
    return ways == 1 ? 0 : howmany(bytes, PORT_BYTES) * (ways == 4 ? 2 : 1);
}

/* These two return the number of micro-operations that dispatch sees. */
static unsigned add_load(const struct decoder *decoder, unsigned gathered)
{
    const bool is_wide = decoder->group == MEMORY_VECTOR_LOAD ||
                         (decoder->has_halves && decoder->instruction->set == A64);
    const unsigned count =
        gathered + howmany(decoder->ops->access_bytes, is_wide ? PORT_BYTES : HALF_BYTES);
    const unsigned shuffles = shuffles_of(decoder);
    add_stage(decoder, decoder->group, count)->latency += gathered ? GATHER_LATENCY : 0;
    if (shuffles)
        add_stage(decoder, VEC_SIMPLE, shuffles)->pipe =
            shuffles > 1 ? PIPE_VECTOR_PAIR : PIPE_VECTOR;
    return count + shuffles;
}

static unsigned add_store(const struct decoder *decoder, unsigned gathered)
{
    struct micro_ops *ops = decoder->ops;
    const unsigned count =
        gathered + howmany(ops->access_bytes, decoder->core->machine->stored_bytes);
    ops->is_store = true;
    add_stage(decoder, decoder->group, count);
    if (decoder->has_halves)
        return count + shuffles_of(decoder);

    /* Later cores send the data apart from the address, and a vector's through a vector pipe. */
    const unsigned data = gathered + howmany(ops->access_bytes, PORT_BYTES) + shuffles_of(decoder);
    add_stage(decoder, decoder->group, data)->pipe =
        decoder->group == MEMORY_STORE ? PIPE_STORE_DATA : PIPE_VECTOR_PAIR;
    return data;
}

static void decode_memory(const struct decoder *decoder)
{
    const struct instruction *instruction = decoder->instruction;
    const struct access *access = instruction->access;
    struct micro_ops *ops = decoder->ops;
    const unsigned gathered = is_gather(access) ? decoder->vector_bytes / access->lane_bytes : 0;
    ops->access_bytes = gathered ? 0 : length_of(access, decoder->vector_bytes);
    ops->steps_base = access->base.is_written_back;
    const unsigned count =
        access->reads ? add_load(decoder, gathered) : add_store(decoder, gathered);
    ops->slots = (uint8_t)((decoder->has_halves ? count : howmany(count, 2)) + ops->steps_base);

    const struct register_read address = {.is_address = true},
                               data = {.stage = (uint8_t)(ops->stage_count - 1)};
    add_read(&ops->flow, &access->base, address);
    if (ops->steps_base)
        add_write(&ops->flow, &access->base, 0);
    EACH (operand, instruction->operands) {
        const bool governs =
            operand->kind == PREDICATE_BANK && operand > instruction->operands.items;
        if (operand->place == BASE)
            continue;
        if ((operand->role & (READ | MERGED)) && !replaces_half(decoder, operand))
            add_read(&ops->flow, operand, operand->place > IN_LIST || governs ? address : data);
        if (operand->role & WRITTEN)
            add_write(&ops->flow, operand, 0);
    }
    add_implicit(&ops->flow, instruction, address, 0);
}

/* What the vector operands of a computation come to. */
struct shape {
    unsigned sources, results;
    unsigned widest, table_bytes;
    unsigned fewest_lanes, last_lanes; /* in 128 bits at most */
};

static struct shape shape_of(const struct decoder *decoder)
{
    const struct data_type *types = decoder->instruction->types;
    const unsigned typed = MAX(types[0].bits, types[1].bits) / 8U;
    struct shape shape = {0};
    EACH (operand, decoder->instruction->operands) {
        if (operand->kind != VECTOR_BANK || operand->has_lane)
            continue;
        const unsigned bytes = operand->is_scalable ? PORT_BYTES : operand->bytes;
        shape.sources += (operand->role & READ) != 0;
        shape.results += (operand->role & WRITTEN) != 0;
        if (operand->place == IN_LIST)
            shape.table_bytes += bytes;
        else
            shape.widest = MAX(shape.widest, bytes);
        shape.last_lanes = bytes / (typed ? typed : MAX(operand->element_bytes, 1U));
        shape.fewest_lanes =
            MIN(shape.fewest_lanes ? shape.fewest_lanes : PORT_BYTES, shape.last_lanes);
    }
    return shape;
}

/* Adds the table's row, and what the operands add to that. */
static void add_computation(const struct decoder *decoder)
{
    const struct instruction *instruction = decoder->instruction;
    const struct operand *result = operand_at(instruction, 0);
    const enum group group = decoder->group;
    const struct timing *timing = timing_of(decoder->core, group, false);
    const struct shape shape = shape_of(decoder);
    struct stage *stage = add_stage(decoder, group, MAX(shape.results, 1));

    const bool is_plain_shift = timing->pipe == PIPE_VECTOR_SHIFTER && shape.sources == 1;
    if (shape.widest == PORT_BYTES && timing->wide_cycles && !is_plain_shift)
        stage->cycles = timing->wide_cycles;
    if (group == FP_CONVERT) /* two lanes a cycle */
        stage->cycles = (uint8_t)MAX(shape.fewest_lanes / 2, 1);
    if (result->is_scalable && result->element_bytes == 8 &&
        (group == VEC_MULTIPLY || group == SVE_DIVIDE))
        stage->cycles *= 2;
    if (timing->pipe != PIPE_VECTOR && timing->pipe != PIPE_VECTOR_SHIFTER)
        stage->latency += stage->cycles - timing->cycles;

    if (group == VEC_SUM || group == VEC_EXTREME || group == FP_REDUCE) {
        stage->latency += shape.last_lanes > 4 ? REDUCTION_STEP : 0;
        stage->count += shape.last_lanes > 8;
    }
    if (group == VEC_TABLE) { /* later cores look in two registers at once */
        const unsigned registers =
            MAX(howmany(shape.table_bytes, PORT_BYTES), 1) + is_one_of(instruction, "tbx vtbx");
        stage->count = (uint8_t)(registers - (registers > 1 && !decoder->has_halves));
        stage->latency *= stage->count;
    }
    if (!decoder->has_halves && is_one_of(instruction, "movi") &&
        operand_at(instruction, 1)->value == 0)
        *stage = (struct stage){PIPE_NONE, 1, 1, 0}; /* it only renames */

    decoder->ops->slots =
        (uint8_t)(stage->count *
                  (decoder->has_halves && is_quad(result) && !replaces_half(decoder, result) ? 2
                                                                                             : 1));
    decoder->ops->joins_words =
        decoder->has_halves && shape.sources > 1 && shape.widest == PORT_BYTES;
}

static void decode_computation(const struct decoder *decoder)
{
    const struct instruction *instruction = decoder->instruction;
    const struct operand *result = operand_at(instruction, 0);
    struct micro_ops *ops = decoder->ops;
    const bool is_vector = find_operand(instruction, VECTOR_BANK)->kind;
    const bool leaves = is_vector && result->kind == CORE_BANK;
    const bool enters = is_vector && !leaves && find_operand(instruction, CORE_BANK)->kind;

    /* The step between the register files is all of a move, unless it must place the value. */
    const bool places =
        (result->role & MERGED) || (decoder->has_halves && is_one_of(instruction, "dup vdup"));
    const bool only_crosses = decoder->group == VEC_MOVE && (leaves || (enters && !places));
    if (enters)
        add_stage(decoder, VEC_FROM_INTEGER, 1);
    if (!only_crosses)
        add_computation(decoder);
    if (leaves)
        add_stage(decoder, VEC_TO_INTEGER, 1);

    for (size_t i = 0; i < instruction->operands.count; i++) {
        const struct operand *operand = operand_at(instruction, i);
        const struct register_read how = {.stage =
                                              enters && !only_crosses && operand->kind != CORE_BANK,
                                          .is_accumulator = is_accumulator(instruction, i)};
        if ((operand->role & READ) || ((operand->role & MERGED) && operand->kind != SPECIAL_BANK &&
                                       !replaces_half(decoder, operand)))
            add_read(&ops->flow, operand, how);
        if (operand->role & WRITTEN)
            add_write(&ops->flow, operand, 0);
    }
    add_implicit(&ops->flow, instruction, (struct register_read){0}, 0);
    ops->fuses =
        instruction->is_branch && (instruction->implicit & READS_FLAGS) && !decoder->has_halves;
}

static void count_halves(const struct decoder *decoder)
{
    const struct instruction *instruction = decoder->instruction;
    struct micro_ops *ops = decoder->ops;
    EACH (operand, instruction->operands) {
        if (operand->kind != VECTOR_BANK || !(operand->role & WRITTEN))
            continue;
        ops->halves += is_quad(operand) && !replaces_half(decoder, operand) ? 2 : 1;
        ops->writes_word |= operand->bytes < HALF_BYTES && !operand->is_arranged;
    }
}

/* For SVE, Neoverse V1 joins its four vector pipes into two. Its load ports are that wide. */
static void join_pipes(struct micro_ops *ops)
{
    for (struct stage *stage = ops->stages; stage < ops->stages + ops->stage_count; stage++) {
        if (stage->pipe == PIPE_LOAD && ops->access_bytes)
            stage->count = (uint8_t)howmany(stage->count, 2);
        else if (stage->pipe >= PIPE_VECTOR && stage->pipe != PIPE_FIRST_VECTOR && !ops->is_store)
            stage->cycles *= 2;
    }
}

static bool is_sve_vector(const struct operand *operand)
{
    return operand->is_scalable && operand->kind == VECTOR_BANK;
}

bool decode_micro_ops(const struct core *core, const struct instruction *instruction,
                      unsigned vector_bytes, struct micro_ops *ops)
{
    const struct decoder decoder = {
        core, instruction, group_of(instruction), vector_bytes, core->machine->halves != 0, ops};
    const struct timing *timing = timing_of(core, decoder.group, false);
    if (!timing)
        return false;
    *ops = (struct micro_ops){.flow = new_dataflow(decoder.group, timing), .slots = 1};
    if (instruction->access && decoder.group != MEMORY_PREFETCH)
        decode_memory(&decoder);
    else
        decode_computation(&decoder);
    if (decoder.has_halves)
        count_halves(&decoder);
    if (core->vector_bits > 8 * PORT_BYTES && has_operand(instruction, is_sve_vector))
        join_pipes(ops);
    return true;
}
