/* Reads commands and writes records, in the syntax of protocol.h. */
#ifndef LC_WIRE_H
#define LC_WIRE_H

#include <stddef.h>
#include <stdint.h>

void lc_put_word(const char *word);
void lc_put_number(uint64_t number);
void lc_put_text(const char *text);
/* Extends the field that lc_put_text("") opened. */
void lc_put_bytes(const uint8_t *bytes, size_t count);
void lc_put_end(void);

/* A word or text field. The guest exits when the host closes the channel. */
void lc_get_text(char *text, size_t capacity);
uint64_t lc_get_number(void);
size_t lc_get_bytes(uint8_t *bytes, size_t capacity);

#endif
