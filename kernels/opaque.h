/* A barrier to the optimiser that emits no instruction. */
#ifndef LK_OPAQUE_H
#define LK_OPAQUE_H

/* Hides how an integer or pointer was computed, so that addressing stays as it is written. */
#define OPAQUE(value) __asm__("" : "+r"(value))

#endif
