/* The result of `check` for a pull request or a job summary. */
#include <string.h>

#include "entries.h"
#include "report.h"

/* GitHub takes 1 MiB for a job summary. */
enum { MOST_WHOLE_REPORTS = 50, MOST_TABLE_ROWS = 500 };

static void print_entry_table(entry_list entries)
{
    printf("| function | kind | on | what happened |\n|---|---|---|---|\n");
    for (size_t i = 0; i < entries.count && i < MOST_TABLE_ROWS; i++) {
        const struct entry *entry = &entries.items[i];
        printf("| %s | %s | %s | %s |\n", markdown_escaped(culprit_of(entry)), kind_of_entry(entry),
               markdown_escaped(join(entry->builds, "; ")),
               markdown_escaped(entry->failure ? entry->failure->message
                                               : gap_of(entry->verdict).message));
    }
    if (entries.count > MOST_TABLE_ROWS)
        printf("| and %zu more | | | |\n", entries.count - MOST_TABLE_ROWS);
    printf("\n");
}

static void print_whole_report(const struct entry *entry)
{
    const char *report = valid_utf8(failure_text(entry->failure, false)), *fence = "```";
    while (strstr(report, fence))
        fence = format("%s`", fence);
    printf("<details><summary>%s</summary>\n\n%s\n%s%s\n\n</details>\n\n",
           xml_escaped(culprit_of(entry)), fence, report, fence);
}

static void print_folded(const char *title, entry_list entries)
{
    if (entries.count == 0)
        return;
    printf("<details><summary>%s: %s</summary>\n\n", title, kinds_text(entries));
    print_entry_table(entries);
    printf("</details>\n\n");
}

static void print_counts(verdict_list verdicts)
{
    static const enum status columns[] = {STATUS_PASS, STATUS_FAIL, STATUS_KNOWN, STATUS_UNCHECKED};
    strings targets = {0};
    EACH (verdict, verdicts)
        add_unique(&targets, target_name_of(verdict));
    printf("| target | passed | failed | known | unchecked |\n|---|--:|--:|--:|--:|\n");
    EACH (target, targets) {
        verdict_list own = {0};
        EACH (verdict, verdicts)
            if (equal(target_name_of(verdict), *target))
                PUSH(own, *verdict);
        printf("| %s |", markdown_escaped(*target));
        for (size_t i = 0; i < COUNT_OF(columns); i++)
            printf(" %zu |", count_status(own, columns[i]));
        printf("\n");
    }
}

void report_verdicts_markdown(verdict_list verdicts, strings gone)
{
    printf("## lanecheck: %s\n\n", totals_text(verdicts, gone));
    entry_list faults = entries_of(verdicts, ENTRIES_OF_FAULTS);
    const struct entry *first = faults.items;
    for (entry_list group; (group = take_kind(&faults)).count;) {
        printf("### %s: %s\n\n", kind_of_entry(group.items), plural(group.count, "fault"));
        print_entry_table(group);
        EACH (entry, group)
            if (entry - first < MOST_WHOLE_REPORTS)
                print_whole_report(entry);
    }
    if (gone.count)
        printf("### Gone\n\n");
    EACH (line, gone)
        printf("- %s: %s\n%s", markdown_escaped(*line), gone_remedy,
               line == &gone.items[gone.count - 1] ? "\n" : "");
    const entry_list gaps = entries_of(verdicts, ENTRIES_OF_GAPS);
    if (gaps.count) {
        printf("### Unchecked\n\n");
        print_entry_table(gaps);
    }
    print_folded("Warnings", entries_of(verdicts, ENTRIES_OF_WARNINGS));
    print_folded("Known faults", entries_of(verdicts, ENTRIES_OF_KNOWN));
    print_counts(verdicts);
}
