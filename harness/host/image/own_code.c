#include "own_code.h"

#include <stdlib.h>
#include <string.h>

#include "../isa/constants.h"

/* The linker's "__NAME_from_thumb" and its like only lead on to NAME. */
static const struct symbol *beyond_veneer(const struct listing *listing,
                                          const struct symbol *callee)
{
    static const char *const endings[] = {"_from_thumb", "_from_arm", "_veneer"};
    for (size_t i = 0; i < COUNT_OF(endings) && starts_with(callee->name, "__"); i++) {
        if (!ends_with(callee->name + 2, endings[i]))
            continue;
        const char *name = trimmed(callee->name + 2, strlen(callee->name + 2) - strlen(endings[i]));
        return routine_at(listing->image, symbol_address(listing->image, name));
    }
    return callee;
}

bool lists_function(symbol_list functions, const struct symbol *wanted)
{
    EACH (function, functions)
        if (*function == wanted)
            return true;
    return false;
}

static void add_callee(const struct listing *listing, symbol_list *functions, uint64_t address,
                       uint64_t excluded)
{
    const struct symbol *callee = routine_at(listing->image, address);
    callee = callee ? beyond_veneer(listing, callee) : NULL;
    if (callee && callee->start != excluded && !lists_function(*functions, callee) &&
        is_users_code(listing->image, callee->start))
        PUSH(*functions, callee);
}

/* Whether it runs on into the code that follows. A last call that leaves the user's code is taken
 * never to return, like one to abort. */
static bool runs_on(const struct listing *listing, const struct symbol *function,
                    instruction_list code)
{
    if (!code.count ||
        code.items[code.count - 1].address + code.items[code.count - 1].bytes < function->end)
        return false;
    const struct instruction *last = &code.items[code.count - 1];
    for (; last > code.items && is_one_of(last, "nop"); last--)
        if (last[-1].address + last[-1].bytes < last->address)
            return false;
    return last->is_call ? is_users_code(listing->image, last->destination) : !last->ends_flow;
}

static uint64_t pointer_at(const struct listing *listing, uint64_t address)
{
    const unsigned size = pointer_bytes(listing->image);
    const uint8_t *bytes = bytes_at(listing->image, address, size);
    uint64_t pointer = 0;
    for (unsigned i = 0; bytes && i < size; i++)
        pointer |= (uint64_t)bytes[i] << 8 * i;
    return pointer;
}

static bool add_pointee(const struct listing *listing, symbol_list *functions, uint64_t pointer,
                        uint64_t excluded)
{
    const uint64_t address = pointer & ~UINT64_C(1); /* the low bit marks Thumb code */
    const struct symbol *function = function_at(listing->image, address);
    const bool is_function = function && function->start == address;
    if (is_function)
        add_callee(listing, functions, address, excluded);
    return is_function;
}

/* The functions whose addresses the code takes, and those in the tables that it looks into. */
static void add_pointees(const struct listing *listing, symbol_list *functions,
                         instruction_list code, uint64_t excluded)
{
    const unsigned step = pointer_bytes(listing->image);
    struct constants constants = {0};
    EACH (instruction, code) {
        uint64_t address = address_formed(&constants, instruction);
        if (instruction->access && !variable_at(listing->image, address))
            address = pointer_at(listing, address); /* from a literal pool or the GOT */
        if (!address || add_pointee(listing, functions, address, excluded))
            continue;
        const struct symbol *table = variable_at(listing->image, address);
        for (uint64_t at = table ? table->start : address; !table || at < table->end; at += step)
            if (!add_pointee(listing, functions, pointer_at(listing, at), excluded) && !table)
                break;
    }
}

static bool leaves_users_code(const struct listing *listing, const struct instruction *instruction)
{
    const uint64_t destination = instruction->destination;
    if (!destination || is_users_code(listing->image, destination))
        return false;
    const struct symbol *callee = routine_at(listing->image, destination);
    callee = callee ? beyond_veneer(listing, callee) : NULL;
    return !callee || !is_users_code(listing->image, callee->start);
}

enum indirection indirection_of(const struct listing *listing, symbol_list functions)
{
    enum indirection found = NO_INDIRECTION;
    EACH (function, functions) {
        const instruction_list code = instructions_of(listing, *function);
        EACH (instruction, code) {
            if (instruction->is_indirect)
                return BRANCHES_BY_POINTER;
            found = leaves_users_code(listing, instruction) ? CALLS_LIBRARY : found;
        }
    }
    return found;
}

static void add_successors(const struct listing *listing, symbol_list *functions,
                           const struct symbol *function, uint64_t excluded)
{
    const instruction_list code = instructions_of(listing, function);
    EACH (instruction, code)
        if (instruction->destination)
            add_callee(listing, functions, instruction->destination, excluded);
    if (runs_on(listing, function, code))
        add_callee(listing, functions, function->end, excluded);
}

static void add_reachable(const struct listing *listing, symbol_list *functions, size_t first,
                          uint64_t excluded)
{
    for (size_t followed = first, searched = first; followed < functions->count;) {
        while (followed < functions->count)
            add_successors(listing, functions, functions->items[followed++], excluded);
        if (!indirection_of(listing, *functions))
            return;
        while (searched < followed)
            add_pointees(listing, functions, instructions_of(listing, functions->items[searched++]),
                         excluded);
    }
}

symbol_list own_functions(const struct listing *listing, uint64_t entry, uint64_t excluded)
{
    symbol_list functions = {0};
    if (routine_at(listing->image, entry))
        PUSH(functions, routine_at(listing->image, entry));
    add_reachable(listing, &functions, 0, excluded);
    return functions;
}

void add_own_functions(const struct listing *listing, symbol_list *functions, uint64_t reached,
                       uint64_t excluded)
{
    const size_t known = functions->count;
    add_callee(listing, functions, reached, excluded);
    add_reachable(listing, functions, known, excluded);
}
