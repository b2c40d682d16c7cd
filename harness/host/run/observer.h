/* The one way to watch a guest. QEMU logs no more than the observers have handlers for. */
#pragma once

#include "../isa/instruction.h"
#include "../isa/registers.h"

struct observer {
    void *context;

    /* A block is about to run for the first time in this process, inside a call or not. This
     * hardly slows the guest. */
    void (*translated)(void *context, uint64_t address);

    /* The rest tell only of calls of a function under test. Each is slower than the one before. */

    /* The call to `entry` enters a block: by any return or jump by pointer, or by a direct branch
     * that has not been taken before. It may be told of other blocks too. */
    void (*entered)(void *context, uint64_t entry, uint64_t address);

    /* An instruction has run. It is NULL if objdump takes it for data. */
    void (*executed)(void *context, const struct instruction *instruction);

    /* An instruction is about to run. Not together with `executed`. */
    void (*stepped)(void *context, const struct instruction *instruction,
                    const struct registers *registers);
    bool wants_vectors;

    void (*returned)(void *context);
};

typedef LIST(struct observer) observer_list;
