#include "audit.h"

#include <math.h>
#include <stdlib.h>

#include "../result/explain.h"
#include "../run/reach.h"
#include "cases.h"
#include "fills.h"
#include "variations.h"

struct auditor {
    const struct build *build; /* as it is checked */
    struct recorder recorder;  /* runs sweeps, to tell which cases reach new code */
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

    struct audit_result result;
    lc_kind_set found;
    secret_list secrets;
    bool has_compared; /* two secrets */
    bool was_cut_short;
};

/* Tracing is slow, so it gets twice the time of a case, and 20 s unless a case has under one. */
static double trace_seconds(double timeout)
{
    return timeout > 0 ? fmax(2 * timeout, 20 * fmin(timeout, 1)) : 20;
}

struct auditor *new_auditor(const struct build *build, unsigned vector_bits, double timeout)
{
    struct auditor *auditor = allocate(sizeof *auditor);
    const struct build *traced = build->traced ? build->traced : build;
    auditor->build = build;
    auditor->recorder.options = (struct guest_options){.build = traced,
                                                       .vector_bits = vector_bits,
                                                       .timeout = trace_seconds(timeout),
                                                       .is_muted = true};
    auditor->tracer = new_tracer(traced, vector_bits, trace_seconds(timeout));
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
    auditor->suspects = find_suspects(build, functions, auditor->audited.has_secrets);
}

/* False if there is nothing to trace. */
static bool select_variant(struct auditor *auditor, struct audited audited)
{
    const struct build *build = auditor->recorder.options.build;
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
        audit->result.error = outcome.message;
    else if (outcome.fault.kind != LC_PASS)
        audit->result.gap = format("when the sweep was repeated under the trace, it ended with: "
                                   "%s; see whether %s depends on time or on the machine",
                                   fault_text(&outcome), auditor->audited.kernel->name);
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
        PUSH(audit->result.findings,
             (struct finding){kind, violation.message, violation.pc, single});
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
    audit->result.error = audit->result.error ? audit->result.error : trace->error;
    if (trace->outcome.fault.kind == LC_HANG) {
        audit->was_cut_short = true;
    } else if (has_fault_in(&trace->outcome, traced.single.function) &&
               !audit->result.faulting_case) {
        struct single_case *faulting = allocate(sizeof *faulting);
        *faulting = case_of(auditor, &trace->outcome);
        audit->result.faulting_case = faulting;
    }
    for (enum lc_kind kind = 0; kind < LC_KINDS; kind++)
        if (trace->violations[kind].message)
            add_finding(audit, kind, trace->violations[kind], case_of(auditor, &trace->outcome));
    return trace;
}

/* NULL if the spec drops the case with this secret, or the call did not end. */
static const struct trace *trace_secret(struct audit *audit, struct traced_case traced,
                                        uint32_t fill, address_trace *addresses)
{
    struct setting knob = knob_setting(LC_CASE_OWNER, LC_KNOB_SECRET, LC_SET_EXACT, fill);
    const struct trace *trace = audit_one(audit, traced, (settings){&knob, 1, 1});
    addresses->count = 0;
    PUSH_ALL(*addresses, trace->addresses);
    return trace->outcome.fault.kind == LC_PASS ? trace : NULL;
}

static void compare_secrets(struct audit *audit, struct traced_case traced)
{
    address_trace first = {0}, other = {0};
    fill_list fills = {0};
    for (uint32_t fill = 0; fill <= LC_SECRET_FILLS && !audit->was_cut_short; fill++) {
        const struct trace *trace = trace_secret(audit, traced, fill, fill ? &other : &first);
        if (!trace && fill == 0)
            break;
        if (trace) {
            values_list given = {0};
            PUSH_ALL(given, trace->outcome.values);
            PUSH(fills, given);
        }
        if (!trace || fill == 0 || !compare_traces(first, other).message)
            continue;
        /* A first call may fill a table, so the first secret is traced again. */
        if (!trace_secret(audit, traced, 0, &first))
            break;
        const struct violation violation = compare_traces(first, other);
        if (violation.message && trace_secret(audit, traced, 0, &other) &&
            !compare_traces(first, other).message) {
            add_finding(audit, LC_TIMING, violation, traced.single);
            break;
        }
        /* Two traces of one secret differ, so those of two prove nothing. */
        if (violation.message)
            audit->result.gap =
                "the variant takes another path each time that it is called on the same input, so "
                ".secret cannot be checked; remove the state that it keeps";
    }
    if (fills.count > 1) {
        audit->has_compared = true;
        note_fills(&audit->secrets, fills);
    }
    free(first.items);
    free(other.items);
}

static bool is_looking_for(const struct audit *audit, lc_kind_set kinds)
{
    return !audit->result.error && !audit->was_cut_short &&
           (audit->auditor->suspects.kinds & kinds & ~audit->found);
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

/* Why the variant, which has something to trace, cannot be traced; or NULL. */
static const char *why_untraceable(const struct auditor *auditor)
{
    const struct target *target = auditor->build->recipe.target;
    if (auditor->build->traced)
        return NULL;
    return is_native(target)
               ? ".secret needs a trace, and there is none on the host; check it on an Arm target"
               : format("%s needs a trace: %s",
                        auditor->audited.has_secrets ? ".secret" : "the audit of its instructions",
                        missing_tool_text(find_qemu(target, false)));
}

/* False if there is nothing to trace, or no way to. */
static bool start_audit(struct audit *audit, struct audited audited)
{
    if (!select_variant(audit->auditor, audited))
        return false;
    audit->result.gap = why_untraceable(audit->auditor);
    return !audit->result.gap;
}

static struct audit_result finish(struct audit *audit)
{
    const struct auditor *auditor = audit->auditor;
    const struct guest_options *options = &auditor->recorder.options;
    struct audit_result *result = &audit->result;
    SORT(result->findings, compare_findings);
    if (audit->was_cut_short)
        result->gap =
            format("a call takes more than %g s to trace, so %s not traced to the end; raise "
                   "--timeout, or let the spec draw smaller sizes",
                   options->timeout,
                   auditor->audited.has_secrets ? ".secret was" : "its suspect instructions were");
    /* An image for hardware need not run under QEMU. */
    if (result->error && options->build != auditor->build) {
        result->gap = format("the audit needs QEMU, and %s; give the target a 'cpu' that can run "
                             "it, and link it with -static",
                             result->error);
        result->error = NULL;
    }
    result->error = result->error ? result->error : listing_error(options->build->listing);
    free(audit->cases.items);
    return *result;
}

static const char *gap_in_secrets(const struct audit *audit)
{
    if (!audit->has_compared)
        return "no case ran with two different secrets, so .secret was not checked; make the "
               "secret valid by editing it, in place of dropping cases";
    const char *name = overwritten_secret(audit->secrets);
    return name ? format("the spec writes the secret '%s' itself, so the audit cannot vary it; let "
                         "lanecheck fill it, and keep what is public in another buffer",
                         name)
                : NULL;
}

struct audit_result audit_sweep(struct auditor *auditor, struct audited audited,
                                const struct sweep *sweep)
{
    struct audit audit = {.auditor = auditor};
    if (!start_audit(&audit, audited))
        return finish(&audit);
    choose_cases(&audit, *sweep);
    EACH (traced, audit.cases) {
        traced->single.known = sweep->known;
        if (is_looking_for(&audit, ~KIND(LC_TIMING)))
            trace_variations(&audit, *traced, sweep->settings);
        if (is_looking_for(&audit, KIND(LC_TIMING)))
            compare_secrets(&audit, *traced);
    }
    if (audited.has_secrets && !audit.result.gap)
        audit.result.gap = gap_in_secrets(&audit);
    return finish(&audit);
}

struct audit_result audit_case(struct auditor *auditor, struct audited audited,
                               const struct single_case *single)
{
    struct audit audit = {.auditor = auditor};
    const struct traced_case traced = {.single = *single};
    if (!start_audit(&audit, audited))
        return finish(&audit);
    if (audited.has_secrets)
        compare_secrets(&audit, traced);
    else
        audit_one(&audit, traced, (settings){0});
    return finish(&audit);
}
