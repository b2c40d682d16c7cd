#include "forwarding.h"

#include <stdlib.h>

#include "../isa/constants.h"
#include "../isa/vector.h"

enum { A64_FRAME_POINTER = 29, THUMB_FRAME_POINTER = 7, ARM_FRAME_POINTER = 11 };

struct scan {
    const struct image *image;
    ran_list code;
    struct register_set to_stack, to_statics; /* the registers that point there */
    struct constants constants;
    bool takes_pointers, gives_result;
    bool holds_result; /* of a call: nothing has been loaded or computed since */
    bool has_stored_result;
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

static bool is_in_any_loop(const struct scan *scan, const struct ran *ran)
{
    for (const struct ran *last = ran; last < scan->code.items + scan->code.count; last++) {
        const uint64_t start = last->instruction->destination;
        if (start && start <= ran->instruction->address && !leaves(scan, last->instruction))
            return true;
    }
    return false;
}

/* On some path that goes only forward. */
static bool is_followed_by_call(const struct scan *scan, const struct ran *ran)
{
    LIST(uint64_t) destinations = {0};
    bool is_on_path = true, has_call = false;
    for (; ran < scan->code.items + scan->code.count && !has_call; ran++) {
        const struct instruction *instruction = ran->instruction;
        EACH (destination, destinations)
            is_on_path |= *destination == instruction->address;
        has_call = is_on_path && (ran->is_borrowed || leaves(scan, instruction));
        if (is_on_path && instruction->destination)
            PUSH(destinations, instruction->destination);
        is_on_path &= !instruction->ends_flow;
    }
    free(destinations.items);
    return has_call;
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

static bool is_work_on_memory(struct scan *scan, const struct ran *ran)
{
    const struct access *access = ran->instruction->access;
    if (!access->base.kind || ran->instruction->literal ||
        has_register(scan->to_stack, access->base.number) || leaves(scan, ran->instruction))
        return false;
    const bool is_look_up = scan->gives_result && !is_followed_by_call(scan, ran);
    if (has_register(scan->to_statics, access->base.number))
        return is_look_up && access->index.span;
    scan->has_stored_result |= access->writes && !ran->is_borrowed;
    /* An adapter may put a function's result where its own caller wants it. */
    if (access->writes)
        return !scan->holds_result || is_in_any_loop(scan, ran);
    return is_look_up || is_in_own_loop(scan, ran);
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

static bool loads_data(const struct scan *scan, const struct instruction *instruction)
{
    return instruction->access->reads && !instruction->literal &&
           !has_register(scan->to_stack, instruction->access->base.number);
}

static bool finds_work(struct scan *scan)
{
    EACH (ran, scan->code) {
        const struct instruction *instruction = ran->instruction;
        add_register(&scan->to_stack, stack_pointer(instruction->set));
        /* Before a call, arithmetic may only be working out its pointers and sizes. */
        const bool is_work = instruction->access
                                 ? is_work_on_memory(scan, ran)
                                 : computes(scan, instruction) && scan->gives_result &&
                                       (!scan->takes_pointers || !is_followed_by_call(scan, ran));
        if (!ran->is_borrowed && (is_work || is_vector_code(instruction)))
            return true;
        if (ran->is_borrowed || instruction->is_call)
            scan->holds_result = true;
        else if (instruction->access ? loads_data(scan, instruction) : computes(scan, instruction))
            scan->holds_result = false;
        follow_pointers(scan, instruction);
    }
    return false;
}

bool does_own_work(const struct image *image, ran_list code, const struct type *prototype)
{
    struct scan scan = {.image = image,
                        .code = code,
                        .gives_result = prototype->target && prototype->target->kind != TYPE_VOID};
    EACH (parameter, prototype->members)
        scan.takes_pointers |= parameter->type->kind == TYPE_POINTER;
    /* A result may also leave through a pointer. */
    struct scan again = scan;
    again.gives_result = true;
    return finds_work(&scan) || (scan.has_stored_result && finds_work(&again));
}
