/* The syntax of commands and records, for both sides. A message is one line: a word, then fields
 * after single spaces. Numbers are hexadecimal, and a double travels as its bits. Text is
 * percent-encoded behind a quote mark, and bytes are hex pairs behind one. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Declares a message's numbers. LC_PUT writes them by name, and LC_GET reads them:
 *
 *     LC_MESSAGE(at, serial, function);
 *     LC_PUT(to, at, .serial = 7, .function = 1);     writes "at 7 1"
 *     const struct lc_at_fields got = LC_GET(from, at);
 */
#define LC_MESSAGE(word, ...)   \
    struct lc_##word##_fields { \
        uint64_t __VA_ARGS__;   \
    }
#define LC_COUNT_FIELDS(word) (sizeof(struct lc_##word##_fields) / sizeof(uint64_t))
#define LC_PUT(to, word, ...)                                                  \
    lc_put_message(to, #word, &(const struct lc_##word##_fields){__VA_ARGS__}, \
                   LC_COUNT_FIELDS(word))
#define LC_GET(from, word)                                                               \
    (*(struct lc_##word##_fields *)lc_get_numbers(from, &(struct lc_##word##_fields){0}, \
                                                  LC_COUNT_FIELDS(word)))

struct lc_writer {
    char *next, *end;
    void (*make_room)(struct lc_writer *writer);
};

/* Writes its characters as they are. */
void lc_put_word(struct lc_writer *to, const char *word);
void lc_put_number(struct lc_writer *to, uint64_t number);
/* Returns `to`. */
struct lc_writer *lc_put_message(struct lc_writer *to, const char *word, const void *numbers,
                                 size_t count);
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
/* Returns `numbers`. */
void *lc_get_numbers(struct lc_reader *from, void *numbers, size_t count);
/* A number above `max` garbles the message, and counts as 0. */
uint32_t lc_at_most(struct lc_reader *from, uint64_t number, uint32_t max);
/* Returns how many were kept. */
size_t lc_get_bytes(struct lc_reader *from, uint8_t *bytes, size_t capacity);
