/* Bulk memory operations. Under QEMU, plain word loops beat both newlib's byte loops and glibc's
 * SVE routines, and they keep the C library out of traces. */
#ifndef LC_BYTES_H
#define LC_BYTES_H

#include <stddef.h>
#include <stdint.h>

typedef uint64_t lc_word __attribute__((may_alias, aligned(1)));

static inline void lc_copy(uint8_t *to, const uint8_t *from, size_t bytes)
{
    size_t i = 0;
#pragma GCC unroll 4
    for (; i + 8 <= bytes; i += 8)
        *(lc_word *)(to + i) = *(const lc_word *)(from + i);
    for (; i < bytes; i++)
        to[i] = from[i];
}

/* The offset of the first byte that differs, or `bytes`. */
static inline size_t lc_first_difference(const uint8_t *a, const uint8_t *b, size_t bytes)
{
    size_t i = 0;
    while (i + 8 <= bytes && *(const lc_word *)(a + i) == *(const lc_word *)(b + i))
        i += 8;
    while (i < bytes && a[i] == b[i])
        i++;
    return i;
}

/* Repeats the eight bytes of `word`. */
static inline void lc_paint(uint8_t *to, size_t bytes, uint64_t word)
{
    size_t i = 0;
#pragma GCC unroll 4
    for (; i + 8 <= bytes; i += 8)
        *(lc_word *)(to + i) = word;
    for (; i < bytes; i++, word >>= 8)
        to[i] = (uint8_t)word;
}

/* The offset of the first byte that is not as lc_paint left it, or `bytes`. */
static inline size_t lc_first_unpainted(const uint8_t *at, size_t bytes, uint64_t word)
{
    size_t i = 0;
    while (i + 8 <= bytes && *(const lc_word *)(at + i) == word)
        i += 8;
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

#endif
