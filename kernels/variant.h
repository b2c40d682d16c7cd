/* What every family needs to define variants and to choose among them. Not public. */
#ifndef LK_VARIANT_H
#define LK_VARIANT_H

#include "lanekernels.h"

#ifdef __aarch64__
#define LK_IS_AARCH64 1
#else
#define LK_IS_AARCH64 0
#endif

#ifdef __ARM_NEON
#define LK_HAS_NEON 1
#else
#define LK_HAS_NEON 0
#endif

#ifdef __ARM_FEATURE_MVE
#define LK_HAS_MVE 1
#else
#define LK_HAS_MVE 0
#endif

#ifdef __ARM_FEATURE_SVE2
#define LK_HAS_SVE2 1
#else
#define LK_HAS_SVE2 0
#endif

/* For a function that must be inlined, so that constant arguments remove its branches. */
#define LK_INLINE static inline __attribute__((always_inline))

/* Declares NAME_VARIANT with the prototype of the public NAME. */
#define LK_VARIANT(name, variant) __typeof__(name) name##_##variant

/* Makes NAME_VARIANT, which this file defines, the public NAME. An alias costs no branch. */
#define LK_EXPORT(name, variant) \
    extern __typeof__(name) name __attribute__((alias(#name "_" #variant)))

#endif
