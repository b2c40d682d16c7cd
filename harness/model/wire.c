#include "wire.h"

static void put_char(struct lc_writer *to, char c)
{
    if (to->next == to->end)
        to->make_room(to);
    *to->next++ = c;
}

static void put_digit(struct lc_writer *to, uint64_t digit)
{
    put_char(to, "0123456789abcdef"[digit & 15]);
}

static void put_pair(struct lc_writer *to, uint8_t byte)
{
    put_digit(to, byte >> 4);
    put_digit(to, byte);
}

void lc_put_word(struct lc_writer *to, const char *word)
{
    for (; *word; word++)
        put_char(to, *word);
}

void lc_put_number(struct lc_writer *to, uint64_t number)
{
    put_char(to, ' ');
    for (int shift = (63 - __builtin_clzll(number | 1)) & ~3; shift >= 0; shift -= 4)
        put_digit(to, number >> shift);
}

struct lc_writer *lc_put_message(struct lc_writer *to, const char *word, const void *numbers,
                                 size_t count)
{
    lc_put_word(to, word);
    for (size_t i = 0; i < count; i++)
        lc_put_number(to, ((const uint64_t *)numbers)[i]);
    return to;
}

void lc_put_text(struct lc_writer *to, const char *text)
{
    lc_put_word(to, " '");
    for (const uint8_t *c = (const uint8_t *)text; *c; c++) {
        if (*c > ' ' && *c != '%') {
            put_char(to, (char)*c);
        } else {
            put_char(to, '%');
            put_pair(to, *c);
        }
    }
}

void lc_put_bytes(struct lc_writer *to, const uint8_t *bytes, size_t count)
{
    lc_put_word(to, " '");
    for (size_t i = 0; i < count; i++)
        put_pair(to, bytes[i]);
}

/* The next character of a field, or 0 at its end. */
static char get_char(struct lc_reader *from)
{
    if (!from->is_at_end && from->next == from->end && from->refill)
        from->refill(from);
    const int c = from->is_at_end || from->next == from->end ? '\n' : *from->next++;
    from->is_at_end = c == '\n';
    return (char)(c == ' ' || c == '\n' ? '\0' : c);
}

static unsigned digit_value(struct lc_reader *from, char digit)
{
    const bool is_letter = digit >= 'a' && digit <= 'f';
    from->is_garbled |= !is_letter && (digit < '0' || digit > '9');
    return (unsigned)(is_letter ? digit - 'a' + 10 : digit - '0') & 15;
}

static uint8_t get_pair(struct lc_reader *from, char first)
{
    const unsigned high = digit_value(from, first);
    return (uint8_t)(high << 4 | digit_value(from, get_char(from)));
}

static void get_characters(struct lc_reader *from, char *text, size_t capacity)
{
    size_t length = 0;
    for (char c = get_char(from); c; c = get_char(from)) {
        if (c == '%')
            c = (char)get_pair(from, get_char(from));
        if (length + 1 < capacity)
            text[length++] = c;
    }
    text[length] = '\0';
}

void lc_get_word(struct lc_reader *from, char *word, size_t capacity)
{
    from->is_at_end = false;
    get_characters(from, word, capacity);
}

void lc_get_text(struct lc_reader *from, char *text, size_t capacity)
{
    from->is_garbled |= get_char(from) != '\'';
    get_characters(from, text, capacity);
}

uint64_t lc_get_number(struct lc_reader *from)
{
    uint64_t number = 0;
    char c = get_char(from);
    from->is_garbled |= !c;
    for (; c; c = get_char(from))
        number = number << 4 | digit_value(from, c);
    return number;
}

void *lc_get_numbers(struct lc_reader *from, void *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ((uint64_t *)numbers)[i] = lc_get_number(from);
    return numbers;
}

uint32_t lc_at_most(struct lc_reader *from, uint64_t number, uint32_t max)
{
    from->is_garbled |= number > max;
    return number > max ? 0 : (uint32_t)number;
}

size_t lc_get_bytes(struct lc_reader *from, uint8_t *bytes, size_t capacity)
{
    size_t count = 0;
    from->is_garbled |= get_char(from) != '\'';
    for (char c = get_char(from); c; c = get_char(from)) {
        const uint8_t byte = get_pair(from, c);
        if (count < capacity)
            bytes[count++] = byte;
    }
    return count;
}
