/* Holds a call to the rules that QEMU lets pass, given the registers before its instructions. */
#pragma once

#include "hazard.h"

struct violation {
    const char *message; /* NULL if there is none */
    uint64_t pc;
};

/* Its message is the instruction, and then the complaint. */
struct violation violation_by(const struct instruction *instruction, const char *complaint);

/* An instruction that is about to run. */
struct execution {
    const struct instruction *instruction;
    uint64_t sp;
    unsigned bytes; /* at each address */
    size_t count;
    uint64_t addresses[MAX_ADDRESSES];
};

void describe_execution(struct execution *execution, const struct instruction *instruction,
                        const struct registers *registers, unsigned vector_bytes);

struct violation check_alignment(const struct execution *execution);

/* Of a call to a function that may rely on the procedure call standard. */
struct violation check_call(const struct execution *execution);

/* What has become of each byte of the stack during one call. */
struct stack_watch {
    uint64_t top;         /* the stack pointer on entry */
    LIST(uint8_t) states; /* from there downward */
    bool has_returned;    /* with the latest instruction */
};

void watch_stack(struct stack_watch *watch, uint64_t sp);

/* Data that was written below the stack pointer, or that lies below it now, must not be read. This
 * needs every load, store and return of the call. */
struct violation check_stack(struct stack_watch *watch, const struct execution *execution);

/* The instructions that ran and the addresses that they touched. */
struct trace_entry {
    const struct instruction *instruction;
    uint64_t addresses; /* their hash */
};

typedef LIST(struct trace_entry) address_trace;

void add_to_trace(address_trace *to, const struct execution *execution);

/* Of two runs that differ in their secrets alone. */
struct violation compare_traces(address_trace one, address_trace other);
