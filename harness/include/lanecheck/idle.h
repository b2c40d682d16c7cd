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

#define LC_MVE_MERGE(intrinsic, merging, ...)                     \
    __extension__({                                               \
        __typeof__(intrinsic(__VA_ARGS__)) lc_junk;               \
        __builtin_memcpy(&lc_junk, lc_idle_junk, sizeof lc_junk); \
        merging(lc_junk, __VA_ARGS__);                            \
    })

#endif
