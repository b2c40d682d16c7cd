#include "kernel.h"

#include <stdlib.h>

#include "../result/explain.h"
#include "blame.h"
#include "findings.h"
#include "independence.h"
#include "keep_going.h"
#include "numbers.h"
#include "progress.h"

/* While instructions remain that never ran, a sweep is followed by shorter ones with other cases,
 * for as long as each reaches something new. */
enum { MAX_ROUNDS = 4 };

struct rounds {
    struct sweep sweep; /* the latest */
    struct outcome outcomes[MAX_ROUNDS];
    bool reached_more[MAX_ROUNDS];
    uint64_t cases;
};

static void check_outputs(const struct outcome *outcome, uint64_t cases, struct verdict *verdict)
{
    enum { ENOUGH_CASES = 100 };
    if (outcome->vacuous.count)
        leave_unchecked(verdict, CHECK_OUTPUTS, REASON_VACUOUS,
                        format("nothing could exceed the tolerance of '%s'; narrow it",
                               join(outcome->vacuous, "', '")));
    else if (outcome->ignores_inputs && cases >= ENOUGH_CASES)
        leave_unchecked(
            verdict, CHECK_OUTPUTS, REASON_VACUOUS,
            "no output ever depended on the inputs, by more than its tolerance; choose ranges in "
            "which the results do not saturate or vanish, and compare all that the function gives");
    else
        settle(verdict, CHECK_OUTPUTS);
}

static void add_worst_error(struct verdict *verdict, const struct worst_error *error)
{
    EACH (known, verdict->worst_errors) {
        if (known->name == error->name) {
            lc_keep_worst(&known->margin, error->margin);
            return;
        }
    }
    PUSH(verdict->worst_errors, *error);
}

static void add_round(const struct checker *checker, const struct sweep *sweep,
                      const struct outcome *outcome, struct verdict *verdict)
{
    const uint32_t function = function_of(verdict);
    EACH (warning, outcome->warnings)
        if (warning->fault.function == function &&
            !has_kind(verdict->warnings, warning->fault.kind) &&
            !(warning->fault.cause == LC_STATIC_CHANGED &&
              is_initialised_once(verdict->build->image, warning->fault.address)))
            PUSH(verdict->warnings, diagnose(checker, sweep, NULL, warning));

    EACH (error, outcome->errors)
        if (error->function == function)
            add_worst_error(verdict, error);
}

/* The checks that follow a sweep without a fault. */
static const char *finish_checks(struct checker *checker, const struct rounds *rounds,
                                 struct verdict *verdict)
{
    const struct outcome *outcome = rounds->outcomes;
    struct sweep sweep = sweep_of(checker, 1U << function_of(verdict));
    sweep.is_brief = rounds->sweep.is_brief;
    settle(verdict, CHECK_SWEEP);
    check_independence(checker, rounds->sweep, verdict);
    check_outputs(outcome, rounds->cases, verdict);
    const char *error = NULL;
    for (; sweep.round <= rounds->sweep.round && !error; sweep.round++) {
        add_round(checker, &sweep, &rounds->outcomes[sweep.round], verdict);
        if (rounds->reached_more[sweep.round])
            error = add_audit(checker, &sweep, outcome->has_secrets, verdict);
    }
    verdict->unreached = count_left(checker, sweep.functions);
    return error;
}

static void sweep_afresh(void *context, const struct sweep *sweep, struct outcome *outcome)
{
    const struct checker *checker = context;
    stop_guest(checker->recorder.guest);
    run_cases(checker, sweep, outcome);
    stop_guest(checker->recorder.guest);
}

static void add_damage(struct checker *checker, struct sweep sweep, const struct blame *blame)
{
    const char *victim = checker->kernel->functions.items[blame->outcome.fault.function].name;
    sweep.functions = blame->pair;
    struct failure *failure = allocate(sizeof *failure);
    *failure = (struct failure){
        .outcome.fault = {.kind = LC_CRASH, .function = blame->variant},
        .culprit = "variant",
        .message = format("damaged memory that is not its own: %s passes alone, but beside it, %s",
                          victim, fault_text(&blame->outcome)),
        .replay =
            sweep_command(checker->request, checker->recorder.guest, checker->kernel, &sweep)};
    add_verdict(checker, blame->variant, blame->outcome.count)->failure = failure;
}

/* Returns the outcome of the last. */
static struct outcome *run_rounds(struct checker *checker, struct rounds *rounds)
{
    struct sweep *sweep = &rounds->sweep;
    for (size_t before = SIZE_MAX;; sweep->round++) {
        struct outcome *outcome = &rounds->outcomes[sweep->round];
        if (run_cases(checker, sweep, outcome) == LC_PASS && sweep->round == 0)
            require_observation(outcome, checker->request->has_case);
        outcome->count = rounds->cases += outcome->count;
        if (outcome->fault.kind != LC_PASS)
            return outcome;
        checker->changes_statics |= outcome->has_changed_statics;
        EACH (name, outcome->tested)
            add_unique(&checker->tested, *name);
        if (checker->has_unfollowed_calls && !checker->request->has_case)
            follow_calls(checker, *sweep);
        const size_t unreached = count_left(checker, sweep->functions);
        rounds->reached_more[sweep->round] = unreached < before;
        if (unreached == 0 || unreached >= before || sweep->round + 1 == MAX_ROUNDS)
            return outcome;
        before = unreached;
    }
}

/* Sweeps until the variant passes but for its faults so far, and then makes the other checks. */
static void find_further_faults(struct checker *checker, struct verdict *verdict)
{
    enum { MAX_SWEEPS = 200 }; /* each byte that an access goes further may take one */
    const uint32_t function = function_of(verdict);
    const struct failure *latest = verdict->failure;
    for (int i = 0; i < MAX_SWEEPS && get_past(checker, verdict, latest); i++) {
        struct rounds rounds = {.sweep = sweep_of(checker, 1U << function)};
        const struct outcome *last = run_rounds(checker, &rounds);
        verdict->cases += rounds.cases;
        if (last->fault.kind == LC_PASS)
            finish_checks(checker, &rounds, verdict);
        if (!has_fault_in(last, function))
            break;
        latest = diagnose(checker, &rounds.sweep, NULL, last);
    }
    checker->granted = (settings){0};
    checker->skipped = (known_list){0};
    stop_guest(checker->recorder.guest);
}

/* Returns the functions that need no more sweeping. */
static uint32_t add_fault(struct checker *checker, const struct sweep *sweep,
                          const struct outcome *outcome, bool had_earlier_kernels)
{
    const struct failure *failure = diagnose(checker, sweep, NULL, outcome);
    struct blame blame = {.on = BLAME_ITSELF};
    /* Runs repeat exactly only under QEMU. On hardware, a true fault may come just once. */
    if (failure->needs_earlier_calls)
        blame = find_blame(
            (struct oracle){.run_sweep = sweep_afresh, .context = checker}, *sweep, &outcome->fault,
            had_earlier_kernels && can_trace(&checker->recorder.options.build->runner));
    if (blame.on == BLAME_OTHER_VARIANT) {
        add_damage(checker, *sweep, &blame);
        return 1U << blame.variant;
    }
    if (blame.on == BLAME_EARLIER_KERNEL)
        failure = describe_damage(checker->request, checker->recorder.guest, checker->kernel,
                                  outcome, (strings){0});
    const uint32_t function = outcome->fault.function;
    struct verdict *verdict = add_verdict(checker, function, outcome->count);
    verdict->failure = failure;
    if (keeps_going(checker) && function != 0 && blame.on == BLAME_ITSELF)
        find_further_faults(checker, verdict);
    return function ? 1U << function : UINT32_MAX;
}

/* The numbers in the variants' code steer the search to sizes and values that have code of their
 * own. */
static hint_list hints_in(const struct build *build, symbol_list functions)
{
    const struct listing *listing = build->listing;
    LIST(instruction_list) code = {0};
    EACH (function, functions)
        PUSH(code, instructions_of(listing, *function));
    const number_list numbers = numbers_in(listing, build->relocated, code.items, code.count);
    free(code.items);
    return (hint_list){numbers.items, numbers.count, numbers.capacity};
}

static symbol_list functions_of(const struct checker *checker, const struct kernel *kernel,
                                uint32_t variants)
{
    const struct listing *listing = checker->recorder.options.build->listing;
    const struct function *all = kernel->functions.items;
    symbol_list functions = {0};
    for (; variants; variants &= variants - 1) {
        const symbol_list own =
            own_functions(listing, all[first_function(variants)].address, all[0].address);
        PUSH_ALL(functions, own);
        free((void *)own.items);
    }
    return functions;
}

void select_kernel(struct checker *checker, const struct kernel *kernel, uint32_t variants)
{
    const symbol_list functions = functions_of(checker, kernel, variants);
    checker->kernel = kernel;
    checker->hints = hints_in(checker->recorder.options.build, functions);
    free((void *)functions.items);
}

static void start_kernel(struct checker *checker, const struct kernel *kernel, uint32_t variants)
{
    const struct listing *listing = checker->recorder.options.build->listing;
    const symbol_list functions = functions_of(checker, kernel, variants);
    /* Each kernel starts from static memory as it was linked. */
    if (checker->changes_statics)
        close_recorder(&checker->recorder);
    const enum indirection indirection = indirection_of(listing, functions);
    const bool follows_calls = checker->request->coverage && indirection != NO_INDIRECTION;
    start_recording(&checker->recorder, functions, follows_calls);
    /* Few calls into the C library come back. The audit follows those in a short sweep. */
    checker->has_unfollowed_calls = !follows_calls && indirection == BRANCHES_BY_POINTER &&
                                    can_trace(&checker->recorder.options.build->runner);
    select_kernel(checker, kernel, variants);
    checker->verdicts = (verdict_list){0};
    checker->usage = (struct usage){0};
    checker->tested = (strings){0};
    checker->changes_statics = false;
    free((void *)functions.items);
}

/* A sweep stops at its first fault, so it starts again without the variant that failed. */
const char *check_kernel(struct checker *checker, const struct kernel *kernel, uint32_t variants,
                         lc_kind_set warnings, struct reach *swept)
{
    start_kernel(checker, kernel, variants);
    checker->warnings = warnings;
    const struct request *request = checker->request;
    const struct build *build = checker->recorder.options.build;
    const bool may_be_brief = !request->vector_bits && !request->cases &&
                              can_trace(&build->runner) &&
                              checker->recorder.options.vector_bits != kernel->lengths.items[0];
    const char *error = NULL;
    for (uint32_t left = variants; left && !error;) {
        const uint32_t functions = checker->request->has_case ? left & -left : left;
        const bool had_earlier_kernels = is_running(checker->recorder.guest);
        struct rounds rounds = {.sweep = sweep_of(checker, functions)};
        rounds.sweep.is_brief = may_be_brief;
        const struct outcome *last = run_rounds(checker, &rounds);
        if (rounds.sweep.is_brief && last->fault.kind == LC_PASS &&
            has_new_code(checker, functions, swept)) {
            rounds = (struct rounds){.sweep = sweep_of(checker, functions)};
            last = run_rounds(checker, &rounds);
        }
        checker->was_brief = rounds.sweep.is_brief;
        if (error_in(kernel, last))
            return error_in(kernel, last);
        add_usage(&checker->usage, last->usage);

        const bool has_passed = last->fault.kind == LC_PASS;
        left &= ~(has_passed ? functions
                             : add_fault(checker, &rounds.sweep, last, had_earlier_kernels));
        for (uint32_t passed = has_passed ? functions : 0; passed && !error; passed &= passed - 1)
            error = finish_checks(checker, &rounds,
                                  add_verdict(checker, first_function(passed), rounds.cases));
        error = error ? error : guest_error(checker->recorder.guest);
    }
    if (!checker->was_brief && count_status(checker->verdicts, STATUS_FAIL) == 0)
        add_reach(swept, checker->recorder.reach);
    return error;
}
