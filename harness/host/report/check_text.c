#include <inttypes.h>

#include "../base/file.h"
#include "../result/explain.h"
#include "../result/mismatch.h"
#include "report.h"

struct entry {
    const struct verdict *verdict;
    const struct failure *failure;
    const char *signature; /* NULL once it has been printed */
};
typedef LIST(struct entry) entry_list;

/* One bug usually shows on several targets, and is printed once. So is each kind of warning. */
static void add_entry(entry_list *entries, const struct verdict *verdict,
                      const struct failure *failure)
{
    const struct outcome *outcome = &failure->outcome;
    const char *details =
        lc_kinds[outcome->fault.kind].is_warning
            ? ""
            : format("%s %s", outcome->fault.subject, settings_text(settings_of(outcome, false)));
    PUSH(*entries, (struct entry){verdict, failure,
                                  format("%s %s %d %s", verdict->kernel->name,
                                         verdict->function->name, outcome->fault.kind, details)});
}

static void print_entry(FILE *to, const struct entry *entry, bool is_warning)
{
    const struct verdict *verdict = entry->verdict;
    const struct failure *failure = entry->failure;
    const char *culprit =
        equal(failure->culprit, "spec")        ? format("the spec of %s", verdict->kernel->name)
        : equal(failure->culprit, "reference") ? format("the reference %s", verdict->function->name)
                                               : verdict->function->name;
    const bool is_coloured = to == stdout;
    fprintf(to, "%s%s %s: %s%s on %s\n%s", is_coloured ? colour(is_warning ? YELLOW : RED) : "",
            is_warning ? "WARN" : "FAIL", culprit, kind_name(failure->outcome.fault.kind),
            is_coloured ? colour(PLAIN) : "", build_text(verdict->build, verdict->vector_bits),
            failure_text(failure, is_coloured));
}

void print_failure(FILE *to, const struct verdict *verdict)
{
    print_entry(to, &(const struct entry){.verdict = verdict, .failure = verdict->failure}, false);
}

static void print_gap(const struct verdict *verdict, struct gap gap)
{
    printf("%sUNCHECKED %s: %s%s", colour(YELLOW), row_name_of(verdict), reason_names[gap.reason],
           colour(PLAIN));
    if (verdict->build)
        printf(" on %s", build_text(verdict->build, verdict->vector_bits));
    printf("\n  %s\n", gap.message);
    if (verdict->function)
        printf("  %-9s %s, %s\n", "kernel", verdict->kernel->name,
               shown_path(verdict->kernel->file));
}

/* Returns how many were distinct. An entry without a failure is for a gap. */
static size_t print_entries(entry_list entries, bool are_warnings)
{
    size_t printed = 0;
    EACH (entry, entries) {
        if (!entry->signature)
            continue;
        if (entry->failure)
            print_entry(stdout, entry, are_warnings);
        else
            print_gap(entry->verdict, gap_of(entry->verdict));
        const char *label = "also on";
        for (struct entry *later = entry + 1; later < entries.items + entries.count; later++) {
            if (equal(entry->signature, later->signature)) {
                printf("  %-9s %s\n", label,
                       build_text(later->verdict->build, later->verdict->vector_bits));
                later->signature = NULL;
                label = "";
            }
        }
        printf("\n");
        printed++;
    }
    return printed;
}

void print_gaps(verdict_list verdicts)
{
    entry_list entries = {0};
    EACH (verdict, verdicts)
        if (!verdict->failure && fails_run(verdict))
            PUSH(entries, (struct entry){verdict, NULL,
                                         format("%s %s %s", verdict->kernel->name,
                                                row_name_of(verdict), gap_of(verdict).message)});
    print_entries(entries, false);
}

/* Returns how many warnings there were. */
static size_t print_findings(verdict_list verdicts)
{
    entry_list faults = {0}, warnings = {0};
    EACH (verdict, verdicts) {
        if (verdict->failure && verdict->faults.count == 0)
            add_entry(&faults, verdict, verdict->failure);
        EACH (fault, verdict->faults)
            add_entry(&faults, verdict, *fault);
        EACH (warning, verdict->warnings)
            add_entry(&warnings, verdict, *warning);
    }
    const size_t count = print_entries(warnings, true);
    print_gaps(verdicts);
    print_entries(faults, false);
    return count;
}

struct worst {
    const char *title;
    struct worst_error error;
};

/* Over all targets. */
static void print_worst_errors(verdict_list verdicts)
{
    LIST(struct worst) all = {0};
    EACH (verdict, verdicts) {
        EACH (error, verdict->worst_errors) {
            const char *title = intern(format("%s of %s", error->name, verdict->function->name));
            size_t at = 0;
            while (at < all.count && all.items[at].title != title)
                at++;
            if (at == all.count)
                PUSH(all, (struct worst){title, *error});
            lc_keep_worst(&all.items[at].error.margin, error->margin);
        }
    }
    EACH (worst, all)
        printf("worst error in %s: %s\n", worst->title, margin_text(worst->error.margin));
}

static void print_coverage(verdict_list verdicts)
{
    strings printed = {0};
    EACH (verdict, verdicts) {
        const struct coverage *coverage = verdict->coverage;
        if (!coverage || coverage->executed == coverage->instructions)
            continue;
        const char *title =
            format("%s on %s", verdict->function->name, build_text(verdict->build, 0));
        if (contains(printed, title))
            continue;
        PUSH(printed, title);
        printf("%s: %zu of %zu instructions ran (%.1f%%)\n", title, coverage->executed,
               coverage->instructions, percent_run(coverage));
        EACH (line, coverage->missed_lines)
            printf("  never ran: %s:%d\n", line->file, line->line);
        EACH (start, coverage->missed_code)
            printf("  never ran: from %s+0x%" PRIx64 "%s\n", start->function ? start->function : "",
                   start->offset,
                   start->file ? format(", a part of %s:%d", start->file, start->line) : "");
    }
    if (printed.count)
        printf("\n");
}

static const char *some_of(strings names, const char *noun)
{
    return names.count > 3 ? plural(names.count, noun) : join(names, ", ");
}

/* Names a variant only if it had unreached code at every vector length, since code for one length
 * may not run at another. --coverage has its own, fuller report. */
static void print_unreached(verdict_list verdicts)
{
    strings names = {0};
    EACH (verdict, verdicts) {
        bool is_unreached = verdict->unreached && !verdict->coverage;
        for (size_t i = 0; i < verdicts.count && is_unreached; i++)
            is_unreached =
                verdicts.items[i].function != verdict->function || verdicts.items[i].unreached;
        if (is_unreached)
            add_unique(&names, verdict->function->name);
    }
    if (names.count)
        printf("Some instructions of %s never ran; --coverage gives their lines.\n",
               some_of(names, "variant"));
}

/* A project without any golden file has chosen to do without. */
static void print_missing_golden(verdict_list verdicts)
{
    strings kernels = {0};
    bool is_expected = false;
    EACH (verdict, verdicts) {
        is_expected |=
            verdict->golden == GOLDEN_PASSED || verdict->golden == GOLDEN_FAILED ||
            (verdict->golden == GOLDEN_ABSENT && function_of(verdict) == 0 && !verdict->failure);
        if (verdict->golden == GOLDEN_ABSENT)
            add_unique(&kernels, verdict->kernel->name);
    }
    if (is_expected && kernels.count)
        printf("No golden file for %s; 'lanecheck golden --update' writes them.\n",
               some_of(kernels, "kernel"));
}

void report_verdicts_text(verdict_list verdicts)
{
    const size_t warnings = print_findings(verdicts);
    print_coverage(verdicts);
    print_verdict_table(verdicts);
    print_worst_errors(verdicts);
    print_missing_golden(verdicts);
    print_unreached(verdicts);
    uint64_t cases = 0;
    size_t cached = 0;
    EACH (verdict, verdicts) {
        cases += verdict->cases;
        cached += verdict->is_cached;
    }
    print_cached(stdout, cached, verdicts.count);
    const size_t unchecked = count_status(verdicts, STATUS_UNCHECKED);
    printf("%zu passed, %zu failed%s%s (%s)\n", count_status(verdicts, STATUS_PASS),
           count_status(verdicts, STATUS_FAIL),
           unchecked ? format(", %zu unchecked", unchecked) : "",
           warnings ? format(", %s", plural(warnings, "warning")) : "", plural(cases, "case"));
}
