/* The checked call: junk in every register that carries nothing, and afterwards everything that
 * the procedure call standard says must survive. */
#ifndef LC_CALL_H
#define LC_CALL_H

#include <lanecheck.h>

/* Checking every buffer around every call of a long sequence would take quadratic time, so past
 * this many it is done for every power of two. */
enum { LC_THOROUGH_CALLS = 32 };
bool lc_call_is_thorough(void);

/* Reads a kernel's prototype from the fields of a `select` command. */
void lc_call_read_prototype(void);

void lc_call_select(lc_function function);

/* The deepest stack byte that a call wrote in the latest LC_ACTION_MEASURE. */
size_t lc_call_stack_bytes(void);

#endif
