#include "mca_rules.h"

#include <ctype.h>
#include <string.h>

#include "operation.h"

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
    while (*rules->cores && !is_listed(core, rules->cores))
        rules++;
    return rules;
}

static const char *arrangement_for(char element)
{
    return element == 'b' ? ".8" : element == 'h' ? ".4" : element == 's' ? ".2" : ".1";
}

/* A load into one lane waits for the whole register, in llvm-mca, before it even starts. A load
 * into every lane costs the same, and does not. */
static bool write_lane_load(text *to, const char *mnemonic, const char *operands)
{
    const char *end = strchr(operands, '}');
    if (is_listed(mnemonic, "ld1 ld2 ld3 ld4") && end && end[1] == '[') {
        append(to, "%sr ", mnemonic);
        for (const char *c = operands; c <= end; c++) {
            if (*c == '.')
                append(to, "%s", arrangement_for(c[1]));
            else
                append_bytes(to, c, 1);
        }
        append(to, "%s", strchr(end, ']') + 1);
        return true;
    }
    /* With more registers than one, the two forms take different alignments. */
    const char *lane = strchr(operands, '[');
    if (!starts_with(mnemonic, "vld1.") || !end || !lane || lane > end)
        return false;
    append(to, "%s %.*s[]%s", mnemonic, (int)(lane - operands), operands, end);
    return true;
}

/* LLVM gives a multiply by element the cost of an addition. It is that of the vector form. */
static bool write_multiply_by_element(text *to, const char *mnemonic, const char *operands)
{
    if (!is_listed(mnemonic, "mul mla mls sqdmulh sqrdmulh sqrdmlah sqrdmlsh") ||
        *operands != 'v' || !ends_with(operands, "]"))
        return false;
    const char *arrangement = strchr(operands, '.');
    append(to, "%s %.*s%.*s", mnemonic, (int)(strrchr(operands, '.') - operands), operands,
           (int)strcspn(arrangement, ","), arrangement);
    return true;
}

/* LLVM charges str of a q register twice what it does the same st1. */
static bool write_vector_store(text *to, const char *mnemonic, const char *operands)
{
    if (!is_listed(mnemonic, "str stur") || *operands != 'q')
        return false;
    const char *address = strchr(operands, '[');
    const char *offset =
        strstr(address, "], ") || strchr(address, '!') ? NULL : strchr(address, '#');
    if (!offset)
        append(to, "%s d%s", mnemonic, operands + 1);
    else /* a scale or an offset that suits 16 bytes need not suit 8 */
        append(to, "%s d%.*s#0]", mnemonic, (int)(offset - operands - 1), operands + 1);
    return true;
}

/* The models lack low-overhead loops and charge a flat 100 cycles for a call. So a loop's end is
 * free, its start is a move, and a call is a branch. An address becomes a label. */
static void write_plainly(text *to, const struct instruction *instruction)
{
    const char *mnemonic = instruction->mnemonic, *operands = instruction->operands;
    if (is_one_of(mnemonic, "dls dlstp wls wlstp")) {
        const char *count = operands + strlen("lr, ");
        append(to, "mov lr, %.*s", (int)strcspn(count, ","), count);
        return;
    }
    if (is_one_of(mnemonic, "bl blx blr") && instruction->is_call) {
        append(to, "%s", instruction->destination ? "b" : mnemonic[2] == 'x' ? "bx" : "br");
        mnemonic += is_one_of(mnemonic, "bl") ? 2 : 3;
    }
    append(to, "%s %.*s%s", mnemonic, (int)instruction->address_at, operands,
           operands[instruction->address_at] ? "L" : "");
}

/* llvm-mca holds back a post-indexed store's new base until its data is there, which chains each
 * iteration of a loop that works in place to the last. Returns the addition, or NULL. */
static const char *split_store(struct instruction *store)
{
    const char *address = strrchr(store->operands, '['), *end = strrchr(store->operands, ']');
    if (!starts_with(store->mnemonic + (*store->mnemonic == 'v'), "st") || !address ||
        end < address)
        return NULL;
    const int base = (int)strcspn(++address, ",:]");
    const bool is_post_indexed = end[1] == ',' || (end[1] == '!' && address[base] != ',');
    if (!is_post_indexed)
        return NULL;
    const char *step = end[1] == ',' && isalpha((unsigned char)end[3]) ? end + 3 : "#16";
    store->address_at = (size_t)(end + 1 - store->operands);
    store->operands = intern_bytes(store->operands, store->address_at);
    return format("add %.*s, %.*s, %s\n", base, address, base, address, step);
}

void append_for_mca(text *to, const struct instruction *given, unsigned corrections)
{
    if (is_one_of(given->mnemonic, "le letp lctp"))
        return;
    struct instruction instruction = *given;
    const char *addition = corrections & SPLIT_STORES ? split_store(&instruction) : NULL;
    const char *mnemonic = instruction.mnemonic, *operands = instruction.operands;
    const bool is_corrected =
        ((corrections & FREE_LANE_LOADS) && write_lane_load(to, mnemonic, operands)) ||
        ((corrections & WHOLE_MULTIPLIERS) && write_multiply_by_element(to, mnemonic, operands)) ||
        ((corrections & NARROW_STORES) && write_vector_store(to, mnemonic, operands));
    if (!is_corrected)
        write_plainly(to, &instruction);
    append(to, "\n%s", addition ? addition : "");
}
