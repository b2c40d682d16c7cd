/* A struct as the numbers that it is made of. The host reads them from the debug information. */
#pragma once

#include "element.h"

/* A number, or an array of them. Padding is in no field. */
struct lc_field {
    uint32_t offset, count;
    lc_type type;
    enum {
        LC_FIELD_NUMBER,
        LC_FIELD_BOOL,
        LC_FIELD_BYTES, /* of a pointer, a union or a bit-field, which take no range */
    } kind;
    uint8_t padding; /* the bits of a bit-field's byte that are not its own */
};

struct lc_fields {
    uint64_t marker; /* the address by which the spec names the type; see LC_MARKER */
    uint32_t bytes, count;
    struct lc_field *items;
};

#define LC_EACH_FIELD(field, fields)                     \
    for (const struct lc_field *field = (fields)->items; \
         field < (fields)->items + (fields)->count; field++)

/* The field that holds this byte of an array of such structs, or NULL. */
const struct lc_field *lc_field_at(const struct lc_fields *fields, size_t offset);

/* The number of that field which starts at `at`. */
static inline uint64_t lc_load_field(const struct lc_field *field, const uint8_t *at)
{
    const uint64_t own_bits = ~(uint64_t)field->padding;
    return (lc_load(field->type, at, 0) & own_bits) >> __builtin_ctz((uint32_t)own_bits);
}

/* That of its narrowest floating field, or 0. */
lc_type lc_float_type_of(const struct lc_fields *fields);
