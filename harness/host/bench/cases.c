#include "cases.h"

#include "../base/file.h"
#include "../image/own_code.h"
#include "../result/explain.h"
#include "../session/session.h"
#include "../shrink/failure.h"
#include "counter.h"
#include "grid.h"
#include "timing.h"

enum { MAX_DRAW_ATTEMPTS = 2000 };

struct bench {
    const struct request *request;
    const struct build *build;
    struct guest *guest;
    struct counter counter;
    struct task *task;   /* the current one */
    grid grid;           /* of the current LC_BENCH */
    size_t case_index;   /* among all of the kernel's */
    const char *dropped; /* why the latest case that lc_assume drops has no rows */

    const char *error; /* ends the work */
};

static uint64_t code_bytes(struct bench *bench, const struct function *function)
{
    uint64_t bytes = 0;
    struct footprint *footprint = &bench->task->key.footprint;
    const symbol_list functions = own_functions(bench->counter.listing, function->address, 0);
    EACH (item, functions) {
        bytes += bytes_of(bench->counter.listing, *item);
        /* Code may run on into the next section, where no relocation points. */
        footprint->is_known &= has_address(footprint, (*item)->start);
    }
    return bytes;
}

/* What a case leaves out takes the typical draw, or the first after it that the spec accepts. */
static const char *check_case(struct bench *bench, const struct kernel *kernel,
                              struct single_case *single, struct outcome *outcome)
{
    while (run_case(bench->guest, kernel, single, outcome) == LC_DROPPED &&
           single->seed < MAX_DRAW_ATTEMPTS)
        single->seed++;
    if (outcome->fault.cause == LC_ASSUMED_AWAY)
        bench->dropped = format(
            "%s:%d: %s: lc_assume drops the case '%s'; give parameters that the spec accepts",
            shown_path(kernel->file), kernel->line, kernel->name, settings_text(single->settings));
    return outcome->fault.cause == LC_ASSUMED_AWAY ? NULL : error_in(kernel, outcome);
}

static const char *find_costs(struct bench *bench, struct row *rows, struct single_case single)
{
    const struct request *request = bench->request;
    const struct kernel *kernel = rows->verdict.kernel;
    struct outcome sized = {0};
    single.action = LC_ACTION_MEASURE;
    mute_guest(bench->guest, true);
    run_case(bench->guest, kernel, &single, &sized);
    struct measured measured = {0};
    const char *error = error_in(kernel, &sized);
    if (!error && request->measure)
        error = time_case(bench->guest, kernel, single, &measured);
    mute_guest(bench->guest, false);
    if (error)
        return error;
    const uint64_t bytes = code_bytes(bench, rows->verdict.function);
    for (size_t i = 0; i < bench->counter.cores.count; i++) {
        rows[i].stack_bytes = sized.count;
        rows[i].code_bytes = bytes;
        rows[i].measured = measured;
    }
    return count_case(&bench->counter, rows, single, &sized,
                      request->annotate && (rows->role == ROW_VARIANT || request->variants.count));
}

static const char *row_name(const struct build *build, const struct kernel *kernel, size_t function)
{
    return build->recipe.vectorises_references ? AUTO_ROW : kernel->functions.items[function].name;
}

struct row blank_row(const struct build *build, const struct kernel *kernel, size_t function,
                     settings params)
{
    return (struct row){
        .verdict = {.build = build,
                    .vector_bits = kernel->lengths.items[0],
                    .kernel = kernel,
                    .function = &kernel->functions.items[function],
                    .settled = ALL_CHECKS, /* a benchmark checks only its own case */
                    .cases = 1},
        .role = build->recipe.vectorises_references ? ROW_AUTO
                : function                          ? ROW_VARIANT
                                                    : ROW_REFERENCE,
        .name = row_name(build, kernel, function),
        .params = params,
        .params_text = settings_text(params)};
}

static settings params_of(const struct outcome *outcome)
{
    settings params = settings_of(outcome, false);
    EACH (draw, outcome->draws)
        if (draw->kind == LC_DRAW_KNOB && draw->is_pinned)
            PUSH(params, setting_of(draw, LC_SET_EXACT));
    return params;
}

static void find_axis(grid whole, const struct outcome *outcome, struct row *row)
{
    size_t most = 1;
    row->elements = 1;
    EACH (draw, outcome->draws) {
        if (draw->kind != LC_DRAW_SIZE)
            continue;
        row->elements *= (double)(uint64_t)draw->value;
        if (alternatives_of(whole, draw->name) > most) {
            most = alternatives_of(whole, draw->name);
            row->axis = draw->name;
        }
    }
}

/* One for each core. */
static struct row *add_rows(struct bench *bench, struct row row)
{
    row_list *rows = &bench->task->rows;
    for (; row.core_index < bench->counter.cores.count; row.core_index++) {
        row.estimate = bench->counter.cores.items[row.core_index].blank;
        PUSH(*rows, row);
    }
    return rows->items + rows->count - row.core_index;
}

static const char *about_bench(const struct kernel *kernel, const char *mistake)
{
    return mistake
               ? format("%s: LC_BENCH of %s: %s", shown_path(kernel->file), kernel->name, mistake)
               : NULL;
}

/* False if there is no point in going on to the case's other functions. */
static bool bench_function(struct bench *bench, const struct kernel *kernel,
                           struct single_case *single)
{
    struct outcome outcome = {0};
    bench->error = check_case(bench, kernel, single, &outcome);
    if (bench->error || outcome.fault.cause == LC_ASSUMED_AWAY)
        return false;
    bench->task->changes_statics |= outcome.has_changed_statics;
    const bool has_passed = outcome.fault.kind == LC_PASS;
    const uint32_t function = has_passed ? single->function : outcome.fault.function;
    struct row row = blank_row(bench->build, kernel, function, params_of(&outcome));
    row.case_index = bench->case_index;
    find_axis(bench->grid, &outcome, &row);
    if (!has_passed) {
        row.verdict.failure =
            diagnose_failure(bench->request, bench->guest, kernel, NULL, NULL, &outcome);
        add_rows(bench, row);
        bench->error = guest_error(bench->guest);
        return function != 0 && !bench->error;
    }
    add_usage(&bench->task->usage, outcome.usage);
    bench->task->has_printed |= has_printed(bench->guest);
    if (!bench->request->settings.count)
        bench->error = about_bench(kernel, find_unused_setting(single->settings, outcome.usage));
    if (!bench->error)
        bench->error = find_costs(bench, add_rows(bench, row), *single);
    return !bench->error;
}

static void bench_case(struct bench *bench, const struct kernel *kernel, settings chosen)
{
    struct single_case single = {.mode = LC_MODE_TYPICAL, .settings = chosen};
    const size_t functions =
        bench->build->recipe.vectorises_references ? 1 : kernel->functions.count;
    for (bool goes_on = true; goes_on && single.function < functions; single.function++)
        if (matches(bench->request->variants, row_name(bench->build, kernel, single.function)))
            goes_on = bench_function(bench, kernel, &single);
    bench->case_index++;
}

/* A grid may have combinations that lc_assume drops, but not only those. */
static void bench_grid(struct bench *bench, const struct kernel *kernel, const char *written)
{
    settings own = {0};
    bench->grid = (grid){0};
    add_to_grid(&bench->grid, bench->request->settings); /* the command has checked these */
    const char *mistake = parse_settings(written, &own);
    bench->error = about_bench(kernel, mistake ? mistake : add_to_grid(&bench->grid, own));

    const size_t rows = bench->task->rows.count;
    bench->dropped = NULL;
    for (size_t i = 0; !bench->error && i < cases_in(bench->grid); i++)
        bench_case(bench, kernel, case_of_grid(bench->grid, i));
    if (!bench->error && bench->task->rows.count == rows)
        bench->error = bench->dropped;
}

/* --set goes on top of the first LC_BENCH alone. A kernel without any gets the typical case. */
static void bench_kernel(struct bench *bench, const struct kernel *kernel)
{
    name_progress(format("%s on %s", kernel->name, bench->build->recipe.target->name));
    const size_t grids =
        kernel->benches.count && !bench->request->settings.count ? kernel->benches.count : 1;
    bench->case_index = 0;
    for (size_t i = 0; i < grids && !bench->error; i++)
        bench_grid(bench, kernel, kernel->benches.count ? kernel->benches.items[i] : "");
}

/* A kernel is measured at its first vector length. */
static bool is_due(const struct task *task, unsigned vector_bits)
{
    return !task->is_cached && task->kernel->lengths.items[0] == vector_bits;
}

static const char *bench_at(const struct request *request, const struct build *build,
                            task_list tasks, unsigned vector_bits)
{
    bool has_work = false;
    EACH (task, tasks)
        has_work |= is_due(task, vector_bits);
    if (!has_work)
        return NULL;

    struct bench bench = {.request = request,
                          .build = build,
                          .guest = open_guest((struct guest_options){.build = build,
                                                                     .vector_bits = vector_bits,
                                                                     .timeout = request->timeout})};
    open_counter(&bench.counter, request, build, vector_bits);
    EACH (task, tasks) {
        bench.task = task;
        if (is_due(task, vector_bits))
            bench_kernel(&bench, task->kernel);
    }
    close_guest(bench.guest);
    close_counter(&bench.counter);
    return bench.error;
}

const char *bench_build(const struct request *request, const struct build *build, task_list tasks)
{
    const length_list lengths = lengths_to_run(build->recipe.target, request->vector_bits);
    const char *error = NULL;
    EACH (bits, lengths)
        error = error ? error : bench_at(request, build, tasks, *bits);
    return error;
}
