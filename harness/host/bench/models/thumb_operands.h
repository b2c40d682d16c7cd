/* The registers that a Thumb instruction names, from the text of either objdump. */
#pragma once

#include "../../base/text.h"

/* r0 to r15 are 0 to 15. A d or q register is the s registers that it overlaps. */
enum { THUMB_S0 = 16, THUMB_MAX_OPERANDS = 33 };

struct thumb_register {
    uint8_t first, words;
    bool is_in_list, is_in_address;
};

struct thumb_operands {
    struct thumb_register items[THUMB_MAX_OPERANDS];
    size_t count;
    bool has_vector; /* a whole q register, not one lane of it */
    bool has_number, has_shift;
};

struct thumb_operands parse_thumb_operands(const char *operands);
