/* Runs the passes of a case. */
#pragma once

#include "../platform.h"
#include "../state/case.h"

/* Runs the case's plan with the reference, then with each function whose bit is set. Stops at the
 * first fault, which it leaves in the case. */
enum lc_kind lc_run_case(struct lc_case *c, uint32_t functions);

_Noreturn void lc_on_trap(enum lc_trap trap, uintptr_t address, uintptr_t pc, uintptr_t lr);
