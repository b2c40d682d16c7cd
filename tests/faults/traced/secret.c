/* Branches and addresses that depend on a secret. In the correct versions they do not. */
#include <string.h>

#include "../bugs/planted.h"

#ifdef __ARM_FEATURE_SVE
#include <arm_sve.h>
#endif

#define LEAKED (PLANTED ? key : text)

/* The compiler must not know what becomes of a value. */
#define CONSUME(value) __asm__ volatile("nop" : : "r"(value) : "memory")

static const uint8_t table[256] = {1};

static unsigned mix_bytes(const uint8_t *key, const uint8_t *text, size_t n)
{
    unsigned sum = 0;
    for (size_t i = 0; i < n; i++)
        sum |= key[i] ^ text[i];
    return sum;
}

static unsigned stops_at_difference(const uint8_t *key, const uint8_t *text, size_t n)
{
    for (size_t i = 0; i < n && LEAKED[i] == text[i]; i++)
        CONSUME(i);
    return mix_bytes(key, text, n);
}

static unsigned looks_up_table(const uint8_t *key, const uint8_t *text, size_t n)
{
    if (n > 20)
        READ(table[LEAKED[20]]);
    return mix_bytes(key, text, n);
}

static unsigned mix_ref(const uint8_t *key, const uint8_t *text, size_t n)
{
    unsigned sum = 0;
    while (n-- > 0)
        sum |= key[n] ^ text[n];
    return sum;
}

LC_KERNEL(mix, mix_ref)
{
    const size_t n = lc_size("n", 0, 40);
    const uint8_t *key = lc_in(uint8_t, "key", n, .secret = true);
    lc_result("sum", lc_call(key, lc_in(uint8_t, "text", n), n));
}
LC_VARIANT(mix, any, stops_at_difference);
LC_VARIANT(mix, any, looks_up_table);

/* These are about which cases are traced, so one architecture will do. */
#ifdef __aarch64__
static unsigned skips_one_value(const uint8_t *key, const uint8_t *text, size_t n)
{
    for (size_t i = 0; i < n; i++)
        if (LEAKED[i] == 0x5a)
            CONSUME(i);
    return mix_bytes(key, text, n);
}

static unsigned calls_memcmp(const uint8_t *key, const uint8_t *text, size_t n)
{
    static const uint8_t zeros[64];
    CONSUME(memcmp(LEAKED, zeros, n));
    return mix_bytes(key, text, n);
}

/* Always correct: its first call is unlike the rest, whatever the key. */
static unsigned fills_table_once(const uint8_t *key, const uint8_t *text, size_t n)
{
    static volatile bool is_ready;
    if (!is_ready)
        is_ready = true;
    return mix_bytes(key, text, n);
}

LC_VARIANT(mix, a64, skips_one_value);
LC_VARIANT(mix, a64, calls_memcmp);
LC_VARIANT(mix, a64, fills_table_once);
#endif

#if defined __ARM_FEATURE_SVE || defined __ARM_FEATURE_MVE
static unsigned gathers_from_table(const uint8_t *key, const uint8_t *text, size_t n)
{
#ifdef __ARM_FEATURE_SVE
    const svbool_t lanes = svwhilelt_b32_u64(0, n);
    const svuint32_t found = svld1ub_gather_u32offset_u32(lanes, table, svld1ub_u32(lanes, LEAKED));
    CONSUME(svaddv_u32(lanes, found));
#else
    CONSUME(vaddvq_u8(vldrbq_gather_offset_u8(table, vldrbq_z_u8(LEAKED, vctp8q(n)))));
#endif
    return mix_bytes(key, text, n);
}
LC_VARIANT(mix, any, gathers_from_table);
#endif

#ifdef __arm__
static unsigned loads_on_condition(const uint8_t *key, const uint8_t *text, size_t n)
{
    if (n > 0)
        __asm__ volatile(".syntax unified\ntst %0, #1\nit ne\nldrbne r12, [%1]"
                         :
                         : "r"(LEAKED[0]), "r"(table)
                         : "r12", "cc", "memory");
    return mix_bytes(key, text, n);
}
LC_VARIANT(mix, any, loads_on_condition);
#endif
