#include "difference.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "../isa/operand.h"

enum { MAX_WORDS = 40, MAX_TEXT = 160, PROGRAM_COUNTER = 15, REGISTERS_IN_BANK = 32 };

/* "ldr x0, [x1, #8]!" has the words ldr, x0, x1 and 8, and the brackets "[]!". */
struct words {
    char letters[MAX_TEXT], brackets[MAX_TEXT];
    const char *items[MAX_WORDS];
    size_t count;
};

static void split_instruction(const char *written, struct words *words)
{
    *words = (struct words){0};
    size_t brackets = 0;
    for (size_t i = 0; written[i] && i + 1 < MAX_TEXT && words->count < MAX_WORDS; i++) {
        const char c = written[i];
        const bool starts_word = i == 0 || !words->letters[i - 1];
        const bool is_sign = (c == '-' || c == '+') && (starts_word || written[i - 1] == 'e') &&
                             isdigit((unsigned char)written[i + 1]);
        if (isalnum((unsigned char)c) || c == '.' || c == '_' || is_sign) {
            words->letters[i] = c;
            if (starts_word)
                words->items[words->count++] = &words->letters[i];
        } else if (!strchr(" ,#", c)) {
            words->brackets[brackets++] = c;
        }
    }
}

static bool is_number(const char *word)
{
    return isdigit((unsigned char)word[*word == '-']);
}

struct place {
    enum bank bank;
    int number;
};

/* In 32-bit code, vector registers count as the Q register that holds them. */
static bool find_register(enum instruction_set set, const char *word, struct place *place)
{
    *place = (struct place){CORE_BANK, core_register(set, word)};
    if (place->number != NO_REGISTER)
        return place->number < REGISTERS_IN_BANK &&
               (set == A64 || place->number != PROGRAM_COUNTER);
    if (!strchr("vzqdshbp", *word) || !isdigit((unsigned char)word[1]))
        return false;
    const int per_register = set == A64 ? 1 : *word == 's' ? 4 : *word == 'd' ? 2 : 1;
    *place = (struct place){*word == 'p' ? PREDICATE_BANK : VECTOR_BANK,
                            (int)strtol(word + 1, NULL, 10) / per_register};
    return place->number < REGISTERS_IN_BANK;
}

void add_registers(struct register_set *to, const struct instruction *instruction)
{
    struct words words;
    split_instruction(instruction->operands, &words);
    for (size_t i = 0; i < words.count; i++) {
        struct place place;
        if (find_register(instruction->set, words.items[i], &place))
            to->banks[place.bank] |= UINT32_C(1) << place.number;
    }
}

static bool starts_with_condition(const char *letters)
{
    static const char conditions[] = "eqnecshscclomiplvsvchilsgeltgtle";
    for (const char *at = conditions; *at; at += 2)
        if (strncmp(at, letters, 2) == 0)
            return true;
    return false;
}

static bool has_other_condition(const char *before, const char *after)
{
    for (size_t i = 0; before[i] && strncmp(before, after, i) == 0; i++)
        if (starts_with_condition(before + i) && starts_with_condition(after + i) &&
            equal(before + i + 2, after + i + 2))
            return true;
    return false;
}

/* What `longer` has in the midst of `shorter`, which is `length` letters long, or NULL. */
static const char *insertion(const char *shorter, const char *longer, size_t length)
{
    size_t stem = strcspn(shorter, ".");
    const bool is_so = strlen(longer) == strlen(shorter) + length &&
                       strncmp(shorter, longer, stem) == 0 &&
                       equal(shorter + stem, longer + stem + length);
    return is_so ? longer + stem : NULL;
}

/* Loads and stores that differ from the plain ones only for caches, other processors or the
 * operating system, or in how the offset is encoded. */
static bool is_special_access(const char *mnemonic)
{
    static const char *const starts[] = {"ldur", "stur", "ldtr", "sttr", "ldnp", "stnp", "ldnt",
                                         "stnt", "ldff", "ldnf", "lda",  "stl",  "prf",  "pl"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (starts_with(mnemonic, starts[i]))
            return true;
    return is_one_of(mnemonic, "ldrt ldrbt ldrht ldrsbt ldrsht strt strbt strht");
}

static bool is_same_but_for_type(const char *before, const char *after)
{
    const size_t stem = strcspn(before, ".");
    return before[stem] && strncmp(before, after, stem + 1) == 0;
}

/* Whole registers are moved and masked alike whatever the size of their lanes. */
static bool ignores_lanes(const struct words *words)
{
    const char *mnemonic = words->items[0];
    return is_one_of(mnemonic, "ld1 st1 vld1 vst1") && !strstr(words->brackets, "[]}") &&
           !strstr(words->brackets, "}[][");
}

static bool compare_mnemonics(const struct words *old, const char *after, enum change *change)
{
    const char *before = old->items[0];
    const bool tests_other_way = is_one_of(before, "cbz cbnz tbz tbnz") && *before == *after &&
                                 is_one_of(after, "cbz cbnz tbz tbnz");
    *change = tests_other_way || has_other_condition(before, after) ? CONDITION : OPERATION;
    const char *two_more = insertion(before, after, 2), *one_more = insertion(before, after, 1);
    const bool gains_condition = two_more && starts_with_condition(two_more);
    const bool gains_flags = one_more && *one_more == 's';
    const size_t stem = strcspn(before, ".");
    const bool is_wide_form = strncmp(before, after, stem) == 0 && equal(after + stem, "w");
    return !gains_condition && !gains_flags && !is_wide_form && !is_special_access(after) &&
           !(ignores_lanes(old) && is_same_but_for_type(before, after));
}

static const char *suffix_of(const char *word)
{
    return word + strcspn(word, ".");
}

static bool compare_operands(enum instruction_set set, const char *before, const char *after,
                             struct register_set in_use, struct difference *difference)
{
    if (is_number(before) && is_number(after)) {
        *difference =
            (struct difference){IMMEDIATE, fabs(strtod(after, NULL) - strtod(before, NULL))};
        return difference->size > 0;
    }
    struct place old, new;
    const bool was_register = find_register(set, before, &old);
    const bool is_register = find_register(set, after, &new);
    if (!was_register && !is_register) {
        *difference = (struct difference){.change = has_other_condition(before, after) ? CONDITION
                                                                                       : OPERATION};
        return !is_number(before) && !is_number(after) && !strstr(before, "zr");
    }
    if (!was_register || !is_register || old.bank != new.bank ||
        (*before != *after && (set == A64 || old.bank != CORE_BANK)))
        return false;
    if (equal(suffix_of(before), suffix_of(after))) {
        const bool is_likely = (in_use.banks[new.bank] >> new.number & 1) && !equal(after, "sp");
        *difference = (struct difference){REGISTER, !is_likely};
        return true;
    }
    *difference = (struct difference){.change = OPERATION}; /* on lanes of another size */
    return old.number == new.number;
}

/* An offset of 0 is not printed. */
static bool gains_offset(const struct words *old, const struct words *new)
{
    for (size_t i = 0; i < old->count; i++)
        if (!equal(old->items[i], new->items[i]))
            return false;
    return is_number(new->items[old->count]);
}

/* One field can show in several words: a register that is named twice, a list, a size of lanes. */
static bool is_same_field(const struct words *old, const struct words *new, size_t first, size_t i,
                          enum change change)
{
    const bool is_list = old->brackets[0] == '{' && *old->items[first] == *old->items[i] &&
                         !equal(new->items[first], new->items[i]) && !strchr("rxw", *old->items[i]);
    const bool is_repeated =
        equal(old->items[first], old->items[i]) && equal(new->items[first], new->items[i]);
    return change == OPERATION || (change == REGISTER && (is_list || is_repeated));
}

bool find_difference(enum instruction_set set, const char *before, const char *after,
                     struct register_set in_use, struct difference *difference)
{
    struct words old, new;
    split_instruction(before, &old);
    split_instruction(after, &new);
    if (!old.count || !equal(old.brackets, new.brackets) ||
        ends_with(before, "]") != ends_with(after, "]"))
        return false;
    if (old.count < new.count && gains_offset(&old, &new)) {
        *difference = (struct difference){IMMEDIATE, fabs(strtod(new.items[old.count], NULL))};
        return ends_with(after, "]") && difference->size > 0;
    }
    if (old.count != new.count)
        return false;

    size_t first = 0;
    for (size_t i = 1; i < old.count; i++) {
        struct difference here;
        if (equal(old.items[i], new.items[i]))
            continue;
        if (!compare_operands(set, old.items[i], new.items[i], in_use, &here))
            return false;
        if (first && (here.change != difference->change ||
                      !is_same_field(&old, &new, first, i, here.change)))
            return false;
        first = first ? first : i;
        *difference = here;
    }
    if (equal(old.items[0], new.items[0]))
        return first && !(difference->change == OPERATION && ignores_lanes(&old));
    difference->size = 0;
    return !first && compare_mnemonics(&old, new.items[0], &difference->change);
}
