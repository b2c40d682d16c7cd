#include "rules.h"

#include "../../model/protocol.h"

enum byte_state { UNWRITTEN, WRITTEN, WRITTEN_BELOW };

void take_step(struct step *step, const struct instruction *instruction,
               const struct access *access, const struct registers *registers,
               unsigned vector_bytes)
{
    step->instruction = instruction;
    step->access = access;
    step->sp = registers->core[stack_pointer(instruction->set)];
    step->bytes = access ? length_of(access, vector_bytes) : 0;
    step->count =
        access ? addresses_of(instruction, access, registers, vector_bytes, step->addresses) : 0;
}

struct breach breach_by(const struct instruction *instruction, const char *complaint)
{
    return (struct breach){format("'%s' %s", instruction_text(instruction), complaint),
                           instruction->address};
}

static bool is_based_on_sp(const struct step *step)
{
    return step->access && !step->access->base.is_vector &&
           step->access->base.number == stack_pointer(step->instruction->set);
}

static struct breach misaligned(const struct step *step, const char *what, uint64_t address,
                                unsigned alignment)
{
    return breach_by(step->instruction,
                     format("faults on hardware: %s is at %un + %u, and must be a multiple of %u",
                            what, alignment, (unsigned)(address % alignment), alignment));
}

struct breach check_alignment(const struct step *step)
{
    if (step->instruction->set == A64 && step->sp % A64_STACK_ALIGNMENT && is_based_on_sp(step) &&
        (step->access->reads || step->access->writes))
        return misaligned(step, "the stack pointer", step->sp, A64_STACK_ALIGNMENT);
    for (size_t i = 0; i < step->count; i++)
        if (step->addresses[i] % step->access->alignment)
            return misaligned(step, is_gather(step->access) ? "a lane's address" : "its address",
                              step->addresses[i], step->access->alignment);
    return (struct breach){0};
}

void watch_stack(struct stack_watch *watch, uint64_t sp)
{
    watch->top = sp;
    watch->states.count = 0;
    watch->has_returned = false;
}

/* NULL for an address that is not in the call's part of the stack. */
static uint8_t *state_of(struct stack_watch *watch, uint64_t address)
{
    const uint64_t depth = watch->top - address - 1;
    if (depth >= LC_STACK_BYTES)
        return NULL;
    while (watch->states.count <= depth)
        PUSH(watch->states, UNWRITTEN);
    return &watch->states.items[depth];
}

static struct breach check_stack_byte(struct stack_watch *watch, const struct step *step,
                                      uint64_t address)
{
    uint8_t *state = state_of(watch, address);
    if (!state)
        return (struct breach){0};
    const bool is_below = address < step->sp && !(is_based_on_sp(step) && step->access->moves_base);
    if (step->access->reads && is_below && *state != UNWRITTEN)
        return breach_by(step->instruction,
                         format("reads data kept %s below the stack pointer, where a signal or an "
                                "interrupt may overwrite it",
                                plural(step->sp - address, "byte")));
    if (step->access->reads && *state == WRITTEN_BELOW)
        return breach_by(step->instruction,
                         "reads data that was stored below the stack pointer, where a signal or "
                         "an interrupt may have overwritten it");
    if (step->access->writes)
        *state = is_below ? WRITTEN_BELOW : WRITTEN;
    return (struct breach){0};
}

struct breach check_stack(struct stack_watch *watch, const struct step *step)
{
    /* What a callee left behind is nobody's data, and a wide load may well pass over it. */
    for (uint64_t depth = watch->top - step->sp; watch->has_returned && depth < watch->states.count;
         depth++)
        if (watch->states.items[depth] == WRITTEN)
            watch->states.items[depth] = UNWRITTEN;
    watch->has_returned = step->instruction->is_return;

    struct breach breach = {0};
    for (size_t i = 0; i < step->count; i++)
        for (unsigned byte = 0; byte < step->bytes && !breach.message; byte++)
            breach = check_stack_byte(watch, step, step->addresses[i] + byte);
    return breach;
}

void add_footstep(footprint *to, const struct step *step)
{
    PUSH(*to, (struct footstep){step->instruction,
                                hash_bytes(step->addresses, step->count * sizeof(uint64_t))});
}

struct breach compare_footprints(footprint one, footprint other)
{
    size_t i = 0;
    for (; i < one.count && i < other.count; i++) {
        if (one.items[i].instruction != other.items[i].instruction)
            break;
        if (one.items[i].addresses != other.items[i].addresses)
            return breach_by(one.items[i].instruction, "has an address that depends on a secret");
    }
    if (i == 0 || (i == one.count && i == other.count))
        return (struct breach){0};
    const struct instruction *last = one.items[i - 1].instruction;
    return breach_by(last, last->is_branch ? "is a branch that depends on a secret"
                                           : "is followed by code that depends on a secret");
}
