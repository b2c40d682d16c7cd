#include "a64_operands.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

bool is_a64_register(const struct a64_operand *operand)
{
    return operand->kind == A64_INTEGER || operand->kind == A64_SIMD;
}

/* 0 if the letter names no size. */
static uint8_t size_of(char letter, const char *letters)
{
    const char *found = letter ? strchr(letters, letter) : NULL;
    return found ? (uint8_t)(1 << (found - letters)) : 0;
}

/* "v3.8h", "v3.s[1]", or "q3" and the like */
static struct a64_operand simd_register(const char *word)
{
    char *rest;
    struct a64_operand operand = {.kind = A64_SIMD};
    operand.number = (uint8_t)(A64_V0 + strtoul(word + 1, &rest, 10) % 32);
    const unsigned long elements = *rest == '.' ? strtoul(rest + 1, &rest, 10) : 0;
    operand.element_bytes = size_of(*(*word == 'v' ? rest : word), "bhsdq");
    operand.bytes = (uint8_t)(operand.element_bytes * (elements ? elements : 1));
    operand.has_lane = *word == 'v' && !elements;
    return operand;
}

static struct a64_operand operand_of(const char *word)
{
    static const char *const shifts[] = {"lsl", "lsr", "asr", "ror"};
    const uint8_t bytes = *word == 'w' ? 4 : 8;
    const bool is_numbered = isdigit((unsigned char)word[1]);
    if (*word == '#' || isdigit((unsigned char)*word)) {
        const uint64_t value = strtoull(word + (*word == '#'), NULL, *word == '#' ? 0 : 16);
        return (struct a64_operand){.kind = A64_NUMBER, .value = (int64_t)value};
    }
    if (strchr("vbhsdq", *word) && is_numbered)
        return simd_register(word);
    struct a64_operand operand = {.kind = A64_INTEGER, .bytes = bytes};
    if (strchr("wx", *word) && is_numbered)
        operand.number = (uint8_t)(strtoul(word + 1, NULL, 10) % 32);
    else if (starts_with(word, "sp") || starts_with(word, "wsp"))
        operand.number = A64_SP;
    else if (starts_with(word + 1, "zr"))
        operand.number = A64_ZERO;
    else if (starts_with(word + 1, "xt"))
        operand = (struct a64_operand){.kind = A64_MODIFIER,
                                       .modifier = *word == 's' ? A64_SIGN_EXTEND : A64_ZERO_EXTEND,
                                       .bytes = size_of(word[3], "bhwx")};
    else
        operand = (struct a64_operand){.kind = A64_WORD};
    for (enum a64_modifier shift = A64_LSL; shift <= A64_ROR; shift++)
        if (starts_with(word, shifts[shift]))
            operand = (struct a64_operand){.kind = A64_MODIFIER, .modifier = shift};
    return operand;
}

static void add_operand(struct a64_operands *operands, struct a64_operand operand)
{
    if (operands->count < A64_MAX_OPERANDS)
        operands->items[operands->count++] = operand;
}

/* GNU writes a list of three or four registers as a range. */
static void fill_range(struct a64_operands *operands, uint8_t last)
{
    struct a64_operand member = operands->items[operands->count - 1];
    while ((member.number = A64_V0 + (member.number - A64_V0 + 1) % 32) != last)
        add_operand(operands, member);
}

struct a64_operands parse_a64_operands(const char *at)
{
    struct a64_operands operands = {.is_pre_indexed = strstr(at, "]!")};
    bool is_in_list = false, is_in_address = false, is_new = true;
    for (const char *start = at; *at && *at != '<';) {
        struct a64_operand *latest = &operands.items[operands.count - (operands.count > 0)];
        if (*at == '[' && !is_new) {
            latest->has_lane = true;
            at += strcspn(at, "]");
        } else if (!isalnum((unsigned char)*at) && *at != '#') {
            is_in_list = *at == '{' || (is_in_list && *at != '}');
            is_in_address = *at == '[' || (is_in_address && *at != ']');
            is_new |= *at == ',' || *at == '-';
            at++;
        } else {
            struct a64_operand operand = operand_of(at);
            operand.is_in_list = is_in_list;
            operand.is_in_address = is_in_address;
            operands.is_scalable |=
                starts_with(at, "za") || (strchr("zp", *at) && isdigit((unsigned char)at[1]));
            if (at > start && at[-1] == '-' && latest->kind == A64_SIMD && operand.kind == A64_SIMD)
                fill_range(&operands, operand.number);
            if (is_new)
                add_operand(&operands, operand);
            else
                latest->value = operand.value; /* the 2 of "lsl #2" */
            is_new = false;
            at += strcspn(at, is_in_list ? "-,} " : ",[] ");
        }
    }
    return operands;
}
