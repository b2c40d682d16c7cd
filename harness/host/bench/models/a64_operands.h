/* An A64 instruction's operands, from the text of either objdump. */
#pragma once

#include "../../base/text.h"
#include "../../isa/registers.h"

/* One numbering for all registers; x0 to x30 are 0 to 30. */
enum { A64_LINK = 30, A64_ZERO = A64_SP + 1, A64_FLAGS, A64_V0 };

enum a64_kind { A64_NONE, A64_INTEGER, A64_SIMD, A64_NUMBER, A64_MODIFIER, A64_WORD };
enum a64_modifier { A64_LSL, A64_LSR, A64_ASR, A64_ROR, A64_ZERO_EXTEND, A64_SIGN_EXTEND };

struct a64_operand {
    enum a64_kind kind;
    enum a64_modifier modifier;
    uint8_t number;        /* of a register */
    uint8_t bytes;         /* of a register that are used, or of what is extended */
    uint8_t element_bytes; /* of a SIMD register */
    bool has_lane, is_in_list, is_in_address;
    int64_t value; /* of a number, or the amount of a shift */
};

enum { A64_MAX_OPERANDS = 8 };

/* The members of a list or an address count singly. Those past `count` are A64_NONE. */
struct a64_operands {
    struct a64_operand items[A64_MAX_OPERANDS + 2];
    size_t count;
    bool is_pre_indexed;
    bool is_scalable; /* names a register of SVE or SME */
};

struct a64_operands parse_a64_operands(const char *operands);

bool is_a64_register(const struct a64_operand *operand);
