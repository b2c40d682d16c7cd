/* lc_call: what happens before and after the function under test. */
#include "../../model/bytes.h"
#include "../../model/hash.h"
#include "../checks/guard.h"
#include "../checks/observe.h"
#include "../checks/registers.h"
#include "../checks/stack.h"
#include "../checks/statics.h"
#include "../memory/rows.h"
#include "../platform.h"
#include "../state/describe.h"
#include "api.h"

enum { WORK_PER_CALL = 100, CHECKED_BYTES_PER_WORK = 16 };

/* Checking every buffer around every call takes quadratic time in a long sequence. Past these
 * bounds, calls are chosen at random, at a rate that falls with their number. */
enum { ALWAYS_CHECKED_CALLS = 32, ALWAYS_CHECKED_BYTES = 64 << 20, SAMPLED_CALLS = 8 };

enum { MAX_DUMPED_SECRET = 64 << 10 };

lc_function lc_callee;

/* Every pass must choose the same calls, so this uses nothing that differs between passes. */
static bool is_checked(struct lc_case *c)
{
    struct lc_pass *pass = &c->pass;
    if (c->action >= LC_ACTION_MEASURE || pass->calls <= ALWAYS_CHECKED_CALLS)
        return c->action < LC_ACTION_MEASURE;
    const bool is_sampled =
        lc_below(lc_mix(c->plan->seed, pass->calls), pass->calls) < SAMPLED_CALLS;
    if (pass->checked_bytes > ALWAYS_CHECKED_BYTES && !is_sampled)
        return false;
    pass->checked_bytes += pass->shared_bytes;
    c->work += pass->is_first ? pass->shared_bytes / CHECKED_BYTES_PER_WORK : 0;
    return true;
}

static bool is_edited(const struct lc_buffer *buffer)
{
    return lc_holds_input(buffer) &&
           lc_packed_difference(buffer->filled, buffer) < lc_packed_bytes(buffer);
}

LC_RARE static void dump_contents(struct lc_case *c, const struct lc_buffer *buffer)
{
    uint8_t *packed = lc_case_memory(c, lc_packed_bytes(buffer));
    lc_pack(packed, buffer);
    lc_describe_values(LC_VALUES_EDITED, buffer, packed);
}

/* Looks at what the spec has made of each input that no call has got yet. */
LC_RARE static void note_edits(struct lc_case *c)
{
    LC_EACH_BUFFER (buffer, c) {
        if (buffer->has_been_passed)
            continue;
        buffer->has_been_passed = true;
        buffer->was_edited = is_edited(buffer);
        const bool is_traced_secret = c->action == LC_ACTION_TRACE && buffer->options.secret &&
                                      lc_packed_bytes(buffer) <= MAX_DUMPED_SECRET;
        if (is_traced_secret || (c->action == LC_ACTION_DUMP && buffer->was_edited))
            dump_contents(c, buffer);
    }
}

/* The arguments have been evaluated, so the spec has no more to say. */
static void start_call(void)
{
    struct lc_case *c = lc_current;
    struct lc_pass *pass = &c->pass;
    pass->calls++;
    if (c->knobs[LC_KNOB_SECRET] && pass->calls == 1)
        lc_match_secrets(c);
    if (pass->is_first && c->action != LC_ACTION_DUMP && !c->selection->has_depended)
        note_edits(c);
    pass->is_call_checked = is_checked(c);
    if (pass->is_call_checked) {
        if (pass->calls > 1)
            lc_observe_between_calls(c);
        lc_lock_inputs(c);
    }
    if (c->is_verbose && c->action < LC_ACTION_MEASURE)
        lc_describe_inside(true);
    pass->in_call = true;
}

LC_HOT_LOOP static void start_wrapped_call(void)
{
    struct lc_case *c = lc_current;
    start_call();
    const uint64_t junk = lc_poison(c, LC_KNOB_REGISTERS, c->pass.calls);
    if (c->action == LC_ACTION_MEASURE)
        lc_describe_arguments(c);
    lc_note_statics(c);
    lc_prepare_stack(c, junk);
    lc_prepare_registers(c, junk);
}

void lc_call_select(const struct lc_case *c, lc_function function)
{
    lc_subject = function;
    lc_before_call = lc_arch.checks_calls ? start_wrapped_call : start_call;
    lc_callee = c->action == LC_ACTION_TIME ? function : lc_arch.wrapper;
}

/* Before the arguments are evaluated. */
LC_HOT_LOOP int lc_enter(void)
{
    struct lc_case *c = lc_current;
    c->selection->has_called = true;
    if (c->pass.is_first) {
        c->work += WORK_PER_CALL;
        c->lowest_frame = (uintptr_t)lc_min(c->lowest_frame, (uintptr_t)__builtin_frame_address(0));
        /* Golden files hold the inputs as they are at this point. */
        if (c->action == LC_ACTION_DUMP)
            note_edits(c);
    }
    if (c->action == LC_ACTION_TIME) {
        c->pass.calls++;
        c->pass.is_call_checked = false;
        c->pass.in_call = true;
        c->pass.call_start = lc_platform_ticks();
    }
    return 0;
}

LC_HOT_LOOP void lc_leave(const int *scope)
{
    (void)scope;
    struct lc_case *c = lc_current;
    if (c->action == LC_ACTION_TIME) {
        c->pass.ticks += lc_platform_ticks() - c->pass.call_start;
    } else if (lc_arch.checks_calls) {
        lc_check_registers(c);
        lc_check_frame(c);
    }
    if (c->pass.is_call_checked) {
        lc_unlock_inputs(c);
        lc_check_margins(c);
        lc_check_inputs(c);
    }
    lc_check_statics(c);
    c->pass.in_call = false;
    if (c->is_verbose && c->action < LC_ACTION_MEASURE)
        lc_describe_inside(false);
}
