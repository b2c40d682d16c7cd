#include "../golden/golden.h"
#include "../base/file.h"
#include "../report/report.h"
#include "commands.h"

static void print_changes(verdict_list verdicts)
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

int golden_command(const struct request *request)
{
    struct golden_run run = {0};
    const char *error = run_golden(request, &run);
    EACH (line, run.notes)
        note("%s", *line);
    const bool lists_changes = request->update && equal(request->format, "text");
    if (lists_changes && run.verdicts.count)
        print_changes(run.verdicts);
    die_on(error);
    return lists_changes && count_status(run.verdicts, STATUS_FAIL) == 0
               ? EXIT_PASSED
               : report_verdicts(request, run.verdicts, (strings){0});
}
