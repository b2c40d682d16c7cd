#include "golden_report.h"

#include <stdio.h>

#include "../base/file.h"

void report_orphans(strings paths)
{
    EACH (path, paths)
        note("%s is an orphan: no spec beside it has a kernel of that name; rename or move it "
             "after its kernel, or delete it",
             shown_path(*path));
}

void report_golden_notes(const struct golden_run *run)
{
    if (run->stand_in)
        note("%s stands in for the host, where %s", run->stand_in->name, run->host_error);
    EACH (update, run->updates) {
        EACH (remark, update->remarks)
            note("%s:%d: %s", shown_path(update->path), remark->line, remark->message);
        if (update->copy)
            note("the old file is kept as %s", shown_path(update->copy));
    }
    EACH (path, run->unused.elsewhere)
        note("%s was left alone: its kernel is not built here; name its sources or its --target",
             shown_path(*path));
    report_orphans(run->unused.orphans);
}

void report_golden_changes(verdict_list verdicts)
{
    size_t changed = 0, unchanged = 0;
    EACH (verdict, verdicts) {
        unchanged += equal(verdict->change, "unchanged");
        if (!verdict->change || equal(verdict->change, "unchanged"))
            continue;
        printf("%-7s %s (%s)\n", verdict->change, verdict->kernel->name,
               shown_path(golden_path(verdict->kernel)));
        changed++;
    }
    printf("%s written, %zu unchanged\n", plural(changed, "golden file"), unchanged);
}
