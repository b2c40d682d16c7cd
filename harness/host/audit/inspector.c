#include "inspector.h"

#include <stdlib.h>

#include "../isa/extension.h"
#include "../run/log.h"

/* QEMU searches its list of ranges at every instruction, the harness's included. */
enum { MAX_RANGES = 32, SHORTEST_VECTOR_BYTES = 16 };

/* What an instruction is, worked out when it first runs. */
struct facts {
    bool is_known, has_access, takes_x18;
    uint32_t latest_run;
    const char *extension;
    struct access access;
};

struct tracer {
    struct guest *guest;
    range_list ranges;
    struct log_reader reader;
};

struct inspector {
    const struct build *build;
    unsigned vector_bits;
    const struct listing *listing;
    uint64_t call, landing; /* the wrapper's call, and where it returns to */
    struct tracer tracers[SCOPES];
    LIST(struct facts) facts; /* by the instruction's index */

    uint32_t run;
    const struct kernel *kernel;
    const struct suspects *suspects;
    enum scope scope;
    bool is_in_call;
    struct stack_watch stack;
    struct inspection result;
};

static struct facts *facts_of(struct inspector *inspector, const struct instruction *instruction)
{
    while (inspector->facts.count <= instruction->index)
        PUSH(inspector->facts, (struct facts){0});
    struct facts *facts = &inspector->facts.items[instruction->index];
    if (!facts->is_known) {
        facts->is_known = true;
        facts->has_access = decode_access(instruction, &facts->access);
        facts->takes_x18 = takes_x18(inspector->listing, instruction);
        facts->extension = undeclared_extension(inspector->build->recipe.target, instruction);
    }
    return facts;
}

static void note_violation(struct inspector *inspector, enum lc_kind kind,
                           struct violation violation)
{
    if (!inspector->result.violations[kind].message)
        inspector->result.violations[kind] = violation;
}

static bool is_own(const struct inspector *inspector, uint64_t address)
{
    symbol_list functions = {0};
    EACH (function, inspector->suspects->functions)
        PUSH(functions, *function);
    if (inspector->suspects->branches_by_pointer)
        add_own_functions(inspector->listing, &functions, address,
                          inspector->kernel->functions.items[0].address);
    const bool answer = lists_function(functions, routine_at(inspector->listing, address));
    free((void *)functions.items);
    return answer;
}

static void note_first_run(struct inspector *inspector, const struct execution *execution,
                           const struct facts *facts)
{
    const struct instruction *instruction = execution->instruction;
    if (execution->count && has_unchecked_alignment(execution->access))
        PUSH(inspector->result.demands,
             (struct demand){execution->addresses[0], execution->access->alignment});
    if (!(facts->takes_x18 || facts->extension) || !is_own(inspector, instruction->address))
        return;
    if (facts->takes_x18)
        note_violation(
            inspector, LC_X18,
            violation_by(instruction, "writes x18, which Apple, Android and Windows reserve"));
    if (facts->extension)
        note_violation(
            inspector, LC_UNDECLARED_FEATURE,
            violation_by(instruction,
                         format("needs %s, which the target %s does not claim", facts->extension,
                                inspector->build->recipe.target->name)));
}

static void judge(struct inspector *inspector, const struct instruction *instruction,
                  const struct registers *registers)
{
    struct inspection *result = &inspector->result;
    struct facts *facts = facts_of(inspector, instruction);
    struct execution execution;
    describe_execution(&execution, instruction, facts->has_access ? &facts->access : NULL,
                       registers,
                       registers->vector_bytes ? registers->vector_bytes : SHORTEST_VECTOR_BYTES);
    if (facts->latest_run != inspector->run)
        note_first_run(inspector, &execution, facts);
    facts->latest_run = inspector->run;

    if (!result->violations[LC_MISALIGNED].message)
        note_violation(inspector, LC_MISALIGNED, check_alignment(&execution));
    if (!result->violations[LC_STACK].message && inspector->scope != SUSPECTS_ONLY)
        note_violation(inspector, LC_STACK, check_stack(&inspector->stack, &execution));
    if (inspector->suspects->kinds & KIND(LC_TIMING))
        add_to_trace(&result->trace, &execution);
}

static void follow_step(void *context, const struct registers *registers)
{
    struct inspector *inspector = context;
    const uint64_t pc = registers->pc;
    if (pc == inspector->call || pc == inspector->landing) {
        inspector->is_in_call = pc == inspector->call;
        const enum instruction_set set = instruction_set_at(inspector->listing->contents, pc);
        watch_stack(&inspector->stack, registers->core[stack_pointer(set)]);
        return;
    }
    const struct instruction *instruction =
        inspector->is_in_call ? instruction_at(inspector->listing, pc) : NULL;
    if (instruction)
        judge(inspector, instruction, registers);
}

struct inspector *new_inspector(const struct build *build, unsigned vector_bits)
{
    struct inspector *inspector = allocate(sizeof *inspector);
    *inspector = (struct inspector){.build = build,
                                    .vector_bits = vector_bits,
                                    .listing = listing_of(build->image, build->recipe.target),
                                    .call = symbol_address(build->image, "lc_wrapper_call"),
                                    .landing = symbol_address(build->image, "lc_wrapper_return")};
    return inspector;
}

static void stop_tracer(struct tracer *tracer)
{
    /* Stopping hands over the rest of the log. */
    tracer->reader.sink.stepped = NULL;
    free_guest(tracer->guest);
    reset_log(&tracer->reader);
    free(tracer->ranges.items);
    *tracer = (struct tracer){0};
}

void free_inspector(struct inspector *inspector)
{
    for (size_t scope = 0; scope < SCOPES; scope++)
        stop_tracer(&inspector->tracers[scope]);
    free(inspector->facts.items);
    free(inspector->stack.states.items);
    free(inspector->result.trace.items);
    free(inspector->result.demands.items);
    free(inspector);
}

static range_list needed_ranges(const struct inspector *inspector)
{
    if (inspector->scope == ALL_CODE)
        return outside_harness(inspector->build->image);
    range_list ranges = {0};
    PUSH(ranges, (struct range){inspector->call, inspector->call + 1});
    PUSH(ranges, (struct range){inspector->landing, inspector->landing + 1});
    if (inspector->scope == OWN_CODE) {
        EACH (function, inspector->suspects->functions)
            PUSH(ranges, (struct range){(*function)->start, (*function)->end});
        EACH (callee, inspector->suspects->callees)
            PUSH(ranges, (struct range){(*callee)->start, (*callee)->end});
    } else {
        EACH (suspect, inspector->suspects->instructions)
            PUSH(ranges, (struct range){(*suspect)->address, (*suspect)->address + 1});
    }
    return ranges;
}

/* The next kernel's variants are likely to be asked for too. */
static void add_all_variants(const struct inspector *inspector, range_list *ranges)
{
    EACH (kernel, inspector->build->kernels) {
        for (size_t i = 1; i < kernel->functions.count; i++) {
            const struct symbol *variant =
                routine_at(inspector->listing, kernel->functions.items[i].address);
            if (variant)
                PUSH(*ranges, (struct range){variant->start, variant->end});
        }
    }
}

static struct tracer *ready_tracer(struct inspector *inspector)
{
    struct tracer *tracer = &inspector->tracers[inspector->scope];
    const bool wants_vectors =
        inspector->suspects->needs_vectors || has_feature(inspector->build->recipe.target, "mve") ||
        (inspector->scope == ALL_CODE && inspector->suspects->branches_by_pointer);
    range_list ranges = needed_ranges(inspector);
    bool is_enough = tracer->guest && (tracer->reader.sink.wants_vectors || !wants_vectors);
    EACH (range, ranges)
        is_enough = is_enough && is_within(tracer->ranges, *range);
    if (is_enough) {
        free(ranges.items);
        return tracer;
    }

    if (inspector->scope == OWN_CODE)
        add_all_variants(inspector, &ranges);
    merge_ranges(&ranges, MAX_RANGES);
    stop_tracer(tracer);
    *tracer = (struct tracer){
        .guest = new_guest(inspector->build, inspector->vector_bits, INSPECTION_SECONDS),
        .ranges = ranges,
        .reader.sink = {
            .context = inspector, .stepped = follow_step, .wants_vectors = wants_vectors}};
    tracer->guest->is_muted = tracer->guest->steps_singly = true;
    trace_guest(tracer->guest, log_flags(&tracer->reader, ranges), read_log, &tracer->reader);
    return tracer;
}

const struct inspection *inspect(struct inspector *inspector, const struct kernel *kernel,
                                 struct single_case single, const struct suspects *suspects,
                                 enum scope scope)
{
    struct inspection *result = &inspector->result;
    *result = (struct inspection){
        .outcome = result->outcome, .trace = result->trace, .demands = result->demands};
    result->trace.count = result->demands.count = 0;
    inspector->run++;
    inspector->kernel = kernel;
    inspector->suspects = suspects;
    inspector->scope = scope;
    inspector->is_in_call = false;

    struct tracer *tracer = ready_tracer(inspector);
    single.action = LC_ACTION_TRACE;
    single.timeout = 0;
    const enum lc_kind kind = run_case(tracer->guest, kernel, &single, &result->outcome);

    /* A QEMU that was ended may leave half a line. */
    if (tracer->guest->channel.process)
        flush_log(&tracer->reader);
    else
        reset_log(&tracer->reader);
    result->error = kind == LC_NOT_RUN     ? result->outcome.message
                    : tracer->reader.error ? tracer->reader.error
                                           : listing_error(inspector->listing);
    return result;
}
