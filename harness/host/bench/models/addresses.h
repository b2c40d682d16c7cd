/* Works out where loads and stores go, from a call's arguments and its integer arithmetic. That
 * costs far less than a log of the registers. */
#pragma once

#include "../../isa/constants.h"

/* The integers that a call is given first. In 32-bit code, the last four are on the stack. */
enum { MODELLED_ARGUMENTS = 8, SPILLS = 256 };

struct addresses {
    struct constants constants;
    struct spill {
        uint64_t address;
        struct constant value;
    } spills[SPILLS]; /* core registers that were lately stored on the stack, by address */
};

/* `arguments` may be NULL. */
void start_addresses(struct addresses *addresses, enum instruction_set set,
                     const uint64_t *arguments);

/* Applies the instruction, and returns the address of its access. An address is known if it comes
 * from the arguments or the stack pointer by sums. Otherwise it is a guess at the low bits: a
 * pointer that is read from a structure counts as 0, which is aligned. */
struct constant follow_addresses(struct addresses *addresses,
                                 const struct instruction *instruction);

/* Whether the access touches more aligned pieces of that size than an aligned one would. */
static inline bool spans_more(uint64_t address, unsigned bytes, unsigned piece)
{
    return (address % piece + bytes - 1) / piece > (bytes - 1) / piece;
}
