#include "pipeline.h"
/* A store takes loaded data straight from the load, this many cycles before others can. */
enum { LOAD_TO_STORE_SAVING = 2 };

const char *cause_name(enum cause cause)
{
    static const char *const names[CAUSES] = {
        [CAUSE_WIDTH] = "issue width",       [PIPE_BRANCH] = "branch unit",
        [PIPE_LOAD] = "load port",           [PIPE_STORE] = "store port",
        [PIPE_MULTIPLIER] = "multiplier",    [PIPE_DIVIDER] = "divider",
        [PIPE_VECTOR] = "vector unit",       [PIPE_VECTOR_MULTIPLIER] = "vector multiplier",
        [CAUSE_LATENCY] = "operand latency", [CAUSE_ADDRESS] = "address latency",
        [CAUSE_MISALIGNED] = "misalignment", [CAUSE_TAKEN_BRANCH] = "taken branch"};
    return names[cause];
}

struct bound {
    uint64_t cycle;
    enum cause cause;
};

static void wait_until(struct bound *bound, uint64_t cycle, enum cause cause)
{
    if (cycle > bound->cycle)
        *bound = (struct bound){cycle, cause};
}

static uint64_t ready_for(const struct result *result, const struct operation *operation,
                          const struct register_read *read)
{
    if (read->is_accumulator && operation->chain && result->chain == operation->chain)
        return result->issued + 1;
    if (!result->ready || (read->is_address && result->is_base))
        return result->ready;
    if (read->is_stored && result->is_load && result->ready > LOAD_TO_STORE_SAVING)
        return result->ready - LOAD_TO_STORE_SAVING;
    return result->ready + (uint64_t)(int64_t)read->early;
}

static struct bound operands_ready(const struct pipeline *pipeline,
                                   const struct operation *operation)
{
    struct bound bound = {0};
    for (const struct register_read *read = operation->reads;
         read < operation->reads + operation->read_count; read++)
        wait_until(&bound, ready_for(&pipeline->results[read->number], operation, read),
                   read->is_address ? CAUSE_ADDRESS : CAUSE_LATENCY);
    return bound;
}

static struct bound room_from(const struct pipeline *pipeline, const struct operation *operation)
{
    const enum pipe pipe = operation->pipe;
    const bool shares = operation->is_half && pipeline->has_half_free[pipe];
    struct bound bound = {pipeline->now, CAUSE_WIDTH};
    if (pipe != PIPE_NONE)
        wait_until(&bound, pipeline->free_from[pipe] - shares, (enum cause)pipe);
    if (!pipeline->can_pair || !(operation->slots & SECOND_SLOT) ||
        (operation->shuns_vector && pipeline->pipe == PIPE_VECTOR))
        wait_until(&bound, pipeline->now + 1,
                   operation->slots & SECOND_SLOT ? CAUSE_WIDTH : (enum cause)pipe);
    return bound;
}

static bool is_misaligned(const struct operation *operation, uint64_t address)
{
    const unsigned piece = operation->piece_bytes, bytes = operation->access_bytes;
    return piece && (address % piece + bytes - 1) / piece > (bytes - 1) / piece;
}

struct issue issue_operation(struct pipeline *pipeline, const struct operation *operation,
                             uint64_t address)
{
    if (operation->cycles == 0)
        return (struct issue){0};
    const enum pipe pipe = operation->pipe;
    const struct bound operands = operands_ready(pipeline, operation);
    struct bound start = room_from(pipeline, operation);
    wait_until(&start, operands.cycle, operands.cause);
    const unsigned wait = (unsigned)(start.cycle - pipeline->now);
    const unsigned penalty = is_misaligned(operation, address) ? operation->misaligned_penalty : 0;
    const bool is_early = operation->is_simple && operands.cycle < start.cycle;
    const uint64_t last = start.cycle + operation->cycles - 1 + penalty;

    struct issue issue = {.stalls = wait - (wait > 0), .stall_cause = start.cause};
    issue.cycles[start.cause] += wait;
    issue.cycles[pipe] += operation->cycles - 1U;
    issue.cycles[CAUSE_MISALIGNED] += penalty;

    for (const struct register_write *write = operation->writes;
         write < operation->writes + operation->write_count; write++)
        pipeline->results[write->number] =
            (struct result){.issued = last,
                            .ready = start.cycle + penalty + write->latency - is_early,
                            .chain = operation->chain,
                            .is_base = write->is_base,
                            .is_load = pipe == PIPE_LOAD && !write->is_base};
    const uint64_t busy_until = start.cycle + operation->busy;
    pipeline->free_from[pipe] = busy_until > last ? busy_until : last + 1;
    pipeline->has_half_free[pipe] = operation->is_half && wait > 0;
    pipeline->can_pair = wait > 0 && (operation->slots & FIRST_SLOT) && !penalty;
    pipeline->pipe = pipe;
    pipeline->now = last;
    return issue;
}

void lose_cycles(struct pipeline *pipeline, unsigned cycles)
{
    pipeline->now += cycles;
    pipeline->can_pair &= cycles == 0;
}
