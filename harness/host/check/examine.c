#include "examine.h"

#include "../result/explain.h"
#include "audited.h"
#include "further_faults.h"

/* While instructions remain that never ran, a sweep is followed by shorter ones with other cases,
 * for as long as each reaches something new. */
enum { MAX_ROUNDS = 4 };

struct rounds {
    struct sweep sweep; /* the latest */
    struct outcome outcomes[MAX_ROUNDS];
    bool reached_more[MAX_ROUNDS];
    uint64_t cases;
};

static uint32_t first_of(uint32_t functions)
{
    return (uint32_t)__builtin_ctz(functions);
}

bool is_reference_again(const struct kernel *kernel, const struct function *variant)
{
    return variant != kernel->functions.items &&
           (variant->address == kernel->functions.items[0].address ||
            variant->likeness == TWIN_IS_THE_VECTOR_CODE);
}

const char *vacuity_advice(const struct function *variant)
{
    if (variant->likeness == TWIN_DIFFERS)
        return twin_advice;
    return variant->likeness == TWIN_IS_THE_SAME
               ? "it has no vector version here, or the library needs a 'define' to switch that on"
               : "the twin still has intrinsics, so switch them off with 'twin_cflags'";
}

static bool has_default_budget(const struct request *request)
{
    return !request->has_case && !request->cases && !request->settings.count;
}

/* What is vacuous is so in every case, so none is shown. */
static void warn_of_vacuity(const struct examination *examination, struct verdict *verdict,
                            const char *message)
{
    const uint32_t function = (uint32_t)(verdict->function - verdict->kernel->functions.items);
    struct failure *warning = allocate(sizeof *warning);
    *warning = (struct failure){.outcome.fault = {.kind = LC_VACUOUS, .function = function},
                                .culprit = "spec",
                                .message = message,
                                .replay = sweep_command(examination->request, examination->guest,
                                                        verdict->kernel, 1U << function)};
    if (examination->warnings >> LC_VACUOUS & 1)
        PUSH(verdict->warnings, warning);
}

static void add_round(const struct examination *examination, const struct sweep *sweep,
                      const struct outcome *outcome, struct verdict *verdict)
{
    const uint32_t function = (uint32_t)(verdict->function - verdict->kernel->functions.items);
    const struct investigation investigation = investigation_of(examination, sweep);
    EACH (warning, outcome->warnings)
        if (warning->fault.function == function &&
            !has_kind(verdict->warnings, warning->fault.kind) &&
            !(warning->fault.cause == LC_STATIC_CHANGED &&
              is_initialised_once(verdict->build->image, warning->fault.address)))
            PUSH(verdict->warnings, investigate(&investigation, warning));

    EACH (error, outcome->errors) {
        size_t at = 0;
        while (at < verdict->worst_errors.count &&
               verdict->worst_errors.items[at].name != error->name)
            at++;
        if (error->function == function && at == verdict->worst_errors.count)
            PUSH(verdict->worst_errors, *error);
        else if (error->function == function)
            verdict->worst_errors.items[at].error =
                lc_worse_of(verdict->worst_errors.items[at].error, error->error);
    }
}

static const char *add_pass(struct examination *examination, const struct rounds *rounds,
                            uint32_t function)
{
    const struct kernel *kernel = examination->kernel;
    const struct outcome *outcome = rounds->outcomes;
    struct verdict *verdict = add_verdict(examination, function, rounds->cases);
    struct sweep sweep = sweep_of(examination, 1U << function);
    const char *error = NULL;
    for (; sweep.round <= rounds->sweep.round && !error; sweep.round++) {
        add_round(examination, &sweep, &rounds->outcomes[sweep.round], verdict);
        if (rounds->reached_more[sweep.round] && !is_reference_again(kernel, verdict->function))
            error = add_audit(examination, &sweep, outcome->has_secrets, verdict);
    }
    if (outcome->has_secrets && !can_trace(&verdict->build->runner))
        note("%s on %s: .secret is not checked without a trace", verdict->function->name,
             verdict->build->recipe.target->name);
    if (has_default_budget(examination->request))
        verdict->unreached = count_unreached(examination->watch, kernel, sweep.functions);

    if (verdict->function->likeness != TWIN_DIFFERS)
        warn_of_vacuity(examination, verdict,
                        format("%s is the same code as its twin; %s", verdict->function->name,
                               vacuity_advice(verdict->function)));
    else if (is_reference_again(kernel, verdict->function))
        warn_of_vacuity(
            examination, verdict,
            format("%s is the reference itself; %s", verdict->function->name, twin_advice));
    else if (outcome->vacuous.count)
        warn_of_vacuity(
            examination, verdict,
            format("nothing could exceed the tolerance of '%s'", join(outcome->vacuous, "', '")));
    return error;
}

static void add_failure(struct examination *examination, const struct failure *failure,
                        uint32_t function, uint64_t cases)
{
    struct verdict *verdict = add_verdict(examination, function, cases);
    verdict->failure = failure;
    if (examination->request->keep_going && function != 0)
        find_further_faults(examination, verdict);
}

static enum lc_kind sweep_afresh(struct examination *examination, struct sweep sweep,
                                 uint32_t functions, struct outcome *outcome)
{
    sweep.functions = functions;
    sweep.warnings = 0;
    stop_guest(examination->guest);
    const enum lc_kind kind = run_cases(examination, &sweep, outcome);
    stop_guest(examination->guest);
    return kind;
}

/* The victim passes alone. Returns the variant beside which it does not, or 0. */
static uint32_t blame_neighbour(struct examination *examination, const struct sweep *sweep,
                                uint32_t victim)
{
    const struct kernel *kernel = examination->kernel;
    for (uint32_t others = sweep->functions & ~(1U << victim); others; others &= others - 1) {
        const uint32_t pair = (1U << first_of(others) | 1U << victim) & ~1U;
        struct outcome outcome = {0};
        if (sweep_afresh(examination, *sweep, pair, &outcome) == LC_PASS ||
            outcome.fault.function != victim || error_in(kernel, &outcome))
            continue;
        struct failure *failure = allocate(sizeof *failure);
        *failure = (struct failure){
            .outcome.fault = {.kind = LC_CRASH, .function = first_of(others)},
            .culprit = "variant",
            .message =
                format("damaged memory that is not its own: %s passes alone, but beside it, %s",
                       kernel->functions.items[victim].name, fault_text(&outcome)),
            .replay = sweep_command(examination->request, examination->guest, kernel, pair)};
        add_verdict(examination, first_of(others), outcome.count)->failure = failure;
        return first_of(others);
    }
    return 0;
}

/* Finds whose fault it is, and returns the functions that need no more sweeping. A case that does
 * not fail again alone may have met the damage of another variant, or of an earlier kernel. */
static uint32_t settle_fault(struct examination *examination, const struct sweep *sweep,
                             const struct outcome *outcome, bool was_afresh)
{
    const uint32_t function = outcome->fault.function;
    const struct investigation investigation = investigation_of(examination, sweep);
    const struct failure *failure = investigate(&investigation, outcome);

    struct outcome alone = {0};
    if (failure->needs_earlier_calls &&
        sweep_afresh(examination, *sweep, 1U << function, &alone) == LC_PASS) {
        const uint32_t neighbour = blame_neighbour(examination, sweep, function);
        /* On hardware, or from outside, a fault may come once and still be true. */
        const bool repeats =
            can_trace(&examination->guest->build->runner) && !is_killed(&outcome->fault);
        if (neighbour)
            return 1U << neighbour;
        if (repeats && !was_afresh) {
            note("%s failed only after earlier kernels, so one of those damages memory that is not "
                 "its own",
                 examination->kernel->name);
            return 0;
        }
    }
    add_failure(examination, failure, function, outcome->count);
    return function ? 1U << function : UINT32_MAX;
}

/* Returns the outcome of the last. */
static struct outcome *run_rounds(const struct examination *examination, struct rounds *rounds)
{
    struct sweep *sweep = &rounds->sweep;
    for (size_t before = SIZE_MAX;; sweep->round++) {
        struct outcome *outcome = &rounds->outcomes[sweep->round];
        if (run_cases(examination, sweep, outcome) == LC_PASS && sweep->round == 0)
            require_observation(outcome, examination->request->has_case);
        outcome->count = rounds->cases += outcome->count;
        if (outcome->fault.kind != LC_PASS)
            return outcome;
        const size_t unreached =
            has_default_budget(examination->request)
                ? count_unreached(examination->watch, examination->kernel, sweep->functions)
                : 0;
        rounds->reached_more[sweep->round] = unreached < before;
        if (unreached == 0 || unreached >= before || sweep->round + 1 == MAX_ROUNDS)
            return outcome;
        before = unreached;
    }
}

/* A sweep stops at its first fault, so it starts again without the variant that failed. */
const char *examine(struct examination *examination)
{
    const char *error = NULL;
    for (uint32_t left = examination->variants; left && !error;) {
        const uint32_t functions = examination->request->has_case ? left & -left : left;
        const bool is_afresh = !examination->guest->channel.process;
        struct rounds rounds = {.sweep = sweep_of(examination, functions)};
        const struct outcome *last = run_rounds(examination, &rounds);
        if (error_in(examination->kernel, last))
            return error_in(examination->kernel, last);
        add_usage(&examination->usage, last->usage);

        const bool has_passed = last->fault.kind == LC_PASS;
        left &=
            ~(has_passed ? functions : settle_fault(examination, &rounds.sweep, last, is_afresh));
        for (uint32_t passed = has_passed ? functions : 0; passed && !error; passed &= passed - 1)
            error = add_pass(examination, &rounds, first_of(passed));
        error = error ? error : examination->guest->error;
    }
    return error;
}
