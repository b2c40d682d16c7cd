#include "tracker.h"

#include <stdlib.h>

#define TELL(tracker, event, ...)         \
    EACH (observer, (tracker)->observers) \
        if (observer->event)              \
    observer->event(observer->context, ##__VA_ARGS__)

static bool is_in(struct range range, uint64_t address)
{
    return range.start <= address && address < range.end;
}

/* True if the block at this address is part of a call. */
static bool is_call_block(struct tracker *tracker, uint64_t address)
{
    if (is_in(tracker->wrapper, address)) {
        if (tracker->is_in_call && address == tracker->calling.end)
            TELL(tracker, returned);
        tracker->is_in_call = is_in(tracker->calling, address);
        tracker->entry = 0;
        return false;
    }
    if (!tracker->is_in_call)
        return false;
    if (!tracker->entry)
        tracker->entry = address;
    TELL(tracker, entered, tracker->entry, address);
    return true;
}

static void on_translated(void *context, uint64_t address)
{
    TELL((struct tracker *)context, translated, address);
}

static void on_reached(void *context, uint64_t address)
{
    is_call_block(context, address);
}

static void on_executed(void *context, const struct block *block)
{
    struct tracker *tracker = context;
    if (!is_call_block(tracker, block->address))
        return;
    const struct instruction *instruction = instruction_at(tracker->listing, block->address);
    for (uint32_t i = 0; i < block->instructions; i++) {
        if (i > 0 && instruction)
            instruction = instruction_after(tracker->listing, instruction);
        TELL(tracker, executed, instruction);
    }
}

static void on_stepped(void *context, const struct registers *registers)
{
    struct tracker *tracker = context;
    const struct instruction *instruction = is_call_block(tracker, registers->pc)
                                                ? instruction_at(tracker->listing, registers->pc)
                                                : NULL;
    if (instruction)
        TELL(tracker, stepped, instruction, registers);
}

void start_tracker(struct tracker *tracker, const struct listing *listing, observer_list observers)
{
    const struct range calling = {symbol_address(listing->image, "lc_wrapper_ready"),
                                  symbol_address(listing->image, "lc_wrapper_return")};
    const struct symbol *wrapper = function_at(listing->image, calling.start);
    *tracker = (struct tracker){
        .listing = listing, .wrapper = {wrapper->start, wrapper->end}, .calling = calling};

    struct log_sink *sink = &tracker->reader.sink;
    sink->context = tracker;
    EACH (observer, observers) {
        PUSH(tracker->observers, *observer);
        sink->translated = observer->translated ? on_translated : sink->translated;
        sink->reached = observer->entered ? on_reached : sink->reached;
        sink->executed = observer->executed ? on_executed : sink->executed;
        sink->stepped = observer->stepped ? on_stepped : sink->stepped;
        sink->wants_vectors |= observer->wants_vectors;
    }
    if (sink->executed || sink->stepped)
        sink->reached = NULL; /* they tell of every block already */
}

strings tracker_flags(const struct tracker *tracker, range_list ranges)
{
    range_list logged = COPY_OF(ranges);
    PUSH(logged, (struct range){tracker->calling.start, tracker->calling.start + 1});
    PUSH(logged, (struct range){tracker->calling.end, tracker->calling.end + 1});
    merge_ranges(&logged, SIZE_MAX);
    const strings flags = log_flags(&tracker->reader, logged);
    free(logged.items);
    return flags;
}

const char *flush_tracker(struct tracker *tracker)
{
    flush_log(&tracker->reader);
    tracker->is_in_call = false; /* a call that faulted never returned */
    return tracker->reader.error ? tracker->reader.error : listing_error(tracker->listing);
}

void reset_tracker(struct tracker *tracker)
{
    reset_log(&tracker->reader);
    tracker->is_in_call = false;
}
