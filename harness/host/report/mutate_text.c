#include <inttypes.h>
#include <sys/param.h>

#include "report.h"

static const char *before_of(const struct survivor *survivor)
{
    return instruction_text(survivor->mutation.substitute.original);
}

static const char *offset_of(const struct survivor *survivor)
{
    const struct mutation *mutation = &survivor->mutation;
    return format("%s+0x%" PRIx64, mutation->function->name,
                  mutation->substitute.original->address - mutation->function->start);
}

static void print_survivors(const struct score *score)
{
    printf("%sSurvivors of %s%s, as %s on %s\n", colour(BOLD), score->verdict.function->name,
           colour(PLAIN), score->verdict.kernel->name, build_text(score->verdict.build, 0));
    int offset_width = 0, before_width = 0;
    EACH (survivor, score->survivors) {
        offset_width = wider(offset_width, offset_of(survivor));
        before_width = wider(before_width, before_of(survivor));
    }
    const char *line = NULL;
    EACH (survivor, score->survivors) {
        const struct location *at = &survivor->location;
        const char *here = at->file ? format("%s:%d", at->file, at->line) : "no source line";
        if (!equal(here, line))
            printf("  %s\n", here);
        line = here;
        printf("    %s%-*s%s  %-*s  ->  %s%s\n", colour(DIM), offset_width, offset_of(survivor),
               colour(PLAIN), before_width, before_of(survivor), survivor->mutation.after,
               survivor->has_run ? "" : "  (never ran)");
    }
    printf("\n");
}

/* Rounded down, so that 100% means all. */
static const char *percent_text(size_t killed, size_t mutants)
{
    const size_t tenths = mutants ? 1000 * killed / mutants : 0;
    return mutants ? format("%zu.%zu%%", tenths / 10, tenths % 10) : "-";
}

static const char *names_of(const struct score *score, const int widths[2])
{
    const struct verdict *verdict = &score->verdict;
    return format("%-*s  %-*s  %s", widths[0], verdict->kernel->name, widths[1],
                  verdict->function->name, build_text(verdict->build, 0));
}

static void print_scores(score_list scores)
{
    static const char titles[] = "  mutants  killed  survivors   score";
    int widths[] = {wider(0, "kernel"), wider(0, "variant")}, width = 0;
    EACH (score, scores) {
        widths[0] = wider(widths[0], score->verdict.kernel->name);
        widths[1] = wider(widths[1], score->verdict.function->name);
    }
    EACH (score, scores)
        width = wider(width, names_of(score, widths));
    /* Where the terminal is too narrow, the figures go below the names. */
    if (width > output_columns() - wider(0, titles)) {
        width = MAX(output_columns() - wider(0, titles), 0);
        widths[0] = widths[1] = 0;
    }
    printf("%s", colour(BOLD));
    print_name(format("%-*s  %-*s  build", widths[0], "kernel", widths[1], "variant"), width);
    printf("%s%s\n", titles, colour(PLAIN));
    EACH (score, scores) {
        print_name(names_of(score, widths), width);
        if (score->verdict.failure)
            printf("  %snot scored: it fails unmutated%s\n", colour(RED), colour(PLAIN));
        else
            printf("  %7zu  %6zu  %9zu  %6s\n", score->mutants, score->killed,
                   score->survivors.count, percent_text(score->killed, score->mutants));
    }
}

void report_scores_text(score_list scores)
{
    size_t mutants = 0, killed = 0;
    EACH (score, scores) {
        mutants += score->mutants;
        killed += score->killed;
        if (score->survivors.count)
            print_survivors(score);
    }
    EACH (score, scores) {
        if (score->verdict.failure) {
            print_failure(stdout, &score->verdict);
            printf("\n");
        }
        print_gaps((verdict_list){&score->verdict, 1, 1});
    }
    print_scores(scores);
    if (mutants)
        printf("\n%zu of %s killed (%s)\n", killed, plural(mutants, "mutant"),
               percent_text(killed, mutants));
}
