#include <inttypes.h>

#include "../base/file.h"
#include "../result/mismatch.h"
#include "entries.h"
#include "report.h"

/* With more failures than this, each kind gets a heading. */
enum { FEW_FAILURES = 5 };

static void print_entry(FILE *to, const struct entry *entry, const char *label, enum colour shade)
{
    const struct verdict *verdict = entry->verdict;
    const bool is_coloured = to == stdout;
    fprintf(to, "%s%s %s: %s%s%s\n", is_coloured ? colour(shade) : "", label, culprit_of(entry),
            kind_of_entry(entry), is_coloured ? colour(PLAIN) : "",
            verdict->build ? format(" on %s", build_text(verdict->build, verdict->vector_bits))
                           : "");
    if (entry->failure)
        fputs(failure_text(entry->failure, is_coloured), to);
    else
        fprintf(to, "  %s\n", gap_of(verdict).message);
    if (!entry->failure && verdict->function)
        fprintf(to, "  %-9s %s, %s\n", "kernel", verdict->kernel->name,
                shown_path(verdict->kernel->file));
    for (size_t i = 1; i < entry->builds.count; i++)
        fprintf(to, "  %-9s %s\n", i == 1 ? "also on" : "", entry->builds.items[i]);
}

void print_failure(FILE *to, const struct verdict *verdict)
{
    print_entry(to, &(const struct entry){.verdict = verdict, .failure = verdict->failure}, "FAIL",
                RED);
}

static void print_entries(entry_list entries, const char *label, enum colour shade)
{
    EACH (entry, entries) {
        print_entry(stdout, entry, label, shade);
        printf("\n");
    }
}

void print_gaps(verdict_list verdicts)
{
    print_entries(entries_of(verdicts, ENTRIES_OF_GAPS), "UNCHECKED", YELLOW);
}

static void print_faults(entry_list faults)
{
    const bool has_headings = faults.count > FEW_FAILURES;
    for (entry_list group; (group = take_kind(&faults)).count;) {
        if (has_headings)
            printf("%s=== %s: %s ===%s\n\n", colour(BOLD), kind_of_entry(group.items),
                   plural(group.count, "fault"), colour(PLAIN));
        print_entries(group, "FAIL", RED);
    }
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
    if (all.count > LONG_REPORT) {
        printf("%s met a tolerance; --kernel or --format json shows by how much.\n",
               plural(all.count, "output"));
        return;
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

void report_verdicts_text(verdict_list verdicts, strings gone)
{
    const entry_list faults = entries_of(verdicts, ENTRIES_OF_FAULTS),
                     known = entries_of(verdicts, ENTRIES_OF_KNOWN);
    print_faults(faults);
    EACH (line, gone)
        printf("%sGONE %s%s\n  %s\n\n", colour(RED), *line, colour(PLAIN), gone_remedy);
    print_gaps(verdicts);
    print_entries(entries_of(verdicts, ENTRIES_OF_WARNINGS), "WARN", YELLOW);
    print_coverage(verdicts);
    print_verdict_table(verdicts);
    print_worst_errors(verdicts);
    print_missing_golden(verdicts);
    print_unreached(verdicts);
    size_t cached = 0;
    EACH (verdict, verdicts)
        cached += verdict->is_cached;
    print_cached(stdout, cached, verdicts.count);
    if (known.count)
        printf("Known faults: %s.\n", kinds_text(known));
    if (faults.count > FEW_FAILURES)
        printf("Faults: %s.\n", kinds_text(faults));
    printf("%s\n", totals_text(verdicts, gone));
}
