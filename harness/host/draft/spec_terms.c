#include "spec_terms.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/param.h>

enum { WHOLE_VECTORS = 64 };

static const struct item *leader_of(const struct item *item)
{
    return item->kind == ITEM_INTEGER && item->integer.role == INTEGER_EQUAL
               ? leader_of(item->integer.other)
               : item;
}

void choose_names(struct writer *writer)
{
    const struct call *call = writer->call;
    strings taken = {0};
    ADD(&taken, "call", call->function->name);
    EACH (item, call->items) {
        bool is_shared = false;
        EACH (other, call->items)
            is_shared |= other != item && leader_of(*other) == *other &&
                         equal((*other)->name, (*item)->name);
        const char *name = is_shared && (*item)->owner
                               ? format("%s_%s", (*item)->owner->name, (*item)->name)
                               : (*item)->name;
        while (leader_of(*item) == *item && contains(taken, name))
            name = format("%s_", name);
        writer->names[(*item)->index] = name;
        ADD(&taken, leader_of(*item) == *item ? name : NULL);
    }
    EACH (item, call->items)
        writer->names[(*item)->index] = writer->names[leader_of(*item)->index];
}

static const char *integer_text(const struct type *type, int64_t value)
{
    EACH (enumerator, type->enumerators)
        if (enumerator->value == value)
            return enumerator->name;
    for (int bits = 16; bits <= 64; bits *= 2) {
        const int64_t highest = INT64_MAX >> (64 - bits);
        if (value == highest || value == -highest - 1 || (bits < 64 && value == 2 * highest + 1))
            return format("%sINT%d_%s", value > highest ? "U" : "", bits,
                          value < 0 ? "MIN" : "MAX");
    }
    return format("%" PRId64, value);
}

static const char *picks_text(const struct item *item, const char *name)
{
    strings picks = {0};
    EACH (pick, item->integer.picks)
        PUSH(picks, integer_text(item->type, *pick));
    return format("lc_pick(\"%s\", %s)", name, join(picks, ", "));
}

/* A size leaves the later ones room for their minimums, and takes what the earlier ones have left.
 */
static const char *size_text(const struct writer *writer, const struct item *size)
{
    const struct integer *integer = &size->integer;
    const int64_t step = writer->has_whole_vectors && integer->max >= WHOLE_VECTORS
                             ? MAX(integer->step, WHOLE_VECTORS)
                             : integer->step;
    const int64_t min =
        writer->has_whole_vectors ? MAX((integer->min + step - 1) / step, 1) : integer->min / step;
    strings earlier = {0};
    int64_t share = writer->call->most_work / step, least = 1;
    EACH_ITEM (other, writer->call, ITEM_INTEGER) {
        if (!is_free_size(other) || other == size)
            continue;
        const int64_t smallest =
            MAX(other->integer.min, writer->has_whole_vectors ? WHOLE_VECTORS : 1);
        if (other->index < size->index) {
            PUSH(earlier, writer->names[other->index]);
            least *= smallest;
        } else {
            share /= smallest;
        }
    }
    const char *most = integer_text(
        size->type, MAX(min, MIN(integer->max / step, earlier.count ? INT64_MAX : share)));
    if (earlier.count) {
        const char *left = format("%" PRId64 " / %s", share, join(earlier, " / "));
        most = share / least > integer->max / step ? format("MIN(%s, %s)", most, left) : left;
        most = min > 1 || step > 1 ? format("MAX(%" PRId64 ", %s)", min, most) : most;
    }
    return format("%slc_size(\"%s%s\", %" PRId64 ", %s)",
                  step > 1 ? format("%" PRId64 " * ", step) : "", writer->names[size->index],
                  step > 1 ? format("/%" PRId64, step) : "", min, most);
}

const char *number_text(const struct writer *writer, const struct item *item)
{
    const struct integer *integer = &item->integer;
    const char *name = writer->names[item->index];
    if (item->kind == ITEM_REAL)
        return format("lc_real(\"%s\", %g, %g)", name, writer->call->min, writer->call->max);
    if (integer->picks.count)
        return picks_text(item, name);
    if (integer->min == integer->max)
        return integer_text(item->type, integer->min);
    if (integer->role == INTEGER_SIZE)
        return size_text(writer, item);
    return format("lc_int(\"%s\", %s, %s)", name, integer_text(item->type, integer->min),
                  integer_text(item->type, integer->max));
}

/* Rounded up to two digits. */
static const char *scale_text(double scale)
{
    const double unit = pow(10, floor(log10(scale)) - 1);
    return replaced(format("%.2g", ceil(scale / unit - 1e-9) * unit), "e-0", "e-");
}

/* The smallest lets a float be flushed, and a zero have either sign. */
const char *tolerance_option(const struct writer *writer, const struct item *output)
{
    const struct tolerance *tolerance = &output->tolerance;
    const bool is_float = lc_float_type_of(&output->element.fields);
    if (!is_output(output) || (!is_float && (output->type->kind == TYPE_STRUCT ||
                                             tolerance->least + tolerance->scale == 0)))
        return NULL;
    text growing = {0};
    strings terms = {0};
    if (tolerance->scale > 0)
        append(&growing, "%s", scale_text(tolerance->scale));
    for (size_t i = 0; i < writer->call->items.count && growing.count; i++)
        for (unsigned k = 0; k < tolerance->powers[i]; k++)
            append(&growing, "%s * %s", strpbrk(growing.items, ".e") ? "" : ".0", writer->names[i]);
    if (tolerance->least > 0 || !growing.count)
        PUSH(terms, tolerance->least > 0 ? scale_text(tolerance->least) : "1.2e-38");
    ADD(&terms, growing.items);
    return format(".abs = %s", join(terms, " + "));
}

static void add_shape_options(const struct writer *writer, const struct item *buffer,
                              strings *options)
{
    const struct memory *memory = &buffer->memory;
    strings border = {0};
    if (memory->stride) {
        ADD(options, format(".rows = %s", formula_text(memory->rows, writer->names)),
            format(".stride = &%s", writer->names[memory->stride->index]),
            memory->stride->integer.may_be_negative ? NULL : ".positive_stride = true");
    }
    ADD(&border,
        memory->top.count ? format(".top = %s", formula_text(memory->top, writer->names)) : NULL);
    ADD(&border, memory->left.count
                     ? format(".left = %s", formula_text(memory->left, writer->names))
                     : NULL);
    ADD(options, border.count ? format(".border = {%s}", join(border, ", ")) : NULL);
    if (memory->alignment > buffer->type->bytes)
        PUSH(*options, format(".align = %" PRIu32, memory->alignment));
}

const char *buffer_text(const struct writer *writer, const struct item *buffer, enum lc_role role,
                        const char *count)
{
    static const char *const roles[] = {
        [LC_SCRATCH] = "scratch", [LC_IN] = "in", [LC_OUT] = "out", [LC_INOUT] = "inout"};
    strings arguments = {0};
    ADD(&arguments, spelling_of(buffer->type), format("\"%s\"", writer->names[buffer->index]),
        count);
    add_shape_options(writer, buffer, &arguments);
    if (role != LC_SCRATCH && writer->style.overread && buffer->kind == ITEM_BUFFER)
        PUSH(arguments, format(".overread = %" PRIu32, writer->style.overread));
    if ((role & LC_IN) && buffer->type->is_bool)
        PUSH(arguments, ".max = 1");
    if ((role & LC_IN) && lc_float_type_of(&buffer->element.fields)) {
        PUSH(arguments,
             format(".min = %g, .max = %g, .normal = true", writer->call->min, writer->call->max));
    }
    ADD(&arguments, tolerance_option(writer, buffer));
    return format("lc_%s(%s)", roles[role], join(arguments, ", "));
}

static const char *slot_text(const struct writer *writer, const struct slot *slot)
{
    const struct item *item = slot->item;
    const char *name = writer->names[item->index];
    if (item->kind == ITEM_STRUCT && slot->type->kind == TYPE_POINTER)
        return format("&%s", name);
    if (item->kind == ITEM_BUFFER && slot->type->target->kind == TYPE_ARRAY)
        return format("(void *)%s", name);
    EACH_ITEM (buffer, writer->call, ITEM_BUFFER)
        if (buffer->memory.stride == leader_of(item) && buffer->memory.has_stride_in_bytes)
            return format("%s * (ptrdiff_t)sizeof(%s)", name, spelling_of(buffer->type));
    return name;
}

const char *arguments_text(const struct writer *writer, slot_list slots)
{
    strings arguments = {0};
    EACH (slot, slots)
        if (slot->item && slot->item->kind != ITEM_ARRAY)
            PUSH(arguments, slot->field ? format("%s = %s", slot->field, slot_text(writer, slot))
                                        : slot_text(writer, slot));
    return join(arguments, ", ");
}
