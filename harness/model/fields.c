#include "fields.h"

const struct lc_field *lc_field_at(const struct lc_fields *fields, size_t offset)
{
    LC_EACH_FIELD (field, fields)
        if (offset % fields->bytes - field->offset < field->count * lc_bytes_of(field->type))
            return field;
    return NULL;
}

lc_type lc_float_type_of(const struct lc_fields *fields)
{
    lc_type type = 0;
    LC_EACH_FIELD (field, fields)
        if ((field->type & LC_FLOAT) && (!type || lc_bytes_of(field->type) < lc_bytes_of(type)))
            type = field->type;
    return type;
}
