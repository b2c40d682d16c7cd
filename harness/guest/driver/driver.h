/* Runs cases: one, a sweep of them, or one many times over for its time. */
#pragma once

#include "../platform.h"
#include "../state/case.h"

/* Runs the case's plan with the reference, then with each function whose bit is set. Stops at the
 * first fault, which it leaves in the case. */
enum lc_kind lc_run_case(struct lc_case *c, uint32_t functions);

/* One pass of a case, through the spec's body with one function. */
enum lc_kind lc_run_pass(struct lc_case *c, uint32_t function);

/* After a case that has passed. Sets the selection's `has_inputs` and `has_depended`. */
void lc_test_dependence(struct lc_case *c);

/* Returns how many cases ran, and describes the fault that ended them. */
uint32_t lc_run_sweep(struct lc_case *c, const struct lc_sweep_fields *command);

/* For hardware. Sends a `sample` record for each batch of calls. */
enum lc_kind lc_time_case(struct lc_case *c, uint32_t function);

_Noreturn void lc_on_trap(enum lc_trap trap, uintptr_t address, uintptr_t pc, uintptr_t lr);
