#include "extent.h"

/* With more, a row would no longer fit between guards of its own, and seem to be cured. */
enum { MAX_SLACK_OF_ROWS = 1024 };

enum lc_knob slack_for(enum lc_kind kind)
{
    if (lc_kinds[kind].is_write)
        return lc_kinds[kind].is_before ? LC_KNOB_UNDERWRITE : LC_KNOB_OVERWRITE;
    return lc_kinds[kind].is_before ? LC_KNOB_UNDERREAD : LC_KNOB_OVERREAD;
}

strings buffers_at_fault(const struct outcome *failure)
{
    const struct buffer *blamed = find_buffer(failure, failure->fault.subject);
    strings names = {0};
    EACH (buffer, failure->buffers)
        if (blamed && buffer->address == blamed->address)
            PUSH(names, buffer->name);
    return names;
}

static bool is_enough(struct trial *trial, strings names, uint32_t bytes)
{
    EACH (name, names)
        change_knob(trial, *name, slack_for(trial->best.fault.kind), bytes);
    return !run_trial(trial) || !contains(names, trial->latest.fault.subject);
}

uint32_t measure_extent(struct oracle oracle, const struct outcome *failure)
{
    const struct buffer *buffer = find_buffer(failure, failure->fault.subject);
    const uint32_t limit = buffer && buffer->stride ? MAX_SLACK_OF_ROWS : LC_MAX_SLACK;
    if (!buffer || failure->fault.outside.bytes > limit)
        return 0;

    struct trial trial = start_trial(oracle, (settings){0}, failure);
    const strings names = buffers_at_fault(failure);
    uint32_t too_few = (uint32_t)failure->fault.outside.bytes - 1, enough = too_few + 1;
    while (!is_enough(&trial, names, enough)) {
        if (enough == limit)
            return 0;
        too_few = enough;
        enough = 2 * enough < limit ? 2 * enough : limit;
    }
    while (too_few + 1 < enough) {
        const uint32_t middle = (too_few + enough) / 2;
        *(is_enough(&trial, names, middle) ? &enough : &too_few) = middle;
    }
    return enough;
}
