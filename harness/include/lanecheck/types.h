/* Element types and buffer roles, shared by specs, the guest and the host. Not public. */
#ifndef LANECHECK_TYPES_H
#define LANECHECK_TYPES_H

#include <stdint.h>

/* An element's size in bytes, plus at most one of the flags. */
typedef uint32_t lc_type;
enum { LC_SIZE_MASK = 15, LC_SIGNED = 16, LC_FLOAT = 32, LC_POINTER = 64, LC_OPAQUE = 128 };
enum { LC_BRAIN = 256 }; /* set together with LC_FLOAT, for bfloat16 */

/* The bit LC_IN means that the buffer gets input data, and LC_OUT that it is compared. */
enum lc_role { LC_SCRATCH = 0, LC_IN = 1, LC_OUT = 2, LC_INOUT = 3 };

/* The other one is aarch64_vector_pcs on AArch64. On AArch32 it is the base standard, which passes
 * floats in core registers. */
enum lc_pcs { LC_USUAL_PCS, LC_OTHER_PCS, LC_SVE_PCS };

#endif
