#include "extent.h"

#include <sys/param.h>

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

/* In bytes: the pieces in which the instruction reads. */
static unsigned piece_of(const struct instruction *instruction, const struct buffer *buffer)
{
    const struct access *access = instruction ? instruction->access : NULL;
    if (!access)
        return (unsigned)lc_bytes_of(buffer->type);
    const bool is_by_lane = access->is_mve ? instruction->is_predicated : access->is_predicated;
    return is_by_lane || !access->length ? access->lane_bytes : access->length;
}

uint32_t whole_extent(const struct outcome *failure, const struct instruction *instruction,
                      uint32_t slack)
{
    const struct lc_kind_traits *kind = &lc_kinds[failure->fault.kind];
    const struct buffer *buffer = find_buffer(failure, failure->fault.subject);
    const unsigned piece = piece_of(instruction, buffer);
    /* A write also changes the bytes before the guard, which are checked one by one. */
    if (kind->is_write || piece == 0)
        return slack;
    const uint64_t step = MIN(piece & -piece, buffer->align);
    /* It is the block inside the border that is aligned. */
    const uint64_t left = buffer->left * width_of_element(buffer->element);
    const uint64_t row =
        (kind->is_before ? left : buffer->width - left) * lc_bytes_of(buffer->type);
    return (uint32_t)((row + slack + step - 1) / step * step - row);
}

uint32_t most_slack_for(const struct outcome *failure)
{
    const struct buffer *buffer = find_buffer(failure, failure->fault.subject);
    return !buffer ? 0 : buffer->stride ? MAX_SLACK_OF_ROWS : LC_MAX_SLACK;
}

uint32_t measure_extent(struct oracle oracle, const struct outcome *failure, uint64_t *pc)
{
    const uint32_t limit = most_slack_for(failure);
    if (!limit || failure->fault.outside.bytes > limit)
        return 0;

    struct trial trial = start_trial(oracle, (settings){0}, failure);
    const strings names = buffers_at_fault(failure);
    uint32_t too_few = (uint32_t)failure->fault.outside.bytes - 1, enough = too_few + 1;
    *pc = failure->fault.pc;
    while (!is_enough(&trial, names, enough)) {
        *pc = trial.latest.fault.pc;
        if (enough == limit)
            return 0;
        too_few = enough;
        enough = 2 * enough < limit ? 2 * enough : limit;
    }
    while (too_few + 1 < enough) {
        const uint32_t middle = (too_few + enough) / 2;
        if (is_enough(&trial, names, middle)) {
            enough = middle;
        } else {
            too_few = middle;
            *pc = trial.latest.fault.pc;
        }
    }
    return enough;
}
