/* Bulk memory operations. Under QEMU a branch costs more than a load, so these take blocks of
 * words and end on one word that overlaps. They beat both newlib's byte loops and glibc's SVE
 * routines, and they keep the C library out of traces. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* For what runs for every case, row or element. QEMU chains blocks only within a page, and looks up
 * every other jump and every return, so such a function gets a page of its own and makes few calls.
 * On a Cortex-M board its pages are 1 KiB, so a loop belongs in a function shorter than that. */
#define LC_HOT_LOOP __attribute__((noinline, flatten, aligned(4096)))

/* For what few cases need, to keep it out of those pages. */
#define LC_RARE __attribute__((noinline, cold))

typedef uint64_t lc_word __attribute__((may_alias, aligned(1)));

#define LC_WORD_AT(bytes) (*(lc_word *)(bytes))
#define LC_EACH_WORD_OF_BLOCK(k) _Pragma("GCC unroll 8") for (size_t k = 0; k < LC_BLOCK; k += 8)
enum { LC_BLOCK = 64 };

static inline void lc_copy(uint8_t *to, const uint8_t *from, size_t bytes)
{
    if (bytes < 8) {
        for (size_t i = 0; i < bytes; i++)
            to[i] = from[i];
        return;
    }
    for (; bytes >= LC_BLOCK; bytes -= LC_BLOCK, to += LC_BLOCK, from += LC_BLOCK)
        LC_EACH_WORD_OF_BLOCK (k)
            LC_WORD_AT(to + k) = LC_WORD_AT(from + k);
    for (; bytes > 8; bytes -= 8, to += 8, from += 8)
        LC_WORD_AT(to) = LC_WORD_AT(from);
    LC_WORD_AT(to + bytes - 8) = LC_WORD_AT(from + bytes - 8);
}

/* The offset of the first byte that differs, or `bytes`. */
static inline size_t lc_first_difference(const uint8_t *a, const uint8_t *b, size_t bytes)
{
    size_t i = 0;
    for (; i + LC_BLOCK <= bytes; i += LC_BLOCK) {
        const uint8_t *x = a + i, *y = b + i;
        uint64_t difference = 0;
        LC_EACH_WORD_OF_BLOCK (k)
            difference |= LC_WORD_AT(x + k) ^ LC_WORD_AT(y + k);
        if (difference)
            break;
    }
    while (i + 8 <= bytes && LC_WORD_AT(a + i) == LC_WORD_AT(b + i))
        i += 8;
    if (bytes >= 8 && i + 8 > bytes && LC_WORD_AT(a + bytes - 8) == LC_WORD_AT(b + bytes - 8))
        return bytes;
    while (i < bytes && a[i] == b[i])
        i++;
    return i;
}

/* With `word` repeated from offset 0, the eight bytes at offset `bytes`. */
static inline uint64_t lc_word_after(uint64_t word, size_t bytes)
{
    return word >> bytes % 8 * 8 | word << -bytes % 8 * 8;
}

/* Repeats the eight bytes of `word`. */
static inline void lc_paint(uint8_t *to, size_t bytes, uint64_t word)
{
    if (bytes < 8) {
        for (size_t i = 0; i < bytes; i++, word >>= 8)
            to[i] = (uint8_t)word;
        return;
    }
    for (; bytes >= LC_BLOCK; bytes -= LC_BLOCK, to += LC_BLOCK)
        LC_EACH_WORD_OF_BLOCK (k)
            LC_WORD_AT(to + k) = word;
    for (; bytes >= 8; bytes -= 8, to += 8)
        LC_WORD_AT(to) = word;
    if (bytes)
        LC_WORD_AT(to + bytes - 8) = lc_word_after(word, bytes);
}

/* The offset of the first byte that is not as lc_paint left it, or `bytes`. */
static inline size_t lc_first_unpainted(const uint8_t *at, size_t bytes, uint64_t word)
{
    size_t i = 0;
    for (; i + LC_BLOCK <= bytes; i += LC_BLOCK) {
        const uint8_t *block = at + i;
        uint64_t difference = 0;
        LC_EACH_WORD_OF_BLOCK (k)
            difference |= LC_WORD_AT(block + k) ^ word;
        if (difference)
            break;
    }
    while (i + 8 <= bytes && LC_WORD_AT(at + i) == word)
        i += 8;
    if (bytes >= 8 && i + 8 > bytes && LC_WORD_AT(at + bytes - 8) == lc_word_after(word, bytes))
        return bytes;
    for (; i < bytes && at[i] == (uint8_t)word; word >>= 8)
        i++;
    return i;
}

static inline uint64_t lc_min(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t lc_max(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static inline uint64_t lc_clamp(uint64_t value, uint64_t min, uint64_t max)
{
    return lc_min(lc_max(value, min), max);
}

/* `multiple` is a power of two. */
static inline size_t lc_round_up(size_t value, size_t multiple)
{
    return (value + multiple - 1) & ~(multiple - 1);
}
