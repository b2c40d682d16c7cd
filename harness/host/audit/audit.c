#include "audit.h"

#include <stdlib.h>

#include "../run/reach.h"
#include "cases.h"
#include "variations.h"

struct auditor {
    struct recorder recorder; /* runs sweeps, to tell which cases reach new code */
    struct tracer *tracer;

    struct audited audited;
    struct suspects suspects;
    bool has_swept; /* and so has seen where this variant's calls lead */
};

struct traced_case {
    struct single_case single;
    bool is_large;
};

struct audit {
    struct auditor *auditor;
    struct case_chooser chooser;
    LIST(struct traced_case) cases;

    finding_list *findings;
    lc_kind_set found;
    bool has_compared, was_cut_short; /* two secrets */
    const char *error;
};

struct auditor *new_auditor(const struct build *build, unsigned vector_bits)
{
    struct auditor *auditor = allocate(sizeof *auditor);
    auditor->recorder.options =
        (struct guest_options){.build = build, .vector_bits = vector_bits, .is_muted = true};
    auditor->tracer = new_tracer(build, vector_bits);
    return auditor;
}

void free_auditor(struct auditor *auditor)
{
    free_tracer(auditor->tracer);
    close_recorder(&auditor->recorder);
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
    const struct build *build = auditor->recorder.options.build;
    auditor->suspects = find_suspects(build->listing, build->recipe.target, functions,
                                      auditor->audited.has_secrets);
}

/* False if there is nothing to trace. */
static bool select_variant(struct auditor *auditor, struct audited audited)
{
    const struct build *build = auditor->recorder.options.build;
    if (!can_trace(&build->runner))
        return false;
    if (auditor->audited.kernel != audited.kernel ||
        auditor->audited.function != audited.function ||
        auditor->audited.has_secrets != audited.has_secrets) {
        auditor->audited = audited;
        auditor->has_swept = false;
        set_suspects(auditor, own_functions(build->listing, entry_of(auditor, audited.function),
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

static void add_visited(struct auditor *auditor, symbol_list visited)
{
    symbol_list functions = COPY_OF(auditor->suspects.functions);
    EACH (routine, visited)
        add_own_functions(auditor->recorder.options.build->listing, &functions, (*routine)->start,
                          entry_of(auditor, 0));
    if (functions.count > auditor->suspects.functions.count)
        set_suspects(auditor, functions);
    else
        free((void *)functions.items);
}

static struct progress progress_of(struct auditor *auditor, struct progress before)
{
    const struct reach *reach = auditor->recorder.reach;
    const symbol_list visited =
        routines_visited(reach, entry_of(auditor, auditor->audited.function));
    add_visited(auditor, visited);
    struct progress now = {.blocks = count_blocks(reach, visited) +
                                     count_blocks(reach, auditor->suspects.functions)};
    free((void *)visited.items);
    if (now.blocks == before.blocks)
        return before;

    EACH (suspect, auditor->suspects.instructions)
        now.suspects += has_run(reach, *suspect);
    now.unreached = count_unreached(reach, auditor->suspects.functions);
    return now;
}

static bool after_case(void *context, const struct outcome *outcome)
{
    struct audit *audit = context;
    struct auditor *auditor = audit->auditor;
    const struct progress now = progress_of(auditor, audit->chooser.progress);
    const struct case_choice choice =
        choose_case(&audit->chooser, &auditor->suspects, now, outcome);
    if (choice.is_traced)
        PUSH(audit->cases, (struct traced_case){case_of(auditor, outcome), is_large_case(outcome)});
    return choice.wants_more;
}

static void choose_cases(struct audit *audit, struct sweep sweep)
{
    struct auditor *auditor = audit->auditor;
    struct suspects *suspects = &auditor->suspects;
    start_recording(&auditor->recorder, suspects->functions, suspects->calls_unknown_code);
    sweep.functions = 1U << auditor->audited.function;
    sweep.after_case = after_case;
    sweep.context = audit;
    struct outcome outcome = {0};
    if (run_sweep(auditor->recorder.guest, auditor->audited.kernel, &sweep, &outcome) == LC_NOT_RUN)
        audit->error = outcome.message;
    auditor->has_swept = true;

    /* A secret may be passed on to the C library. */
    if (suspects->has_secrets)
        suspects->callees =
            routines_visited(auditor->recorder.reach, entry_of(auditor, auditor->audited.function));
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
    if (suspects->calls_unknown_code && !auditor->has_swept)
        return ALL_CODE;
    return is_long && !(suspects->kinds & (KIND(LC_STACK) | KIND(LC_TIMING))) ? SUSPECTS_ONLY
                                                                              : OWN_CODE;
}

/* `changes` come before the case's own settings, and so overrule them. */
static const struct trace *audit_one(struct audit *audit, struct traced_case traced,
                                     settings changes)
{
    struct auditor *auditor = audit->auditor;
    settings all = COPY_OF(changes);
    PUSH_ALL(all, traced.single.settings);
    traced.single.settings = all;

    const struct trace *trace = trace_case(auditor->tracer, auditor->audited.kernel, traced.single,
                                           &auditor->suspects, scope_for(auditor, traced.is_large));
    free(all.items);
    audit->error = audit->error ? audit->error : trace->error;
    for (enum lc_kind kind = 0; kind < LC_KINDS; kind++)
        if (trace->violations[kind].message)
            add_finding(audit, kind, trace->violations[kind], case_of(auditor, &trace->outcome));
    return trace;
}

/* False if the spec drops the case with this secret, or the call was cut short. */
static bool trace_secret(struct audit *audit, struct traced_case traced, uint32_t fill,
                         address_trace *addresses)
{
    struct setting knob = knob_setting(LC_CASE_OWNER, LC_KNOB_SECRET, LC_SET_EXACT, fill);
    const struct trace *trace = audit_one(audit, traced, (settings){&knob, 1, 1});
    addresses->count = 0;
    PUSH_ALL(*addresses, trace->addresses);
    audit->was_cut_short |= trace->outcome.fault.kind == LC_HANG;
    return trace->outcome.fault.kind == LC_PASS;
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

        /* A first call may fill a table, so the first secret is traced again. */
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

static bool is_looking_for(const struct audit *audit, lc_kind_set kinds)
{
    return !audit->error && (audit->auditor->suspects.kinds & kinds & ~audit->found);
}

static void trace_variations(struct audit *audit, struct traced_case traced, settings pinned)
{
    const struct trace *trace = audit_one(audit, traced, (settings){0});
    const variation_list variations = misaligning_variations(trace, &audit->auditor->suspects);
    EACH (variation, variations) {
        settings changes = COPY_OF(pinned);
        PUSH_ALL(changes, *variation);
        if (is_looking_for(audit, KIND(LC_MISALIGNED)))
            audit_one(audit, traced, changes);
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
                      auditor->audited.kernel->name, TRACE_SECONDS);
    return listing_error(auditor->recorder.options.build->listing);
}

const char *audit_sweep(struct auditor *auditor, struct audited audited, const struct sweep *sweep,
                        finding_list *findings)
{
    struct audit audit = {.auditor = auditor, .findings = findings};
    findings->count = 0;
    if (select_variant(auditor, audited))
        choose_cases(&audit, *sweep);
    EACH (traced, audit.cases) {
        traced->single.known = sweep->known;
        if (is_looking_for(&audit, ~KIND(LC_TIMING)))
            trace_variations(&audit, *traced, sweep->settings);
        if (is_looking_for(&audit, KIND(LC_TIMING)))
            compare_secrets(&audit, *traced);
    }
    free(audit.cases.items);
    return finish(&audit);
}

const char *audit_case(struct auditor *auditor, struct audited audited,
                       const struct single_case *single, finding_list *findings)
{
    struct audit audit = {.auditor = auditor, .findings = findings};
    const struct traced_case traced = {.single = *single};
    findings->count = 0;
    if (select_variant(auditor, audited) && audited.has_secrets)
        compare_secrets(&audit, traced);
    else if (select_variant(auditor, audited))
        audit_one(&audit, traced, (settings){0});
    return finish(&audit);
}
