#include "element_type.h"

#include <inttypes.h>
#include <sys/param.h>

#include "../../model/protocol.h"

struct flattened {
    LIST(struct lc_field) fields;
    strings names;
};

lc_type number_type_of(const struct type *type)
{
    if ((type->kind != TYPE_INTEGER && type->kind != TYPE_FLOAT) || type->bytes > sizeof(uint64_t))
        return 0;
    if (type->kind == TYPE_FLOAT)
        return (equal(type->tag, "__bf16") ? LC_BRAIN : 0) | LC_FLOAT | (lc_type)type->bytes;
    /* As in a spec, plain char is unsigned everywhere. */
    return (type->is_signed && !equal(type->tag, "char") ? LC_SIGNED : 0) | (lc_type)type->bytes;
}

static void add_field(struct flattened *all, const char *name, struct lc_field field)
{
    if (field.count) {
        PUSH(all->fields, field);
        PUSH(all->names, name);
    }
}

static void add_bit_field(struct flattened *all, const char *name, uint64_t first, uint64_t end)
{
    for (uint64_t byte = first / 8; byte * 8 < end; byte++) {
        const uint64_t low = MAX(first, byte * 8) % 8, high = MIN(end - byte * 8, 8);
        add_field(all, name,
                  (struct lc_field){(uint32_t)byte, 1, 1, LC_FIELD_BYTES,
                                    (uint8_t)~((1U << high) - (1U << low))});
    }
}

static void flatten(struct flattened *all, const char *name, const struct type *type,
                    uint32_t offset)
{
    const bool is_array = type->kind == TYPE_ARRAY || type->kind == TYPE_VECTOR;
    const struct type *item = is_array ? type->target : type;
    const uint32_t bytes = (uint32_t)type->bytes,
                   count = item->bytes ? bytes / (uint32_t)item->bytes : 0;
    if (number_type_of(item)) {
        add_field(all, name,
                  (struct lc_field){offset, count, number_type_of(item),
                                    item->is_bool ? LC_FIELD_BOOL : LC_FIELD_NUMBER, 0});
    } else if (is_array) {
        for (uint32_t i = 0; i < count && all->fields.count <= LC_MAX_FIELDS; i++)
            flatten(all, format("%s[%" PRIu32 "]", name, i), item, offset + i * (bytes / count));
    } else if (type->kind == TYPE_COMPLEX && bytes <= 2 * sizeof(double)) {
        add_field(all, format("%s.real", name),
                  (struct lc_field){.offset = offset, 1, LC_FLOAT | bytes / 2});
        add_field(all, format("%s.imag", name),
                  (struct lc_field){.offset = offset + bytes / 2, 1, LC_FLOAT | bytes / 2});
    } else if (type->kind == TYPE_STRUCT) {
        EACH (member, type->members) {
            const char *own = member->name ? format("%s.%s", name, member->name) : name;
            const uint64_t first = 8 * (uint64_t)offset + member->first_bit;
            if (member->bits)
                add_bit_field(all, own, first, first + member->bits);
            else
                flatten(all, own, member->type, offset + (uint32_t)member->offset);
        }
    } else {
        add_field(all, name, (struct lc_field){offset, bytes, 1, LC_FIELD_BYTES, 0});
    }
}

struct element_type element_type_of(const struct type *type)
{
    struct flattened all = {0};
    flatten(&all, "", type, 0);
    return (struct element_type){
        spelling_of(type)           ? spelling_of(type)
        : type->kind == TYPE_STRUCT ? "struct"
                                    : "array",
        {0, (uint32_t)type->bytes, (uint32_t)all.fields.count, all.fields.items},
        all.names};
}

element_types element_types_of(const struct image *image, const char *kernel)
{
    element_types elements = {0};
    size_t total = 0;
    const marker_list markers = markers_of(image);
    EACH (marker, markers) {
        const struct type *type = marker->type;
        if ((marker->kernel && !equal(marker->kernel, kernel)) || number_type_of(type) ||
            type->kind == TYPE_POINTER || type->kind == TYPE_UNION)
            continue;
        struct element_type element = element_type_of(type);
        element.fields.marker = marker->address;
        if (element.fields.count == 0 || total + element.fields.count > LC_MAX_FIELDS)
            continue;
        total += element.fields.count;
        PUSH(elements, element);
    }
    return elements;
}

const char *field_name_at(const struct element_type *element, uint64_t offset)
{
    const struct lc_field *field = lc_field_at(&element->fields, offset);
    if (!field)
        return "";
    const char *name = element->field_names.items[field - element->fields.items];
    if (field->count == 1 || field->kind == LC_FIELD_BYTES)
        return name;
    return format("%s[%" PRIu64 "]", name,
                  (offset % element->fields.bytes - field->offset) / lc_bytes_of(field->type));
}

uint64_t hash_element_type(const struct element_type *element)
{
    uint64_t hash = element->fields.bytes;
    LC_EACH_FIELD (field, &element->fields)
        hash = HASH(hash, field->offset, field->count, field->type, field->kind, field->padding);
    return hash;
}
