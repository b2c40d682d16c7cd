#include "call.h"

#include "arguments.h"
#include "bytes.h"
#include "case.h"
#include "draw.h"
#include "guard.h"
#include "narrate.h"
#include "observe.h"
#include "platform.h"
#include "wire.h"

enum {
    FRAME_CANARY_BYTES = 128,
    STACK_POISON_BYTES = 1 << 10,
    DEEP_STACK_POISON_BYTES = 64 << 10,
    FIRST_SAVED_VECTOR = 8,
    LAST_SAVED_VECTOR = 15,
    WORK_PER_CALL = 100,
};

static const uint64_t unused_stack = UINT64_C(0xa5c3e187b4d296f1);
static const uint64_t junk_step = UINT64_C(0x9e3779b97f4a7c15);

struct lc_registers lc_caller, lc_given, lc_returned;
lc_function lc_subject, lc_callee;

static struct lc_arguments arguments;
static uint8_t *arguments_end; /* on the kernel's stack */
static uint64_t frame_canary;

void lc_call_read_prototype(void)
{
    uint32_t codes[LC_MAX_ARGUMENTS];
    const uint32_t result = (uint32_t)lc_get_number();
    const size_t count = (size_t)lc_min(lc_get_number(), LC_MAX_ARGUMENTS);
    for (size_t i = 0; i < count; i++)
        codes[i] = (uint32_t)lc_get_number();
    arguments = lc_assign_arguments(result, codes, count);
}

void lc_call_select(lc_function function)
{
    lc_subject = function;
    lc_callee = lc_arch.wrapper ? lc_arch.wrapper : function;
}

static uint8_t *stack_top(void)
{
    return lc_platform_stack() + LC_STACK_BYTES;
}

static uint8_t *entry_stack_pointer(void)
{
    return stack_top() - FRAME_CANARY_BYTES - lc_round_up(arguments.stack_bytes, 16);
}

static uintptr_t with_dirty_upper_half(uintptr_t value, uint64_t junk)
{
    /* Neither zero nor all ones, so that it is no extension of the value. */
    const uint64_t upper = (junk | UINT64_C(1) << 40) & ~(UINT64_C(1) << 41);
    return (uintptr_t)((value & UINT32_MAX) | (upper & ~(uint64_t)UINT32_MAX));
}

static void prepare_registers(uint64_t junk)
{
    for (uint64_t *word = lc_given.vector; word < lc_given.vector + 32 * lc_arch.vector_words;
         word += LC_BLOCK / 8)
        LC_EACH_WORD_OF_BLOCK (k)
            word[k / 8] = junk += junk_step;
    for (int i = 0; i < arguments.used_vectors * lc_arch.vector_words; i++)
        lc_given.vector[i] = lc_caller.vector[i];

    for (uintptr_t *word = lc_given.core; word < lc_given.core + lc_arch.core_count;
         word += LC_BLOCK / 8)
        LC_EACH_WORD_OF_BLOCK (k)
            word[k / 8] = (uintptr_t)(junk += junk_step);
    for (uint32_t used = arguments.used_core; used; used &= used - 1) {
        const int i = __builtin_ctz(used);
        lc_given.core[i] = arguments.narrow_core >> i & 1
                               ? with_dirty_upper_half(lc_caller.core[i], lc_given.core[i])
                               : lc_caller.core[i];
    }
    lc_given.fp_control = lc_caller.fp_control;
}

static void prepare_stack(uint64_t junk)
{
    uint8_t *sp = entry_stack_pointer();
    lc_given.sp = (uintptr_t)sp;
    lc_copy(sp, (const uint8_t *)lc_caller.sp, arguments.stack_bytes);
    for (uint64_t narrow = arguments.narrow_stack; narrow; narrow &= narrow - 1) {
        uintptr_t *slot = (uintptr_t *)sp + __builtin_ctzll(narrow);
        *slot = with_dirty_upper_half(*slot, junk);
    }
    arguments_end = sp + arguments.stack_bytes;
    frame_canary = junk;
    lc_paint(arguments_end, (size_t)(stack_top() - arguments_end), frame_canary);

    if (lc_case.action >= LC_ACTION_MEASURE) {
        if (lc_case.action == LC_ACTION_MEASURE && lc_case.calls == 1)
            lc_paint(lc_platform_stack(), (size_t)(sp - lc_platform_stack()), unused_stack);
        return;
    }
    /* In a sweep the reference is usually left with the junk of the case before. */
    const bool goes_deep = lc_case.narrates || lc_case.plan.serial % 128 == 1;
    if (lc_case.is_first_pass && !goes_deep)
        return;
    const size_t depth = goes_deep ? DEEP_STACK_POISON_BYTES : STACK_POISON_BYTES;
    lc_paint(sp - depth, depth, lc_case_knob(LC_KNOB_REGISTERS) || junk % 4 ? junk : UINT64_MAX);
}

void lc_prepare_call(void)
{
    const uint64_t junk = lc_poison(LC_KNOB_REGISTERS, lc_case.calls);
    prepare_registers(junk);
    prepare_stack(junk);
}

static void require_same(enum lc_kind kind, char prefix, const char *name, int number,
                         uint64_t before, uint64_t after)
{
    if (before == after)
        return;
    static char text[4];
    char *end = text;
    *end++ = prefix;
    if (number >= 10)
        *end++ = (char)('0' + number / 10);
    *end++ = (char)('0' + number % 10);
    *end = '\0';
    lc_fail((struct lc_fault){.kind = kind,
                              .cause = LC_REGISTER,
                              .subject = name ? name : text,
                              .a = before,
                              .b = after});
}

/* The usual answer, without a branch for each register. */
static bool are_registers_intact(void)
{
    uint64_t changed = (lc_given.sp ^ lc_returned.sp) |
                       ((lc_given.fp_control ^ lc_returned.fp_control) & lc_arch.fp_control_mask);
    for (int i = lc_arch.first_saved_core; i <= lc_arch.last_saved_core; i++)
        changed |= lc_given.core[i] ^ lc_returned.core[i];
#pragma GCC unroll 8
    for (int i = FIRST_SAVED_VECTOR; i <= LAST_SAVED_VECTOR; i++) {
        const int word = i * lc_arch.vector_words;
        changed |= word ? lc_given.vector[word] ^ lc_returned.vector[word] : 0;
    }
    return changed == 0;
}

static void check_registers(void)
{
    if (are_registers_intact())
        return;
    require_same(LC_CLOBBER, 0, "sp", 0, lc_given.sp, lc_returned.sp);
    for (int i = lc_arch.first_saved_core; i <= lc_arch.last_saved_core; i++)
        require_same(LC_CLOBBER, lc_arch.core_prefix, NULL, i, lc_given.core[i],
                     lc_returned.core[i]);
    for (int i = FIRST_SAVED_VECTOR; lc_arch.vector_words && i <= LAST_SAVED_VECTOR; i++) {
        const int word = i * lc_arch.vector_words;
        require_same(LC_CLOBBER, 'd', NULL, i, lc_given.vector[word], lc_returned.vector[word]);
    }
    require_same(LC_FP_STATE, 0, lc_arch.fp_control_name, 0,
                 lc_given.fp_control & lc_arch.fp_control_mask,
                 lc_returned.fp_control & lc_arch.fp_control_mask);
}

static _Noreturn void fail_in_frame(uintptr_t address, uintptr_t pc)
{
    lc_fail((struct lc_fault){.kind = LC_STACK,
                              .cause = LC_ABOVE_ARGUMENTS,
                              .a = address - (uintptr_t)arguments_end,
                              .pc = pc});
}

static void check_frame(void)
{
    const size_t bytes = (size_t)(stack_top() - arguments_end);
    const size_t at = lc_first_unpainted(arguments_end, bytes, frame_canary);
    if (at < bytes)
        fail_in_frame((uintptr_t)arguments_end + at, 0);
}

size_t lc_call_stack_bytes(void)
{
    const size_t bytes = (size_t)(entry_stack_pointer() - lc_platform_stack());
    const size_t unused = lc_first_unpainted(lc_platform_stack(), bytes, unused_stack);
    return lc_round_up(bytes - unused, 4);
}

bool lc_call_is_thorough(void)
{
    return lc_case.action < LC_ACTION_MEASURE &&
           (lc_case.calls <= LC_THOROUGH_CALLS || (lc_case.calls & (lc_case.calls - 1)) == 0);
}

static void dump_edited_inputs(void)
{
    for (struct lc_buffer *buffer = lc_buffers; buffer < lc_buffers + lc_buffer_count; buffer++) {
        if (buffer->filled && !buffer->has_been_passed &&
            lc_packed_difference(buffer->filled, buffer) < lc_packed_bytes(buffer)) {
            uint8_t *edited = lc_case_memory(lc_packed_bytes(buffer));
            lc_pack(edited, buffer);
            lc_narrate_values(LC_VALUES_EDITED, buffer, edited);
        }
        buffer->has_been_passed = true;
    }
}

int lc_enter(void)
{
    lc_case.calls++;
    lc_case.has_called = true;
    lc_case.work += lc_case.is_first_pass ? WORK_PER_CALL : 0;
    if (lc_case.action == LC_ACTION_DUMP && lc_case.is_first_pass)
        dump_edited_inputs();
    if (lc_call_is_thorough()) {
        if (lc_case.calls > 1)
            lc_observe_between_calls();
        lc_guard_lock_inputs();
    }
    lc_case.in_call = true;
    return 0;
}

void lc_leave(const int *scope)
{
    (void)scope;
    if (lc_arch.wrapper) {
        check_registers();
        check_frame();
    }
    if (lc_call_is_thorough()) {
        lc_guard_unlock_inputs();
        lc_guard_check_margins();
        lc_guard_check_inputs();
    }
    lc_case.in_call = false;
}

void lc_trapped(enum lc_trap trap, uintptr_t address, uintptr_t pc, uintptr_t lr)
{
    struct lc_fault fault = {
        .kind = LC_CRASH, .cause = LC_ADDRESS, .a = address, .pc = pc, .lr = lr};
    if (trap == LC_TRAP_MEMORY && address != pc) {
        lc_guard_explain(address, pc, lr);
        const uintptr_t below_stack = (uintptr_t)lc_platform_stack() - address - 1;
        if (lc_case.in_call && address - (uintptr_t)stack_top() < LC_FRAME_GUARD_BYTES)
            fail_in_frame(address, pc);
        if (lc_case.in_call && below_stack < LC_STACK_GUARD_BYTES)
            fault.cause = LC_STACK_OVERFLOW;
    } else if (trap == LC_TRAP_MISALIGNED && address != pc) {
        fault.kind = LC_MISALIGNED;
    } else if (trap == LC_TRAP_ILLEGAL) {
        fault.kind = LC_ILLEGAL_INSTRUCTION;
        fault.cause = LC_NO_CAUSE;
    } else if (trap == LC_TRAP_OTHER) {
        fault.cause = LC_TRAP;
    }
    lc_fail(fault);
}
