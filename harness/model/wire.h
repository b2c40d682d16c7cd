/* The syntax of commands and records, for both sides. A message is one line: a word, then fields
 * after single spaces. Numbers are hexadecimal, and a double travels as its bits. Text is
 * percent-encoded behind a quote mark, and bytes are hex pairs behind one. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct lc_writer {
    char *next, *end;
    void (*make_room)(struct lc_writer *writer);
};

/* Writes its characters as they are. */
void lc_put_word(struct lc_writer *to, const char *word);
void lc_put_numbers(struct lc_writer *to, const uint64_t *numbers, size_t count);
#define LC_PUT_NUMBERS(to, ...)                         \
    lc_put_numbers(to, (const uint64_t[]){__VA_ARGS__}, \
                   sizeof((const uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t))
void lc_put_text(struct lc_writer *to, const char *text);
void lc_put_bytes(struct lc_writer *to, const uint8_t *bytes, size_t count);

struct lc_reader {
    const char *next, *end;
    void (*refill)(struct lc_reader *reader); /* NULL if the message is all there */
    bool is_at_end;                           /* of the message */
    bool is_garbled;                          /* a field was missing or malformed */
};

/* Starts a message. Words and texts are cut to fit `capacity`, with their NUL. */
void lc_get_word(struct lc_reader *from, char *word, size_t capacity);
void lc_get_text(struct lc_reader *from, char *text, size_t capacity);
uint64_t lc_get_number(struct lc_reader *from);
/* A number that is not below `limit` is garbled, and reads as 0. */
uint32_t lc_get_below(struct lc_reader *from, uint32_t limit);
/* Returns how many were kept. */
size_t lc_get_bytes(struct lc_reader *from, uint8_t *bytes, size_t capacity);
