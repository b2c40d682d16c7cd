#include "audit.h"

#include <stdlib.h>

#include "../run/reach.h"
#include "variations.h"

/* With more elements than this, a call is longer than QEMU's start-up is worth. */
enum { LARGE_CASE_ELEMENTS = 8192 };

/* Once every suspect has run, other paths may still lead to them, and a pointer to more of them.
 * The search for those ends after so many cases in a row that showed no new code. */
enum { PATIENCE = 200 };

/* The case that first reaches a leak may hide it, as a mask of no bits would. */
enum { FIRST_SECRET_CASES = 8 };

struct auditor {
    const struct build *build;
    unsigned vector_bits;
    const struct listing *listing;
    struct inspector *inspector;

    struct guest *scout; /* runs sweeps, and tells which cases reach new code */
    struct log_reader *scout_log;
    struct reach *reach;

    struct audited audited;
    struct suspects suspects;
    bool is_scouted; /* the scout has seen where this variant's calls lead */
};

struct traced_case {
    struct single_case single;
    bool is_large;
};

struct scouting {
    struct auditor *auditor;
    size_t progress, idle_cases;
    size_t reached;   /* suspects */
    size_t unreached; /* instructions of the variant's */
    LIST(struct traced_case) cases;
};

struct audit {
    struct auditor *auditor;
    finding_list *findings;
    lc_kind_set found;
    bool has_compared, was_cut_short; /* two secrets */
    const char *error;
};

struct auditor *new_auditor(const struct build *build, unsigned vector_bits)
{
    struct auditor *auditor = allocate(sizeof *auditor);
    *auditor = (struct auditor){.build = build, .vector_bits = vector_bits};
    return auditor;
}

void free_auditor(struct auditor *auditor)
{
    if (!auditor)
        return;
    if (auditor->inspector)
        free_inspector(auditor->inspector);
    free_guest(auditor->scout);
    free(auditor);
}

static uint64_t entry_of(const struct auditor *auditor, uint32_t function)
{
    return auditor->audited.kernel->functions.items[function].address;
}

static void set_suspects(struct auditor *auditor, symbol_list functions)
{
    free((void *)auditor->suspects.functions.items);
    free((void *)auditor->suspects.callees.items);
    free((void *)auditor->suspects.instructions.items);
    auditor->suspects = find_suspects(auditor->listing, auditor->build->recipe.target, functions,
                                      auditor->audited.has_secrets);
}

/* False if there is nothing to trace. */
static bool take_up(struct auditor *auditor, struct audited audited)
{
    if (!can_trace(&auditor->build->runner))
        return false;
    auditor->listing = listing_of(auditor->build->image, auditor->build->recipe.target);
    if (auditor->audited.kernel != audited.kernel ||
        auditor->audited.function != audited.function ||
        auditor->audited.has_secrets != audited.has_secrets) {
        auditor->audited = audited;
        auditor->is_scouted = false;
        set_suspects(auditor, own_functions(auditor->listing, entry_of(auditor, audited.function),
                                            entry_of(auditor, 0)));
    }
    return auditor->suspects.kinds || auditor->suspects.branches_by_pointer;
}

static struct single_case case_of(const struct auditor *auditor, const struct outcome *outcome)
{
    return (struct single_case){.mode = LC_MODE_SIMPLEST,
                                .seed = outcome->seed,
                                .function = auditor->audited.function,
                                .settings = settings_of(outcome, true)};
}

static bool is_large(const struct outcome *outcome)
{
    uint64_t elements = 0;
    EACH (buffer, outcome->buffers)
        elements += buffer->width * buffer->rows;
    return elements > LARGE_CASE_ELEMENTS;
}

static size_t count_reached(const struct auditor *auditor)
{
    size_t count = 0;
    EACH (suspect, auditor->suspects.instructions)
        count += has_run(auditor->reach, *suspect);
    return count;
}

static void follow_pointers(struct auditor *auditor)
{
    const symbol_list functions = functions_reached(
        auditor->reach, entry_of(auditor, auditor->audited.function), entry_of(auditor, 0));
    if (functions.count > auditor->suspects.functions.count)
        set_suspects(auditor, functions);
    else
        free((void *)functions.items);
}

static bool may_pass_secret_on(const struct auditor *auditor)
{
    return auditor->audited.has_secrets &&
           (auditor->suspects.calls_others || auditor->suspects.branches_by_pointer);
}

static bool is_open_ended(const struct auditor *auditor)
{
    return auditor->suspects.branches_by_pointer || may_pass_secret_on(auditor);
}

static size_t count_unreached(const struct auditor *auditor)
{
    size_t count = 0;
    EACH (function, auditor->suspects.functions) {
        const instruction_list code = instructions_of(auditor->listing, *function);
        EACH (instruction, code)
            count += !has_run(auditor->reach, instruction) && !is_padding(instruction);
    }
    return count;
}

/* Any path may move a pointer off its alignment, if it points to elements that are smaller. */
static bool do_paths_matter(const struct suspects *suspects, const struct outcome *outcome)
{
    bool has_small_elements = false;
    EACH (buffer, outcome->buffers)
        has_small_elements |= lc_bytes_of(buffer->type) < suspects->widest_alignment;
    return has_small_elements || suspects->may_misalign_stack || (suspects->kinds & KIND(LC_STACK));
}

static bool note_case(void *context, const struct outcome *outcome)
{
    struct scouting *scouting = context;
    struct auditor *auditor = scouting->auditor;
    const struct scouting before = *scouting;
    scouting->progress = reach_progress(auditor->reach);
    scouting->idle_cases++;
    if (scouting->progress != before.progress) {
        if (auditor->suspects.branches_by_pointer)
            follow_pointers(auditor);
        scouting->idle_cases = 0;
        scouting->reached = count_reached(auditor);
        scouting->unreached = count_unreached(auditor);
    }

    const bool paths_matter = do_paths_matter(&auditor->suspects, outcome);
    const bool is_of_interest =
        auditor->audited.has_secrets
            ? scouting->idle_cases == 0 || scouting->cases.count < FIRST_SECRET_CASES
            : paths_matter && scouting->reached && scouting->unreached != before.unreached;
    if (scouting->reached > before.reached || (is_of_interest && !is_large(outcome)))
        PUSH(scouting->cases, (struct traced_case){case_of(auditor, outcome), is_large(outcome)});

    const bool may_show_more = is_open_ended(auditor) || (paths_matter && scouting->unreached);
    /* Any case may take a new way on a secret, though every instruction has run. */
    return auditor->audited.has_secrets ||
           scouting->reached < auditor->suspects.instructions.count ||
           (may_show_more && scouting->idle_cases < PATIENCE);
}

static void ready_scout(struct auditor *auditor)
{
    if (!auditor->scout) {
        auditor->reach = new_reach(auditor->listing);
        auditor->scout_log = new_reach_reader(auditor->reach, true);
        auditor->scout = new_guest(auditor->build, auditor->vector_bits, 0);
        auditor->scout->is_muted = true;
        trace_guest(auditor->scout,
                    log_flags(auditor->scout_log, outside_harness(auditor->build->image)), read_log,
                    auditor->scout_log);
    }
    /* QEMU would not tell of code that it has run for another variant. */
    if (is_open_ended(auditor) || count_reached(auditor) > 0) {
        stop_guest(auditor->scout);
        forget_reach(auditor->reach);
    }
}

static const char *scout(struct scouting *scouting, struct sweep sweep)
{
    struct auditor *auditor = scouting->auditor;
    ready_scout(auditor);
    sweep.functions = 1U << auditor->audited.function;
    sweep.after_case = note_case;
    sweep.context = scouting;
    struct outcome outcome = {0};
    const enum lc_kind kind = run_sweep(auditor->scout, auditor->audited.kernel, &sweep, &outcome);
    auditor->is_scouted = true;
    if (may_pass_secret_on(auditor))
        auditor->suspects.callees =
            routines_visited(auditor->reach, entry_of(auditor, auditor->audited.function));
    return kind == LC_NOT_RUN ? outcome.message : auditor->scout_log->error;
}

static void add_finding(struct audit *audit, enum lc_kind kind, struct violation violation,
                        struct single_case single)
{
    if (violation.message && !(audit->found & KIND(kind))) {
        audit->found |= KIND(kind);
        PUSH(*audit->findings, (struct finding){kind, violation.message, violation.pc, single});
    }
}

static enum scope scope_for(const struct auditor *auditor, bool is_long)
{
    const struct suspects *suspects = &auditor->suspects;
    if (is_open_ended(auditor) && !auditor->is_scouted)
        return ALL_CODE;
    return is_long && !(suspects->kinds & (KIND(LC_STACK) | KIND(LC_TIMING))) ? SUSPECTS_ONLY
                                                                              : OWN_CODE;
}

/* `changes` come before the case's own settings, and so overrule them. */
static const struct inspection *trace(struct audit *audit, struct traced_case traced,
                                      settings changes)
{
    struct auditor *auditor = audit->auditor;
    if (!auditor->inspector)
        auditor->inspector = new_inspector(auditor->build, auditor->vector_bits);
    settings all = {0};
    EACH (setting, changes)
        PUSH(all, *setting);
    EACH (setting, traced.single.settings)
        PUSH(all, *setting);
    traced.single.settings = all;

    const struct inspection *inspection =
        inspect(auditor->inspector, auditor->audited.kernel, traced.single, &auditor->suspects,
                scope_for(auditor, traced.is_large));
    free(all.items);
    audit->error = audit->error ? audit->error : inspection->error;
    for (enum lc_kind kind = 0; kind < LC_KINDS; kind++)
        if (inspection->violations[kind].message)
            add_finding(audit, kind, inspection->violations[kind],
                        case_of(auditor, &inspection->outcome));
    return inspection;
}

/* False if the spec drops the case with this secret, or the call was cut short. */
static bool trace_secret(struct audit *audit, struct traced_case traced, uint32_t fill,
                         address_trace *steps)
{
    struct setting knob = knob_setting(LC_CASE_OWNER, LC_KNOB_SECRET, LC_SET_EXACT, fill);
    const struct inspection *inspection = trace(audit, traced, (settings){&knob, 1, 1});
    steps->count = 0;
    EACH (step, inspection->trace)
        PUSH(*steps, *step);
    audit->was_cut_short |= inspection->outcome.fault.kind == LC_HANG;
    return inspection->outcome.fault.kind == LC_PASS;
}

static void compare_secrets(struct audit *audit, struct traced_case traced)
{
    address_trace first = {0}, other = {0};
    bool is_comparable = trace_secret(audit, traced, 0, &first);
    for (uint32_t fill = 1; fill <= LC_SECRET_FILLS && is_comparable; fill++) {
        if (!trace_secret(audit, traced, fill, &other)) {
            is_comparable = !audit->was_cut_short;
            continue;
        }
        audit->has_compared = true;
        if (!compare_traces(first, other).message)
            continue;

        /* A first call may differ from later ones for reasons of its own, such as a table to fill.
         */
        is_comparable = trace_secret(audit, traced, 0, &first);
        const struct violation violation = compare_traces(first, other);
        if (violation.message && trace_secret(audit, traced, 0, &other) &&
            !compare_traces(first, other).message) {
            add_finding(audit, LC_TIMING, violation, traced.single);
            break;
        }
    }
    free(first.items);
    free(other.items);
}

static bool is_open(const struct audit *audit, lc_kind_set kinds)
{
    return !audit->error && (audit->auditor->suspects.kinds & kinds & ~audit->found);
}

static void trace_variations(struct audit *audit, struct traced_case traced, settings pinned)
{
    const struct inspection *inspection = trace(audit, traced, (settings){0});
    const variation_list variations = misaligning_variations(inspection, &audit->auditor->suspects);
    EACH (variation, variations) {
        settings changes = {0};
        EACH (setting, pinned)
            PUSH(changes, *setting);
        EACH (setting, *variation)
            PUSH(changes, *setting);
        if (is_open(audit, KIND(LC_MISALIGNED)))
            trace(audit, traced, changes);
        free(changes.items);
        free(variation->items);
    }
    free(variations.items);
}

static int compare_findings(const void *a, const void *b)
{
    const enum lc_kind x = ((const struct finding *)a)->kind, y = ((const struct finding *)b)->kind;
    const int by_weight = lc_kinds[x].is_warning - lc_kinds[y].is_warning;
    return by_weight ? by_weight : (int)x - (int)y;
}

static const char *finish(const struct audit *audit)
{
    const struct auditor *auditor = audit->auditor;
    SORT(*audit->findings, compare_findings);
    if (audit->error)
        return audit->error;
    if (audit->was_cut_short && !audit->has_compared)
        return format("%s: a call takes more than %d s to trace, so .secret cannot be checked; let "
                      "the spec draw a smaller size",
                      auditor->audited.kernel->name, INSPECTION_SECONDS);
    return auditor->listing ? listing_error(auditor->listing) : NULL;
}

const char *audit_sweep(struct auditor *auditor, struct audited audited, const struct sweep *sweep,
                        finding_list *findings)
{
    struct audit audit = {.auditor = auditor, .findings = findings};
    struct scouting scouting = {.auditor = auditor};
    findings->count = 0;
    if (take_up(auditor, audited))
        audit.error = scout(&scouting, *sweep);
    EACH (traced, scouting.cases) {
        traced->single.known = sweep->known;
        if (is_open(&audit, ~KIND(LC_TIMING)))
            trace_variations(&audit, *traced, sweep->settings);
        if (is_open(&audit, KIND(LC_TIMING)))
            compare_secrets(&audit, *traced);
    }
    free(scouting.cases.items);
    return finish(&audit);
}

const char *audit_case(struct auditor *auditor, struct audited audited,
                       const struct single_case *single, finding_list *findings)
{
    struct audit audit = {.auditor = auditor, .findings = findings};
    const struct traced_case traced = {.single = *single};
    findings->count = 0;
    if (take_up(auditor, audited) && audited.has_secrets)
        compare_secrets(&audit, traced);
    else if (take_up(auditor, audited))
        trace(&audit, traced, (settings){0});
    return finish(&audit);
}
