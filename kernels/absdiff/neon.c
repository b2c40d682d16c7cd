/* Element-wise absolute differences for NEON, in AArch64 and AArch32: each form is the instruction
 * that it is named after, in the loop of map_neon.h. The signed instructions give the bits of the
 * unsigned result, since they subtract at full precision. */
#include "../map_neon.h"
#include "absdiff.h"

#define LOW(t, v) vget_low_##t(AS(t, v))
#ifdef __aarch64__
#define ABDL_HIGH(t, a, b) vabdl_high_##t(AS(t, a), AS(t, b))
#define ABAL_HIGH(t, acc, a, b) vabal_high_##t(acc, AS(t, a), AS(t, b))
#else
#define HIGH(t, v) vget_high_##t(AS(t, v))
#define ABDL_HIGH(t, a, b) vabdl_##t(HIGH(t, a), HIGH(t, b))
#define ABAL_HIGH(t, acc, a, b) vabal_##t(acc, HIGH(t, a), HIGH(t, b))
#endif

#define KERNEL(form, t, T, Out, ...)                                                       \
    void lk_##form##_##t##_neon(Out *dst, const T *a, const T *b, size_t n)                \
    {                                                                                      \
        map(dst, a, b, n, (struct map){.size = sizeof(T), .op = form##_##t, __VA_ARGS__}); \
    }

/* `wide` is the suffix of twice the width. */
#define DEFINE(t, wide, T, U, UU)                                    \
    MAP_OP(abd_##t, vabdq_##t(AS(t, a), AS(t, b)))                   \
    MAP_OP(aba_##t, vabaq_##t(AS(t, old), AS(t, a), AS(t, b)))       \
    MAP_OP(abdl_##t, vabdl_##t(LOW(t, a), LOW(t, b)))                \
    MAP_OP(abal_##t, vabal_##t(AS(wide, old), LOW(t, a), LOW(t, b))) \
    MAP_OP(abdl_high_##t, ABDL_HIGH(t, a, b))                        \
    MAP_OP(abal_high_##t, ABAL_HIGH(t, AS(wide, old), a, b))         \
    KERNEL(abd, t, T, U)                                             \
    KERNEL(aba, t, T, U, .accumulates = true)                        \
    KERNEL(abdl, t, T, UU, .op_high = abdl_high_##t)                 \
    KERNEL(abal, t, T, UU, .op_high = abal_high_##t, .accumulates = true)

DEFINE(s8, s16, int8_t, uint8_t, uint16_t)
DEFINE(u8, u16, uint8_t, uint8_t, uint16_t)
DEFINE(s16, s32, int16_t, uint16_t, uint32_t)
DEFINE(u16, u32, uint16_t, uint16_t, uint32_t)
DEFINE(s32, s64, int32_t, uint32_t, uint64_t)
DEFINE(u32, u64, uint32_t, uint32_t, uint64_t)

#if !LK_HAS_SVE2
#define EXPORT(t, T, U, UU) ABSDIFF_FORMS(LK_EXPORT, t, neon);
LK_INTEGER_TYPES(EXPORT)
#endif
