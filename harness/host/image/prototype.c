#include "prototype.h"

#include <dwarf.h>

#include "../../model/protocol.h"

enum { UNKNOWN_ARGUMENT_BYTES = 512, MOST_HOMOGENEOUS_MEMBERS = 4 };
enum { LLVM_AAPCS = 0xc3 }; /* what Clang calls aarch64_vector_pcs and pcs("aapcs") alike */

static uint32_t code_of(enum lc_argument_class class, uint64_t bytes)
{
    return (uint32_t)bytes * LC_ARGUMENT_CLASSES + class;
}

/* Follows the entry's type through typedefs and qualifiers. False for void. */
static bool type_of(Dwarf_Die *entry, Dwarf_Die *type)
{
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(entry, DW_AT_type, &attribute), type) &&
           dwarf_peel_type(type, type) == 0;
}

/* An SVE type is a vector whose length is an expression, or a tuple of those. */
static bool is_scalable(Dwarf_Die *type)
{
    Dwarf_Die child, member;
    Dwarf_Attribute bound;
    Dwarf_Block expression;
    if (dwarf_child(type, &child) != 0)
        return false;
    if (dwarf_tag(type) == DW_TAG_structure_type)
        return type_of(&child, &member) && is_scalable(&member);
    if (dwarf_tag(type) != DW_TAG_array_type)
        return false;
    if (!dwarf_hasattr(type, DW_AT_GNU_vector))
        return type_of(type, &member) && is_scalable(&member);
    return dwarf_formblock(dwarf_attr(&child, DW_AT_upper_bound, &bound), &expression) == 0;
}

/* What a structure is made of, through nested ones and arrays. */
struct makeup {
    uint64_t floats, float_bytes; /* these may be vectors */
    bool has_vectors, is_mixed, is_over_aligned;
};

static void add_floats(struct makeup *makeup, uint64_t count, uint64_t bytes, bool are_vectors)
{
    makeup->is_mixed |=
        makeup->floats && (makeup->float_bytes != bytes || makeup->has_vectors != are_vectors);
    makeup->floats += count;
    makeup->float_bytes = bytes;
    makeup->has_vectors = are_vectors;
}

static Dwarf_Word encoding_of(Dwarf_Die *type)
{
    Dwarf_Attribute attribute;
    Dwarf_Word encoding = DW_ATE_unsigned;
    dwarf_formudata(dwarf_attr(type, DW_AT_encoding, &attribute), &encoding);
    return encoding;
}

static bool is_scalar(Dwarf_Die *type)
{
    const int tag = dwarf_tag(type);
    return (tag == DW_TAG_base_type || tag == DW_TAG_pointer_type ||
            tag == DW_TAG_enumeration_type) &&
           encoding_of(type) < DW_ATE_lo_user;
}

/* A half may be a bfloat16, which compilers do not agree on. */
static bool add_scalars(struct makeup *makeup, Dwarf_Die *type, uint64_t bytes, uint64_t count)
{
    const uint64_t parts = encoding_of(type) == DW_ATE_complex_float ? 2 : 1;
    if (parts == 1 && encoding_of(type) != DW_ATE_float) {
        makeup->is_mixed = true;
        return bytes <= sizeof(uint64_t);
    }
    add_floats(makeup, parts * count, bytes / parts, false);
    return bytes / parts >= sizeof(float);
}

static bool is_over_aligned(Dwarf_Die *entry)
{
    Dwarf_Die type;
    Dwarf_Attribute attribute;
    return dwarf_hasattr(entry, DW_AT_alignment) ||
           (dwarf_tag(entry) != DW_TAG_pointer_type &&
            dwarf_formref_die(dwarf_attr(entry, DW_AT_type, &attribute), &type) &&
            is_over_aligned(&type));
}

/* 0 if it is not known. */
static uint64_t bytes_in_type_of(Dwarf_Die *entry, Dwarf_Die *type)
{
    Dwarf_Word bytes;
    return type_of(entry, type) && dwarf_aggregate_size(type, &bytes) == 0 ? bytes : 0;
}

/* False for a type with rules of its own: a union, or one with an empty member. */
static bool add_parts(struct makeup *makeup, Dwarf_Die *entry, uint64_t copies)
{
    Dwarf_Die type, member;
    const uint64_t bytes = bytes_in_type_of(entry, &type);
    if (bytes == 0)
        return false;
    makeup->is_over_aligned |= is_over_aligned(entry);
    if (is_scalar(&type))
        return add_scalars(makeup, &type, bytes, copies);
    if (dwarf_hasattr(&type, DW_AT_GNU_vector)) {
        add_floats(makeup, copies, bytes, true);
        return bytes == 8 || bytes == 16;
    }
    if (dwarf_tag(&type) == DW_TAG_array_type) {
        const uint64_t element = bytes_in_type_of(&type, &member);
        return element && add_parts(makeup, &type, copies * (bytes / element));
    }
    if (dwarf_tag(&type) != DW_TAG_structure_type || dwarf_child(&type, &member) != 0)
        return false;
    do {
        if (dwarf_tag(&member) == DW_TAG_member && !add_parts(makeup, &member, copies))
            return false;
    } while (dwarf_siblingof(&member, &member) == 0);
    return true;
}

static enum lc_argument_class homogeneous_class(struct makeup makeup)
{
    if (makeup.has_vectors)
        return makeup.float_bytes == 8 ? LC_ARG_VECTORS_OF_8 : LC_ARG_VECTORS_OF_16;
    return makeup.float_bytes == 4   ? LC_ARG_FLOATS_OF_4
           : makeup.float_bytes == 8 ? LC_ARG_FLOATS_OF_8
                                     : LC_ARG_FLOATS_OF_16;
}

static enum lc_argument_class class_of_composite(Dwarf_Die *entry, uint64_t bytes)
{
    struct makeup makeup = {0};
    if (!add_parts(&makeup, entry, 1))
        return LC_ARG_OTHER;
    if (!makeup.is_mixed && makeup.floats <= MOST_HOMOGENEOUS_MEMBERS)
        return makeup.floats * makeup.float_bytes == bytes ? homogeneous_class(makeup)
                                                           : LC_ARG_OTHER;
    /* Such a pair of registers may have to start at an even one. */
    return makeup.is_over_aligned && bytes == 16 ? LC_ARG_OTHER : LC_ARG_STRUCTURE;
}

static uint32_t classify(Dwarf_Die *entry)
{
    Dwarf_Die type;
    if (!type_of(entry, &type))
        return code_of(LC_ARG_INTEGER, 0);
    Dwarf_Word bytes;
    if (is_scalable(&type))
        return code_of(LC_ARG_SCALABLE, sizeof(uint64_t)); /* on the stack, it goes by address */
    if (dwarf_aggregate_size(&type, &bytes) != 0)
        return code_of(LC_ARG_OTHER, UNKNOWN_ARGUMENT_BYTES);
    if (!is_scalar(&type) || bytes > 8 || encoding_of(&type) == DW_ATE_complex_float)
        return code_of(class_of_composite(entry, bytes), bytes);
    return code_of(encoding_of(&type) == DW_ATE_float ? LC_ARG_FLOAT : LC_ARG_INTEGER, bytes);
}

prototype unknown_prototype(void)
{
    prototype codes = {0};
    PUSH(codes, false);
    PUSH(codes, code_of(LC_ARG_OTHER, 0));
    PUSH(codes, code_of(LC_ARG_OTHER, UNKNOWN_ARGUMENT_BYTES));
    return codes;
}

prototype read_prototype(Dwarf_Die *type)
{
    Dwarf_Die pointer, function, parameter;
    if (!type_of(type, &pointer) || !type_of(&pointer, &function))
        return unknown_prototype();
    prototype codes = {0};
    Dwarf_Attribute attribute;
    Dwarf_Word convention = 0;
    dwarf_formudata(dwarf_attr(&function, DW_AT_calling_convention, &attribute), &convention);
    PUSH(codes, convention == LLVM_AAPCS);
    PUSH(codes, classify(&function));
    for (int end = dwarf_child(&function, &parameter); !end;
         end = dwarf_siblingof(&parameter, &parameter)) {
        if (dwarf_tag(&parameter) != DW_TAG_formal_parameter || codes.count > LC_MAX_ARGUMENTS + 1)
            return unknown_prototype();
        PUSH(codes, classify(&parameter));
    }
    return codes;
}
