#include <string.h>

#include "../base/file.h"
#include "../bench/baseline_gate.h"
#include "../bench/bench.h"
#include "../bench/grid.h"
#include "../bench/revision.h"
#include "../report/report.h"
#include "../target/tool.h"
#include "commands.h"

/* Before anything is built. */
static void require_fitting_targets(const struct session *session)
{
    EACH (recipe, session->recipes) {
        const struct target *target = recipe->target;
        if (is_native(target) && !session->request->measure)
            die("bench needs QEMU to count, and the target %s runs natively; --measure times it",
                target->name);
        if ((target->cpu || target->board) && session->request->measure)
            die("%s runs under emulation, where a time would measure the emulator; give --measure "
                "a --target without 'cpu' and 'board', or host",
                target->name);
        EACH (core, session->request->cores)
            if (!find_core(target, *core) && !is_native(target))
                die("--core: %s", blank_estimate(target, *core).why_none);
    }
}

static bool print_failures(FILE *to, const struct bench_results *results)
{
    bool has_failed = false;
    EACH (row, results->rows) {
        has_failed |= row->verdict.failure != NULL;
        if (row->verdict.failure && row->core_index == 0)
            print_failure(to, &row->verdict);
    }
    return has_failed;
}

static void report(const char *format, const struct bench_results *results)
{
    if (equal(format, "json"))
        report_bench_json(results);
    else if (equal(format, "csv"))
        report_bench_csv(results);
    else if (equal(format, "html"))
        report_bench_html(results);
    else if (equal(format, "markdown"))
        report_bench_markdown(results);
    else
        report_bench_text(results);
}

static void require_fitting_options(const struct request *request)
{
    const char *mistake = add_to_grid(&(grid){0}, request->settings);
    if (mistake)
        die("--set: %s", mistake);
    if (request->baseline && request->against)
        die("--baseline and --against both name what to compare with; give only one");
}

int bench_command(const struct request *request)
{
    struct baseline stored = {0};
    require_fitting_options(request);
    die_on(request->baseline ? read_baseline(request->baseline, &stored) : NULL);
    const struct revision revision =
        request->against ? find_revision(request) : (struct revision){0};
    struct request with_compilers = *request;
    if (!request->compilers.count)
        with_compilers.compilers =
            split(find_llvm_tool("clang", "clang").path ? "gcc clang" : "gcc", " ");
    EACH (compiler, with_compilers.compilers) /* the revision runs in another directory */
        if (request->against && strchr(*compiler, '/'))
            *compiler = resolve_path(working_directory(), *compiler);
    struct session session = plan_session(&with_compilers);
    require_fitting_targets(&session);
    add_auto_recipes(&session);
    build_session(&session);

    struct bench_results results = {0};
    die_on(bench_session(&session, &results));
    if (request->against)
        stored = baseline_at(&revision, &session);
    const struct baseline run = baseline_of(&results);
    const struct scope scope = scope_of(&session, &run, &results);

    /* The report shows what the comparison finds, but the comparison's own lines come last. */
    text findings = {0};
    results.baseline = stored.name;
    const enum gate gate = stored.name ? compare_baselines(&findings, &stored, &scope,
                                                           request->threshold, &results.gone)
                                       : GATE_PASSED;

    FILE *remarks = equal(request->format, "text") ? stdout : stderr;
    const bool has_failed = print_failures(remarks, &results);
    report(request->format, &results);
    size_t cached = 0;
    EACH (row, results.rows)
        cached += row->verdict.is_cached;
    if (!equal(request->format, "json"))
        print_cached(remarks, cached, results.rows.count);
    fputs(text_of(&findings), remarks);

    if (request->save && (has_failed || gate != GATE_PASSED))
        note("%s was not written, because %s failed", request->save,
             has_failed ? "a check" : "the comparison with the baseline");
    else if (request->save)
        save_baseline(request->save, &scope);
    if (has_failed || gate == GATE_FAILED)
        return EXIT_FAILED;
    if (gate == GATE_COMPARED_NOTHING)
        die("no row of %s matches this run, so nothing was compared; %s", stored.name,
            request->against ? "choose a revision that has these kernels and cases"
                             : "use the options that made it, or write it anew with --save");
    return EXIT_PASSED;
}
