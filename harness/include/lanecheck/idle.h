/* What an _x intrinsic becomes in the build that puts junk in its idle lanes. Not public. */
#ifndef LANECHECK_IDLE_H
#define LANECHECK_IDLE_H

/* It has 256 bytes, which change with each call of a variant. */
#ifdef __cplusplus
extern "C" const void *const lc_idle_junk;
#define LC_AUTO auto
#else
extern const void *const lc_idle_junk;
#define LC_AUTO __auto_type
#endif

#define LC_SVE_JUNK(vector) \
    svld1(svptrue_b8(), (const __typeof__(svlastb(svptrue_b8(), vector)) *)lc_idle_junk)

#define LC_SVE_SELECT(intrinsic, predicate, ...)                    \
    __extension__({                                                 \
        const svbool_t lc_active = (predicate);                     \
        const LC_AUTO lc_lanes = intrinsic(lc_active, __VA_ARGS__); \
        svsel(lc_active, lc_lanes, LC_SVE_JUNK(lc_lanes));          \
    })

/* For those whose predicate may be of wider lanes than their result. */
#define LC_SVE_MERGE(intrinsic, merging, ...) \
    merging(LC_SVE_JUNK(intrinsic(__VA_ARGS__)), __VA_ARGS__)

/* Here the predicate is the last of two to four arguments. */
#define LC_FIFTH(a, b, c, d, fifth, ...) fifth
#define LC_MVE_SELECT(intrinsic, ...) \
    LC_FIFTH(__VA_ARGS__, LC_MVE_4, LC_MVE_3, LC_MVE_2, )(intrinsic, __VA_ARGS__)
#define LC_MVE_2(intrinsic, a, predicate) LC_MVE_CALL(predicate, intrinsic(a, lc_active))
#define LC_MVE_3(intrinsic, a, b, predicate) LC_MVE_CALL(predicate, intrinsic(a, b, lc_active))
#define LC_MVE_4(intrinsic, a, b, c, predicate) \
    LC_MVE_CALL(predicate, intrinsic(a, b, c, lc_active))

#define LC_MVE_CALL(predicate, call)                                                         \
    __extension__({                                                                          \
        const mve_pred16_t lc_active = (predicate);                                          \
        LC_AUTO lc_lanes = call;                                                             \
        (__typeof__(lc_lanes))__arm_vpselq_u8(                                               \
            (uint8x16_t)lc_lanes, __arm_vld1q_u8((const uint8_t *)lc_idle_junk), lc_active); \
    })

#endif
