#include "inline_asm.h"

#include <stdlib.h>

#include "../isa/values.h"

struct review {
    const struct constraints *declared;
    instruction_list code;
    LIST(uint32_t) written_origins; /* of the pointers that it has stored through */
    const char *of_memory, *of_order;
};

static const struct asm_operand *operand_with(const struct constraints *declared, unsigned number,
                                              bool is_output)
{
    EACH (operand, declared->operands)
        if (operand->is_output == is_output && has_register(operand->registers, number))
            return operand;
    return NULL;
}

static size_t number_of(const struct review *review, const struct asm_operand *operand)
{
    return (size_t)(operand - review->declared->operands.items);
}

/* Its own slots on the stack, and constants that it finds by itself, are no business of C's. */
static bool is_own_memory(const struct review *review, const struct instruction *instruction,
                          struct value base)
{
    const unsigned sp = stack_pointer(instruction->set);
    const struct instruction *source = source_of(review->code, base);
    if (base.origin == sp)
        return base.offset + instruction->access->offset < 0 || base.has_drifted || base.times ||
               !operand_with(review->declared, sp, false);
    return !instruction->access->writes &&
           (instruction->literal || (instruction->set != A64 && base.origin == A32_PC) ||
            (source && (source->literal || source->arithmetic == MOVE_HALFWORD)));
}

static void review_access(struct review *review, const struct instruction *instruction,
                          const struct value_state *before)
{
    const struct access *access = instruction->access;
    const struct value base = before->registers[access->base.number];
    if (review->of_memory || is_own_memory(review, instruction, base))
        return;
    bool reads_back = false;
    EACH (origin, review->written_origins)
        reads_back |= *origin == base.origin;
    if (access->writes)
        PUSH(review->written_origins, base.origin);
    if (access->writes ? !review->declared->may_write
                       : access->reads && !review->declared->may_read && !reads_back)
        review->of_memory =
            format("'%s' %s memory that no operand stands for: add the clobber \"memory\"",
                   instruction_text(instruction), access->writes ? "writes" : "reads");
}

static unsigned bank_of(unsigned number)
{
    return (number >= FLAGS) + (number >= FIRST_PREDICATE) + (number >= FIRST_VECTOR);
}

/* An output that is written by now, and that another build may put in this input's register. */
static const struct asm_operand *rival_of(const struct review *review,
                                          const struct value_state *before,
                                          const struct asm_operand *input, unsigned read)
{
    for (unsigned number = 0; number < REGISTER_LIMIT; number++) {
        const struct asm_operand *output = operand_with(review->declared, number, true);
        if (!output || output->is_early || output->is_tied || bank_of(number) != bank_of(read) ||
            is_unchanged(before, number, 0))
            continue;
        /* Clang does not tie the halves of a "+r" whose register is pinned. */
        if (!output->is_pinned ||
            !(input->is_pinned || operand_with(review->declared, number, false)))
            return output;
    }
    return NULL;
}

static void review_instruction(void *context, const struct instruction *instruction,
                               const struct value_state *before)
{
    struct review *review = context;
    if (instruction->access)
        review_access(review, instruction, before);
    const struct register_set read = registers_of(instruction, READ);
    for (unsigned number = 0; number < REGISTER_LIMIT && !review->of_order; number++) {
        if (!has_register(read, number) || !is_unchanged(before, number, 0))
            continue;
        const struct asm_operand *input = operand_with(review->declared, number, false);
        const struct asm_operand *output =
            input && !input->is_tied ? rival_of(review, before, input, number) : NULL;
        if (output)
            review->of_order = format(
                "'%s' reads the input %%%zu after the output %%%zu is written, and the two may get "
                "one register: mark the output with &, as in \"=&%c\"",
                instruction_text(instruction), number_of(review, input), number_of(review, output),
                number < FIRST_PREDICATE ? 'r' : 'w');
    }
}

/* As a list of clobbers has it. */
static const char *clobber_name(enum instruction_set set, struct register_set changed,
                                unsigned number)
{
    const unsigned word = number - FIRST_VECTOR;
    if (number == FLAGS)
        return "cc";
    if (number < FIRST_PREDICATE)
        return set != A64 && number == A32_LR ? "lr"
                                              : format("%c%u", set == A64 ? 'x' : 'r', number);
    if (number < FIRST_VECTOR || set == A64)
        return number < FIRST_VECTOR ? format("p%u", number - FIRST_PREDICATE)
                                     : format("v%u", word);
    if (has_register(changed, number ^ 1) && has_register(changed, number ^ 2))
        return format("q%u", word / 4);
    return has_register(changed, number ^ 1) || word >= VECTOR_REGISTERS ? format("d%u", word / 2)
                                                                         : format("s%u", word);
}

static const char *first_writer(instruction_list code, unsigned number)
{
    EACH (instruction, code)
        if (has_register(registers_written(instruction), number))
            return instruction_text(instruction);
    return "";
}

/* No clobber can name the sticky flags, FFR or ZA, and Clang has none for VPR. */
static struct register_set undeclared_changes(const struct review *review,
                                              const struct value_state *after)
{
    struct register_set changed = {0};
    for (unsigned number = 0; number < REGISTER_LIMIT; number++) {
        const struct asm_operand *input = operand_with(review->declared, number, false);
        if ((number <= FLAGS || number >= FIRST_PREDICATE) &&
            (review->code.items->set == A64 || number != A32_PC) &&
            !has_register(review->declared->clobbered, number) &&
            !operand_with(review->declared, number, true) &&
            !is_unchanged(after, number, input ? input->bytes : 0))
            add_register(&changed, number);
    }
    return changed;
}

static strings review_registers(const struct review *review, const struct value_state *after)
{
    const enum instruction_set set = review->code.items->set;
    const struct register_set changed = undeclared_changes(review, after);
    strings complaints = {0}, clobbers = {0};
    const struct asm_operand *latest = NULL;
    const char *writer = NULL;
    for (unsigned number = 0; number < REGISTER_LIMIT; number++) {
        if (!has_register(changed, number))
            continue;
        const struct asm_operand *input = operand_with(review->declared, number, false);
        if (number == stack_pointer(set)) {
            PUSH(complaints,
                 format("'%s' moves the stack pointer: move it back within the statement",
                        first_writer(review->code, number)));
        } else if (!input) {
            writer = writer ? writer : first_writer(review->code, number);
            add_unique(&clobbers, clobber_name(set, changed, number));
        } else if (input != latest) {
            PUSH(complaints, format("'%s' changes the input %%%zu: make that an output, as \"+%c\"",
                                    first_writer(review->code, number), number_of(review, input),
                                    number < FIRST_PREDICATE ? 'r' : 'w'));
            latest = input;
        }
    }
    if (writer)
        PUSH(complaints, format("'%s' changes %s: add the clobber%s \"%s\"", writer,
                                equal(clobbers.items[0], "cc") ? "the flags" : clobbers.items[0],
                                clobbers.count > 1 ? "s" : "", join(clobbers, "\", \"")));
    return complaints;
}

/* The compiler gives a naked function no return, nor any other code that a statement could upset.
 */
static bool is_naked(const struct build *build, instruction_list function)
{
    EACH (instruction, function)
        if (instruction->is_branch && !statement_at(build->statements, instruction->address))
            return false;
    return true;
}

struct violation check_constraints(const struct build *build, const struct statement *statement)
{
    const struct symbol *routine = routine_at(build->image, statement->start);
    const instruction_list function = instructions_of(build->listing, routine);
    const size_t first = FIRST_FROM(function, address, statement->start);
    const size_t count = FIRST_FROM(function, address, statement->end) - first;
    if (count == 0 || is_naked(build, function))
        return (struct violation){0};

    struct review review = {&statement->constraints, .code = {function.items + first, count, 0}};
    struct value_state *after = follow_values(review.code, review_instruction, &review);
    strings complaints = after->is_reached ? review_registers(&review, after) : (strings){0};
    ADD(&complaints, review.of_memory);
    ADD(&complaints, review.of_order);
    free(after);
    free(review.written_origins.items);
    return (struct violation){
        complaints.count ? format("in an asm statement, %s", join(complaints, "; ")) : NULL,
        statement->start};
}
