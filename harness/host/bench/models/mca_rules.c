#include "mca_rules.h"

#include <string.h>

/* These mend llvm-mca itself, whatever its description of the core. */
enum { COMMON = FREE_LANE_LOADS | SPLIT_STORES };

const struct mca_rules *mca_rules_for(const char *core)
{
    /* Widths are Arm's. LLVM's are tuning constants for its compiler, and change with releases. */
    static const struct mca_rules table[] = {
        {"neoverse-n1", 4, COMMON | WHOLE_MULTIPLIERS | NARROW_STORES | NO_FILLING, 0.06},
        {"neoverse-v2", 8, COMMON, 0.16},
        {"cortex-a57 cortex-a72", 3, COMMON, 0.17},
        {"", 0, 0, 0}};
    const struct mca_rules *rules = table;
    while (*rules->cores && !is_in_words(core, rules->cores))
        rules++;
    return rules;
}

/* The text from an operand on, and the arguments that make "%.*s" print only that operand. */
#define TEXT_FROM(instruction, operand) ((instruction)->operand_text + (operand)->start)
#define TEXT_OF(instruction, operand) \
    (operand)->end - (operand)->start, TEXT_FROM(instruction, operand)

static char letter_for(unsigned bytes)
{
    return "bhsd"[__builtin_ctz(bytes)];
}

/* A load into one lane waits for the whole register, in llvm-mca, before it even starts. A load
 * into every lane costs the same, and does not. */
static bool write_lane_load(text *to, const struct instruction *instruction)
{
    const struct operand *first = operand_at(instruction, 0);
    if (!first->has_lane || !is_one_of(instruction, "ld1 ld2 ld3 ld4 vld1"))
        return false; /* vld2 and the like take other alignments when they fill every lane */
    const char *address = TEXT_FROM(instruction, &instruction->access->base);
    if (instruction->set != A64) {
        append(to, "%s {%.*s[]}, [%s", instruction->mnemonic, TEXT_OF(instruction, first), address);
        return true;
    }
    append(to, "%sr {", instruction->mnemonic);
    EACH (member, instruction->operands)
        if (member->place == IN_LIST)
            append(to, "%s v%d.%d%c", member == first ? "" : ",", member->number - FIRST_VECTOR,
                   8 / member->bytes, letter_for(member->bytes));
    append(to, " }, [%s", address);
    return true;
}

/* LLVM gives a multiply by element the cost of an addition. It is that of the vector form. */
static bool write_multiply_by_element(text *to, const struct instruction *instruction)
{
    const struct operand *result = operand_at(instruction, 0),
                         *element = operand_at(instruction, 2);
    if (!is_one_of(instruction, "mul mla mls sqdmulh sqrdmulh sqrdmlah sqrdmlsh") ||
        !result->is_arranged || result->is_scalable || !element->has_lane)
        return false;
    append(to, "%s %.*sv%d.%d%c", instruction->mnemonic, element->start, instruction->operand_text,
           element->number - FIRST_VECTOR, result->bytes / result->element_bytes,
           letter_for(result->element_bytes));
    return true;
}

/* LLVM charges str of a q register twice what it does the same st1. */
static bool write_vector_store(text *to, const struct instruction *instruction)
{
    const struct operand *data = operand_at(instruction, 0);
    if (!is_one_of(instruction, "str stur") || !is_quad(data))
        return false;
    const struct operand *last = operand_at(instruction, instruction->operands.count - 1);
    const char *rest = instruction->operand_text + data->start + 1;

    /* A scale or an offset that suits 16 bytes need not suit 8. */
    if (instruction->access->base.is_written_back || !(last->kind == IMMEDIATE || last->has_amount))
        append(to, "%s d%s", instruction->mnemonic, rest);
    else
        append(to, "%s d%.*s#0]", instruction->mnemonic,
               last->has_amount ? last->end : last->start - 1, rest);
    return true;
}

/* The models lack low-overhead loops and charge a flat 100 cycles for a call. So a loop's end is
 * free, its start is a move, and a call is a branch. An address becomes a label. */
static void write_plainly(text *to, const struct instruction *instruction)
{
    const char *mnemonic = instruction->mnemonic;
    if (is_one_of(instruction, "dls dlstp wls wlstp")) {
        append(to, "mov lr, %.*s", TEXT_OF(instruction, operand_at(instruction, 1)));
        return;
    }
    if (is_one_of(instruction, "bl blx blr")) {
        append(to, "%s", instruction->destination ? "b" : instruction->set == A64 ? "br" : "bx");
        mnemonic += strlen(instruction->stem);
    }
    const int length = length_before_address(instruction);
    append(to, "%s %.*s%s", mnemonic, length, instruction->operand_text,
           instruction->operand_text[length] ? "L" : "");
}

/* llvm-mca holds back a post-indexed store's new base until its data is there, which chains each
 * iteration of a loop that works in place to the last. Returns the addition, or NULL. */
static const char *split_store(struct instruction *store)
{
    const struct access *access = store->access;
    if (!access || access->reads || !access->base.is_written_back)
        return NULL;
    const struct operand *base = &access->base, *last = base;
    EACH (operand, store->operands)
        last = operand->place == ALIGNMENT || operand->place == OFFSET ? operand : last;
    if (last->place == OFFSET || operand_at(store, 0)->place == BASE || !base->end)
        return NULL; /* it is pre-indexed, or an stm or a push */
    const bool has_register = is_register(&access->step) && !access->step.is_negated;
    const char *addition =
        format("add %.*s, %.*s, %s\n", TEXT_OF(store, base), TEXT_OF(store, base),
               has_register ? TEXT_FROM(store, &access->step) : "#16");
    *store = parse_instruction(store->set, store->address, store->encoding,
                               format("%s %.*s]", store->mnemonic, last->end, store->operand_text));
    return addition;
}

void append_for_mca(text *to, const struct instruction *given, unsigned corrections)
{
    if (is_one_of(given, "le letp lctp"))
        return;
    struct instruction instruction = *given;
    const char *addition = corrections & SPLIT_STORES ? split_store(&instruction) : NULL;
    const bool is_corrected =
        ((corrections & FREE_LANE_LOADS) && write_lane_load(to, &instruction)) ||
        ((corrections & WHOLE_MULTIPLIERS) && write_multiply_by_element(to, &instruction)) ||
        ((corrections & NARROW_STORES) && write_vector_store(to, &instruction));
    if (!is_corrected)
        write_plainly(to, &instruction);
    append(to, "\n%s", addition ? addition : "");
}
