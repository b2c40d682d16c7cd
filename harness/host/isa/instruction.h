/* One instruction, in the words of GNU's objdump or of LLVM's. */
#pragma once

#include "../base/text.h"

enum instruction_set { NOT_ARM, A64, A32, T32 };

enum { SHORTEST_INSTRUCTION = 2, LONGEST_INSTRUCTION = 4 };

struct instruction {
    uint64_t address;
    uint64_t destination; /* of a direct branch, or 0 */
    uint64_t literal;     /* the address that adr, adrp or a load from the pc names, or 0 */
    const char *mnemonic, *operands;
    size_t address_at; /* where in the operands "ADDRESS <symbol>" starts, or their length */
    uint32_t encoding; /* of a wide Thumb instruction, with its first halfword on top */
    uint32_t index;    /* see instruction_limit */
    enum instruction_set set;
    uint8_t bytes;
    bool is_branch, is_call, is_return;
    bool is_indirect; /* a call or a jump by pointer */
    bool ends_flow;   /* it never goes on to the next */
};

/* From the text that follows the encoding, such as "bl<tab>8004 <name> @ comment". */
struct instruction parse_instruction(enum instruction_set set, uint64_t address, uint32_t encoding,
                                     const char *written);

/* Such as "ldr x0, [sp, #8]". */
const char *instruction_text(const struct instruction *instruction);

bool is_padding(const struct instruction *instruction);

/* True if the mnemonic is one of `stems`, with any condition and any suffix after a dot. */
bool is_one_of(const char *mnemonic, const char *stems);
