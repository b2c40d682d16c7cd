#include "instruction.h"

#include <stdlib.h>
#include <string.h>

static bool has_word(const char *words, const char *word, size_t length)
{
    for (const char *at = words; (at = strchr(at, *word)) && length; at++)
        if ((at == words || at[-1] == ' ') && strncmp(at, word, length) == 0 && at[length] <= ' ')
            return true;
    return false;
}

static bool is_exactly(const char *mnemonic, const char *stems)
{
    return has_word(stems, mnemonic, strcspn(mnemonic, "."));
}

bool is_one_of(const char *mnemonic, const char *stems)
{
    const size_t length = strcspn(mnemonic, ".");
    return has_word(stems, mnemonic, length) ||
           (length > 2 && has_word(stems, mnemonic, length - 2) &&
            has_word("eq ne cs hs cc lo mi pl vs vc hi ls ge lt gt le", mnemonic + length - 2, 2));
}

bool is_padding(const struct instruction *instruction)
{
    return is_one_of(instruction->mnemonic, "nop udf");
}

static bool writes_pc(const struct instruction *instruction)
{
    return instruction->set != A64 &&
           (starts_with(instruction->operands, "pc,") || ends_with(instruction->operands, "pc}")) &&
           !starts_with(instruction->mnemonic, "st") &&
           !is_one_of(instruction->mnemonic, "push cmp");
}

static bool returns(const struct instruction *instruction)
{
    const char *mnemonic = instruction->mnemonic, *operands = instruction->operands;
    return starts_with(mnemonic, "ret") || is_one_of(mnemonic, "pop") ||
           (is_one_of(mnemonic, "bx mov") && ends_with(operands, "lr")) ||
           starts_with(operands, "sp!") || starts_with(operands, "pc, [sp]");
}

static bool always_leaves(const struct instruction *instruction)
{
    if (instruction->set == A64 && starts_with(instruction->mnemonic, "b."))
        return false;
    return is_exactly(instruction->mnemonic, "b bx br braa brab braaz brabz ret retaa retab tbb "
                                             "tbh pop ldm ldmia ldmdb ldr mov add");
}

static void find_flow(struct instruction *instruction, uint64_t named_address)
{
    const char *mnemonic = instruction->mnemonic;
    const bool is_branch_name =
        strchr("bclrtw", *mnemonic) &&
        is_one_of(mnemonic, "b bc bl blx bx br blr braa brab braaz brabz blraa blrab blraaz blrabz "
                            "ret retaa retab cbz cbnz tbz tbnz tbb tbh le letp wls wlstp");
    instruction->is_branch = is_branch_name || writes_pc(instruction);
    if (!instruction->is_branch) {
        instruction->ends_flow = is_exactly(mnemonic, "udf brk");
        return;
    }
    instruction->destination = named_address;
    instruction->is_call = is_one_of(mnemonic, "bl blx") || starts_with(mnemonic, "blr");
    instruction->is_return = returns(instruction);
    instruction->is_indirect =
        !named_address && !instruction->is_return && !is_one_of(mnemonic, "tbb tbh");
    instruction->ends_flow = always_leaves(instruction);
}

/* In 32-bit code the pc reads as two instructions ahead, and these forms round it down. */
static uint64_t relative_literal(const struct instruction *instruction)
{
    const char *mnemonic = instruction->mnemonic, *operands = instruction->operands;
    const uint64_t pc = (instruction->address + (instruction->set == T32 ? 4 : 8)) & ~UINT64_C(3);
    const char *immediate = strchr(operands, '#');
    if (!immediate)
        return strstr(operands, "[pc]") ? pc : 0;
    const uint64_t offset = (uint64_t)strtoll(immediate + 1, NULL, 0);
    if (strstr(operands, "[pc, #") || is_one_of(mnemonic, "adr"))
        return (uint32_t)(pc + offset);
    if (strstr(operands, ", pc, #"))
        return (uint32_t)(starts_with(mnemonic, "sub") ? pc - offset : pc + offset);
    return 0;
}

static size_t length_before_comment(const char *operands)
{
    const char *slashes = strstr(operands, "//");
    size_t length = strcspn(operands, "@;");
    if (slashes && (size_t)(slashes - operands) < length)
        length = (size_t)(slashes - operands);
    while (length > 0 && operands[length - 1] <= ' ' && operands[length - 1] > 0)
        length--;
    return length;
}

struct instruction parse_instruction(enum instruction_set set, uint64_t address, uint32_t encoding,
                                     const char *written)
{
    const size_t mnemonic_length = strcspn(written, " \t");
    const char *rest = written + mnemonic_length + strspn(written + mnemonic_length, " \t");
    const char *operands = intern_bytes(rest, length_before_comment(rest));
    struct instruction instruction = {.address = address,
                                      .mnemonic = intern_bytes(written, mnemonic_length),
                                      .operands = operands,
                                      .encoding = encoding,
                                      .set = set,
                                      .bytes = set == T32 && encoding <= UINT16_MAX ? 2 : 4};

    const char *symbol = strstr(operands, " <");
    const char *number = symbol ? symbol : operands + strlen(operands);
    while (symbol && number > operands && number[-1] != ' ')
        number--;
    instruction.address_at = (size_t)(number - operands);
    const uint64_t named_address = strtoull(number, NULL, 16);
    find_flow(&instruction, named_address);
    if (!instruction.destination)
        instruction.literal =
            set == A64 || named_address ? named_address : relative_literal(&instruction);
    return instruction;
}

const char *instruction_text(const struct instruction *instruction)
{
    return format("%s%s%s", instruction->mnemonic, *instruction->operands ? " " : "",
                  instruction->operands);
}
