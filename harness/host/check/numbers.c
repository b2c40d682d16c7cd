/* Reads each function from top to bottom and ignores its branches. That is right for the way that
 * compilers build constants, and a wrong hint only costs a few cases. */
#include "numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "../../model/element.h"
#include "../isa/operand.h"

/* More would only thin out the budget for each. */
enum { MOST_THRESHOLDS = 128, MOST_HINTS = 384, MOST_TABLE_BYTES = 64 };

/* A register holds this number, or something unknown plus this number. */
struct held {
    bool is_known;
    uint64_t number;
};

struct scan {
    const struct listing *listing;
    const struct instruction *instruction;
    struct held registers[CORE_REGISTERS];
    number_list thresholds, values, tables; /* in falling order of promise */
};

static bool lists_hint(number_list list, uint64_t number)
{
    EACH (hint, list)
        if (*hint == number)
            return true;
    return false;
}

/* The sweep is thorough around zero anyway. */
static void add_hint(number_list *list, uint64_t number)
{
    if (number + 1 > 2 && list->count < MOST_HINTS && !lists_hint(*list, number))
        PUSH(*list, number);
}

static bool is_narrow(const struct scan *scan)
{
    return scan->instruction->set != A64 || *scan->instruction->operands == 'w';
}

/* As the instruction's register would hold it. */
static uint64_t fitted(const struct scan *scan, uint64_t number)
{
    return is_narrow(scan) ? (uint32_t)number : number;
}

static bool is_in_image(const struct scan *scan, uint64_t number)
{
    return bytes_at(scan->listing->image, number, 1) != NULL;
}

static struct held *register_of(struct scan *scan, const char *operand)
{
    const int number = core_register(scan->instruction->set, operand);
    return number == NO_REGISTER ? NULL : &scan->registers[number];
}

static unsigned shift_after(const char *operand)
{
    const char *next = next_operand(operand);
    const bool shifts = starts_with(next, "lsl #") || starts_with(next, "msl #");
    return shifts ? (unsigned)strtoul(next + strlen("lsl #"), NULL, 0) % 64 : 0;
}

static uint64_t immediate_of(const char *operand)
{
    const uint64_t ones = starts_with(next_operand(operand), "msl") ? UINT64_MAX : 0;
    return ((strtoull(operand + 1, NULL, 0) ^ ones) << shift_after(operand)) ^ ones;
}

/* An immediate, or what a register holds. */
static struct held value_of(struct scan *scan, const char *operand)
{
    if (*operand == '#')
        return (struct held){true, immediate_of(operand)};
    const struct held *held = register_of(scan, operand);
    return held && !*next_operand(operand) ? *held : (struct held){0};
}

static uint64_t word_at(const uint8_t *bytes, size_t count)
{
    uint64_t word = 0;
    memcpy(&word, bytes, count);
    return word;
}

/* The width of the elements is unknown. The sweep takes the narrow ones out of the wide. */
static void add_data(struct scan *scan, number_list *list, uint64_t address, size_t count)
{
    const uint8_t *bytes = bytes_at(scan->listing->image, address, count);
    for (size_t width = sizeof(uint32_t); bytes && width <= sizeof(uint64_t); width *= 2)
        for (size_t at = 0; at < count && (at == 0 || at + width <= count); at += width)
            add_hint(list, word_at(bytes + at, count < width ? count : width));
}

/* The start of a table or a string, if the address is of one. */
static void add_table(struct scan *scan, uint64_t address)
{
    enum { VECTOR_BYTES = 16 };
    const struct symbol *object = variable_at(scan->listing->image, address);
    if (object) {
        const uint64_t bytes = object->end - address;
        add_data(scan, &scan->tables, address, bytes < MOST_TABLE_BYTES ? bytes : MOST_TABLE_BYTES);
    } else if (!function_at(scan->listing->image, address)) {
        add_data(scan, &scan->tables, address, VECTOR_BYTES);
    }
}

static void set_known(struct scan *scan, struct held *to, uint64_t number)
{
    *to = (struct held){true, fitted(scan, number)};
}

/* A number that is built in two steps or more counts only when it is whole. */
static void add_built(struct scan *scan, struct held *to, uint64_t number, bool completes)
{
    if (completes && scan->values.count && scan->values.items[scan->values.count - 1] == to->number)
        scan->values.count--;
    set_known(scan, to, number);
    add_hint(&scan->values, to->number);
    if (completes && scan->instruction->set != A64 && is_in_image(scan, to->number))
        add_table(scan, to->number);
}

static void scan_move(struct scan *scan, struct held *to, const char *source)
{
    const char *mnemonic = scan->instruction->mnemonic;
    const struct held from = value_of(scan, source);
    if (is_one_of(mnemonic, "movk movt")) {
        const unsigned shift = is_one_of(mnemonic, "movt") ? 16 : shift_after(source);
        const uint64_t half = strtoull(source + 1, NULL, 0) << shift;
        add_built(scan, to, (to->number & ~(UINT64_C(0xffff) << shift)) | half, true);
    } else if (*source == '#') {
        add_built(scan, to, starts_with(mnemonic, "mvn") ? ~from.number : from.number, false);
    } else {
        *to = from;
    }
}

/* Sets the flags from `a - b`. */
static void scan_comparison(struct scan *scan, struct held a, struct held b)
{
    if (a.is_known == b.is_known)
        return;
    const struct held unknown = a.is_known ? b : a, known = a.is_known ? a : b;
    /* A range is tested as x - low <= high - low, and a long number in two parts. */
    add_hint(&scan->thresholds, fitted(scan, known.number - unknown.number));
    add_hint(&scan->thresholds, fitted(scan, -unknown.number));
    add_hint(&scan->thresholds, fitted(scan, known.number));
}

static void scan_addition(struct scan *scan, struct held *to, const char *second)
{
    const char *mnemonic = scan->instruction->mnemonic;
    const bool has_two_operands = !*next_operand(second);
    const struct held *first = has_two_operands ? to : register_of(scan, second);
    struct held term = value_of(scan, has_two_operands ? second : next_operand(second));
    const int stack = stack_pointer(scan->instruction->set);
    if (!first || !term.is_known || first == &scan->registers[stack]) {
        *to = (struct held){0};
        return;
    }
    if (starts_with(mnemonic, "sub"))
        term.number = -term.number;
    const struct held sum = {first->is_known, fitted(scan, first->number + term.number)};
    if (sum.is_known && is_in_image(scan, sum.number))
        add_table(scan, sum.number);
    /* Thumb sets the flags with every short addition, and a counter steps by a little. */
    enum { LONGEST_STEP = 64 };
    const bool is_step = first == to && term.number + LONGEST_STEP <= 2 * (uint64_t)LONGEST_STEP &&
                         first->number == 0;
    if (!sum.is_known && !is_step && is_one_of(mnemonic, "subs adds"))
        add_hint(&scan->thresholds, fitted(scan, -sum.number));
    else if (!sum.is_known && !is_step && starts_with(mnemonic, "sub"))
        add_hint(&scan->values, fitted(scan, -sum.number));
    *to = is_step && !sum.is_known ? (struct held){0} : sum;
}

static size_t bytes_loaded(const struct instruction *instruction)
{
    static const char banks[] = "bhsdq";
    const char *bank = strchr(banks, *instruction->operands);
    if (is_one_of(instruction->mnemonic, "ldrd") || *instruction->operands == 'x')
        return sizeof(uint64_t);
    const bool is_vector =
        bank && core_register(instruction->set, instruction->operands) == NO_REGISTER;
    return is_vector ? (size_t)1 << (bank - banks) : sizeof(uint32_t);
}

/* Where a load goes, if that is known: a literal pool, or a page from adrp plus an offset. */
static uint64_t address_loaded(struct scan *scan)
{
    const char *bracket = strchr(scan->instruction->operands, '[');
    if (scan->instruction->literal || !bracket)
        return scan->instruction->literal;
    const struct held *base = register_of(scan, bracket + 1);
    const char *offset = bracket + strcspn(bracket, ",]");
    if (!base || !base->is_known)
        return 0;
    return base->number + (starts_with(offset, ", #") ? strtoull(offset + 3, NULL, 0) : 0);
}

static void scan_load(struct scan *scan, struct held *to)
{
    const uint64_t address = address_loaded(scan);
    const size_t count = bytes_loaded(scan->instruction);
    const uint8_t *bytes = address ? bytes_at(scan->listing->image, address, count) : NULL;
    if (bytes)
        add_data(scan, &scan->values, address, count);
    if (!to)
        return;
    *to = (struct held){0};
    if (!bytes || count > sizeof(uint64_t))
        return;
    set_known(scan, to, word_at(bytes, count));
    if (is_in_image(scan, to->number))
        add_table(scan, to->number);
}

/* A float among the operands goes in as a double, which the sweep converts. */
static void scan_vector_immediate(struct scan *scan, const char *operand)
{
    const char *mnemonic = scan->instruction->mnemonic;
    const bool is_float = *mnemonic == 'f' || strstr(mnemonic, ".f");
    const bool is_vfp =
        scan->instruction->set != A64 && (scan->instruction->encoding >> 24 & 15) == 14;
    if (is_float && is_vfp) {
        /* GNU's objdump gives the eight bits: sign, exponent and fraction. */
        const unsigned bits = (unsigned)strtoul(operand + 1, NULL, 0);
        const double magnitude = ldexp(16 + (bits & 15), (int)((bits >> 4 & 7) ^ 4) - 7);
        add_hint(&scan->values, lc_bits_of(bits & 128 ? -magnitude : magnitude));
    } else if (is_float) {
        add_hint(&scan->values, lc_bits_of(strtod(operand + 1, NULL)));
    } else if (starts_with(mnemonic, "mvni") || starts_with(mnemonic, "vmvn")) {
        add_hint(&scan->values, ~immediate_of(operand));
    } else {
        add_hint(&scan->values, immediate_of(operand));
    }
}

/* Shifts, lane numbers and offsets are left out. */
static void scan_other(struct scan *scan, struct held *to)
{
    const char *mnemonic = scan->instruction->mnemonic, *operand = scan->instruction->operands;
    while (*operand && *operand != '#')
        operand = next_operand(operand);
    const bool has_value =
        is_one_of(mnemonic, "movi mvni vmov vmvn fmov mov dup cpy fdup fcpy and ands orr eor eors "
                            "teq tst bic vorr vbic add sub subr rsb smax smin umax umin") ||
        starts_with(mnemonic, "cmp");
    if (*operand && has_value && to)
        add_hint(starts_with(mnemonic, "eor") || starts_with(mnemonic, "teq") ? &scan->thresholds
                                                                              : &scan->values,
                 fitted(scan, immediate_of(operand)));
    else if (*operand && has_value)
        scan_vector_immediate(scan, operand);
    if (to && !starts_with(mnemonic, "st") && !is_one_of(mnemonic, "tst teq") &&
        !scan->instruction->is_branch)
        *to = (struct held){0};
}

static void scan_instruction(struct scan *scan)
{
    const struct instruction *instruction = scan->instruction;
    const char *mnemonic = instruction->mnemonic, *second = next_operand(instruction->operands);
    struct held *to = register_of(scan, instruction->operands);
    if (to && is_one_of(mnemonic, "cmp ccmp cmn ccmn")) {
        struct held other = *second == '#' || !register_of(scan, second)
                                ? value_of(scan, second)
                                : *register_of(scan, second);
        other.number = strstr(mnemonic, "cmn") ? -other.number : other.number;
        scan_comparison(scan, *to, other);
    } else if (to && is_one_of(mnemonic, "mov movs movw movz movk movt mvn mvns")) {
        scan_move(scan, to, second);
    } else if (to && instruction->literal && !starts_with(mnemonic, "ld")) {
        *to = (struct held){true, instruction->literal};
        if (!is_one_of(mnemonic, "adrp"))
            add_table(scan, instruction->literal);
    } else if (to && is_one_of(mnemonic, "add adds addw sub subs subw")) {
        scan_addition(scan, to, second);
    } else if (starts_with(mnemonic, "ld") || starts_with(mnemonic, "vld")) {
        scan_load(scan, to);
    } else {
        scan_other(scan, to);
    }
}

static void move_hints(number_list *to, number_list from, size_t most)
{
    EACH (hint, from)
        if (to->count < most)
            add_hint(to, *hint);
    free(from.items);
}

number_list numbers_in(const struct listing *listing, const instruction_list *stretches,
                       size_t count)
{
    struct scan scan = {.listing = listing};
    for (size_t i = 0; i < count; i++) {
        memset(scan.registers, 0, sizeof scan.registers);
        EACH (instruction, stretches[i]) {
            scan.instruction = instruction;
            scan_instruction(&scan);
        }
    }
    number_list hints = {0};
    move_hints(&hints, scan.thresholds, MOST_THRESHOLDS);
    PUSH(hints, 0);
    move_hints(&hints, scan.values, MOST_HINTS);
    move_hints(&hints, scan.tables, MOST_HINTS);
    return hints;
}
