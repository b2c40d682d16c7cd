/* Barriers to the optimiser that emit no instruction. */
#ifndef LK_OPAQUE_H
#define LK_OPAQUE_H

/* Hides how an integer or pointer was computed, so that addressing stays as it is written. */
#define OPAQUE(value) __asm__("" : "+r"(value))

/* The same for a vector, so that two instructions are not merged into a slower one. */
#define OPAQUE_VECTOR(value) __asm__("" : "+w"(value))

/* Also keeps the vector's computation here, in the order of the source. */
#define KEEP_HERE(value) __asm__ volatile("" : "+w"(value))

#endif
