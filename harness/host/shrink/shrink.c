#include "shrink.h"

#include <math.h>

#include "../base/process.h"

enum { MAX_RUNS = 20000, MAX_SECONDS = 20, MAX_ROUNDS = 8, MAX_SWEEPS = 12 };
enum { SCANNED_SIZES = 300, SCANNED_VALUES = 32, SCANNED_REPEATS = 40, SWEEP_CASES = 3000 };

/* A shrunk case is small, so this is soon enough to call it a hang. The result is confirmed. */
static const double short_timeout = 0.25;

struct shrinker {
    struct trial trial;
    uint32_t seed, runs, sweeps;
    hint_list hints;
    double deadline;
    bool has_improved, keeps_location;
};

static bool has_budget(const struct shrinker *shrinker)
{
    return shrinker->runs < MAX_RUNS && seconds_now() < shrinker->deadline;
}

/* Away from its guard, a stray access is seen by a canary or only far outside. */
static bool is_vaguer(const struct lc_fault *fault, const struct lc_fault *other)
{
    return other->pc && (!fault->pc || fault->outside.bytes > other->outside.bytes);
}

/* Runs the pending changes and keeps the case if it still fails. */
static bool try_changes(struct shrinker *shrinker)
{
    struct trial *trial = &shrinker->trial;
    if (!has_budget(shrinker)) {
        trial->changes.count = 0;
        return false;
    }
    shrinker->runs++;
    if (!run_trial(trial) ||
        (shrinker->keeps_location && is_vaguer(&trial->latest.fault, &trial->best.fault)))
        return false;
    keep_latest(trial);
    return true;
}

static bool try_value(struct shrinker *shrinker, const struct draw *draw, int64_t value)
{
    change_draw(&shrinker->trial, draw, value);
    const bool fails = try_changes(shrinker);
    shrinker->has_improved |= fails;
    return fails;
}

static uint64_t distance(int64_t a, int64_t b)
{
    return a > b ? (uint64_t)a - (uint64_t)b : (uint64_t)b - (uint64_t)a;
}

static int64_t simplest_value(const struct draw *draw)
{
    if (draw->kind == LC_DRAW_SIZE)
        return draw->min;
    return draw->min > 0 ? draw->min : draw->max < 0 ? draw->max : 0;
}

/* Upward from the simplest value, then downward by powers of two, which finds a threshold and
 * keeps a remainder. */
static void shrink_integer(struct shrinker *shrinker, struct draw draw)
{
    const int64_t origin = simplest_value(&draw);
    const uint64_t sign = draw.kind == LC_DRAW_INT && draw.value < origin ? UINT64_MAX : 1;
    const uint64_t scanned = draw.kind == LC_DRAW_SIZE ? SCANNED_SIZES : SCANNED_VALUES;
    uint64_t steps = ((uint64_t)draw.value - (uint64_t)origin) * sign;
    for (uint64_t i = 0; i < steps && i < scanned; i++)
        if (try_value(shrinker, &draw, (int64_t)((uint64_t)origin + sign * i)))
            return;
    for (uint64_t step = UINT64_C(1) << 63; step > 0; step /= 2)
        while (steps >= step && steps - step >= scanned &&
               try_value(shrinker, &draw, (int64_t)((uint64_t)origin + sign * (steps - step))))
            steps -= step;
}

static void shrink_pick(struct shrinker *shrinker, struct draw draw)
{
    for (size_t i = 0; i < draw.option_count; i++)
        if (distance(draw.options[i], 0) < distance(draw.value, 0) &&
            try_value(shrinker, &draw, draw.options[i]))
            draw.value = draw.options[i];
}

static void shrink_real(struct shrinker *shrinker, struct draw draw)
{
    const double value = lc_double_of((uint64_t)draw.value);
    const double candidates[] = {0, 1, -1, trunc(value), (double)(float)value};
    for (size_t i = 0; i < COUNT_OF(candidates) && candidates[i] != value; i++) {
        PUSH(shrinker->trial.changes, real_setting(draw.name, LC_SET_NEAREST, candidates[i]));
        if (try_changes(shrinker))
            return;
    }
}

static void shrink_draws(struct shrinker *shrinker, enum lc_draw_kind kind)
{
    /* By index, because each success replaces the list. */
    for (size_t i = 0; i < shrinker->trial.best.draws.count; i++) {
        const struct draw draw = shrinker->trial.best.draws.items[i];
        if (draw.kind != kind || draw.is_pinned)
            continue;
        if (kind == LC_DRAW_PICK)
            shrink_pick(shrinker, draw);
        else if (kind == LC_DRAW_REAL)
            shrink_real(shrinker, draw);
        else if (kind != LC_DRAW_KNOB || lc_knobs[draw.knob].is_amount)
            shrink_integer(shrinker, draw);
        else
            try_value(shrinker, &draw, 0);
    }
}

static void shrink_parameters(struct shrinker *shrinker)
{
    shrinker->has_improved = true;
    for (int round = 0; round < MAX_ROUNDS && shrinker->has_improved; round++) {
        shrinker->has_improved = false;
        shrink_draws(shrinker, LC_DRAW_SIZE);
        shrink_draws(shrinker, LC_DRAW_PICK);
        shrink_draws(shrinker, LC_DRAW_INT);
    }
}

/* A rare value that is wrong in one lane is often wrong in all, and then at a smaller size too. */
static void repeat_failing_inputs(struct shrinker *shrinker)
{
    const struct lc_fault fault = shrinker->trial.best.fault;
    const struct draw repeat = {
        .name = LC_CASE_OWNER, .kind = LC_DRAW_KNOB, .knob = LC_KNOB_REPEAT};
    if (fault.kind != LC_MISMATCH || knob_value(&shrinker->trial.best, repeat.name, repeat.knob))
        return;
    if (fault.cause != LC_RESULT_DIFFERS &&
        try_value(shrinker, &repeat, (int64_t)fault.element.index + 1))
        return;
    for (int64_t index = 0; index < SCANNED_REPEATS; index++)
        if (try_value(shrinker, &repeat, index + 1))
            return;
}

/* Looks among fresh cases, with other data and parameters, for one in which `size` is smaller. */
static bool sweep_below(struct shrinker *shrinker, const struct draw *size)
{
    struct trial *trial = &shrinker->trial;
    struct sweep sweep = {.seed = shrinker->seed + ++shrinker->sweeps,
                          .cases = SWEEP_CASES,
                          .functions = 1U << trial->best.fault.function,
                          .kind = trial->best.fault.kind,
                          .hints = shrinker->hints,
                          .timeout = trial->oracle.timeout};
    PUSH_ALL(sweep.settings, trial->pinned);
    EACH (draw, trial->best.draws)
        if (draw->kind == LC_DRAW_SIZE && !draw->is_pinned)
            PUSH(sweep.settings,
                 size_setting(draw->name, LC_SET_AT_MOST, (uint64_t)draw->value - (draw == size)));
    trial->oracle.run_sweep(trial->oracle.context, &sweep, &trial->latest);
    const struct draw *smaller = find_draw(&trial->latest, size->name);
    if (!latest_fails_alike(trial) ||
        (smaller && (uint64_t)smaller->value >= (uint64_t)size->value))
        return false;
    keep_latest(trial);
    return true;
}

static void shrink_by_sweeps(struct shrinker *shrinker)
{
    const struct outcome *best = &shrinker->trial.best;
    if (!shrinker->trial.oracle.run_sweep)
        return;
    for (size_t i = 0;
         i < best->draws.count && shrinker->sweeps < MAX_SWEEPS && has_budget(shrinker);) {
        const struct draw *draw = &best->draws.items[i];
        if (draw->kind != LC_DRAW_SIZE || draw->value == draw->min || draw->is_pinned ||
            !sweep_below(shrinker, draw)) {
            i++;
            continue;
        }
        shrink_parameters(shrinker);
        repeat_failing_inputs(shrinker);
        shrink_parameters(shrinker);
    }
}

static void put_against_guards(struct trial *trial, int placement)
{
    change_all_buffers(trial, LC_KNOB_AT_END, placement % 2 == 0);
    change_all_buffers(trial, LC_KNOB_OFFSET, 0);
    change_all_buffers(trial, LC_KNOB_PAGED, placement >= 2);
    change_knob(trial, LC_CASE_OWNER, LC_KNOB_READONLY, 1);
}

enum { PLACEMENTS = 4 };

static bool is_memory_fault(enum lc_kind kind)
{
    return lc_kinds[kind].is_stray || kind == LC_INPUT_MODIFIED;
}

/* A stray access says more than the wrong output that it led to, and a stray write more than a
 * stray read. A guard also gives the instruction, which a canary cannot. */
static void try_guards(struct shrinker *shrinker)
{
    struct trial *trial = &shrinker->trial;
    const struct lc_fault *best = &trial->best.fault, *latest = &trial->latest.fault;
    for (int placement = 0; placement < PLACEMENTS; placement++) {
        if (best->kind != LC_MISMATCH && !is_memory_fault(best->kind))
            return;
        put_against_guards(trial, placement);
        const bool is_alike = run_trial(trial);
        const bool is_clearer = best->kind == LC_MISMATCH && is_memory_fault(latest->kind) &&
                                latest->function == best->function;
        if (is_clearer || (is_alike && is_vaguer(best, latest)))
            keep_latest(trial);
    }
}

/* At the end of its memory a buffer's alignment follows from its size. At the start it is a knob,
 * which holds while the size shrinks. */
static void pin_alignments(struct shrinker *shrinker)
{
    struct trial *trial = &shrinker->trial;
    if (is_memory_fault(trial->best.fault.kind))
        return;
    EACH (buffer, trial->best.buffers)
        change_knob(trial, buffer->name, LC_KNOB_OFFSET, buffer->address % 64);
    change_all_buffers(trial, LC_KNOB_AT_END, 0);
    try_changes(shrinker);
}

static void simplify_knobs(struct shrinker *shrinker)
{
    EACH (draw, shrinker->trial.best.draws)
        if (draw->kind == LC_DRAW_KNOB)
            change_draw(&shrinker->trial, draw, 0);
    if (!try_changes(shrinker)) {
        shrink_draws(shrinker, LC_DRAW_KNOB);
        shrink_draws(shrinker, LC_DRAW_KNOB); /* one may have needed another */
    }
}

static void reduce(struct shrinker *shrinker)
{
    try_guards(shrinker);
    pin_alignments(shrinker);
    shrink_parameters(shrinker);
    repeat_failing_inputs(shrinker);
    shrink_parameters(shrinker);
    shrink_by_sweeps(shrinker);
    shrink_draws(shrinker, LC_DRAW_REAL);
    pin_alignments(shrinker);
    simplify_knobs(shrinker);
    if (is_memory_fault(shrinker->trial.best.fault.kind)) {
        try_guards(shrinker);
        shrinker->keeps_location = true;
        simplify_knobs(shrinker);
    }
}

/* In a new guest, as a replay will be. */
static bool fails_afresh(struct trial *trial)
{
    trial->is_afresh = true;
    if (!run_trial(trial))
        return false;
    keep_latest(trial);
    return true;
}

struct shrunk shrink(struct oracle oracle, const struct sweep *sweep, const struct outcome *failure)
{
    struct shrinker shrinker = {.trial = start_trial(oracle, sweep->settings, failure),
                                .seed = sweep->seed,
                                .hints = sweep->hints,
                                .deadline = seconds_now() + MAX_SECONDS};
    struct trial *trial = &shrinker.trial;
    trial->is_afresh = true;
    trial->oracle.timeout =
        fmin(oracle.timeout, failure->fault.kind == LC_HANG ? short_timeout : 8 * short_timeout);
    reduce(&shrinker);
    trial->oracle = oracle;

    struct shrunk shrunk = {.fails_alone = fails_afresh(trial)};
    if (!shrunk.fails_alone) {
        *trial = start_trial(oracle, sweep->settings, failure);
        shrunk.fails_alone = fails_afresh(trial);
    }
    shrunk.outcome = trial->best;
    return shrunk;
}
