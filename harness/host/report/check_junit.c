#include "../result/explain.h"
#include "report.h"

static const char *all_text(const char *label, failure_list failures)
{
    text all = {0};
    EACH (failure, failures)
        append(&all, "%s %s\n%s", label, kind_name((*failure)->outcome.fault.kind),
               failure_text(*failure, false));
    return text_of(&all);
}

static void print_case(const struct verdict *verdict, const char *suite)
{
    const struct failure *failure = verdict->failure;
    printf("    <testcase classname=\"%s\" name=\"%s\" time=\"0\"",
           xml_escaped(format("%s.%s", suite, verdict->kernel->name)),
           xml_escaped(verdict->function->name));
    if (!failure && verdict->warnings.count == 0) {
        printf("/>\n");
        return;
    }
    printf(">\n");
    if (failure)
        printf("      <failure type=\"%s\" message=\"%s\">%s</failure>\n",
               kind_name(failure->outcome.fault.kind), xml_escaped(failure->message),
               xml_escaped(verdict->faults.count > 1 ? all_text("FAIL", verdict->faults)
                                                     : failure_text(failure, false)));
    if (verdict->warnings.count)
        printf("      <system-out>%s</system-out>\n",
               xml_escaped(all_text("WARN", verdict->warnings)));
    printf("    </testcase>\n");
}

static void print_suite(verdict_list verdicts)
{
    const struct recipe *recipe = &verdicts.items->build->recipe;
    const unsigned bits = verdicts.items->vector_bits;
    const char *name = format("%s%s-%s-%s", recipe->target->name, bits ? format("-%u", bits) : "",
                              recipe->compiler, recipe->opt);
    printf("  <testsuite name=\"%s\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"0\" "
           "time=\"0\">\n",
           xml_escaped(name), verdicts.count, count_failures(verdicts));
    EACH (verdict, verdicts)
        print_case(verdict, name);
    printf("  </testsuite>\n");
}

void report_verdicts_junit(verdict_list verdicts)
{
    printf("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
           "<testsuites name=\"lanecheck\" tests=\"%zu\" failures=\"%zu\" errors=\"0\">\n",
           verdicts.count, count_failures(verdicts));
    for (size_t start = 0, end = 0; start < verdicts.count; start = end) {
        struct verdict *first = &verdicts.items[start];
        while (end < verdicts.count && verdicts.items[end].build == first->build &&
               verdicts.items[end].vector_bits == first->vector_bits)
            end++;
        print_suite((verdict_list){.items = first, .count = end - start});
    }
    printf("</testsuites>\n");
}
