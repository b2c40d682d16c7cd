#include "trace.h"

#include <stdlib.h>

#include "log.h"

/* The case has passed its check, and a long call takes long to log. */
enum { NO_TIMEOUT = 1000000 };

struct tracer {
    struct guest *guest;
    const struct listing *listing;
    uint64_t call, landing; /* the wrapper's call, and where it returns to */
    struct log_reader reader;
    struct outcome outcome;

    call_follower *follow;
    void *context;
    uint64_t instructions;
    bool is_in_call;
};

/* The wrapper's call ends a block, and its landing starts one. */
static void follow_block(void *context, const struct block *block)
{
    struct tracer *tracer = context;
    if (block->address == tracer->landing && tracer->is_in_call) {
        tracer->is_in_call = false;
        tracer->follow(tracer->context, RETURNED, NULL);
    }
    /* The C library's start-up is logged too, and is not worth disassembling. */
    const uint64_t most_bytes = (uint64_t)block->instructions * LONGEST_INSTRUCTION;
    if (!tracer->is_in_call && tracer->call - block->address >= most_bytes)
        return;
    const struct instruction *instruction = instruction_at(tracer->listing, block->address);
    for (uint32_t i = 0; i < block->instructions; i++) {
        if (i > 0 && instruction)
            instruction = instruction_after(tracer->listing, instruction);
        if (tracer->is_in_call) {
            tracer->instructions++;
            tracer->follow(tracer->context, instruction ? RAN_INSTRUCTION : RAN_UNLISTED_CODE,
                           instruction);
        }
        tracer->is_in_call |= instruction && instruction->address == tracer->call;
    }
}

struct tracer *new_tracer(const struct build *build, unsigned vector_bits,
                          const struct listing *listing)
{
    struct tracer *tracer = allocate(sizeof *tracer);
    *tracer = (struct tracer){.guest = new_guest(build, vector_bits, NO_TIMEOUT),
                              .listing = listing,
                              .call = symbol_address(build->image, "lc_wrapper_call"),
                              .landing = symbol_address(build->image, "lc_wrapper_return"),
                              .reader.sink = {.context = tracer, .executed = follow_block}};
    tracer->guest->is_muted = true;
    /* Only to save time, the log leaves the harness out. The wrapper's labels bound the count. */
    trace_guest(tracer->guest, log_flags(&tracer->reader, outside_harness(build->image)), read_log,
                &tracer->reader);
    return tracer;
}

void free_tracer(struct tracer *tracer)
{
    free_guest(tracer->guest);
    reset_log(&tracer->reader);
    free(tracer);
}

struct trace trace_case(struct tracer *tracer, const struct kernel *kernel,
                        struct single_case single, call_follower *follow, void *context)
{
    tracer->follow = follow;
    tracer->context = context;
    tracer->instructions = 0;
    single.action = LC_ACTION_TRACE;
    run_case(tracer->guest, kernel, &single, &tracer->outcome);
    flush_log(&tracer->reader);
    return (struct trace){.instructions = tracer->instructions,
                          .outcome = &tracer->outcome,
                          .error = tracer->reader.error ? tracer->reader.error
                                                        : listing_error(tracer->listing)};
}
