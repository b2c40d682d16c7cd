/* Element-wise absolute differences for MVE, in the loop of map_mve.h. Assumes little-endian data.
 *
 * MVE has no widening VABD, so the long forms widen as they load. It has no 64-bit widening load or
 * addition either. So 64-bit outputs are kept as two vectors, of low and of high words, and the
 * carry between them is the top bit of a halving addition.
 */
#include "../map_mve.h"
#include "absdiff.h"

/* Loads with `load` into lanes of suffix `t`, and stores bits-wide unsigned ones. */
#define STEP(name, load, t, bits, accumulates)                                            \
    static inline void name(void *dst, const void *a, const void *b, mve_pred16_t active) \
    {                                                                                     \
        const __auto_type x = LOAD(load, t, a, active);                                   \
        const __auto_type y = LOAD(load, t, b, active);                                   \
        __auto_type result = (__typeof__(vdupq_n_u##bits(0)))vabdq_##t(x, y);             \
        if (accumulates) {                                                                \
            IN_ORDER(result);                                                             \
            result += LOAD(vld1q, u##bits, dst, active);                                  \
        }                                                                                 \
        STORE(u##bits, dst, result, active);                                              \
    }

#define KERNEL(form, t, T, bits, load, lane, accumulates)                                      \
    STEP(form##_##t, load, lane, bits, accumulates)                                            \
    void lk_##form##_##t##_mve(uint##bits##_t *dst, const T *a, const T *b, size_t n)          \
    {                                                                                          \
        map(dst, a, b, n, (struct map){form##_##t, 16 / sizeof *dst, sizeof *a, sizeof *dst}); \
    }

#define DEFINE_SAME_WIDTH(t, T, bits)        \
    KERNEL(abd, t, T, bits, vld1q, t, false) \
    KERNEL(aba, t, T, bits, vld1q, t, true)

#define DEFINE_LONG(t, T, bits, load, wide)     \
    KERNEL(abdl, t, T, bits, load, wide, false) \
    KERNEL(abal, t, T, bits, load, wide, true)

DEFINE_SAME_WIDTH(s8, int8_t, 8)
DEFINE_SAME_WIDTH(u8, uint8_t, 8)
DEFINE_SAME_WIDTH(s16, int16_t, 16)
DEFINE_SAME_WIDTH(u16, uint16_t, 16)
DEFINE_SAME_WIDTH(s32, int32_t, 32)
DEFINE_SAME_WIDTH(u32, uint32_t, 32)
DEFINE_LONG(s8, int8_t, 16, vldrbq, s16)
DEFINE_LONG(u8, uint8_t, 16, vldrbq, u16)
DEFINE_LONG(s16, int16_t, 32, vldrhq, s32)
DEFINE_LONG(u16, uint16_t, 32, vldrhq, u32)

/* VLD2 and VST2 cannot be predicated, so the tail gathers and scatters. */
LK_INLINE void put_64(uint32_t *words, uint32x4_t distance, bool accumulates, mve_pred16_t active)
{
    const uint32x4_t even = {0, 2, 4, 6};
    uint32x4x2_t sum = {{distance, vdupq_n_u32(0)}};
    if (accumulates) {
        if (IS_WHOLE(active)) {
            sum = vld2q_u32(words);
        } else {
            sum.val[0] = vldrwq_gather_shifted_offset_z_u32(words, even, active);
            sum.val[1] = vldrwq_gather_shifted_offset_z_u32(words + 1, even, active);
        }
        sum.val[1] += vhaddq_u32(sum.val[0], distance) >> 31;
        sum.val[0] += distance;
    }
    if (IS_WHOLE(active)) {
        vst2q_u32(words, sum);
    } else {
        vstrwq_scatter_shifted_offset_p_u32(words, even, sum.val[0], active);
        vstrwq_scatter_shifted_offset_p_u32(words + 1, even, sum.val[1], active);
    }
}

/* GCC makes the high words anew in each step, next to VABD, which needs the same unit. So for GCC
 * the rest of the step is written out, with that beside a load. False if it has done nothing. */
#ifdef __clang__
#define STORE_DISTANCES(t, dst, x, b) false
#else
#define STORE_DISTANCES(t, dst, x, b)                                \
    ({                                                               \
        __asm__("vmov.i32 q1, #0\n"                                  \
                "vldrw.u32 q0, %1\n"                                 \
                "vabd." #t " q0, %q2, q0\n"                          \
                "vst20.32 {q0, q1}, [%3]\n"                          \
                "vst21.32 {q0, q1}, [%3]"                            \
                : "=m"(*(uint64_t (*)[4])(dst))                      \
                : "Q"(*(const uint32_t (*)[4])(b)), "w"(x), "r"(dst) \
                : "q0", "q1");                                       \
        true;                                                        \
    })
#endif

#define KERNEL_64(form, t, T, accumulates)                                                      \
    static inline void form##_##t(void *dst, const void *a, const void *b, mve_pred16_t active) \
    {                                                                                           \
        const __auto_type x = LOAD(vld1q, t, a, active);                                        \
        if (IS_WHOLE(active) && !(accumulates) && STORE_DISTANCES(t, dst, x, b))                \
            return;                                                                             \
        const __auto_type y = LOAD(vld1q, t, b, active);                                        \
        put_64(dst, (uint32x4_t)vabdq_##t(x, y), accumulates, active);                          \
    }                                                                                           \
    void lk_##form##_##t##_mve(uint64_t *dst, const T *a, const T *b, size_t n)                 \
    {                                                                                           \
        map_with_tail(dst, a, b, n, (struct map){form##_##t, 4, sizeof *a, sizeof *dst});       \
    }

KERNEL_64(abdl, s32, int32_t, false)
KERNEL_64(abdl, u32, uint32_t, false)
KERNEL_64(abal, s32, int32_t, true)
KERNEL_64(abal, u32, uint32_t, true)

#define EXPORT(t, T, U, UU) ABSDIFF_FORMS(LK_EXPORT, t, mve);
LK_INTEGER_TYPES(EXPORT)
