#include "../../generate/sweep.h"
#include "../../model/bytes.h"
#include "../../model/hash.h"
#include "../state/channel.h"
#include "../state/choice.h"
#include "../state/describe.h"
#include "driver.h"

/* A write costs as much as a small case, so the guest only says now and then that it is alive. If
 * it dies, the host runs the cases from there on again, verbosely. */
enum { WORK_PER_HEARTBEAT = 1000000, WORK_PER_ATTEMPT = 500 };

/* An unusual caller, such as one that flushes subnormals, is tried in half of the first cases, and
 * then in one case of each period. */
enum {
    EAGER_CASES = 24,
    DECOY_PERIOD = 32,
    ZA_PERIOD = 32,
    FP_MODE_PERIOD = 32,
    MAX_FP_MODE_WORK = 4000
};

struct progress {
    struct lc_case *c;
    const struct lc_sweep_fields *command;
    uint64_t silent_work;

    struct lc_fault refusal; /* of the latest case that did not run */
};

LC_RARE static bool host_wants_more(void)
{
    lc_send_record(lc_open_record("step"));
    lc_hold_records(false);
    char answer[2];
    lc_get_word(lc_commands(), answer, sizeof answer);
    return *answer == '1';
}

static bool is_its_turn(const struct lc_plan *plan, enum lc_knob knob, uint32_t period)
{
    return lc_mix(plan->seed, knob) % (plan->serial <= EAGER_CASES ? 2 : period) == 0;
}

/* Each warning is described once for a function, and the case goes on without it. */
static enum lc_kind run_past_warnings(struct lc_case *c, const struct lc_sweep_fields *command)
{
    enum lc_kind kind;
    while (lc_kinds[kind = lc_run_case(c, (uint32_t)command->functions)].is_warning &&
           kind != command->kind) {
        lc_describe_fault(c);
        lc_send_record(lc_open_record("warned"));
        c->selection->watched[c->fault.function] &= ~((lc_kind_set)1 << kind);
    }
    return kind;
}

/* Results are not checked in another floating-point mode, so that takes a run of its own. */
static enum lc_kind run_with_callers(struct lc_case *c, const struct lc_sweep_fields *command)
{
    const struct lc_plan *plan = c->plan;
    c->offers[LC_KNOB_STACK] = sizeof(uintptr_t) == 4 && lc_arch.checks_calls && plan->seed % 2;
    c->offers[LC_KNOB_ZA] =
        (lc_convention & LC_HAS_SME) && is_its_turn(plan, LC_KNOB_ZA, ZA_PERIOD);
    c->offers[LC_KNOB_DECOY] = !command->steps && is_its_turn(plan, LC_KNOB_DECOY, DECOY_PERIOD);
    enum lc_kind kind = run_past_warnings(c, command);
    if (kind == LC_PASS && !c->selection->has_depended && !command->steps)
        lc_test_dependence(c);
    if (kind != LC_PASS || !lc_arch.vector_words || command->steps || c->work > MAX_FP_MODE_WORK ||
        !is_its_turn(plan, LC_KNOB_FP_MODE, FP_MODE_PERIOD))
        return kind;

    const uint32_t random = lc_mix(plan->seed, LC_KNOBS);
    c->offers[LC_KNOB_FP_MODE] =
        random % 2 ? LC_FP_FLUSHING : 1 + lc_below(random, LC_FP_MODES - 1);
    kind = run_past_warnings(c, command);
    c->offers[LC_KNOB_FP_MODE] = 0;
    return kind;
}

LC_HOT_LOOP static struct lc_attempt run_plan(void *context, const struct lc_plan *plan)
{
    struct progress *progress = context;
    const struct lc_sweep_fields *command = progress->command;
    struct lc_case *c = progress->c;
    c->plan = plan;
    c->is_verbose = command->verbose_from && plan->serial >= command->verbose_from;
    if (progress->silent_work >= WORK_PER_HEARTBEAT) {
        lc_describe_pass(c);
        progress->silent_work = 0;
    }

    lc_hold_records(command->steps);
    const enum lc_kind kind = run_with_callers(c, command);
    struct lc_attempt made = {.work = lc_max(c->work, lc_volume_of(c)),
                              .paged_rows = c->paged_rows};
    progress->silent_work += WORK_PER_ATTEMPT + lc_min(made.work, WORK_PER_HEARTBEAT);
    const bool is_too_large = kind == LC_BAD_SPEC && (c->fault.cause == LC_BUFFER_TOO_LARGE ||
                                                      c->fault.cause == LC_CASE_TOO_LARGE);
    if (kind == LC_DROPPED || is_too_large) {
        made.status = is_too_large ? LC_WAS_TOO_LARGE : LC_WAS_DROPPED;
        progress->refusal = c->fault;
    } else if (kind != LC_PASS && (command->kind == LC_PASS || kind == command->kind)) {
        lc_describe_fault(c);
        made.ends_sweep = true;
    } else if (command->steps) {
        made.ends_sweep = !host_wants_more();
    }
    return made;
}

uint32_t lc_run_sweep(struct lc_case *c, const struct lc_sweep_fields *command)
{
    const struct lc_selection *selection = c->selection;
    struct progress progress = {.c = c, .command = command};
    c->action = LC_ACTION_CHECK;
    const struct lc_sweep_result result =
        lc_sweep(&(const struct lc_sweep){.seed = (uint32_t)command->seed,
                                          .cases = (uint32_t)command->cases,
                                          .round = (uint32_t)command->round,
                                          .is_brief = command->is_brief,
                                          .hints = selection->hints,
                                          .hint_count = selection->hint_count,
                                          .vector_bits = lc_arch_vector_bits(),
                                          .has_few_regions = lc_platform_has_few_regions(),
                                          .run = run_plan,
                                          .context = &progress});
    lc_hold_records(false);
    if (result.is_stuck)
        lc_send_record(lc_put_fault(lc_open_record(""), &progress.refusal));
    return result.cases;
}
