/* What other encodings would mean in an instruction's place. The target's objdump says, so no
 * table of encodings is kept here. */
#pragma once

#include "../image/listing.h"

struct substitute {
    const struct instruction *original;
    uint32_t encoding; /* as long as the original's */
};

typedef LIST(struct substitute) substitute_list;

/* `number` is the substitute's place in the list. The instruction lasts only for the call. */
typedef void substitute_handler(void *context, size_t number, const struct instruction *reading);

/* Hands over those that are valid instructions, in order within each instruction set. Returns why
 * it could not, or NULL. */
const char *read_substitutes(const struct listing *listing, const struct target *target,
                             substitute_list substitutes, substitute_handler *handle,
                             void *context);

/* An encoding that does nothing in the instruction's place. */
uint32_t nop_encoding(const struct listing *listing, const struct instruction *instruction);

/* As it stands in memory. Returns the number of bytes. */
size_t store_encoding(struct substitute substitute, uint8_t bytes[LONGEST_INSTRUCTION]);
