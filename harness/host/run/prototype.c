#include "prototype.h"

#include <string.h>
#include <sys/param.h>

#include "../../model/protocol.h"
#include "../image/type.h"

enum { UNKNOWN_ARGUMENT_BYTES = 512, MOST_HOMOGENEOUS_MEMBERS = 4 };

static uint32_t code_of(enum lc_argument_class class, uint64_t bytes)
{
    return (uint32_t)bytes * LC_ARGUMENT_CLASSES + class;
}

/* A tuple such as svint8x2_t is a structure or an array of SVE vectors. */
static bool is_made_of(const struct type *type, enum type_kind kind)
{
    if (type->kind == TYPE_STRUCT && type->members.count)
        return is_made_of(type->members.items[0].type, kind);
    return type->kind == TYPE_ARRAY ? is_made_of(type->target, kind) : type->kind == kind;
}

/* What a structure is made of, through nested ones and arrays. */
struct leaves {
    uint64_t floats, float_bytes; /* these may be vectors */
    bool has_vectors, has_bfloats, is_mixed, is_over_aligned;
};

static void add_floats(struct leaves *leaves, uint64_t count, uint64_t bytes, bool are_vectors)
{
    leaves->is_mixed |=
        leaves->float_bytes && (leaves->float_bytes != bytes || leaves->has_vectors != are_vectors);
    leaves->floats += count;
    leaves->float_bytes = bytes;
    leaves->has_vectors = are_vectors;
}

static bool add_leaves(struct leaves *leaves, const struct type *type, uint64_t copies);

/* A union has as many floats as the member that has most. */
static bool add_members(struct leaves *leaves, const struct type *type, uint64_t copies)
{
    const uint64_t before = leaves->floats;
    uint64_t most = before;
    EACH (member, type->members) {
        leaves->is_over_aligned |= member->is_over_aligned;
        leaves->floats = type->kind == TYPE_UNION ? before : most;
        if (!add_leaves(leaves, member->type, copies))
            return false;
        most = MAX(most, leaves->floats);
    }
    leaves->floats = most;
    return type->members.count > 0;
}

/* False for a type with rules of its own, such as an empty structure. */
static bool add_leaves(struct leaves *leaves, const struct type *type, uint64_t copies)
{
    if (!type->has_size || type->bytes == 0)
        return false;
    leaves->is_over_aligned |= type->is_over_aligned;
    const uint64_t parts = type->kind == TYPE_COMPLEX ? 2 : 1;
    switch (type->kind) {
    case TYPE_INTEGER:
    case TYPE_POINTER:
        leaves->is_mixed = true;
        leaves->is_over_aligned |= type->bytes > sizeof(uint64_t);
        return true;
    case TYPE_FLOAT:
    case TYPE_COMPLEX:
        add_floats(leaves, parts * copies, type->bytes / parts, false);
        leaves->has_bfloats |= type->tag && strstr(type->tag, "bf16");
        leaves->is_over_aligned |= type->bytes / parts > sizeof(uint64_t);
        return true;
    case TYPE_VECTOR:
        add_floats(leaves, copies, type->bytes, true);
        leaves->is_over_aligned |= type->bytes > sizeof(uint64_t);
        return type->bytes == 8 || type->bytes == 16;
    case TYPE_ARRAY:
        return type->target->bytes &&
               add_leaves(leaves, type->target, copies * (type->bytes / type->target->bytes));
    case TYPE_STRUCT:
    case TYPE_UNION:
        return add_members(leaves, type, copies);
    default:
        return false;
    }
}

static enum lc_argument_class homogeneous_class(struct leaves leaves)
{
    if (leaves.has_vectors)
        return leaves.float_bytes == 8 ? LC_ARG_VECTORS_OF_8 : LC_ARG_VECTORS_OF_16;
    if (leaves.has_bfloats) /* compilers do not agree on where those go */
        return LC_ARG_OTHER;
    return leaves.float_bytes == 2   ? LC_ARG_FLOATS_OF_2
           : leaves.float_bytes == 4 ? LC_ARG_FLOATS_OF_4
           : leaves.float_bytes == 8 ? LC_ARG_FLOATS_OF_8
                                     : LC_ARG_FLOATS_OF_16;
}

static enum lc_argument_class class_of_composite(const struct type *type)
{
    struct leaves leaves = {0};
    if (!add_leaves(&leaves, type, 1))
        return LC_ARG_OTHER;
    if (!leaves.is_mixed && leaves.floats <= MOST_HOMOGENEOUS_MEMBERS)
        return leaves.floats * leaves.float_bytes == type->bytes ? homogeneous_class(leaves)
                                                                 : LC_ARG_OTHER;
    /* Such a pair of registers may have to start at an even one. */
    return leaves.is_over_aligned && type->bytes == 16 ? LC_ARG_OTHER : LC_ARG_STRUCTURE;
}

static uint32_t encode_type(const struct type *type, bool are_vectors_sve)
{
    if (type->kind == TYPE_VOID)
        return code_of(LC_ARG_INTEGER, 0);
    if (is_made_of(type, TYPE_SCALABLE) || (are_vectors_sve && is_made_of(type, TYPE_VECTOR)))
        return code_of(LC_ARG_SCALABLE, sizeof(uint64_t)); /* on the stack, it goes by address */
    if (!type->has_size)
        return code_of(LC_ARG_OTHER, UNKNOWN_ARGUMENT_BYTES);
    if (type->bytes <= 16 && (type->kind == TYPE_INTEGER || type->kind == TYPE_POINTER))
        return code_of(type->is_signed ? LC_ARG_SIGNED : LC_ARG_INTEGER, type->bytes);
    if (type->bytes <= 8 && type->kind == TYPE_FLOAT)
        return code_of(LC_ARG_FLOAT, type->bytes);
    return code_of(class_of_composite(type), type->bytes);
}

prototype encode_prototype(const struct type *function, enum lc_pcs convention,
                           bool has_variant_pcs)
{
    prototype codes = {0};
    PUSH(codes, convention                       ? convention
                : function->has_other_convention ? LC_OTHER_PCS
                                                 : LC_USUAL_PCS);
    if (function->kind != TYPE_FUNCTION || function->is_variadic ||
        function->members.count > LC_MAX_ARGUMENTS) {
        /* With these, the wrapper passes on every register and plenty of stack. */

        PUSH(codes, code_of(LC_ARG_OTHER, 0));
        PUSH(codes, code_of(LC_ARG_OTHER, UNKNOWN_ARGUMENT_BYTES));
        return codes;
    }
    /* In the debug information, an SVE vector of fixed length looks like any other vector. */
    const bool are_vectors_sve = has_variant_pcs && codes.items[0] == LC_USUAL_PCS;
    PUSH(codes, encode_type(function->target, are_vectors_sve));
    EACH (parameter, function->members)
        PUSH(codes, encode_type(parameter->type, are_vectors_sve));
    return codes;
}

static uint32_t narrow_sizes_in(const struct type *type, int depth)
{
    enum { MAX_DEPTH = 4 }; /* a struct may point to itself */
    if (type->kind == TYPE_INTEGER)
        return type->bytes <= sizeof(int16_t) ? (uint32_t)type->bytes : 0;
    if (type->kind == TYPE_POINTER && type->target->kind == TYPE_STRUCT)
        type = type->target;
    uint32_t sizes = 0;
    EACH (member, type->members)
        sizes |= depth < MAX_DEPTH ? narrow_sizes_in(member->type, depth + 1) : 0;
    return sizes;
}

uint32_t narrow_sizes_of(const struct type *function)
{
    return narrow_sizes_in(function, 0);
}
