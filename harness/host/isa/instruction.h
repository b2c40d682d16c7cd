/* One instruction of A64, A32 or T32, decoded once from the words of GNU's objdump. */
#pragma once

#include "../base/text.h"
#include "operand.h"

enum instruction_set { NOT_ARM, A64, A32, T32 };

enum { SHORTEST_INSTRUCTION = 2, LONGEST_INSTRUCTION = 4, SCALABLE_UNIT = 128 };
enum { FIRST_WIDE_HALFWORD = 0xe800 }; /* a Thumb instruction that starts so has two */

/* The registers that an instruction uses without naming them. */
enum implicit {
    READS_FLAGS = 1 << 0,
    SETS_FLAGS = 1 << 1,
    READS_LINK = 1 << 2,
    SETS_LINK = 1 << 3,
    READS_FP_STATUS = 1 << 4, /* its carry; the rounding mode and sticky flags are left out */
    SETS_FP_STATUS = 1 << 5,
    READS_VPR = 1 << 6,
    SETS_VPR = 1 << 7,
    READS_FFR = 1 << 8,
    SETS_FFR = 1 << 9
};

/* How a result in a core register comes about; see constants.h. From SELECT on, each stands for
 * several instructions that agree only in the low bits of their result, or only sometimes. */
enum arithmetic {
    OPAQUE,
    MOVE,
    MOVE_HALFWORD,
    NOT,
    NEGATE,
    PLUS,
    MINUS,
    AND,
    AND_NOT,
    OR,
    XOR,
    SELECT,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    FIELD_LEFT,
    FIELD_RIGHT,
    MULTIPLY_ADD,
    MULTIPLY_SUBTRACT
};

/* In 32-bit code, ".u16" is {'u', 16}, ".bf16" is {'b', 16} and ".16" is {0, 16}. */
struct data_type {
    char letter;
    uint8_t bits;
};

/* A load or a store goes to base + shift(index) + offset. Any of the operands may be absent. */
struct access {
    bool reads, writes; /* a prefetch does neither */
    struct operand base, index, shift;
    struct operand step; /* what is added to a base that is written back */
    int64_t offset;

    /* Where these are set, the offset or the length counts SCALABLE_UNIT to an SVE vector. */
    bool is_offset_scalable, is_length_scalable;
    unsigned length; /* at each address; a predicate may make it less */

    unsigned alignment;  /* that MVE or a NEON hint demands, or 1 */
    unsigned lane_bytes; /* of the vector's elements, for MVE and SVE */
    bool is_mve;
    bool is_predicated;
    unsigned predicate; /* SVE's: 3 for p3 */
};

struct instruction {
    uint64_t address;
    uint64_t destination; /* of a direct branch, or 0 */
    uint64_t literal;     /* the address that adr, adrp or a load from the pc names, or 0 */
    const char *mnemonic, *operand_text; /* as they were written, for printing */
    const char *stem; /* "add" for "addseq.w", "vadd" for "vaddt.i8" and "b" for "b.ne" */
    struct {
        const struct operand *items;
        size_t count;
    } operands;
    const struct access *access; /* NULL if it does not touch memory */
    uint32_t encoding;           /* of a wide Thumb instruction, with its first halfword on top */
    uint32_t index;              /* see instruction_limit */
    enum instruction_set set : 8;
    enum condition condition : 8; /* on which it runs */
    enum arithmetic arithmetic : 8;
    uint8_t bytes;
    uint16_t implicit;
    struct data_type types[2];
    bool is_predicated : 1; /* by a VPT block */
    bool is_branch : 1, is_call : 1, is_return : 1;
    bool is_indirect : 1;                              /* a call or a jump by pointer */
    bool ends_flow : 1;                                /* it never goes on to the next */
    bool is_unknown : 1, is_flagged_unpredictable : 1; /* to objdump */
};

typedef LIST(struct instruction) instruction_list;

/* A line of objdump's output, such as "  8000: f000 f800 <tab>bl<tab>0x8004 <name>". */
struct listed_line {
    uint64_t address;
    char *written;    /* what follows the encoding; NULL for a label, a heading or data */
    bool is_unknown;  /* objdump could not decode it */
    bool is_doubtful; /* that, or it has a complaint such as "unpredictable" */
};

struct listed_line parse_listed_line(char *line);

/* From the text that follows the encoding, such as "bl<tab>8004 <name> @ comment". */
struct instruction parse_instruction(enum instruction_set set, uint64_t address, uint32_t encoding,
                                     const char *written);

/* The same, for one that is soon thrown away. It points into `storage` and into `written`, which
 * loses its comment. */
struct instruction_storage {
    struct operand operands[MAX_OPERANDS];
    struct access access;
};

struct instruction parse_in_place(enum instruction_set set, uint64_t address, uint32_t encoding,
                                  char *written, struct instruction_storage *storage);

/* Its span is 0 if the word names no register. */
struct operand register_named(enum instruction_set set, const char *word);

/* Such as "ldr x0, [sp, #8]". */
const char *instruction_text(const struct instruction *instruction);

/* Of the operands' text before an address such as "8004 <name>", or of all of it. */
int length_before_address(const struct instruction *instruction);

/* True if its stem is one of `stems`, which spaces separate. */
bool is_one_of(const struct instruction *instruction, const char *stems);

bool is_padding(const struct instruction *instruction);

/* With 0 bits, of any size. */
bool has_type(const struct instruction *instruction, char letter, unsigned bits);

/* These give an operand of kind NO_OPERAND if there is no such. */
const struct operand *operand_at(const struct instruction *instruction, size_t position);
const struct operand *find_operand(const struct instruction *instruction, enum operand_kind kind);

bool has_operand(const struct instruction *instruction, bool (*test)(const struct operand *));

/* Those that have any of these roles, whether it names them or not. */
struct register_set registers_of(const struct instruction *instruction, unsigned roles);

/* The same for those that it writes. Here FLAGS means only N, Z, C and V, signing the return
 * address leaves it as it is, and a switch of streaming mode writes every vector and predicate. */
struct register_set registers_written(const struct instruction *instruction);

unsigned stack_pointer(enum instruction_set set);

/* Of a value that is `bytes` wide. Any operand but a SHIFT leaves it as it is. */
uint64_t apply_shift(const struct operand *shift, uint64_t value, unsigned bytes);
