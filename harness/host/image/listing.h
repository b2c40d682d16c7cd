/* An image's instructions. Each part of it is disassembled when it is first asked for, so that a
 * listing costs little more than the code that is looked at. Thread-safe, and what it returns
 * lasts. An image that is not for Arm has no instructions. */
#pragma once

#include "../isa/assembler.h"
#include "image.h"

struct listing {
    const struct image *image;
    struct parts *parts;
};

/* By the target's own objdump. */
const struct listing *open_listing(const struct image *image, const struct target *target);

/* The option that lets objdump decode all that the target could run, or NULL if it needs none. */
const char *machine_option(const struct target *target);

/* Why instructions or objections that were asked for are missing, or NULL. */
const char *listing_error(const struct listing *listing);

/* Every instruction has an index of its own, below this. */
size_t instruction_limit(const struct listing *listing);

/* NULL if none starts there. */
const struct instruction *instruction_at(const struct listing *listing, uint64_t address);
const struct instruction *instruction_after(const struct listing *listing,
                                            const struct instruction *instruction);
const struct instruction *instruction_before(const struct listing *listing,
                                             const struct instruction *instruction);

/* A view into the listing, without the data between the instructions. */
instruction_list instructions_of(const struct listing *listing, const struct symbol *function);

/* Up to its last branch, if its symbol has no size. */
uint64_t bytes_of(const struct listing *listing, const struct symbol *function);

/* `architecture` is as for ask_assembler, and must last. */
struct objection objection_to(const struct listing *listing, const char *architecture,
                              const struct instruction *instruction);
