#include "difference.h"

#include <math.h>
#include <string.h>

static bool is_written_out(const struct operand *operand)
{
    return operand->start != operand->end;
}

static unsigned whole_register(enum instruction_set set, const struct operand *operand)
{
    return set != A64 && operand->kind == VECTOR_BANK ? operand->number & ~3U : operand->number;
}

void add_registers(struct register_set *to, const struct instruction *instruction)
{
    EACH (operand, instruction->operands)
        if (is_register(operand) && is_written_out(operand))
            add_register(to, whole_register(instruction->set, operand));
}

/* As in "movlt" and "movle", and also in "whilelo" and "whilels". */
static bool has_other_condition(const char *before, const char *after)
{
    static const char conditions[] = "eq ne cs hs cc lo mi pl vs vc hi ls ge lt gt le";
    for (size_t i = 0; before[i] && after[i] && strncmp(before, after, i) == 0; i++)
        if (is_in_words((char[]){before[i], before[i + 1], 0}, conditions) &&
            is_in_words((char[]){after[i], after[i + 1], 0}, conditions) &&
            equal(before + i + 2, after + i + 2))
            return true;
    return false;
}

/* Loads and stores that differ from the plain ones only for caches, other processors or the
 * operating system, or in how the offset is encoded. */
static bool is_special_access(const struct instruction *instruction)
{
    static const char *const starts[] = {"ldur", "stur", "ldtr", "sttr", "ldnp", "stnp", "ldnt",
                                         "stnt", "ldff", "ldnf", "lda",  "stl",  "prf",  "pl"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (starts_with(instruction->stem, starts[i]))
            return true;
    return is_one_of(instruction, "ldrt ldrbt ldrht ldrsbt ldrsht strt strbt strht");
}

/* Whole registers are moved and masked alike whatever the size of their lanes. */
static bool ignores_lanes(const struct instruction *instruction)
{
    return is_one_of(instruction, "ld1 st1 vld1 vst1") && !operand_at(instruction, 0)->has_lane;
}

static bool compare_mnemonics(const struct instruction *old, const struct instruction *new,
                              enum change *change)
{
    const bool tests_other_way = is_one_of(old, "cbz cbnz tbz tbnz") && *old->stem == *new->stem &&
                                 is_one_of(new, "cbz cbnz tbz tbnz");
    *change = tests_other_way || has_other_condition(old->mnemonic, new->mnemonic) ? NEW_CONDITION
                                                                                   : NEW_OPERATION;
    if (old->stem != new->stem) {
        const bool is_wide_form =
            is_one_of(new, "addw subw movw") && starts_with(new->stem, old->stem);
        return !is_wide_form && !is_special_access(new);
    }
    const bool gains_condition = old->condition == ALWAYS && new->condition != ALWAYS;
    const bool gains_flags = new->implicit & ~old->implicit & SETS_FLAGS;
    return !gains_condition && !gains_flags && !is_special_access(new) &&
           !(ignores_lanes(old) && old->condition == new->condition);
}

/* False if no slip turns one into the other, as with "x0" and "w0", or "[x0]" and "[x0]!". */
static bool have_same_form(enum instruction_set set, const struct operand *a,
                           const struct operand *b)
{
    if (a->kind != b->kind || a->place != b->place || a->is_written_back != b->is_written_back ||
        a->is_negated != b->is_negated || a->ends_range != b->ends_range ||
        a->has_lane != b->has_lane || (a->lane == ALL_LANES) != (b->lane == ALL_LANES) ||
        a->is_scalable != b->is_scalable || a->is_arranged != b->is_arranged ||
        (a->merges || a->zeroes) != (b->merges || b->zeroes) ||
        (!a->is_arranged && a->bytes != b->bytes))
        return false;
    if (a->has_amount != b->has_amount) /* an amount of 0 may be left out */
        return b->has_amount && a->shift == b->shift && b->place == OFFSET;
    const unsigned first_special = set == A64 ? A64_SP : A32_PC;
    return a->kind != CORE_BANK || a->number == b->number ||
           (a->number < first_special && b->number < first_special);
}

/* Returns in how many respects two operands of one form differ, and says how. */
static unsigned compare_operands(enum instruction_set set, const struct operand *a,
                                 const struct operand *b, struct register_set in_use,
                                 struct difference *difference)
{
    const bool is_word = a->kind == NAME || a->kind == SPECIAL_BANK;
    const bool has_other_word =
        is_word ? a->name != b->name : a->kind == CONDITION && a->value != b->value;
    const bool has_other_register = a->kind != SPECIAL_BANK && a->number != b->number;
    const bool has_other_operation = has_other_word || a->shift != b->shift ||
                                     a->merges != b->merges || a->bytes != b->bytes ||
                                     a->element_bytes != b->element_bytes;
    const double distance = a->kind == REAL ? b->real - a->real
                            : a->kind == IMMEDIATE || a->kind == SHIFT
                                ? (double)(int64_t)((uint64_t)b->value - (uint64_t)a->value)
                                : b->lane - a->lane;
    if (has_other_register) {
        const bool is_likely =
            has_register(in_use, whole_register(set, b)) && !is_core(b, stack_pointer(set));
        *difference = (struct difference){NEW_REGISTER, !is_likely};
    } else if (has_other_operation) {
        const bool is_condition = a->kind == CONDITION && a->value < ALWAYS && b->value < ALWAYS;
        *difference = (struct difference){is_condition ? NEW_CONDITION : NEW_OPERATION, 0};
    } else {
        *difference = (struct difference){NEW_IMMEDIATE, fabs(distance)};
    }
    return (unsigned)has_other_register + has_other_operation + (distance != 0);
}

/* One field of the encoding can show in several operands: in a list, in a register that is named
 * twice, or in the size of the lanes. */
static bool is_same_field(const struct operand *const latest[2], const struct operand *a,
                          const struct operand *b, enum change change)
{
    const bool is_list =
        latest[0]->place == IN_LIST && a->place == IN_LIST && a->kind == VECTOR_BANK;
    const bool is_repeated = latest[0]->number == a->number && latest[1]->number == b->number &&
                             latest[0]->bytes == a->bytes;
    return change == NEW_OPERATION || is_list || (change == NEW_REGISTER && is_repeated);
}

/* From the instruction to the address, if the operand is one. */
static uint32_t reach_of(const struct instruction *instruction, const struct operand *operand)
{
    return operand->kind == ADDRESS ? (uint32_t)((uint64_t)operand->value - instruction->address)
                                    : 0;
}

/* Skips the members of a range that are only implied. */
static const struct operand *next_operand(const struct instruction *instruction, size_t *position)
{
    const struct operand *operand = operand_at(instruction, (*position)++);
    while (operand->kind && !is_written_out(operand))
        operand = operand_at(instruction, (*position)++);
    return operand;
}

bool find_difference(const struct instruction *before, const struct instruction *after,
                     struct register_set in_use, struct difference *difference)
{
    const struct operand *latest[2] = {0};
    for (size_t i = 0, j = 0; i < before->operands.count || j < after->operands.count;) {
        const struct operand *a = next_operand(before, &i), *b = next_operand(after, &j);
        if (!a->kind && b->kind == IMMEDIATE &&
            b->place == OFFSET) { /* "[x1]" has an offset of 0 */
            *difference = (struct difference){NEW_IMMEDIATE, fabs((double)b->value)};
            return !latest[0] && b->value && before->mnemonic == after->mnemonic && after->access &&
                   !after->access->base.is_written_back;
        }
        if (!have_same_form(before->set, a, b) || reach_of(before, a) != reach_of(after, b))
            return false;
        struct difference here;
        const unsigned respects = compare_operands(before->set, a, b, in_use, &here);
        if (!respects)
            continue;
        if (respects > 1 || (latest[0] && (here.change != difference->change ||
                                           !is_same_field(latest, a, b, here.change))))
            return false;
        latest[0] = a;
        latest[1] = b;
        *difference = here;
    }
    if (before->mnemonic == after->mnemonic)
        return latest[0] && !(difference->change == NEW_OPERATION && ignores_lanes(before));
    difference->size = 0;
    return !latest[0] && compare_mnemonics(before, after, &difference->change);
}
