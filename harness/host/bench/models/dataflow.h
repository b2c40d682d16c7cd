/* The registers that an instruction waits for, and those that it gives. */
#pragma once

#include "core.h"

enum { MAX_READS = 20, MAX_WRITES = 20 };

struct dataflow {
    enum chain chain;
    uint8_t forward; /* its latency to an accumulator in that chain */

    uint8_t read_count, write_count;
    struct register_read {
        uint8_t number;
        int8_t early;  /* cycles before it issues; negative for one that can come late */
        uint8_t stage; /* out of order, the micro-operation that needs it */
        bool is_accumulator, is_address, is_stored;
    } reads[MAX_READS];
    struct register_write {
        uint8_t number, latency;
        bool is_base; /* an address written back, which does not wait for the access */
    } writes[MAX_WRITES];
};

/* Without registers. */
struct dataflow new_dataflow(enum group group, const struct timing *timing);

/* These do nothing with an operand that is no register. */
void add_read(struct dataflow *flow, const struct operand *operand, struct register_read how);
void add_write(struct dataflow *flow, const struct operand *operand, unsigned latency);

/* The flags, and the link register of a call. `how` is for those that it reads. */
void add_implicit(struct dataflow *flow, const struct instruction *instruction,
                  struct register_read how, unsigned latency);
