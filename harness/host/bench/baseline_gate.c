#include "baseline_gate.h"

#include <stdlib.h>

struct comparison {
    text *to;
    double threshold;
    size_t compared, worse, better, without_cycles;
    strings other_models; /* what the stored rows had, and what these have */
};

static void compare_compilers(text *to, const struct baseline *stored, const struct baseline *run)
{
    const char *name;
    json_t *version;
    json_object_foreach(run->tools, name, version)
    {
        const char *then = json_string_value(json_object_get(stored->tools, name));
        if (!equal(then, json_string_value(version)))
            append(
                to,
                "note: the baseline was made %s, and this run with version %s; a difference may be "
                "the compiler's\n",
                then ? format("with %s %s", name, then) : format("without %s", name),
                json_string_value(version));
    }
}

/* 1 for worse, -1 for better. */
static int compare_cost(const struct comparison *comparison, const char *label, const char *unit,
                        json_int_t then, json_int_t now, double error)
{
    const double percent = percent_change((uint64_t)then, (uint64_t)now);
    if (percent <= comparison->threshold)
        return -(now < then);
    append(comparison->to, "regression: %s: %lld -> %lld %s (%+.2f%%)%s\n", label, then, now, unit,
           percent,
           percent < 100 * error ? "; on hardware it is undecided, being within the model's error"
                                 : "");
    return 1;
}

static bool is_same_model(const struct stored_row *then, const struct stored_row *now)
{
    return equal(then->core, now->core) && equal(then->model, now->model);
}

static int compare_cycles(struct comparison *comparison, const struct stored_row *then,
                          const struct stored_row *now)
{
    if (!then->cycles)
        return 0;
    /* Another model's cycles are not compared, but a core that has lost its model fails. */
    if (!equal(then->core, now->core) || (now->model && !is_same_model(then, now))) {
        comparison->without_cycles++;
        add_unique(&comparison->other_models,
                   format("%s by %s, and this run %s by %s", then->core ? then->core : "no core",
                          then->model ? then->model : "an unnamed model",
                          now->core ? now->core : "no core", now->model ? now->model : "no model"));
        return 0;
    }
    if (now->cycles)
        return compare_cost(comparison, now->label, format("modelled cycles on %s", now->core),
                            then->cycles, now->cycles, now->error);
    append(comparison->to, "regression: %s: %lld modelled cycles -> none, because %s\n", now->label,
           then->cycles, now->why_no_cycles);
    return 1;
}

static void compare_row(struct comparison *comparison, const struct stored_row *then,
                        const struct stored_row *now)
{
    const int instructions = compare_cost(comparison, now->label, "instructions",
                                          then->instructions, now->instructions, 0);
    const int cycles = compare_cycles(comparison, then, now);
    const enum trend change = instructions > 0 || cycles > 0 ? WORSE
                              : instructions + cycles < 0    ? BETTER
                                                             : SAME;
    comparison->compared++;
    comparison->worse += change == WORSE;
    comparison->better += change == BETTER;
    if (now->source)
        now->source->before =
            (struct before){change, (uint64_t)then->instructions,
                            is_same_model(then, now) ? (uint64_t)then->cycles : 0};
}

/* Those that the run's options left out are named by kernel and build, as they may be thousands. */
static void name_unmatched(text *to, const struct baseline *stored, const bool *is_matched,
                           const struct scope *scope, strings *gone)
{
    strings builds = {0}, unknown_kernels = {0};
    size_t not_run = 0;
    EACH (row, stored->rows) {
        if (is_matched[row - stored->rows.items])
            continue;
        if (is_in_scope(scope, stored, row)) {
            append(to, "gone: %s\n", row->label);
            PUSH(*gone, row->label);
            continue;
        }
        not_run++;
        add_unique(&builds, format("%s with %s -%s", row->target, row->compiler, row->opt));
        if (!contains(scope->kernels, row->kernel) && matches(scope->request->kernels, row->kernel))
            add_unique(&unknown_kernels, row->kernel);
    }
    if (not_run)
        append(to, "note: %s of the baseline did not run, from %s\n", plural(not_run, "row"),
               join(builds, ", "));
    if (unknown_kernels.count)
        append(to, "note: no spec of this run has %s\n", join(unknown_kernels, ", "));
}

enum gate compare_baselines(text *to, const struct baseline *stored, const struct scope *scope,
                            double threshold, strings *gone)
{
    const struct baseline *run = scope->run;
    struct comparison comparison = {.to = to, .threshold = threshold};
    const struct stored_row **partners = match_rows(stored, run, true);
    bool *is_matched = allocate(stored->rows.count * sizeof *is_matched);
    compare_compilers(to, stored, run);
    for (size_t i = 0; i < run->rows.count; i++) {
        if (!partners[i]) {
            append(to, "added: %s\n", run->rows.items[i].label);
            continue;
        }
        is_matched[partners[i] - stored->rows.items] = true;
        compare_row(&comparison, partners[i], &run->rows.items[i]);
    }
    name_unmatched(to, stored, is_matched, scope, gone);
    EACH (models, comparison.other_models)
        append(to, "note: the baseline models %s\n", *models);
    if (comparison.without_cycles)
        append(to,
               "note: in %s, cycles are not compared, but only instructions; --save renews them\n",
               plural(comparison.without_cycles, "row"));
    append(to, "%s compared with %s: %zu worse, %zu better\n", plural(comparison.compared, "row"),
           stored->name, comparison.worse, comparison.better);
    free(is_matched);
    free((void *)partners);
    return comparison.worse      ? GATE_FAILED
           : comparison.compared ? GATE_PASSED
                                 : GATE_COMPARED_NOTHING;
}
