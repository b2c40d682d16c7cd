#include "fold.h"

#include <stdlib.h>

enum {
    MIN_FOLDED = 2048,       /* instructions; a shorter loop is cheap enough as it is */
    MIN_ITERATIONS = 24,     /* with fewer, simulating costs more than reading */
    KEPT_INSTRUCTIONS = 192, /* enough to fill a core's window */
    MAX_PERIOD = 4096,
    SLOTS = 2 * MAX_PERIOD
};

/* Both are hints, by a hash of the instruction or by period. */
struct search {
    size_t seen_at[SLOTS];              /* one past where an instruction last ran */
    size_t tried_until[MAX_PERIOD + 1]; /* the end of a run that proved too short */
};

fold_list find_folds(sequence call)
{
    fold_list folds = {0};
    struct search *search = call.count >= MIN_FOLDED ? allocate(sizeof *search) : NULL;
    for (size_t at = 0, floor = 0; search && at < call.count; at++) {
        size_t *seen = &search->seen_at[call.items[at]->address / 2 % SLOTS];
        const size_t period = at + 1 - *seen;
        const bool is_repeat = *seen > floor && period <= MAX_PERIOD;
        *seen = at + 1;
        if (!is_repeat || at < search->tried_until[period])
            continue;
        size_t end = at;
        while (end < call.count && call.items[end] == call.items[end - period])
            end++;
        search->tried_until[period] = end;
        const size_t start = at - period, iterations = (end - start) / period;
        if (iterations < MIN_ITERATIONS || end - start < MIN_FOLDED)
            continue;
        const size_t kept = 2 + KEPT_INSTRUCTIONS / period;
        PUSH(folds, (struct fold){start + kept * period, period, iterations - kept});
        floor = end;
        at = end - 1;
    }
    free(search);
    return folds;
}
