#include "authorship.h"

#include "../base/file.h"

/* An assembler names no source, so the linker puts the object's name in its place. Assembly at the
 * top level of a C file has no lines, and seldom a size. */
static bool is_compiled_code(const struct image *image, uint64_t address)
{
    const char *unit = source_name_at(image, address);
    const enum language language = language_of(ends_with(unit, ".o") ? stem_of(unit) : unit);
    const struct symbol *routine = routine_at(image, address);
    return (language == LANGUAGE_C || language == LANGUAGE_CXX) && routine &&
           (routine->has_size || locate(image, routine->start).file);
}

enum author author_of(const struct build *build, const struct instruction *instruction)
{
    const struct statement *statement = statement_at(build->statements, instruction->address);
    if (statement)
        return statement->gap ? BY_UNKNOWN : BY_PERSON;
    if (!is_compiled_code(build->image, instruction->address))
        return BY_PERSON;
    const struct symbol *routine = routine_at(build->image, instruction->address);
    const struct object *object =
        find_object(build->product, origin_of(build->image, routine).object);
    if (!object || !object->compile)
        return BY_UNKNOWN;
    return locate(build->image, routine->start).file ? BY_COMPILER : BY_PERSON;
}

bool is_chosen_by_hand(const struct build *build, const struct instruction *instruction,
                       unsigned number)
{
    const struct statement *statement = statement_at(build->statements, instruction->address);
    for (size_t i = 0; statement && i < statement->constraints.operands.count; i++)
        if (has_register(statement->constraints.operands.items[i].registers, number))
            return statement->constraints.operands.items[i].is_pinned;
    return author_of(build, instruction) == BY_PERSON;
}

bool is_public_interface(const struct build *build, uint64_t address)
{
    return !is_users_code(build->image, address) ||
           (is_compiled_code(build->image, address) && !statement_at(build->statements, address));
}
