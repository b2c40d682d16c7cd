#include "../result/explain.h"
#include "entries.h"
#include "report.h"

static const char *all_text(const char *label, failure_list failures)
{
    text all = {0};
    EACH (failure, failures)
        append(&all, "%s %s\n%s", label, kind_name((*failure)->outcome.fault.kind),
               failure_text(*failure, false));
    return text_of(&all);
}

static void print_testcase(const struct verdict *verdict, const char *suite)
{
    const struct failure *failure = verdict->failure;
    printf("    <testcase classname=\"%s\" name=\"%s\" time=\"0\"",
           xml_escaped(format("%s.%s", suite, verdict->kernel->name)),
           xml_escaped(row_name_of(verdict)));
    if (status_of(verdict) == STATUS_PASS && verdict->warnings.count == 0 && !verdict->is_cached) {
        printf("/>\n");
        return;
    }
    printf(">\n");
    if (failure)
        printf("      <failure type=\"%s\" message=\"%s\">%s</failure>\n",
               kind_name(failure->outcome.fault.kind), xml_escaped(failure->message),
               xml_escaped(verdict->faults.count > 1 ? all_text("FAIL", verdict->faults)
                                                     : failure_text(failure, false)));
    if (status_of(verdict) == STATUS_UNCHECKED) {
        const struct gap gap = gap_of(verdict);
        printf("      <%s message=\"%s\"/>\n",
               gap.is_allowed ? "skipped" : "error type=\"unchecked\"",
               xml_escaped(format("unchecked, %s: %s", reason_names[gap.reason], gap.message)));
    }
    if (status_of(verdict) == STATUS_KNOWN)
        printf("      <skipped message=\"known: %s\"/>\n",
               xml_escaped(verdict->known.items[0]->message));
    if (verdict->is_cached)
        printf("      <system-out>cached</system-out>\n");
    if (verdict->warnings.count)
        printf("      <system-out>%s</system-out>\n",
               xml_escaped(all_text("WARN", verdict->warnings)));
    printf("    </testcase>\n");
}

/* An unchecked row is an error, or skipped if that is allowed. */
static size_t count_errors(verdict_list verdicts)
{
    size_t errors = 0;
    EACH (verdict, verdicts)
        errors += !verdict->failure && fails_run(verdict);
    return errors;
}

static const char *suite_name(const struct verdict *verdict)
{
    if (!verdict->build)
        return reason_names[REASON_NO_TARGET];
    const struct recipe *recipe = &verdict->build->recipe;
    return format("%s%s-%s-%s", recipe->target->name,
                  verdict->vector_bits ? format("-%u", verdict->vector_bits) : "", recipe->compiler,
                  recipe->opt);
}

static void print_suite(verdict_list verdicts)
{
    const char *name = suite_name(verdicts.items);
    printf("  <testsuite name=\"%s\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" "
           "time=\"0\">\n",
           xml_escaped(name), verdicts.count, count_status(verdicts, STATUS_FAIL),
           count_errors(verdicts),
           count_status(verdicts, STATUS_UNCHECKED) - count_errors(verdicts) +
               count_status(verdicts, STATUS_KNOWN));
    EACH (verdict, verdicts)
        print_testcase(verdict, name);
    printf("  </testsuite>\n");
}

static void print_gone(strings gone)
{
    printf("  <testsuite name=\"known\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"0\" "
           "time=\"0\">\n",
           gone.count, gone.count);
    EACH (line, gone)
        printf("    <testcase classname=\"known\" name=\"%s\" time=\"0\">\n"
               "      <failure type=\"gone\" message=\"%s\"/>\n    </testcase>\n",
               xml_escaped(*line), gone_remedy);
    printf("  </testsuite>\n");
}

void report_verdicts_junit(verdict_list verdicts, strings gone)
{
    printf("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
           "<testsuites name=\"lanecheck\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n",
           verdicts.count + gone.count, count_status(verdicts, STATUS_FAIL) + gone.count,
           count_errors(verdicts));
    for (size_t start = 0, end = 0; start < verdicts.count; start = end) {
        struct verdict *first = &verdicts.items[start];
        while (end < verdicts.count && verdicts.items[end].build == first->build &&
               verdicts.items[end].vector_bits == first->vector_bits)
            end++;
        print_suite((verdict_list){.items = first, .count = end - start});
    }
    if (gone.count)
        print_gone(gone);
    printf("</testsuites>\n");
}
