#include <stdio.h>
#include <stdlib.h>

#include "../../model/bytes.h"
#include "../../model/hash.h"
#include "../api/api.h"
#include "../checks/guard.h"
#include "../checks/observe.h"
#include "../checks/registers.h"
#include "../checks/stack.h"
#include "../checks/stride.h"
#include "../memory/arena.h"
#include "../state/choice.h"
#include "../state/describe.h"
#include "driver.h"

enum { WORK_PER_CASE = 300, MAX_POISONED_FRAME = 256 << 10, CACHE_LINE = 64 };

void lc_on_trap(enum lc_trap trap, uintptr_t address, uintptr_t pc, uintptr_t lr)
{
    struct lc_case *c = lc_current;
    if (!c) {
        fputs("LC_SETUP crashed\n", stderr);
        _Exit(EXIT_FAILURE);
    }
    struct lc_fault fault = {
        .kind = LC_CRASH, .cause = LC_ADDRESS, .address = address, .pc = pc, .lr = lr};
    if (trap == LC_TRAP_MEMORY && address != pc) {
        lc_blame_buffer(c, address, pc, lr);
        if (c->pass.in_call)
            lc_blame_stack(c, address, pc, lr);
    } else if (trap == LC_TRAP_MISALIGNED && address != pc) {
        fault.kind = LC_MISALIGNED;
    } else if (trap == LC_TRAP_ILLEGAL) {
        fault.kind = LC_ILLEGAL_INSTRUCTION;
        fault.cause = LC_NO_CAUSE;
    } else if (trap == LC_TRAP_OTHER) {
        fault.cause = LC_TRAP;
    }
    lc_fail(c, "", &fault);
}

static void forget_first_pass(struct lc_case *c)
{
    c->selection->case_number++;
    c->work = WORK_PER_CASE;
    c->paged_rows = c->checkpoint_bytes = c->declared_bytes = c->result_count = 0;
    c->recorded = (struct lc_counts){.memory = c->memory_floor};
    c->checkpoints = NULL;
    c->passes_differ = false;
    c->lowest_frame = UINTPTR_MAX;
}

/* An out-parameter on the spec's stack would still hold the reference's answer. */
__attribute__((noinline)) static void poison_spec_stack(const struct lc_case *c)
{
    const uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    const size_t depth =
        here > c->lowest_frame ? (size_t)lc_min(here - c->lowest_frame, MAX_POISONED_FRAME) : 0;
    uint8_t *frames = __builtin_alloca(depth);
    lc_paint(frames, depth, lc_poison(c, LC_KNOB_OUTPUTS, 0));
    __asm__ volatile("" : : "r"(frames) : "memory");
}

static void begin_pass(struct lc_case *c)
{
    struct lc_pass *pass = &c->pass;
    if (pass->is_first)
        forget_first_pass(c);
    c->draw_count = c->recorded.draws;
    c->buffer_count = c->recorded.buffers;
    c->stride_count = c->recorded.strides;
    c->memory_used = c->recorded.memory;
    c->statics = NULL;
    c->warning.kind = LC_PASS;

    pass->in_call = false;
    pass->calls = pass->fp_flags = 0;
    pass->next_draw = pass->next_buffer = pass->next_result = 0;
    pass->shared_bytes = pass->checked_bytes = pass->ticks = 0;
    pass->next_checkpoint = &c->checkpoints;
    pass->buffers = NULL;
    pass->buffers_end = &pass->buffers;
    if (pass->is_first && c->is_verbose)
        lc_describe_begin(c);
    if (pass->is_first)
        lc_draw_case_knobs(c);
}

static void end_body(struct lc_case *c)
{
    lc_skip_own_scratch(c);
    if (c->pass.next_buffer < c->recorded.buffers)
        lc_out_of_step(c, c->buffers[c->pass.next_buffer].label.name->text);
    LC_EACH_BUFFER (buffer, c)
        if (buffer->alias && !buffer->has_found_alias)
            LC_REJECT(c, buffer->options.alias, LC_UNKNOWN_ALIAS);
    if (c->pass.calls > 0 && !c->pass.is_call_checked && c->action < LC_ACTION_MEASURE)
        lc_check_margins(c);
    lc_observe_end_of_pass(c);
    lc_check_fp_flags(c);
    if (c->pass.is_first)
        c->recorded =
            (struct lc_counts){c->draw_count, c->buffer_count, c->stride_count, c->memory_used};
    if (c->warning.kind != LC_PASS)
        c->fault = c->warning;
}

LC_HOT_LOOP static void run_body(struct lc_case *c)
{
    begin_pass(c);
    if (!c->pass.is_first)
        poison_spec_stack(c);
    /* The stack starts below the environment, whose size must not change what it costs to load one
     * of the spec's local variables. */
    const void *padding = __builtin_alloca((uintptr_t)__builtin_frame_address(0) % CACHE_LINE);
    __asm__ volatile("" : : "r"(padding));
    c->selection->kernel->body();
    end_body(c);
}

__attribute__((noinline)) enum lc_kind lc_run_pass(struct lc_case *c, uint32_t function)
{
    lc_call_select(c, (lc_function)(uintptr_t)c->selection->functions[function].pointer);
    lc_current = c;
    c->pass.function = function;
    c->fault.kind = LC_PASS;
    c->difference = (struct lc_difference){0};
    if (c->is_verbose)
        lc_describe_pass(c);

    /* A jump to here without a fault is lc_restart_first_pass. */
    if (__builtin_setjmp(c->pass_exit) && c->fault.kind != LC_PASS) {
        lc_arch_reset();
        lc_unlock_inputs(c);
    } else {
        run_body(c);
    }
    return c->fault.kind;
}

/* QEMU does not say whether a faulting access was a write. Repeating the pass with readable
 * guards does, and also finds a stray write that follows a stray read. */
static enum lc_kind run_guarded_pass(struct lc_case *c, uint32_t function)
{
    const enum lc_kind first = lc_run_pass(c, function);
    if (!lc_kinds[first].is_stray || lc_kinds[first].is_write)
        return first;
    const struct lc_fault read = c->fault;
    lc_arena_set_guards(LC_READ_ONLY);
    const enum lc_kind second = lc_run_pass(c, function);
    lc_arena_set_guards(LC_NO_ACCESS);
    if (!lc_kinds[second].is_write) {
        c->fault = read;
        c->difference = (struct lc_difference){0};
    }
    return c->fault.kind;
}

static void forget_demands(struct lc_case *c)
{
    while (c->later_demand_count > 0)
        c->later_demands[--c->later_demand_count] = (struct lc_demands){0};
}

/* The spec's static and heap memory cannot be poisoned, so a variant that forgets to write there
 * would find the reference's answer. Running another case in between overwrites that answer. The
 * two cases share the arena, since every pass loads its buffers again. */
LC_RARE static void run_decoy(struct lc_case *c)
{
    static struct lc_case decoy;
    struct lc_selection *selection = c->selection;
    const struct lc_plan plan = lc_plan_single(LC_MODE_SAMPLE, c->plan->seed, 0);
    lc_case_memory(c, 0);
    decoy.selection = selection;
    decoy.plan = &plan;
    decoy.pass.is_first = true;
    decoy.memory = c->memory;
    decoy.memory_floor = c->recorded.memory;
    decoy.memory_open = c->memory_open;

    /* A replay's settings would make it the same case. */
    const size_t setting_count = selection->setting_count;
    selection->setting_count = c->plan->mode == LC_MODE_SWEEP ? setting_count : 0;
    forget_demands(&decoy);
    lc_run_pass(&decoy, 0);
    selection->setting_count = setting_count;
}

/* A variant is only blamed for a mismatch if the reference matches itself under the same poison. */
LC_RARE static void assign_blame(struct lc_case *c)
{
    const struct lc_fault mismatch = c->fault;
    const uint32_t functions[] = {0, mismatch.function};
    for (size_t i = 0; i < 2; i++) {
        if (c->knobs[LC_KNOB_DECOY])
            run_decoy(c);
        if (run_guarded_pass(c, functions[i]) != LC_PASS && !lc_kinds[c->fault.kind].is_warning)
            return;
    }
    c->fault = mismatch; /* it did not recur, so the variant keeps state; its lanes are lost */
    c->difference = (struct lc_difference){0};
}

/* Results are only promised in the default floating-point mode. In another, the mode itself must
 * survive, and a difference under flushing is a warning. */
static enum lc_kind drop_if_allowed(struct lc_case *c)
{
    struct lc_fault *fault = &c->fault;
    const uint32_t fp_mode = c->knobs[LC_KNOB_FP_MODE];
    if (fp_mode == LC_FP_FLUSHING && fault->kind == LC_MISMATCH && fault->function != 0 &&
        lc_is_watched(c, LC_FLUSH_TO_ZERO))
        fault->kind = LC_FLUSH_TO_ZERO;
    else if (fault->kind != LC_PASS && ((fp_mode && fault->kind != LC_FP_STATE) ||
                                        lc_is_known(c, fault->kind, fault->subject)))
        fault->kind = LC_PASS;
    return fault->kind;
}

static enum lc_kind run_passes(struct lc_case *c, uint32_t functions)
{
    forget_demands(c);
    c->pass.is_first = true;
    if (c->action >= LC_ACTION_MEASURE)
        return lc_run_pass(c, (uint32_t)__builtin_ctz(functions));
    if (run_guarded_pass(c, 0) != LC_PASS)
        return c->offers[LC_KNOB_FP_MODE] ? drop_if_allowed(c) : c->fault.kind;

    c->pass.is_first = false;
    for (; functions && c->fault.kind == LC_PASS; functions &= functions - 1) {
        const uint32_t function = (uint32_t)__builtin_ctz(functions);
        if (c->knobs[LC_KNOB_DECOY])
            run_decoy(c);
        if (run_guarded_pass(c, function) == LC_MISMATCH && function != 0 &&
            c->knobs[LC_KNOB_FP_MODE] <= LC_FP_FLUSHING)
            assign_blame(c);
        drop_if_allowed(c);
    }
    if (c->fault.kind == LC_MISMATCH && c->fault.cause == LC_ELEMENT_UNWRITTEN &&
        c->fault.function == 0 && !c->selection->has_called)
        c->fault = (struct lc_fault){.kind = LC_BAD_SPEC, .cause = LC_NEVER_CALLS};
    return c->fault.kind;
}

static bool is_fault(enum lc_kind kind)
{
    return kind != LC_PASS && kind < LC_DROPPED && !lc_kinds[kind].is_warning;
}

/* A stride that has been cut short misleads the reference too, though perhaps only under the
 * variant's junk. If it is not to blame, the fault stays as it was. */
LC_RARE static bool is_stride_to_blame(struct lc_case *c)
{
    const struct lc_fault fault = c->fault;
    if (fault.function == 0 || lc_run_pass(c, 0) != LC_PASS || lc_was_stride_cut_to_zero(c))
        return true;
    /* The report shows the buffers as the variant leaves them. */
    if (run_guarded_pass(c, fault.function) != fault.kind)
        c->difference = (struct lc_difference){0};
    c->fault = fault;
    return false;
}

enum lc_kind lc_run_case(struct lc_case *c, uint32_t functions)
{
    run_passes(c, functions);
    while (is_fault(c->fault.kind) && c->action == LC_ACTION_CHECK && lc_next_stride_limit(c) &&
           is_stride_to_blame(c)) {
        c->stride_limit = lc_next_stride_limit(c);
        run_passes(c, functions);
    }
    c->stride_limit = 0;
    return c->fault.kind;
}
