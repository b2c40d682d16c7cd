#include "forwarding.h"

#include "../isa/constants.h"
#include "../isa/vector.h"

enum { A64_FRAME_POINTER = 29, THUMB_FRAME_POINTER = 7, ARM_FRAME_POINTER = 11 };

struct scan {
    const struct image *image;
    ran_list code;
    struct register_set to_stack, to_statics; /* the registers that point there */
    struct constants constants;
};

static bool leaves(const struct scan *scan, const struct instruction *instruction)
{
    const struct symbol *own = routine_at(scan->image, instruction->address);
    return instruction->is_call || instruction->is_indirect ||
           (instruction->destination && routine_at(scan->image, instruction->destination) != own);
}

/* Whether it lies in a loop that calls nothing and borrows nothing. */
static bool is_in_own_loop(const struct scan *scan, const struct ran *ran)
{
    const struct ran *end = scan->code.items + scan->code.count;
    for (const struct ran *last = ran;
         last < end && !leaves(scan, last->instruction) && !last->is_borrowed; last++) {
        const uint64_t start = last->instruction->destination;
        if (start && start <= ran->instruction->address && !last->instruction->ends_flow)
            return true;
    }
    return false;
}

static bool is_followed_by_call(const struct scan *scan, const struct ran *ran)
{
    for (; ran < scan->code.items + scan->code.count; ran++) {
        if (ran->is_borrowed || leaves(scan, ran->instruction))
            return true;
        if (ran->instruction->is_return)
            break;
    }
    return false;
}

static bool reads_from(const struct instruction *instruction, struct register_set set)
{
    EACH (operand, instruction->operands)
        if (operand->kind == CORE_BANK && (operand->role & READ) &&
            has_register(set, operand->number))
            return true;
    return false;
}

static void set_register(struct register_set *set, unsigned number, bool is_in)
{
    set->bits[number / 64] &= ~(UINT64_C(1) << number % 64);
    if (is_in)
        add_register(set, number);
}

/* Like constants.c, this reads from top to bottom and ignores branches. So a frame pointer stays
 * one, since an epilogue may lie in the middle. */
static void follow_pointers(struct scan *scan, const struct instruction *instruction)
{
    const struct operand *to = operand_at(instruction, 0);
    const uint64_t formed = address_formed(&scan->constants, instruction);
    if (to->kind != CORE_BANK || !(to->role & WRITTEN) ||
        to->number == stack_pointer(instruction->set))
        return;
    const bool is_frame_pointer = has_register(scan->to_stack, to->number) &&
                                  (instruction->set == A64 ? to->number == A64_FRAME_POINTER
                                                           : to->number == THUMB_FRAME_POINTER ||
                                                                 to->number == ARM_FRAME_POINTER);
    const bool is_load = instruction->access;
    const bool is_static = is_one_of(instruction, "adrp") ||
                           (formed && (!is_load || instruction->literal)) ||
                           (!is_load && reads_from(instruction, scan->to_statics));
    set_register(&scan->to_stack, to->number,
                 is_frame_pointer || (!is_load && reads_from(instruction, scan->to_stack)));
    set_register(&scan->to_statics, to->number, is_static);
}

static bool is_work_on_memory(const struct scan *scan, const struct ran *ran, bool gives_result)
{
    const struct access *access = ran->instruction->access;
    if (!access->base.kind || ran->instruction->literal ||
        has_register(scan->to_stack, access->base.number) || leaves(scan, ran->instruction))
        return false;
    const bool is_look_up = gives_result && !is_followed_by_call(scan, ran);
    if (has_register(scan->to_statics, access->base.number))
        return is_look_up && access->index.span;
    return access->writes || is_look_up || is_in_own_loop(scan, ran);
}

static bool computes(const struct scan *scan, const struct instruction *instruction)
{
    const struct operand *to = operand_at(instruction, 0);
    return (to->kind == CORE_BANK || to->kind == VECTOR_BANK) && (to->role & WRITTEN) &&
           instruction->arithmetic != MOVE && instruction->arithmetic != MOVE_HALFWORD &&
           !reads_from(instruction, scan->to_stack) && !has_register(scan->to_stack, to->number) &&
           !reads_from(instruction, scan->to_statics) &&
           !is_one_of(instruction, "adr adrp mov fmov vmov movi sxtb sxth sxtw uxtb uxth");
}

bool does_own_work(const struct image *image, ran_list code, const struct type *prototype)
{
    const bool gives_result = prototype->target && prototype->target->kind != TYPE_VOID;
    bool takes_pointers = false;
    EACH (parameter, prototype->members)
        takes_pointers |= parameter->type->kind == TYPE_POINTER;

    struct scan scan = {.image = image, .code = code};
    EACH (ran, code) {
        const struct instruction *instruction = ran->instruction;
        add_register(&scan.to_stack, stack_pointer(instruction->set));
        /* Before a call, arithmetic may only be working out its pointers and sizes. */
        const bool is_work = instruction->access
                                 ? is_work_on_memory(&scan, ran, gives_result)
                                 : computes(&scan, instruction) && gives_result &&
                                       (!takes_pointers || !is_followed_by_call(&scan, ran));
        if (!ran->is_borrowed && (is_work || is_vector_code(instruction)))
            return true;
        follow_pointers(&scan, instruction);
    }
    return false;
}
