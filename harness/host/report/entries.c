#include "entries.h"

#include "../result/explain.h"
#include "report.h"

const char gone_remedy[] =
    "this known fault no longer shows; remove its line, or run --save-known again";

static const char *signature_of(const struct verdict *verdict, const struct failure *failure,
                                enum entry_sort sort)
{
    if (!failure)
        return format("%s %s %s", verdict->kernel->name, row_name_of(verdict),
                      gap_of(verdict).message);
    const struct outcome *outcome = &failure->outcome;
    const bool is_warning = lc_kinds[outcome->fault.kind].is_warning;
    return format(
        "%s %s %d %s %s", verdict->kernel->name, verdict->function->name, outcome->fault.kind,
        is_warning ? "" : outcome->fault.subject,
        is_warning || sort == ENTRIES_OF_KNOWN ? "" : settings_text(settings_of(outcome, false)));
}

static failure_list failures_for(const struct verdict *verdict, enum entry_sort sort)
{
    failure_list gaps = {0};
    if (sort != ENTRIES_OF_GAPS)
        return sort == ENTRIES_OF_FAULTS  ? faults_of(verdict)
               : sort == ENTRIES_OF_KNOWN ? verdict->known
                                          : verdict->warnings;
    if (!verdict->failure && fails_run(verdict))
        PUSH(gaps, NULL);
    return gaps;
}

static unsigned rank_of(const struct entry *entry)
{
    return entry->failure ? (unsigned)entry->failure->outcome.fault.kind
                          : (unsigned)gap_of(entry->verdict).reason;
}

entry_list entries_of(verdict_list verdicts, enum entry_sort sort)
{
    struct table seen = {0};
    LIST(struct entry *) found = {0};
    EACH (verdict, verdicts) {
        const failure_list failures = failures_for(verdict, sort);
        EACH (failure, failures) {
            const char *signature = signature_of(verdict, *failure, sort);
            struct entry *entry = look_up(&seen, signature);
            if (!entry) {
                entry = allocate(sizeof *entry);
                *entry = (struct entry){.verdict = verdict, .failure = *failure};
                store(&seen, signature, entry);
                PUSH(found, entry);
            }
            if (verdict->build)
                PUSH(entry->builds, build_text(verdict->build, verdict->vector_bits));
        }
    }
    entry_list entries = {0};
    for (unsigned rank = 0; rank < LC_KINDS; rank++)
        EACH (entry, found)
            if (rank_of(*entry) == rank)
                PUSH(entries, **entry);
    return entries;
}

entry_list take_kind(entry_list *rest)
{
    entry_list group = {.items = rest->items};
    while (group.count < rest->count && rank_of(&rest->items[group.count]) == rank_of(rest->items))
        group.count++;
    rest->items += group.count;
    rest->count -= group.count;
    return group;
}

const char *kind_of_entry(const struct entry *entry)
{
    return entry->failure ? kind_name(entry->failure->outcome.fault.kind)
                          : reason_names[gap_of(entry->verdict).reason];
}

const char *culprit_of(const struct entry *entry)
{
    const char *culprit = entry->failure ? entry->failure->culprit : "";
    return equal(culprit, "spec") ? format("the spec of %s", entry->verdict->kernel->name)
           : equal(culprit, "reference")
               ? format("the reference %s", entry->verdict->function->name)
               : row_name_of(entry->verdict);
}

const char *kinds_text(entry_list entries)
{
    strings parts = {0};
    for (entry_list group; (group = take_kind(&entries)).count;)
        PUSH(parts, format("%zu %s", group.count, kind_of_entry(group.items)));
    return join(parts, ", ");
}

const char *totals_text(verdict_list verdicts, strings gone)
{
    const size_t known = count_status(verdicts, STATUS_KNOWN),
                 unchecked = count_status(verdicts, STATUS_UNCHECKED),
                 warnings = entries_of(verdicts, ENTRIES_OF_WARNINGS).count;
    uint64_t cases = 0;
    EACH (verdict, verdicts)
        cases += verdict->cases;
    return format("%zu passed, %zu failed%s%s%s%s (%s)", count_status(verdicts, STATUS_PASS),
                  count_status(verdicts, STATUS_FAIL), known ? format(", %zu known", known) : "",
                  unchecked ? format(", %zu unchecked", unchecked) : "",
                  gone.count ? format(", %s gone", plural(gone.count, "known fault")) : "",
                  warnings ? format(", %s", plural(warnings, "warning")) : "",
                  plural(cases, "case"));
}
