#include "wire.h"

#include <stdlib.h>

#include "platform.h"

static char outbox[4096], inbox[4096];
static size_t outbox_used, inbox_used, inbox_taken;

static void flush_outbox(void)
{
    lc_platform_write(outbox, outbox_used);
    outbox_used = 0;
}

static void put_char(char c)
{
    if (outbox_used == sizeof outbox)
        flush_outbox();
    outbox[outbox_used++] = c;
}

static void put_digit(uint64_t digit)
{
    put_char("0123456789abcdef"[digit & 15]);
}

void lc_put_word(const char *word)
{
    for (; *word; word++)
        put_char(*word);
}

void lc_put_number(uint64_t number)
{
    put_char(' ');
    for (int shift = (63 - __builtin_clzll(number | 1)) & ~3; shift >= 0; shift -= 4)
        put_digit(number >> shift);
}

void lc_put_bytes(const uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        put_digit(bytes[i] >> 4);
        put_digit(bytes[i]);
    }
}

void lc_put_text(const char *text)
{
    lc_put_word(" '");
    for (const uint8_t *c = (const uint8_t *)text; *c; c++) {
        if (*c > ' ' && *c != '%') {
            put_char((char)*c);
        } else {
            put_char('%');
            lc_put_bytes(c, 1);
        }
    }
}

void lc_put_end(void)
{
    put_char('\n');
    flush_outbox();
}

/* The next character of a field, or 0 at its end. */
static char get_char(void)
{
    if (inbox_taken == inbox_used) {
        inbox_used = lc_platform_read(inbox, sizeof inbox);
        inbox_taken = 0;
        if (inbox_used == 0)
            exit(0);
    }
    const char c = inbox[inbox_taken++];
    return c == ' ' || c == '\n' ? '\0' : c;
}

static unsigned digit_value(char digit)
{
    return (unsigned)(digit <= '9' ? digit - '0' : digit - 'a' + 10);
}

static uint8_t get_pair(char first)
{
    return (uint8_t)(digit_value(first) << 4 | digit_value(get_char()));
}

void lc_get_text(char *text, size_t capacity)
{
    size_t length = 0;
    char c = get_char();
    for (c = c == '\'' ? get_char() : c; c; c = get_char()) {
        if (c == '%')
            c = (char)get_pair(get_char());
        if (length + 1 < capacity)
            text[length++] = c;
    }
    text[length] = '\0';
}

uint64_t lc_get_number(void)
{
    uint64_t number = 0;
    for (char c = get_char(); c; c = get_char())
        number = number << 4 | digit_value(c);
    return number;
}

size_t lc_get_bytes(uint8_t *bytes, size_t capacity)
{
    size_t count = 0;
    get_char(); /* the quote mark */
    for (char c = get_char(); c; c = get_char()) {
        const uint8_t byte = get_pair(c);
        if (count < capacity)
            bytes[count++] = byte;
    }
    return count;
}
