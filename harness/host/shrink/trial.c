#include "trial.h"

struct trial start_trial(struct oracle oracle, settings pinned, const struct outcome *failure)
{
    return (struct trial){.oracle = oracle, .pinned = pinned, .best = copy_of_case(failure)};
}

void change_draw(struct trial *trial, const struct draw *draw, int64_t value)
{
    struct draw changed = *draw;
    changed.value = value;
    PUSH(trial->changes, setting_of(&changed, LC_SET_NEAREST));
}

void change_knob(struct trial *trial, const char *owner, enum lc_knob knob, uint32_t value)
{
    PUSH(trial->changes, knob_setting(owner, knob, LC_SET_NEAREST, value));
}

void change_all_buffers(struct trial *trial, enum lc_knob knob, uint32_t value)
{
    EACH (buffer, trial->best.buffers)
        change_knob(trial, buffer->name, knob, value);
}

bool latest_fails_alike(const struct trial *trial)
{
    const struct lc_fault *best = &trial->best.fault, *latest = &trial->latest.fault;
    return latest->kind == best->kind && latest->function == best->function;
}

bool run_trial(struct trial *trial)
{
    trial->all.count = 0;
    PUSH_ALL(trial->all, trial->pinned);
    PUSH_ALL(trial->all, trial->changes);
    EACH (draw, trial->best.draws)
        if (!draw->is_pinned || !trial->pinned.count)
            PUSH(trial->all, setting_of(draw, LC_SET_NEAREST));

    const struct single_case single = {.mode = LC_MODE_SIMPLEST,
                                       .seed = trial->best.seed,
                                       .function = trial->best.fault.function,
                                       .settings = trial->all,
                                       .timeout = trial->oracle.timeout,
                                       .is_afresh =
                                           trial->is_afresh || trial->oracle.is_always_afresh};
    trial->changes.count = 0;
    trial->is_afresh = false;
    trial->oracle.run_case(trial->oracle.context, &single, &trial->latest);
    return latest_fails_alike(trial);
}

void keep_latest(struct trial *trial)
{
    const struct outcome former = trial->best;
    trial->best = trial->latest;
    trial->latest = former;
}
