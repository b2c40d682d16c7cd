/* The hashes behind every pseudo-random choice. They give the same values on every target. */
#pragma once

#include <stdint.h>

static inline uint32_t lc_scramble(uint32_t x)
{
    x = (x ^ (x >> 16)) * 0x7feb352dU;
    x = (x ^ (x >> 15)) * 0x846ca68bU;
    return x ^ (x >> 16);
}

/* Value number `index` of the stream that `seed` names. */
static inline uint32_t lc_mix(uint32_t seed, uint32_t index)
{
    return lc_scramble(seed + (index + 1) * 0x9e3779b9U);
}

static inline uint64_t lc_mix64(uint32_t seed, uint32_t index)
{
    const uint32_t low = lc_mix(seed, index);
    return (uint64_t)lc_mix(low, seed) << 32 | low;
}

/* Maps random bits to [0, count) without a division, which Armv7 would do in software. */
static inline uint32_t lc_below(uint32_t random, uint32_t count)
{
    return (uint32_t)((uint64_t)random * count >> 32);
}

static inline uint32_t lc_hash_text(const char *text)
{
    uint32_t hash = 2166136261U;
    for (; *text; text++)
        hash = (hash ^ (uint8_t)*text) * 16777619U;
    return hash;
}
