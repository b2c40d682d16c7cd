/* An instruction's operands. The members of a list and the parts of an address count singly:
 * "ld2 {v0.4s, v1.4s}, [x0], #32" has two operands IN_LIST, a BASE and a STEP. */
#pragma once

#include "registers.h"

/* One numbering for all registers. The core registers come first, as in struct registers. On
 * AArch64 a vector has one number. In 32-bit code each of its words has one, so that d1 is the
 * same as s2 and s3. */
enum {
    ZERO_REGISTER = CORE_REGISTERS,
    FLAGS,
    FP_STATUS, /* fpscr, or fpcr and fpsr */
    VPR,
    FFR,
    ZA,
    FIRST_PREDICATE = 48,
    FIRST_VECTOR = 64,
    REGISTER_LIMIT = 128
};

enum operand_kind {
    NO_OPERAND,
    CORE_BANK,
    VECTOR_BANK, /* or floating-point */
    PREDICATE_BANK,
    SPECIAL_BANK, /* the registers from FLAGS to ZA */
    IMMEDIATE,
    REAL,
    SHIFT, /* or extension, of the operand before it */
    CONDITION,
    ADDRESS,
    NAME /* any other word, such as "ish" or "pldl1keep" */
};

/* OFFSET is all that follows the base within its brackets, STEP what follows them, and SLICE the
 * "w12, 0" of "za0h.s[w12, 0]". */
enum place { BARE, IN_LIST, BASE, ALIGNMENT, OFFSET, STEP, SLICE };

/* A register is also MERGED if some or all of its old value may outlast the write: one lane is
 * written, or the instruction has a condition or a predicate. */
enum role { READ = 1, WRITTEN = 2, MERGED = 4 };

enum shift {
    LSL,
    LSR,
    ASR,
    ROR,
    RRX,
    MSL,
    MUL,
    MUL_VL,
    UXTB,
    UXTH,
    UXTW,
    UXTX,
    SXTB,
    SXTH,
    SXTW,
    SXTX
};

/* As they are encoded. Each odd one is the opposite of the one before it. */
enum condition { EQ, NE, CS, CC, MI, PL, VS, VC, HI, LS, GE, LT, GT, LE, ALWAYS, NEVER };

enum { MAX_OPERANDS = 36, ALL_LANES = UINT8_MAX };

struct operand {
    union {
        int64_t value; /* an immediate, an address, a condition or the amount of a shift */
        double real;
        const char *name; /* a name, or a special register's */
    };
    enum operand_kind kind : 8;
    enum place place : 8;
    enum shift shift : 8;
    uint8_t role;
    uint8_t number, span;  /* a register's first number, and how many it has */
    uint8_t bytes;         /* that are named: 8 for x0, d0 and v0.4h, and 2 for v0.h[1] */
    uint8_t element_bytes; /* the same, unless it is arranged */
    uint8_t lane;
    uint8_t start, end; /* in the text, for printing. They are equal if it is only implied. */
    bool is_arranged : 1, has_lane : 1, has_amount : 1;
    bool is_scalable : 1;                /* a register of SVE or SME */
    bool merges : 1, zeroes : 1;         /* p0/m and p0/z */
    bool is_negated : 1, ends_range : 1; /* the r1 of "[r0, -r1]", and the d3 of "{d0-d3}" */
    bool is_written_back : 1;
};

static inline bool is_register(const struct operand *operand)
{
    return operand->kind >= CORE_BANK && operand->kind <= SPECIAL_BANK;
}

static inline bool is_core(const struct operand *operand, unsigned number)
{
    return operand->kind == CORE_BANK && operand->number == number;
}

/* "q0", but not "q0[1]". */
static inline bool is_quad(const struct operand *operand)
{
    return operand->kind == VECTOR_BANK && operand->bytes == 16 && !operand->has_lane;
}

static inline bool is_scalable_operand(const struct operand *operand)
{
    return operand->is_scalable;
}

struct register_set {
    uint64_t bits[REGISTER_LIMIT / 64];
};

static inline void add_register(struct register_set *set, unsigned number)
{
    set->bits[number / 64] |= UINT64_C(1) << number % 64;
}

static inline void add_register_span(struct register_set *set, unsigned first, unsigned count)
{
    for (unsigned number = first; number < first + count && number < REGISTER_LIMIT; number++)
        add_register(set, number);
}

static inline bool has_register(struct register_set set, unsigned number)
{
    return set.bits[number / 64] >> number % 64 & 1;
}
