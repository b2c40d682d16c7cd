#include "in_order.h"

#include "addresses.h"

/* A store takes loaded data straight from the load, this many cycles before others can. */
enum { LOAD_TO_STORE_SAVING = 2 };

static uint64_t ready_for(const struct result *result, const struct dataflow *flow,
                          const struct register_read *read)
{
    if (read->is_accumulator && flow->chain && result->chain == flow->chain)
        return result->forwarded;
    if (!result->ready || (read->is_address && result->is_base))
        return result->ready;
    if (read->is_stored && result->is_load && result->ready > LOAD_TO_STORE_SAVING)
        return result->ready - LOAD_TO_STORE_SAVING;
    return result->ready + (uint64_t)(int64_t)read->early;
}

static struct bound operands_ready(const struct pipeline *pipeline, const struct dataflow *flow)
{
    struct bound bound = {0};
    for (const struct register_read *read = flow->reads; read < flow->reads + flow->read_count;
         read++)
        wait_until(&bound, ready_for(&pipeline->results[read->number], flow, read),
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
    if (pipeline->lingers && pipe != PIPE_LOAD && pipe != PIPE_STORE)
        wait_until(&bound, pipeline->now + 2, (enum cause)PIPE_LOAD);
    return bound;
}

static bool is_misaligned(const struct operation *operation, uint64_t address)
{
    return operation->piece_bytes &&
           spans_more(address, operation->access_bytes, operation->piece_bytes);
}

static void charge(struct profile_entry *entry, enum cause cause, unsigned cycles, unsigned stalls)
{
    entry->cycles += cycles;
    add_share(&entry->uses, cause_name(cause), cycles);
    add_share(&entry->stalls, cause_name(cause), stalls);
}

void issue_operation(struct pipeline *pipeline, const struct operation *operation, uint64_t address,
                     bool is_taken, struct profile_entry *entry)
{
    if (operation->cycles == 0)
        return;
    const enum pipe pipe = operation->pipe;
    const struct dataflow *flow = &operation->flow;
    const struct bound operands = operands_ready(pipeline, flow);
    struct bound start = room_from(pipeline, operation);
    wait_until(&start, operands.cycle, operands.cause);
    const unsigned wait = (unsigned)(start.cycle - pipeline->now);
    const unsigned penalty = is_misaligned(operation, address) ? operation->misaligned_penalty : 0;
    const unsigned bubble = is_taken ? operation->bubble : 0;
    const bool is_early = operation->is_simple && operands.cycle < start.cycle;
    const uint64_t last = start.cycle + operation->cycles - 1 + penalty;

    for (const struct register_write *write = flow->writes;
         write < flow->writes + flow->write_count; write++)
        pipeline->results[write->number] =
            (struct result){.forwarded = last + flow->forward,
                            .ready = start.cycle + penalty + write->latency - is_early,
                            .chain = flow->chain,
                            .is_base = write->is_base,
                            .is_load = pipe == PIPE_LOAD && !write->is_base};
    const uint64_t busy_until = start.cycle + operation->busy;
    pipeline->free_from[pipe] = busy_until > last ? busy_until : last + 1;
    pipeline->has_half_free[pipe] = operation->is_half && wait > 0;
    pipeline->can_pair = wait > 0 && (operation->slots & FIRST_SLOT) && !penalty && !bubble;
    pipeline->lingers = operation->lingers && !is_taken;
    pipeline->pipe = pipe;
    pipeline->now = last + bubble;

    if (entry) {
        charge(entry, start.cause, wait, wait - (wait > 0));
        charge(entry, (enum cause)pipe, operation->cycles - 1U, 0);
        charge(entry, CAUSE_MISALIGNED, penalty, penalty);
        charge(entry, CAUSE_TAKEN_BRANCH, bubble, bubble);
    }
}

/* The next call would wait for the divider, so a division is not free for being last. */
uint64_t finish_call(const struct pipeline *pipeline, struct profile_entry *entry)
{
    const uint64_t free_from = pipeline->free_from[PIPE_VECTOR_DIVIDER];
    const unsigned wait = free_from > pipeline->now ? (unsigned)(free_from - pipeline->now - 1) : 0;
    if (entry)
        charge(entry, (enum cause)PIPE_VECTOR_DIVIDER, wait, wait);
    return pipeline->now + wait;
}
