/* The guest is one translation unit: calls between functions are expensive under QEMU, and this
 * inlines many. Each folder uses only those above it. */
// NOLINTBEGIN(bugprone-suspicious-include)
#include "../model/element.c"
#include "../model/fault.c"
#include "../model/knob.c"
#include "../model/tolerance.c"
#include "../model/wire.c"

#include "../generate/choose.c"
#include "../generate/combinations.c"
#include "../generate/constants.c"
#include "../generate/fill.c"
#include "../generate/large.c"
#include "../generate/noise.c"
#include "../generate/range.c"
#include "../generate/runs.c"
#include "../generate/search.c"
#include "../generate/small.c"
#include "../generate/survey.c"
#include "../generate/sweep.c"

#include "state/case.c"
#include "state/channel.c"
#include "state/choice.c"
#include "state/describe.c"
#include "state/name.c"
#include "state/setting.c"

#include "memory/arena.c"
#include "memory/layout.c"
#include "memory/rows.c"
#include "memory/strip.c"

#include "checks/arguments.c"
#include "checks/guard.c"
#include "checks/observe.c"
#include "checks/registers.c"
#include "checks/stack.c"
#include "checks/statics.c"

#include "api/bounds.c"
#include "api/buffer.c"
#include "api/call.c"
#include "api/draw.c"
#include "api/function.c"
#include "api/input.c"
#include "api/result.c"
#include "api/secret.c"

#include "driver/pass.c"
#include "driver/sweeper.c"
#include "driver/timing.c"

#include "server/registry.c"
#include "server/serve.c"
// NOLINTEND(bugprone-suspicious-include)
