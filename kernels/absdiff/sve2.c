/* Element-wise absolute differences for SVE2, at any vector length, in the loop of map_sve2.h.
 *
 * The long forms widen as they load. SVE2's own long instructions take every other lane, and
 * putting those back in order would cost more than the extra loads.
 */
#include <stdbool.h>

#include "../map_sve2.h"
#include "absdiff.h"

/* Loads with `load` into lanes of suffix `lane`, and stores those. */
#define KERNEL(form, t, T, Out, load, lane, accumulates)                                  \
    static inline void form##_##t(void *dst, const void *a, const void *b, int vnum,      \
                                  svbool_t active)                                        \
    {                                                                                     \
        const __auto_type x = load##_vnum_##lane(active, a, vnum);                        \
        const __auto_type y = load##_vnum_##lane(active, b, vnum);                        \
        svst1_vnum_##lane(active, dst, vnum,                                              \
                          accumulates ? svaba(svld1_vnum_##lane(active, dst, vnum), x, y) \
                                      : svabd_x(active, x, y));                           \
    }                                                                                     \
    void lk_##form##_##t##_sve2(Out *dst, const T *a, const T *b, size_t n)               \
    {                                                                                     \
        map(dst, a, b, n, (struct map){form##_##t, sizeof *a, sizeof *dst});              \
    }

#define DEFINE(t, T, U, UU, widening_load, wide)       \
    KERNEL(abd, t, T, U, svld1, t, false)              \
    KERNEL(aba, t, T, U, svld1, t, true)               \
    KERNEL(abdl, t, T, UU, widening_load, wide, false) \
    KERNEL(abal, t, T, UU, widening_load, wide, true)  \
    ABSDIFF_FORMS(LK_EXPORT, t, sve2);

DEFINE(s8, int8_t, uint8_t, uint16_t, svld1sb, s16)
DEFINE(u8, uint8_t, uint8_t, uint16_t, svld1ub, u16)
DEFINE(s16, int16_t, uint16_t, uint32_t, svld1sh, s32)
DEFINE(u16, uint16_t, uint16_t, uint32_t, svld1uh, u32)
DEFINE(s32, int32_t, uint32_t, uint64_t, svld1sw, s64)
DEFINE(u32, uint32_t, uint32_t, uint64_t, svld1uw, u64)
