/* The structs that a kernel's buffers hold, as lists of fields. */
#pragma once

#include "../../model/fields.h"
#include "../image/image.h"

struct element_type {
    const char *name; /* such as "struct block" */
    struct lc_fields fields;
    strings field_names; /* such as ".scale", ".q" or ".rows[1].sum" */
};

typedef LIST(struct element_type) element_types;

/* A number is one field without a name. */
struct element_type element_type_of(const struct type *type);

/* Leaves out a type that would take the kernel past LC_MAX_FIELDS. */
element_types element_types_of(const struct image *image, const char *kernel);

/* The number at this byte of an element, such as ".q[3]". Empty in padding. */
const char *field_name_at(const struct element_type *element, uint64_t offset);

/* 0 if the type is not a number of up to 8 bytes. */
lc_type number_type_of(const struct type *type);

/* Of all but its marker. */
uint64_t hash_element_type(const struct element_type *element);
