/* Reads an access from objdump's text. */
#include "access.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static unsigned bytes_of_letter(char letter)
{
    switch (letter) {
    case 'b':
        return 1;
    case 'h':
        return 2;
    case 'd':
    case 'x':
        return 8;
    case 'q':
        return 16;
    default:
        return 4;
    }
}

static unsigned number_in(const char *at)
{
    return (unsigned)strtoul(at + strcspn(at, "0123456789"), NULL, 10);
}

/* Of the type in "vld1.16" or "vldrb.u32". */
static unsigned suffix_bytes(const char *mnemonic)
{
    const char *dot = strchr(mnemonic, '.');
    return dot ? number_in(dot) / 8 : 0;
}

/* "{d0-d3}" and "{r4, r5, lr}" alike. A range may wrap round from the last register. */
static unsigned count_listed(const char *list)
{
    unsigned count = 0;
    for (const char *item = list + 1; item[-1] != '}' && item[-1];
         item += strcspn(item, ",}") + 1) {
        const char *dash = item + strcspn(item, "-,}");
        count += *dash == '-' ? (number_in(dash) - number_in(item)) % VECTOR_REGISTERS + 1 : 1;
    }
    return count;
}

/* A lane's bracket follows its register without a space. */
static const char *find_address(const char *operands)
{
    for (const char *operand = operands; *operand; operand = next_operand(operand))
        if (*operand == '[')
            return operand;
    return NULL;
}

static struct term parse_term(enum instruction_set set, const char *at)
{
    struct term term = {.is_negative = *at == '-'};
    at += *at == '-' || *at == '+';
    term.is_vector = (*at == 'z' || *at == 'q') && isdigit((unsigned char)at[1]);
    term.number = term.is_vector ? (int)(number_in(at) % VECTOR_REGISTERS) : core_register(set, at);
    return term;
}

static void parse_modifier(const char *at, struct access *access)
{
    struct term *index = &access->index;
    if (starts_with(at, "mul vl")) {
        access->is_offset_scalable = true;
        return;
    }
    index->extension = starts_with(at, "uxtw")   ? UNSIGNED_WORD
                       : starts_with(at, "sxtw") ? SIGNED_WORD
                                                 : WHOLE;
    index->direction = starts_with(at, "lsr")   ? RIGHT
                       : starts_with(at, "asr") ? SIGNED_RIGHT
                       : starts_with(at, "ror") ? ROTATED
                                                : LEFT;
    const char *amount = at + strcspn(at, "#]");
    index->shift = *amount == '#' ? (unsigned)strtoul(amount + 1, NULL, 0) : 0;
}

/* "[base :hint, offset or index, modifier]", then "!" or a step to take afterwards. */
static void parse_address(enum instruction_set set, const char *at, struct access *access)
{
    const char *end = at + strcspn(at, "]");
    access->moves_base = *end && (end[1] == '!' || end[1] == ',');
    access->base = parse_term(set, at + 1);
    at += strcspn(at, ":,]");
    if (*at == ':')
        access->alignment = number_in(at) / 8;
    at = next_operand(at);
    if (at >= end)
        return;
    if (*at == '#')
        access->offset = strtoll(at + 1, NULL, 0);
    else
        access->index = parse_term(set, at);
    at = next_operand(at);
    if (at < end)
        parse_modifier(at, access);
}

/* Such as "ld1sh {z0.s}, p1/z, [...]", and SME's "st1w {za0h.s[w12, 0]}, p0, [...]". */
static void size_sve(const struct instruction *instruction, struct access *access)
{
    const char *mnemonic = instruction->mnemonic, *operands = instruction->operands;
    const unsigned element = bytes_of_letter(mnemonic[strlen(mnemonic) - 1]);
    const char *dot = strchr(operands, '.'), *second = next_operand(operands);
    access->lane_bytes = dot ? bytes_of_letter(dot[1]) : element;
    access->is_predicated = *second == 'p';
    access->predicate = number_in(second) % PREDICATE_REGISTERS;

    const unsigned vector = SCALABLE_UNIT * element / access->lane_bytes;
    if (access->is_offset_scalable)
        access->offset *= vector;
    if (starts_with(mnemonic, "ld1rq") || starts_with(mnemonic, "ld1ro")) {
        access->length = mnemonic[strlen("ld1r")] == 'q' ? 16 : 32;
    } else if (starts_with(mnemonic, "ld1r") || is_gather(access)) {
        access->length = element;
    } else {
        const bool is_list = *operands == '{' && !strstr(operands, "za");
        access->length = vector * (is_list ? count_listed(operands) : 1);
        access->is_length_scalable = true;
    }
}

/* Such as "ld2 {v0.8h, v1.8h}", "ld1 {v0.s}[1]" and "ld1r {v0.4s}". */
static unsigned neon_list_bytes(const struct instruction *instruction)
{
    char *letter;
    const unsigned long lanes = strtoul(strchr(instruction->operands, '.') + 1, &letter, 10);
    const bool is_whole = lanes && !ends_with(instruction->mnemonic, "r");
    return count_listed(instruction->operands) * bytes_of_letter(*letter) *
           (is_whole ? (unsigned)lanes : 1);
}

static void size_a64(const struct instruction *instruction, const char *address,
                     struct access *access)
{
    const char *mnemonic = instruction->mnemonic, *operands = instruction->operands;
    const bool is_whole_register = is_one_of(mnemonic, "ldr str") && strchr("zp", *operands);
    const char *last = operands;
    while (next_operand(last) < address)
        last = next_operand(last);

    if (is_whole_register) {
        access->length = *operands == 'z' ? SCALABLE_UNIT : SCALABLE_UNIT / 8;
        access->is_length_scalable = true;
        access->offset *= access->length;
    } else if (*last == 'p' && last > operands) {
        size_sve(instruction, access);
    } else if (*operands == '{' && strchr(operands, '.')) {
        access->length = neon_list_bytes(instruction);
    } else {
        const char ending = mnemonic[strlen(mnemonic) - 1];
        const bool is_narrow = strchr("bhw", ending) && !is_one_of(mnemonic, "ldsub ldrab");
        const bool is_pair = is_one_of(mnemonic, "ldp stp ldnp stnp ldpsw ldxp stxp ldaxp stlxp") ||
                             starts_with(mnemonic, "casp");
        access->length = bytes_of_letter(is_narrow ? ending : *last) * (is_pair ? 2 : 1);
    }
}

/* Such as "vldrht.u32 q0" and "vld20.16 {q0, q1}". A doubleword moves as two words. */
static void size_mve(const struct instruction *instruction, struct access *access)
{
    const char *mnemonic = instruction->mnemonic;
    access->is_mve = true;
    access->lane_bytes = suffix_bytes(mnemonic);
    access->is_predicated = *instruction->operands != '{';
    if (!access->is_predicated) {
        access->alignment = access->lane_bytes;
        access->length = MVE_BYTES * count_listed(instruction->operands);
        return;
    }
    const unsigned element = bytes_of_letter(mnemonic[strlen("vldr")]);
    if (access->lane_bytes < element)
        access->lane_bytes = element;
    access->alignment = element < 4 ? element : 4;
    access->length = is_gather(access) ? element : MVE_BYTES * element / access->lane_bytes;
}

static void size_a32(const struct instruction *instruction, struct access *access)
{
    const char *mnemonic = instruction->mnemonic, *operands = instruction->operands;
    if (starts_with(operands, "q") || starts_with(operands, "{q")) {
        size_mve(instruction, access);
    } else if (*operands == '{') {
        const bool is_by_lane = operands[strcspn(operands, "[}")] == '[';
        const bool is_one_element = is_by_lane && mnemonic[strlen("vld")] == '1';
        access->length = (is_one_element ? 1 : count_listed(operands)) *
                         (is_by_lane ? suffix_bytes(mnemonic) : 8);
    } else if (*mnemonic == 'v') {
        access->length = *operands == 'd' ? 8 : suffix_bytes(mnemonic) == 2 ? 2 : 4;
    } else if (is_one_of(mnemonic, "ldrb strb ldrsb ldrbt strbt ldrsbt ldrexb strexb ldab stlb "
                                   "ldaexb stlexb tbb")) {
        access->length = 1;
    } else if (is_one_of(mnemonic, "ldrh strh ldrsh ldrht strht ldrsht ldrexh strexh ldah stlh "
                                   "ldaexh stlexh tbh")) {
        access->length = 2;
    } else {
        access->length = is_one_of(mnemonic, "ldrd strd ldrexd strexd ldaexd stlexd") ? 8 : 4;
    }
}

/* ldm, stm, push and pop, of core or floating-point registers. */
static bool decode_multiple(const struct instruction *instruction, const char *stem,
                            struct access *access)
{
    const char *operands = instruction->operands, *list = strchr(operands, '{');
    const bool pushes = starts_with(stem, "push"), is_on_stack = pushes || starts_with(stem, "pop");
    if (!list || !(is_on_stack || starts_with(stem, "ldm") || starts_with(stem, "stm")))
        return false;
    const char *mode = pushes ? "db" : is_on_stack ? "ia" : stem + strlen("ldm");
    access->writes = pushes || *stem == 's';
    access->reads = !access->writes;
    access->base.number = is_on_stack ? A32_SP : core_register(instruction->set, operands);
    access->moves_base = is_on_stack || strchr(operands, '!');
    access->length = count_listed(list) * (list[1] == 'd' ? 8 : 4);
    access->offset = starts_with(mode, "db")   ? -(int64_t)access->length
                     : starts_with(mode, "da") ? 4 - (int64_t)access->length
                     : starts_with(mode, "ib") ? 4
                                               : 0;
    return access->base.number != NO_REGISTER;
}

bool decode_access(const struct instruction *instruction, struct access *access)
{
    *access = (struct access){.index.number = NO_REGISTER, .alignment = 1};
    const char *mnemonic = instruction->mnemonic, *stem = mnemonic + (*mnemonic == 'v');
    const char *address = find_address(instruction->operands);
    if (!address)
        return instruction->set != A64 && decode_multiple(instruction, stem, access);
    parse_address(instruction->set, address, access);
    if (access->base.number == NO_REGISTER || equal(mnemonic, "adr"))
        return false;

    const bool is_prefetch = starts_with(stem, "pl") || starts_with(stem, "prf");
    access->reads = !is_prefetch && !starts_with(stem, "st");
    access->writes = !is_prefetch && !starts_with(stem, "ld") && !instruction->is_branch;
    if (instruction->set == A64)
        size_a64(instruction, address, access);
    else
        size_a32(instruction, access);
    return true;
}

bool is_gather(const struct access *access)
{
    return access->base.is_vector || access->index.is_vector;
}

unsigned length_of(const struct access *access, unsigned vector_bytes)
{
    return access->is_length_scalable ? access->length * vector_bytes / SCALABLE_UNIT
                                      : access->length;
}
