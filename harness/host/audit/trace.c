#include "trace.h"

#include <stdlib.h>

#include "authorship.h"

/* QEMU searches its list of ranges at every instruction, the harness's included. */
enum { MAX_RANGES = 32, SHORTEST_VECTOR_BYTES = 16 };

/* What an instruction is, worked out when it first runs. */
struct facts {
    bool is_known, is_call_by_hand;
    uint32_t latest_run;
};

struct tracer {
    const struct build *build;
    unsigned vector_bits;
    double seconds;
    struct guest *guests[SCOPES];
    LIST(struct facts) facts; /* by the instruction's index */

    uint32_t run;
    const struct suspects *suspects;
    enum scope scope;
    bool is_in_call;
    struct stack_watch stack;
    struct trace result;
};

static struct facts *facts_of(struct tracer *tracer, const struct instruction *instruction)
{
    while (tracer->facts.count <= instruction->index)
        PUSH(tracer->facts, (struct facts){0});
    struct facts *facts = &tracer->facts.items[instruction->index];
    if (!facts->is_known) {
        facts->is_known = true;
        facts->is_call_by_hand = is_users_code(tracer->build->image, instruction->address) &&
                                 is_call_by_hand(tracer->build, instruction);
    }
    return facts;
}

static void note_violation(struct tracer *tracer, enum lc_kind kind, struct violation violation)
{
    if (!tracer->result.violations[kind].message)
        tracer->result.violations[kind] = violation;
}

static void note_first_run(struct tracer *tracer, const struct execution *execution)
{
    const struct instruction *instruction = execution->instruction;
    if (execution->count && has_unchecked_alignment(instruction->access))
        PUSH(tracer->result.demands,
             (struct demand){execution->addresses[0], instruction->access->alignment});
    if (!is_users_code(tracer->build->image, instruction->address))
        return;
    if (takes_x18(tracer->build, instruction))
        note_violation(
            tracer, LC_X18,
            violation_by(instruction, "writes x18, which Apple, Android and Windows reserve"));
    const struct objection objection = objection_to(tracer->build->listing, NULL, instruction);
    if (objection.unpredictable)
        note_violation(
            tracer, LC_UNPREDICTABLE,
            violation_by(instruction,
                         format("is UNPREDICTABLE, so hardware may differ from QEMU (%s)",
                                objection.unpredictable)));
    if (objection.lacks)
        note_violation(
            tracer, kind_for_lack(tracer->build),
            violation_by(instruction, format("needs %s, which the target %s does not claim",
                                             objection.lacks, tracer->build->recipe.target->name)));
}

static uint64_t callee_of(const struct instruction *call, const struct registers *registers)
{
    return call->is_indirect
               ? registers->core[operand_at(call, 0)->number % CORE_REGISTERS] & ~UINT64_C(1)
               : call->destination;
}

static void on_stepped(void *context, const struct instruction *instruction,
                       const struct registers *registers)
{
    struct tracer *tracer = context;
    struct trace *result = &tracer->result;
    if (!tracer->is_in_call)
        watch_stack(&tracer->stack, registers->core[stack_pointer(instruction->set)]);
    tracer->is_in_call = true;

    struct facts *facts = facts_of(tracer, instruction);
    struct execution execution;
    describe_execution(&execution, instruction, registers,
                       registers->vector_bytes ? registers->vector_bytes : SHORTEST_VECTOR_BYTES);
    if (facts->latest_run != tracer->run)
        note_first_run(tracer, &execution);
    facts->latest_run = tracer->run;

    if (!result->violations[LC_MISALIGNED].message)
        note_violation(tracer, LC_MISALIGNED, check_alignment(&execution));
    if (facts->is_call_by_hand &&
        is_public_interface(tracer->build, callee_of(instruction, registers)))
        note_violation(tracer, LC_MISALIGNED, check_call(&execution));
    if (!result->violations[LC_STACK].message && tracer->scope != SUSPECTS_ONLY)
        note_violation(tracer, LC_STACK, check_stack(&tracer->stack, &execution));
    if (tracer->suspects->kinds & KIND(LC_TIMING))
        add_to_trace(&result->addresses, &execution);
}

static void on_returned(void *context)
{
    ((struct tracer *)context)->is_in_call = false;
}

struct tracer *new_tracer(const struct build *build, unsigned vector_bits, double seconds)
{
    struct tracer *tracer = allocate(sizeof *tracer);
    *tracer = (struct tracer){.build = build, .vector_bits = vector_bits, .seconds = seconds};
    return tracer;
}

void free_tracer(struct tracer *tracer)
{
    for (size_t scope = 0; scope < SCOPES; scope++)
        close_guest(tracer->guests[scope]);
    free(tracer->facts.items);
    free(tracer->stack.states.items);
    free(tracer->result.addresses.items);
    free(tracer->result.demands.items);
    free(tracer);
}

static range_list needed_ranges(const struct tracer *tracer)
{
    if (tracer->scope == ALL_CODE)
        return outside_harness(tracer->build->image);
    range_list ranges = {0};
    if (tracer->scope == OWN_CODE) {
        EACH (function, tracer->suspects->functions)
            PUSH(ranges, (struct range){(*function)->start, (*function)->end});
        EACH (callee, tracer->suspects->callees)
            PUSH(ranges, (struct range){(*callee)->start, (*callee)->end});
    } else {
        EACH (suspect, tracer->suspects->instructions)
            PUSH(ranges, (struct range){(*suspect)->address, (*suspect)->address + 1});
    }
    return ranges;
}

/* The next kernel's variants are likely to be asked for too. */
static void add_all_variants(const struct tracer *tracer, range_list *ranges)
{
    EACH (kernel, tracer->build->kernels) {
        for (size_t i = 1; i < kernel->functions.count; i++) {
            const struct symbol *variant =
                routine_at(tracer->build->image, kernel->functions.items[i].address);
            if (variant)
                PUSH(*ranges, (struct range){variant->start, variant->end});
        }
    }
}

/* The guest for this scope, or a new one if that does not log all that is needed. */
static struct guest *ready_guest(struct tracer *tracer)
{
    struct guest **guest = &tracer->guests[tracer->scope];
    const bool wants_vectors = tracer->suspects->needs_vectors ||
                               has_feature(tracer->build->recipe.target, "mve") ||
                               (tracer->scope == ALL_CODE && tracer->suspects->branches_by_pointer);
    range_list ranges = needed_ranges(tracer);
    const struct guest_options *old = *guest ? options_of(*guest) : NULL;
    bool is_enough = old && (old->observers.items[0].wants_vectors || !wants_vectors);
    EACH (range, ranges)
        is_enough = is_enough && is_within(old->ranges, *range);
    if (is_enough) {
        free(ranges.items);
        return *guest;
    }

    if (tracer->scope == OWN_CODE)
        add_all_variants(tracer, &ranges);
    merge_ranges(&ranges, MAX_RANGES);
    close_guest(*guest);
    struct observer observer = {.context = tracer,
                                .stepped = on_stepped,
                                .wants_vectors = wants_vectors,
                                .returned = on_returned};
    *guest = open_guest((struct guest_options){.build = tracer->build,
                                               .vector_bits = tracer->vector_bits,
                                               .timeout = tracer->seconds,
                                               .is_muted = true,
                                               .observers = {.items = &observer, .count = 1},
                                               .ranges = ranges});
    return *guest;
}

const struct trace *trace_case(struct tracer *tracer, const struct kernel *kernel,
                               struct single_case single, const struct suspects *suspects,
                               enum scope scope)
{
    struct trace *result = &tracer->result;
    *result = (struct trace){
        .outcome = result->outcome, .addresses = result->addresses, .demands = result->demands};
    result->addresses.count = result->demands.count = 0;
    tracer->run++;
    tracer->suspects = suspects;
    tracer->scope = scope;
    tracer->is_in_call = false;

    single.action = LC_ACTION_TRACE;
    single.timeout = 0;
    if (run_case(ready_guest(tracer), kernel, &single, &result->outcome) == LC_NOT_RUN)
        result->error = result->outcome.message;
    return result;
}
