/* Reads each function from top to bottom and ignores its branches. That is right for the way that
 * compilers build constants, and a wrong hint only costs a few cases. */
#include "numbers.h"

#include <stdlib.h>
#include <string.h>

#include "../../model/element.h"
#include "../isa/constants.h"

/* More would only thin out the budget for each. */
enum { MOST_THRESHOLDS = 128, MOST_HINTS = 384, MOST_TABLE_BYTES = 64 };

struct hint_scan {
    const struct listing *listing;
    const struct instruction *instruction;
    struct constants constants;
    address_list relocated;
    bool has_addresses;                     /* the function has taken one by now */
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

/* As the instruction's first register would hold it. */
static uint64_t fitted(const struct hint_scan *scan, uint64_t number)
{
    return operand_at(scan->instruction, 0)->bytes == 4 ? (uint32_t)number : number;
}

static bool is_in_image(const struct hint_scan *scan, uint64_t number)
{
    return bytes_at(scan->listing->image, number, 1) != NULL;
}

static int compare_to_place(const void *key, const void *item)
{
    const struct range *range = key;
    const uint64_t place = *(const uint64_t *)item;
    return (range->start > place) - (range->end <= place);
}

static bool holds_address(const struct hint_scan *scan, uint64_t start, size_t count)
{
    /* The upper half of a 64-bit pointer is 0, which is no hint. */
    const struct range range = {start, start + count};
    return scan->relocated.count && bsearch(&range, scan->relocated.items, scan->relocated.count,
                                            sizeof(uint64_t), compare_to_place);
}

static uint64_t word_at(const uint8_t *bytes, size_t count)
{
    uint64_t word = 0;
    memcpy(&word, bytes, count);
    return word;
}

/* The width of the elements is unknown. The sweep takes the narrow ones out of the wide. */
static void add_data(struct hint_scan *scan, number_list *list, uint64_t address, size_t count)
{
    const uint8_t *bytes = bytes_at(scan->listing->image, address, count);
    for (size_t width = sizeof(uint32_t); bytes && width <= sizeof(uint64_t); width *= 2)
        for (size_t at = 0; at < count && (at == 0 || at + width <= count); at += width)
            if (!holds_address(scan, address + at, width))
                add_hint(list, word_at(bytes + at, count < width ? count : width));
}

/* The start of a table or a string, if the address is of one. */
static void add_table(struct hint_scan *scan, uint64_t address)
{
    enum { VECTOR_BYTES = 16 };
    scan->has_addresses = true;
    const struct symbol *object = variable_at(scan->listing->image, address);
    if (object) {
        const uint64_t bytes = object->end - address;
        add_data(scan, &scan->tables, address, bytes < MOST_TABLE_BYTES ? bytes : MOST_TABLE_BYTES);
    } else if (!function_at(scan->listing->image, address)) {
        add_data(scan, &scan->tables, address, VECTOR_BYTES);
    }
}

/* Each of these finds an instruction's hints, and returns what its result is taken to be. */
static struct constant scan_move(struct hint_scan *scan)
{
    const struct instruction *instruction = scan->instruction;
    struct constant result = result_of(&scan->constants, instruction);
    if (operand_at(instruction, 1)->kind != IMMEDIATE) {
        const bool is_copy = instruction->arithmetic == MOVE && instruction->operands.count == 2;
        return result.is_known || is_copy ? result : (struct constant){0};
    }
    /* A number that is built in two steps or more counts only when it is whole. */
    const bool completes = instruction->arithmetic == MOVE_HALFWORD;
    const uint64_t part = value_of(&scan->constants, operand_at(instruction, 0)).number;
    const bool is_address = holds_address(scan, instruction->address, 1);
    if (completes && !is_address && scan->values.count &&
        scan->values.items[scan->values.count - 1] == part)
        scan->values.count--;
    if (!is_address)
        add_hint(&scan->values, result.number);
    if (completes && is_address)
        add_table(scan, result.number);
    return (struct constant){result.number, true};
}

static void scan_comparison(struct hint_scan *scan)
{
    const struct constant a = operand_value(&scan->constants, scan->instruction, 0);
    struct constant b = operand_value(&scan->constants, scan->instruction, 1);
    b.number = is_one_of(scan->instruction, "cmn ccmn") ? -b.number : b.number;
    if (a.is_known == b.is_known)
        return;
    const struct constant unknown = a.is_known ? b : a, known = a.is_known ? a : b;
    if (scan->has_addresses && is_in_image(scan, known.number))
        return; /* such as the end of a table */
    /* A range is tested as x - low <= high - low, and a long number in two parts. */
    add_hint(&scan->thresholds, fitted(scan, known.number - unknown.number));
    add_hint(&scan->thresholds, fitted(scan, -unknown.number));
    add_hint(&scan->thresholds, fitted(scan, known.number));
}

static struct constant scan_addition(struct hint_scan *scan)
{
    enum { LONGEST_STEP = 64 };
    const struct instruction *instruction = scan->instruction;
    const struct operand *to = operand_at(instruction, 0);
    const size_t position = to->role & READ ? 0 : 1;
    const struct operand *from = operand_at(instruction, position);
    const struct constant term = operand_value(&scan->constants, instruction, position + 1);
    if (!term.is_known || is_core(from, stack_pointer(instruction->set)))
        return (struct constant){0};
    const struct constant sum = result_of(&scan->constants, instruction);
    if (sum.is_known) {
        if (scan->has_addresses && is_in_image(scan, sum.number))
            add_table(scan, sum.number);
        return sum;
    }
    /* Thumb sets the flags with every short addition, and a counter steps by a little. */
    if (is_core(from, to->number) && term.number + LONGEST_STEP <= 2 * (uint64_t)LONGEST_STEP &&
        value_of(&scan->constants, from).number == 0)
        return (struct constant){0};
    if (instruction->implicit & SETS_FLAGS)
        add_hint(&scan->thresholds, fitted(scan, -sum.number));
    else if (instruction->arithmetic == MINUS)
        add_hint(&scan->values, fitted(scan, -sum.number));
    return sum;
}

/* From a literal pool, or from a known base. With an index, the table's start is read. */
static struct constant scan_load(struct hint_scan *scan)
{
    const struct instruction *instruction = scan->instruction;
    const struct access *access = instruction->access;
    const struct operand *to = operand_at(instruction, 0);
    const struct constant base = value_of(&scan->constants, &access->base);
    const uint64_t address = instruction->literal ? instruction->literal
                             : base.is_known      ? base.number + (uint64_t)access->offset
                                                  : 0;
    const size_t count = is_one_of(instruction, "ldrd")          ? sizeof(uint64_t)
                         : to->place == BARE && !to->is_scalable ? to->bytes
                                                                 : sizeof(uint32_t);
    const uint8_t *bytes = address ? bytes_at(scan->listing->image, address, count) : NULL;
    if (bytes)
        add_data(scan, &scan->values, address, count);
    if (!bytes || to->kind != CORE_BANK || to->place != BARE)
        return (struct constant){0};
    const uint64_t number = word_at(bytes, to->bytes);
    if (holds_address(scan, address, 1))
        add_table(scan, number);
    return (struct constant){number, true};
}

/* Shifts, lane numbers and offsets are left out. A float goes in as a double, which the sweep
 * converts. */
static void scan_immediate(struct hint_scan *scan)
{
    const struct instruction *instruction = scan->instruction;
    const struct operand *real = find_operand(instruction, REAL);
    const struct operand *immediate = find_operand(instruction, IMMEDIATE);
    if (!is_one_of(instruction,
                   "movi mvni vmov vmvn fmov mov dup cpy fdup fcpy and orr eor teq tst "
                   "bic vorr vbic add sub subr rsb smax smin umax umin") &&
        !starts_with(instruction->stem, "cmp"))
        return;
    if (real->kind)
        add_hint(&scan->values, lc_bits_of(real->real));
    if (!immediate->kind)
        return;
    const size_t position = (size_t)(immediate - instruction->operands.items);
    const uint64_t number = operand_value(&scan->constants, instruction, position).number;
    if (operand_at(instruction, 0)->kind != CORE_BANK)
        add_hint(&scan->values, is_one_of(instruction, "mvni vmvn") ? ~number : number);
    else
        add_hint(is_one_of(instruction, "eor teq") ? &scan->thresholds : &scan->values,
                 fitted(scan, number));
}

static struct constant scan_instruction(struct hint_scan *scan)
{
    const struct instruction *instruction = scan->instruction;
    const enum arithmetic arithmetic = instruction->arithmetic;
    /* The page that it adds to may have come by a branch. */
    if (arithmetic == PLUS && holds_address(scan, instruction->address, 1) &&
        !result_of(&scan->constants, instruction).is_known)
        return (struct constant){0};
    if (instruction->access)
        return instruction->access->reads ? scan_load(scan) : (struct constant){0};
    if (arithmetic && instruction->literal) {
        scan->has_addresses = true;
        if (!is_one_of(instruction, "adrp"))
            add_table(scan, instruction->literal);
        return result_of(&scan->constants, instruction);
    }
    if (arithmetic == MOVE || arithmetic == MOVE_HALFWORD || arithmetic == NOT)
        return scan_move(scan);
    if (arithmetic == PLUS || arithmetic == MINUS)
        return scan_addition(scan);
    if (is_one_of(instruction, "cmp ccmp cmn ccmn"))
        scan_comparison(scan);
    else
        scan_immediate(scan);
    return (struct constant){0};
}

static void move_hints(number_list *to, number_list from, size_t most)
{
    EACH (hint, from)
        if (to->count < most)
            add_hint(to, *hint);
    free(from.items);
}

number_list numbers_in(const struct listing *listing, address_list relocated,
                       const instruction_list *stretches, size_t count)
{
    struct hint_scan scan = {.listing = listing, .relocated = relocated};
    for (size_t i = 0; i < count; i++) {
        scan.constants = (struct constants){0};
        scan.has_addresses = false;
        EACH (instruction, stretches[i]) {
            scan.instruction = instruction;
            set_result(&scan.constants, instruction, scan_instruction(&scan));
        }
    }
    number_list hints = {0};
    move_hints(&hints, scan.thresholds, MOST_THRESHOLDS);
    PUSH(hints, 0);
    move_hints(&hints, scan.values, MOST_HINTS);
    move_hints(&hints, scan.tables, MOST_HINTS);
    return hints;
}
