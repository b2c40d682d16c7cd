#include "progress.h"

#include <stdlib.h>

static symbol_list reached_by(const struct checker *checker, uint32_t variants)
{
    const struct function *all = checker->kernel->functions.items;
    symbol_list functions = {0};
    for (; variants; variants &= variants - 1) {
        const symbol_list reached = functions_reached(
            checker->recorder.reach, all[first_function(variants)].address, all[0].address);
        PUSH_ALL(functions, reached);
        free((void *)reached.items);
    }
    return functions;
}

size_t count_left(const struct checker *checker, uint32_t variants)
{
    const struct request *request = checker->request;
    if (request->has_case || request->cases || request->settings.count ||
        !can_trace(&checker->recorder.options.build->runner))
        return 0;
    const symbol_list functions = reached_by(checker, variants);
    const size_t count = count_unreached(checker->recorder.reach, functions);
    free((void *)functions.items);
    return count;
}

bool has_new_code(const struct checker *checker, uint32_t variants, const struct reach *swept)
{
    const symbol_list functions = reached_by(checker, variants);
    bool is_new = false;
    EACH (function, functions) {
        const instruction_list code =
            instructions_of(checker->recorder.options.build->listing, *function);
        EACH (instruction, code)
            is_new |= has_run(checker->recorder.reach, instruction) && !has_run(swept, instruction);
    }
    free((void *)functions.items);
    return is_new;
}

/* Whether a routine has run that neither the followed cases nor the listing can account for. */
static bool has_stray_routine(const struct checker *checker, uint32_t variants,
                              const struct reach *followed)
{
    const symbol_list ran = routines_run(checker->recorder.reach), known = routines_run(followed),
                      own = reached_by(checker, variants | 1);
    bool has_stray = false;
    EACH (routine, ran)
        has_stray |= !lists_function(known, *routine) && !lists_function(own, *routine);
    free((void *)ran.items);
    free((void *)known.items);
    free((void *)own.items);
    return has_stray;
}

void follow_calls(const struct checker *checker, struct sweep sweep)
{
    const char *error = NULL; /* the audit will meet it too */
    struct sweep start = sweep;
    start.cases = sweep.cases && sweep.cases < PROBED_CASES ? sweep.cases : PROBED_CASES;
    struct reach *followed =
        record_sweep(checker->recorder.options, checker->kernel, start, &error);
    add_reach(checker->recorder.reach, followed);
    if (has_stray_routine(checker, sweep.functions, followed)) {
        free_reach(followed);
        followed = record_sweep(checker->recorder.options, checker->kernel, sweep, &error);
        add_reach(checker->recorder.reach, followed);
    }
    free_reach(followed);
}
