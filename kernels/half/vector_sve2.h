/* Vectors of halves on SVE2. `vector` counts whole vectors from `p`. */
#ifndef LK_HALF_VECTOR_SVE2_H
#define LK_HALF_VECTOR_SVE2_H

#include "half.h"

#include <arm_sve.h>

LK_INLINE svfloat16_t load(svbool_t active, const lk_f16 *p, int vector)
{
    return svld1_vnum_f16(active, (const float16_t *)p, vector);
}

LK_INLINE void store(svbool_t active, lk_f16 *p, int vector, svfloat16_t v)
{
    svst1_vnum_f16(active, (float16_t *)p, vector, v);
}

#endif
