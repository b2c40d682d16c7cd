/* Barriers to the optimiser that emit no instruction. */
#ifndef LK_OPAQUE_H
#define LK_OPAQUE_H

/* Hides how an integer or pointer was computed, so that addressing stays as it is written. */
#define OPAQUE(value) __asm__("" : "+r"(value))

/* Clang does well without these. The last two keep GCC from moving any work across the computation
 * of a value: it would put the instructions for one unit together, while the others idle. */
#ifdef __clang__
#define OPAQUE_TO_GCC(value) (void)(value)
#define IN_ORDER(vector) (void)(vector)
#define INTEGER_IN_ORDER(value) (void)(value)
#else
#define OPAQUE_TO_GCC(value) OPAQUE(value)
#define IN_ORDER(vector) __asm__ volatile("" : "+w"(vector))
#define INTEGER_IN_ORDER(value) __asm__ volatile("" : "+r"(value))
#endif

#endif
