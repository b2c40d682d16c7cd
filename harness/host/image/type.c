#include "type.h"

#include <dwarf.h>
#include <inttypes.h>

#include "../base/table.h"

enum { DW_CC_LLVM_AAPCS = 0xc3 }; /* Clang gives this for both of the other conventions */

static const struct type *type_of(Dwarf_Die *entry, struct table *seen);

static bool follow_type(Dwarf_Die *entry, Dwarf_Die *type)
{
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(entry, DW_AT_type, &attribute), type) != NULL;
}

uint64_t number_attribute(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    dwarf_formudata(dwarf_attr(entry, name, &attribute), &value);
    return value;
}

/* Its length is an expression, where that of other vectors is a number. */
static bool is_scalable(Dwarf_Die *vector)
{
    Dwarf_Die range;
    Dwarf_Attribute bound;
    Dwarf_Block expression;
    return dwarf_child(vector, &range) == 0 &&
           dwarf_formblock(dwarf_attr(&range, DW_AT_upper_bound, &bound), &expression) == 0;
}

static enum type_kind kind_of(Dwarf_Die *entry)
{
    const uint64_t encoding = number_attribute(entry, DW_AT_encoding);
    switch (dwarf_tag(entry)) {
    case DW_TAG_base_type:
    case DW_TAG_enumeration_type:
        return encoding == DW_ATE_float           ? TYPE_FLOAT
               : encoding == DW_ATE_complex_float ? TYPE_COMPLEX
               : encoding < DW_ATE_lo_user        ? TYPE_INTEGER
                                                  : TYPE_UNKNOWN;
    case DW_TAG_pointer_type:
        return TYPE_POINTER;
    case DW_TAG_array_type:
        return !dwarf_hasattr(entry, DW_AT_GNU_vector) ? TYPE_ARRAY
               : is_scalable(entry)                    ? TYPE_SCALABLE
                                                       : TYPE_VECTOR;
    case DW_TAG_structure_type:
        return TYPE_STRUCT;
    case DW_TAG_union_type:
        return TYPE_UNION;
    case DW_TAG_subroutine_type:
        return TYPE_FUNCTION;
    default:
        return TYPE_UNKNOWN;
    }
}

/* Leaves `entry` at the type behind its typedefs and qualifiers. False if that is void. */
static bool peel(Dwarf_Die *entry, struct type *type)
{
    for (;;) {
        const int tag = dwarf_tag(entry);
        type->name = type->name ? type->name : dwarf_diename(entry);
        type->has_typedef |= tag == DW_TAG_typedef;
        type->is_const |= tag == DW_TAG_const_type;
        type->is_over_aligned |= dwarf_hasattr(entry, DW_AT_alignment);
        if (tag != DW_TAG_typedef && tag != DW_TAG_const_type && tag != DW_TAG_volatile_type &&
            tag != DW_TAG_restrict_type && tag != DW_TAG_atomic_type)
            return true;
        if (!follow_type(entry, entry))
            return false;
    }
}

/* DWARF 4 may count down from the top of the field's word. */
static uint64_t first_bit_of(Dwarf_Die *field)
{
    if (!dwarf_hasattr(field, DW_AT_bit_offset))
        return number_attribute(field, DW_AT_data_bit_offset);
    return 8 * (number_attribute(field, DW_AT_data_member_location) +
                number_attribute(field, DW_AT_byte_size)) -
           number_attribute(field, DW_AT_bit_offset) - number_attribute(field, DW_AT_bit_size);
}

static void read_fields(Dwarf_Die *entry, struct type *type, struct table *seen)
{
    Dwarf_Die child;
    for (int end = dwarf_child(entry, &child); !end; end = dwarf_siblingof(&child, &child)) {
        const int tag = dwarf_tag(&child);
        type->is_variadic |= tag == DW_TAG_unspecified_parameters;
        if (tag == DW_TAG_enumerator)
            PUSH(type->enumerators,
                 (struct enumerator){dwarf_diename(&child),
                                     (int64_t)number_attribute(&child, DW_AT_const_value)});
        if (tag == DW_TAG_member || tag == DW_TAG_formal_parameter)
            PUSH(type->members,
                 (struct member){.name = dwarf_diename(&child),
                                 .type = type_of(&child, seen),
                                 .offset = number_attribute(&child, DW_AT_data_member_location),
                                 .first_bit = first_bit_of(&child),
                                 .bits = number_attribute(&child, DW_AT_bit_size),
                                 .is_over_aligned = dwarf_hasattr(&child, DW_AT_alignment)});
    }
}

static const struct type *type_of(Dwarf_Die *entry, struct table *seen)
{
    static const struct type nothing = {.kind = TYPE_VOID};
    Dwarf_Die described;
    if (!follow_type(entry, &described))
        return &nothing;
    const char *key = format("%" PRIx64, dwarf_dieoffset(&described));
    struct type *type = look_up(seen, key);
    if (type)
        return type;
    type = allocate(sizeof *type);
    store(seen, key, type);
    if (!peel(&described, type))
        return type;

    const uint64_t encoding = number_attribute(&described, DW_AT_encoding);
    type->kind = kind_of(&described);
    type->tag = dwarf_diename(&described);
    type->has_size = dwarf_aggregate_size(&described, &type->bytes) == 0;
    type->is_signed = encoding == DW_ATE_signed || encoding == DW_ATE_signed_char;
    type->is_bool = encoding == DW_ATE_boolean;
    type->has_other_convention =
        number_attribute(&described, DW_AT_calling_convention) == DW_CC_LLVM_AAPCS;
    type->target = type_of(&described, seen);
    if (type->kind == TYPE_INTEGER && !encoding) /* as Clang describes an enum */
        type->is_signed = type->target->is_signed;
    read_fields(&described, type, seen);
    return type;
}

const struct type *read_type_of(Dwarf_Die *entry)
{
    return type_of(entry, &(struct table){0});
}

/* A struct that is only pointed to is known by its tag, or else by its fields' names. */
bool is_same_type(const struct type *a, const struct type *b)
{
    if (a->kind != b->kind || a->bytes != b->bytes || a->members.count != b->members.count ||
        !equal(a->tag ? a->tag : "", b->tag ? b->tag : ""))
        return false;
    if (a->kind == TYPE_FUNCTION)
        return compare_prototypes(a, b) == TYPES_EQUAL;
    for (size_t i = 0; i < a->members.count; i++) {
        const char *x = a->members.items[i].name, *y = b->members.items[i].name;
        if (!equal(x ? x : "", y ? y : ""))
            return false;
    }
    return !a->target ||
           (a->target->is_const == b->target->is_const && is_same_type(a->target, b->target));
}

enum likeness compare_prototypes(const struct type *a, const struct type *b)
{
    if (a->members.count != b->members.count || a->is_variadic != b->is_variadic ||
        a->has_other_convention != b->has_other_convention)
        return TYPES_DIFFER;
    enum likeness likeness = TYPES_EQUAL;
    for (size_t i = 0; i <= a->members.count; i++) {
        const struct type *x = i ? a->members.items[i - 1].type : a->target,
                          *y = i ? b->members.items[i - 1].type : b->target;
        if (is_same_type(x, y))
            continue;
        if (x->kind != TYPE_POINTER || y->kind != TYPE_POINTER ||
            (x->target->kind != TYPE_VOID && y->target->kind != TYPE_VOID))
            return TYPES_DIFFER;
        likeness = TYPES_DIFFER_BY_VOID;
    }
    return likeness;
}

const char *spelling_of(const struct type *type)
{
    if (!type->name || type->has_typedef)
        return type->name;
    if (type->kind == TYPE_COMPLEX)
        return replaced(type->name, "complex", "_Complex");
    const char *keyword = type->kind == TYPE_STRUCT  ? "struct "
                          : type->kind == TYPE_UNION ? "union "
                          : type->enumerators.count  ? "enum "
                                                     : "";
    return format("%s%s", keyword, type->name);
}
