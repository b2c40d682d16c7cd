#include "thumb_operands.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "../../isa/operand.h"
#include "operation.h"

/* `words` is 0 if the word is no register. */
static struct thumb_register register_of(const char *word)
{
    const int core = core_register(T32, word);
    if (core != NO_REGISTER)
        return (struct thumb_register){.first = (uint8_t)(core % 16), .words = 1};
    if (!strchr("sdq", *word) || !isdigit((unsigned char)word[1]))
        return (struct thumb_register){0};
    const unsigned long number = strtoul(word + 1, NULL, 10);
    const uint8_t words = *word == 'q' ? 4 : *word == 'd' ? 2 : 1;
    return (struct thumb_register){.first = (uint8_t)(THUMB_S0 + number * words % 32),
                                   .words = words};
}

static void add_register(struct thumb_operands *operands, struct thumb_register added,
                         bool ends_range)
{
    struct thumb_register member = added;
    if (ends_range && operands->count)
        member.first = operands->items[operands->count - 1].first + added.words;
    for (; member.first <= added.first && operands->count < THUMB_MAX_OPERANDS;
         member.first += added.words)
        operands->items[operands->count++] = member;
}

struct thumb_operands parse_thumb_operands(const char *at)
{
    struct thumb_operands operands = {0};
    bool is_in_list = false, is_in_address = false;
    for (char before = ' '; *at && *at != '<'; before = at[-1]) {
        const size_t length = strspn(at, "abcdefghijklmnopqrstuvwxyz0123456789_");
        struct thumb_register found = length ? register_of(at) : (struct thumb_register){0};
        is_in_list |= *at == '{';
        is_in_address |= *at == '[' && before == ' ';
        operands.has_number |= *at == '#';
        operands.has_shift |=
            length == 3 && !is_in_address && is_listed(intern_bytes(at, 3), "lsl lsr asr ror rrx");
        found.is_in_list = is_in_list;
        found.is_in_address = is_in_address;
        if (found.words && before != '#') {
            operands.has_vector |= found.words == 4 && at[length] != '[';
            add_register(&operands, found, before == '-');
        }
        at += length ? length : 1;
    }
    return operands;
}
