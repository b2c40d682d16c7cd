#include "stack.h"

#include "../../model/bytes.h"
#include "../memory/strip.h"
#include "../platform.h"
#include "registers.h"

enum { FRAME_CANARY_BYTES = 128, POISON_BYTES = 1 << 10 };
enum { DEEP_POISON_BYTES = 64 << 10, DEEP_POISON_PERIOD = 128 };

static const uint64_t unused_stack = UINT64_C(0xa5c3e187b4d296f1);

static uint8_t *stack_top(void)
{
    return lc_kernel_stack + LC_STACK_BYTES;
}

static uint8_t *arguments_end(const struct lc_case *c)
{
    return (uint8_t *)lc_given.sp + c->selection->arguments.stack_bytes;
}

void lc_prepare_stack(struct lc_case *c, uint64_t junk)
{
    const struct lc_arguments *arguments = &c->selection->arguments;
    /* AAPCS32 promises only a multiple of 8. */
    const size_t skew = sizeof(uintptr_t) == 4 ? 8 * c->knobs[LC_KNOB_STACK] : 0;
    uint8_t *sp = stack_top() - FRAME_CANARY_BYTES - lc_round_up(arguments->stack_bytes, 16) - skew;
    lc_given.sp = (uintptr_t)sp;
    lc_copy(sp, (const uint8_t *)lc_caller.sp, arguments->stack_bytes);
    for (size_t i = 0; i < arguments->stack_bytes / 8 && i < LC_MAX_ARGUMENTS; i++)
        if (arguments->narrow_stack[i])
            LC_WORD_AT(sp + 8 * i) =
                lc_with_junk_above(LC_WORD_AT(sp + 8 * i), arguments->narrow_stack[i], junk);

    c->pass.frame_canary = junk;
    lc_paint(arguments_end(c), (size_t)(stack_top() - arguments_end(c)), junk);

    if (c->action >= LC_ACTION_MEASURE) {
        if (c->action == LC_ACTION_MEASURE && c->pass.calls == 1)
            lc_paint_stretch(lc_kernel_stack, (size_t)(sp - lc_kernel_stack), unused_stack);
        return;
    }
    /* To save time, the reference usually runs on the junk that the case before left. */
    const bool goes_deep = c->plan->serial % DEEP_POISON_PERIOD <= 1 && c->pass.calls <= 2;
    if (c->pass.is_first && !goes_deep)
        return;
    const size_t depth = goes_deep ? DEEP_POISON_BYTES : POISON_BYTES;
    lc_paint_stretch(sp - depth, depth,
                     c->knobs[LC_KNOB_REGISTERS] || junk % 4 ? junk : UINT64_MAX);
}

static struct lc_fault write_in_frame(const struct lc_case *c, uintptr_t address, uintptr_t pc)
{
    return (struct lc_fault){.kind = LC_STACK,
                             .cause = LC_ABOVE_ARGUMENTS,
                             .outside.bytes = address - (uintptr_t)arguments_end(c),
                             .pc = pc};
}

void lc_check_frame(struct lc_case *c)
{
    const size_t bytes = (size_t)(stack_top() - arguments_end(c));
    const size_t at = lc_first_unpainted(arguments_end(c), bytes, c->pass.frame_canary);
    if (at < bytes) {
        const struct lc_fault fault = write_in_frame(c, (uintptr_t)arguments_end(c) + at, 0);
        lc_raise(c, "", NULL, &fault);
    }
}

void lc_blame_stack(struct lc_case *c, uintptr_t address, uintptr_t pc, uintptr_t lr)
{
    const struct lc_fault in_frame = write_in_frame(c, address, pc);
    if (address - (uintptr_t)stack_top() < LC_FRAME_GUARD_BYTES)
        lc_fail(c, "", &in_frame);
    if ((uintptr_t)lc_kernel_stack - address - 1 < LC_STACK_GUARD_BYTES)
        LC_FAIL(c, "", .kind = LC_CRASH, .cause = LC_STACK_OVERFLOW, .pc = pc, .lr = lr);
}

size_t lc_stack_bytes_used(void)
{
    const size_t bytes = lc_given.sp - (uintptr_t)lc_kernel_stack;
    return lc_round_up(bytes - lc_first_unpainted(lc_kernel_stack, bytes, unused_stack), 4);
}
