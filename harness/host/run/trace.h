/* Follows a call instruction by instruction, through QEMU's execution log. Nothing is stored. */
#pragma once

#include "../image/listing.h"
#include "guest.h"

enum call_event { RAN_INSTRUCTION, RAN_UNLISTED_CODE, RETURNED };

/* `instruction` is NULL but for RAN_INSTRUCTION. */
typedef void call_follower(void *context, enum call_event event,
                           const struct instruction *instruction);

struct trace {
    uint64_t instructions;
    const struct outcome *outcome; /* lasts until the next trace */
    const char *error;             /* why the log or the listing could not be read, or NULL */
};

struct tracer;

struct tracer *new_tracer(const struct build *build, unsigned vector_bits,
                          const struct listing *listing);
void free_tracer(struct tracer *tracer);

/* The case must have passed its check. */
struct trace trace_case(struct tracer *tracer, const struct kernel *kernel,
                        struct single_case single, call_follower *follow, void *context);
