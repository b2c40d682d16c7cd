#include "rules.h"

#include "../../model/protocol.h"

enum byte_state { UNUSED, STORED, STORED_BELOW };

void describe_execution(struct execution *execution, const struct instruction *instruction,
                        const struct registers *registers, unsigned vector_bytes)
{
    execution->instruction = instruction;
    const struct access *access = instruction->access;
    execution->sp = registers->core[stack_pointer(instruction->set)];
    execution->bytes = access ? length_of(access, vector_bytes) : 0;
    execution->count = addresses_of(instruction, registers, vector_bytes, execution->addresses);
}

struct violation violation_by(const struct instruction *instruction, const char *complaint)
{
    return (struct violation){format("'%s' %s", instruction_text(instruction), complaint),
                              instruction->address};
}

static bool is_based_on_sp(const struct execution *execution)
{
    const struct access *access = execution->instruction->access;
    return access && is_core(&access->base, stack_pointer(execution->instruction->set));
}

static struct violation misaligned(const struct execution *execution, const char *what,
                                   uint64_t address, unsigned alignment)
{
    return violation_by(
        execution->instruction,
        format("faults on hardware: %s is at %un + %u, and must be a multiple of %u", what,
               alignment, (unsigned)(address % alignment), alignment));
}

struct violation check_alignment(const struct execution *execution)
{
    const struct access *access = execution->instruction->access;
    if (execution->instruction->set == A64 && execution->sp % A64_STACK_ALIGNMENT &&
        is_based_on_sp(execution) && (access->reads || access->writes))
        return misaligned(execution, "the stack pointer", execution->sp, A64_STACK_ALIGNMENT);
    for (size_t i = 0; i < execution->count; i++)
        if (execution->addresses[i] % access->alignment)
            return misaligned(execution, is_gather(access) ? "a lane's address" : "its address",
                              execution->addresses[i], access->alignment);
    return (struct violation){0};
}

struct violation check_call(const struct execution *execution)
{
    const unsigned alignment =
        execution->instruction->set == A64 ? A64_STACK_ALIGNMENT : A32_CALL_ALIGNMENT;
    if (execution->sp % alignment == 0)
        return (struct violation){0};
    return violation_by(execution->instruction,
                        format("calls compiled code with the stack pointer at %un + %u; it must be "
                               "a multiple of %u there",
                               alignment, (unsigned)(execution->sp % alignment), alignment));
}

void watch_stack(struct stack_watch *watch, uint64_t sp)
{
    watch->top = sp;
    watch->states.count = 0;
    watch->has_returned = false;
}

/* NULL for an address that is not in the call's part of the stack. */
static uint8_t *byte_state(struct stack_watch *watch, uint64_t address)
{
    const uint64_t depth = watch->top - address - 1;
    if (depth >= LC_STACK_BYTES)
        return NULL;
    while (watch->states.count <= depth)
        PUSH(watch->states, UNUSED);
    return &watch->states.items[depth];
}

static struct violation check_stack_byte(struct stack_watch *watch,
                                         const struct execution *execution, uint64_t address)
{
    const struct access *access = execution->instruction->access;
    uint8_t *state = byte_state(watch, address);
    if (!state)
        return (struct violation){0};
    const bool is_below =
        address < execution->sp && !(is_based_on_sp(execution) && access->base.is_written_back);
    if (access->reads && is_below && *state != UNUSED)
        return violation_by(
            execution->instruction,
            format("reads data kept %s below the stack pointer, where a signal or an "
                   "interrupt may overwrite it",
                   plural(execution->sp - address, "byte")));
    if (access->reads && *state == STORED_BELOW)
        return violation_by(execution->instruction,
                            "reads data that was stored below the stack pointer, where a signal or "
                            "an interrupt may have overwritten it");
    if (access->writes)
        *state = is_below ? STORED_BELOW : STORED;
    return (struct violation){0};
}

struct violation check_stack(struct stack_watch *watch, const struct execution *execution)
{
    /* What a callee left behind is nobody's data, and a wide load may well pass over it. */
    for (uint64_t depth = watch->top - execution->sp;
         watch->has_returned && depth < watch->states.count; depth++)
        if (watch->states.items[depth] == STORED)
            watch->states.items[depth] = UNUSED;
    watch->has_returned = execution->instruction->is_return;

    struct violation violation = {0};
    for (size_t i = 0; i < execution->count; i++)
        for (unsigned byte = 0; byte < execution->bytes && !violation.message; byte++)
            violation = check_stack_byte(watch, execution, execution->addresses[i] + byte);
    return violation;
}

void add_to_trace(address_trace *to, const struct execution *execution)
{
    PUSH(*to, (struct trace_entry){
                  execution->instruction,
                  hash_bytes(execution->addresses, execution->count * sizeof(uint64_t))});
}

struct violation compare_traces(address_trace one, address_trace other)
{
    size_t i = 0;
    for (; i < one.count && i < other.count; i++) {
        if (one.items[i].instruction != other.items[i].instruction)
            break;
        if (one.items[i].addresses != other.items[i].addresses)
            return violation_by(one.items[i].instruction,
                                "has an address that depends on a secret");
    }
    if (i == 0 || (i == one.count && i == other.count))
        return (struct violation){0};
    const struct instruction *last = one.items[i - 1].instruction;
    return violation_by(last, last->is_branch ? "is a branch that depends on a secret"
                                              : "is followed by code that depends on a secret");
}
