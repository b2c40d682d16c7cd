/* The one reader of QEMU's log. It tells a sink what the guest's processor does. */
#pragma once

#include "../base/text.h"
#include "../image/ranges.h"
#include "../isa/registers.h"

/* A run of instructions that QEMU executes in one go. */
struct block {
    uint64_t address;
    uint32_t instructions;
};

/* From the cheapest to the most expensive. The log holds no more than the sink has handlers for. */
struct log_sink {
    void *context;

    /* A block is about to run for the first time. */
    void (*translated)(void *context, uint64_t address);

    /* A block is entered by a direct branch that has not been taken before, or by any return or
     * jump by pointer. It may be told of other entries too. */
    void (*reached)(void *context, uint64_t address);

    /* A block has run. */
    void (*executed)(void *context, const struct block *block);

    /* A block starts with these registers. For those of each instruction, the guest must step
     * singly. */
    void (*stepped)(void *context, const struct registers *registers);
    bool wants_vectors;
};

struct translation {
    uint64_t place; /* in QEMU's own memory; one block of the guest's can have several */
    struct block block;
};

struct log_reader {
    struct log_sink sink;
    const char *error; /* the first line that made no sense */

    bool is_address_next;
    LIST(struct translation) translations; /* by place */
    uint32_t new_instructions;             /* of a translation that has not run yet */
    struct block pending;                  /* logged, but QEMU may yet say that it did not run */
    struct register_dump *dump;
};

/* For QEMU, to log what the sink needs of these addresses, or of all if there are none. */
strings log_flags(const struct log_reader *reader, range_list ranges);

/* A line_handler for a struct log_reader. */
void read_log(void *reader, char *line);

/* Hands over the last event, once the guest waits for its next command. */
void flush_log(struct log_reader *reader);

/* Frees what the reader holds, and leaves it ready for the log of another QEMU. */
void reset_log(struct log_reader *reader);
