#include "dependency.h"

#include <math.h>
#include <string.h>

enum { OTHER_POISONS = 3 };
static const double hang_timeout = 0.5;

static bool needs_layout(struct trial *trial, enum lc_knob knob)
{
    EACH (draw, trial->best.draws)
        if (draw->knob == knob)
            change_draw(trial, draw, 0);
    if (trial->changes.count == 0)
        return false;
    /* Another fault in its place does not count as going away. */
    run_trial(trial);
    return trial->latest.fault.kind == LC_PASS;
}

static bool has_same_symptom(const struct outcome *a, const struct outcome *b)
{
    const struct lanes *x = find_lanes(a, LC_LANES_ACTUAL), *y = find_lanes(b, LC_LANES_ACTUAL);
    return a->fault.words[0] == b->fault.words[0] &&
           (!x || !y || memcmp(x->values, y->values, sizeof x->values) == 0);
}

/* Junk matters if other junk gives another wrong answer, or none. */
static bool needs_junk(struct trial *trial, enum lc_knob knob)
{
    for (uint32_t poison = 1; poison <= OTHER_POISONS; poison++) {
        change_knob(trial, LC_CASE_OWNER, knob, poison);
        if (!run_trial(trial) || !has_same_symptom(&trial->best, &trial->latest))
            return true;
    }
    return false;
}

strings find_dependencies(struct oracle oracle, const struct outcome *failure)
{
    const enum lc_kind kind = failure->fault.kind;
    oracle.timeout = kind == LC_HANG ? fmin(oracle.timeout, hang_timeout) : oracle.timeout;
    struct trial trial = start_trial(oracle, (settings){0}, failure);
    const bool has_steady_symptom =
        (kind == LC_MISMATCH || kind == LC_CRASH) && failure->fault.cause != LC_ELEMENT_UNWRITTEN &&
        run_trial(&trial) && has_same_symptom(&trial.best, &trial.latest);
    strings needs = {0};
    for (enum lc_knob knob = 0; knob < LC_KNOBS; knob++) {
        const struct lc_knob_traits *traits = &lc_knobs[knob];
        if (traits->need && (traits->is_junk ? has_steady_symptom && needs_junk(&trial, knob)
                                             : needs_layout(&trial, knob)))
            PUSH(needs, traits->need);
    }
    return needs;
}
