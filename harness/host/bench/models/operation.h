/* An instruction as an in-order pipeline sees it: what it reads, writes and occupies. */
#pragma once

#include "../../isa/instruction.h"

enum pipe {
    PIPE_NONE, /* an integer ALU, of which there is one for each slot */
    PIPE_BRANCH,
    PIPE_LOAD,
    PIPE_STORE,
    PIPE_MULTIPLIER,
    PIPE_DIVIDER,
    PIPE_VECTOR,
    PIPE_VECTOR_MULTIPLIER,
    PIPES
};

/* Of the two instructions that can issue in a cycle. */
enum slots { ALONE = 0, FIRST_SLOT = 1, SECOND_SLOT = 2, EITHER_SLOT = 3 };

/* A result reaches the accumulator of another operation of its chain after one cycle. */
enum chain { NO_CHAIN, SCALAR_CHAIN, MULTIPLY_CHAIN, DOT_CHAIN };

enum { MAX_READS = 18, MAX_WRITES = 18 };

struct operation {
    enum pipe pipe;
    enum slots slots;
    enum chain chain;
    uint8_t cycles;    /* for which it holds up all that follows; 0 if it is free */
    uint8_t bubble;    /* cycles that are lost if it is a branch, and is taken */
    uint8_t busy;      /* for which it holds its pipe, if that is longer */
    bool is_half;      /* takes half of its pipe, so that two can share a cycle */
    bool is_simple;    /* runs a stage early, if its operands are there by then */
    bool shuns_vector; /* cannot be the second of a pair whose first is on the vector pipe */

    /* A load or a store that spans more aligned pieces than it must is slower by the penalty. */
    uint8_t access_bytes, piece_bytes, misaligned_penalty;

    uint8_t read_count, write_count;
    struct register_read {
        uint8_t number;
        int8_t early; /* cycles before it issues; negative for one that can come late */
        bool is_accumulator, is_address, is_stored;
    } reads[MAX_READS];
    struct register_write {
        uint8_t number, latency;
        bool is_base; /* an address written back, which the next address need not wait for */
    } writes[MAX_WRITES];
};

/* These do nothing with an operand that is no register. */
void add_read(struct operation *operation, const struct operand *operand, struct register_read how);
void add_write(struct operation *operation, const struct operand *operand, unsigned latency);
