/* C types, as debug information describes them. */
#pragma once

#include <elfutils/libdw.h>

#include "../base/text.h"

enum type_kind {
    TYPE_VOID,
    TYPE_INTEGER, /* also an enum or a bool */
    TYPE_FLOAT,
    TYPE_COMPLEX,
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_VECTOR,
    TYPE_SCALABLE, /* an SVE vector or predicate */
    TYPE_STRUCT,
    TYPE_UNION,
    TYPE_FUNCTION,
    TYPE_UNKNOWN,
};

/* A field or a parameter. */
struct member {
    const char *name; /* or NULL */
    const struct type *type;
    uint64_t offset;
    uint64_t first_bit, bits; /* of a bit-field, in the whole struct */
    bool is_over_aligned;
};

struct enumerator {
    const char *name;
    int64_t value;
};

/* A typedef or a qualifier is folded into the type that it stands for. */
struct type {
    enum type_kind kind;
    const char *name; /* the outermost typedef's, or else its own; or NULL */
    const char *tag;  /* its own, as in `struct tag` or `unsigned int`; or NULL */
    bool has_typedef;
    uint64_t bytes;
    bool has_size, is_const, is_signed, is_bool, is_over_aligned;

    /* What it points to, its element, or its result. */
    const struct type *target;
    LIST(struct member) members;
    LIST(struct enumerator) enumerators;

    bool is_variadic;
    bool has_other_convention; /* aarch64_vector_pcs, or pcs("aapcs") on AArch32 */
};

/* The type of an entry, such as a variable or a typedef. A type that points to itself makes a
 * cycle. */
const struct type *read_type_of(Dwarf_Die *entry);

/* 0 if the entry lacks it. */
uint64_t number_attribute(Dwarf_Die *entry, unsigned name);

/* Of two functions' types: whether they can be called alike. They may differ only where one has a
 * void * and the other some other pointer. */
enum likeness { TYPES_DIFFER, TYPES_EQUAL, TYPES_DIFFER_BY_VOID };
enum likeness compare_prototypes(const struct type *a, const struct type *b);

/* As C spells it, without qualifiers; or NULL if it has no name. */
const char *spelling_of(const struct type *type);

/* Ignores their own qualifiers. */
bool is_same_type(const struct type *a, const struct type *b);
