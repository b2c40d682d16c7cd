#include "spec_text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/param.h>

enum { LINE_WIDTH = 100, WHOLE_VECTORS = 64 };

struct writer {
    const struct call *call;
    struct spec_style style;
    bool has_whole_vectors;
    const char *names[LC_MAX_PROBE_ITEMS];
    int indent;
    text out;
};

/* Breaks after a comma or an operator, at the shallowest place that fits. */
static size_t break_in(const char *line, size_t room, int depth)
{
    size_t best = 0;
    int best_depth = INT32_MAX;
    for (size_t i = 1; line[i] && (i < room || !best); i++) {
        depth += (line[i] == '(' || line[i] == '{') - (line[i] == ')' || line[i] == '}');
        const int cost = 2 * depth + (line[i - 1] != ',');
        if (line[i] == ' ' && strchr(",+*", line[i - 1]) && depth > 0 &&
            (cost <= best_depth || best < room / 3)) {
            best = i;
            best_depth = cost;
        }
    }
    return best;
}

static void add_line(struct writer *writer, const char *line, const char *guess)
{
    const char *comment = guess ? format("/* guess: %s */", guess) : "";
    const bool is_beside =
        guess && (size_t)writer->indent + strlen(line) + 1 + strlen(comment) <= LINE_WIDTH;
    if (guess && !is_beside)
        append(&writer->out, "%*s%s\n", writer->indent, "", comment);
    int indent = writer->indent;
    for (size_t at; (size_t)indent + strlen(line) > LINE_WIDTH &&
                    (at = break_in(line, (size_t)(LINE_WIDTH - indent),
                                   indent > writer->indent ? LINE_WIDTH : 0));
         line += at + 1) {
        append(&writer->out, "%*s%.*s\n", indent, "", (int)at, line);
        indent = writer->indent + 8;
    }
    append(&writer->out, "%*s%s%s%s\n", indent, "", line, is_beside ? " " : "",
           is_beside ? comment : "");
}

static const struct item *leader_of(const struct item *item)
{
    return item->kind == ITEM_INTEGER && item->integer.role == INTEGER_EQUAL
               ? leader_of(item->integer.other)
               : item;
}

/* A field keeps its own name, unless something else has that too. */
static void choose_names(struct writer *writer)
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

static void add_number(struct writer *writer, const struct item *item)
{
    const struct integer *integer = &item->integer;
    const char *name = writer->names[item->index];
    const char *type = integer->role == INTEGER_SIZE ? "size_t"
                       : spelling_of(item->type)     ? spelling_of(item->type)
                                                     : "int";
    if (integer->role == INTEGER_STRIDE) {
        add_line(writer, format("ptrdiff_t %s;", name), NULL);
        return;
    }
    const char *draw =
        item->kind == ITEM_REAL
            ? format("lc_real(\"%s\", %g, %g)", name, writer->call->min, writer->call->max)
        : integer->picks.count         ? picks_text(item, name)
        : integer->min == integer->max ? integer_text(item->type, integer->min)
        : integer->role == INTEGER_SIZE
            ? size_text(writer, item)
            : format("lc_int(\"%s\", %s, %s)", name, integer_text(item->type, integer->min),
                     integer_text(item->type, integer->max));
    add_line(writer, format("%s %s = %s;", type, name, draw), item->guess);
}

static void add_conditions(struct writer *writer)
{
    strings conditions = {0};
    EACH (item, writer->call->items) {
        const struct item *above = (*item)->integer.at_most;
        if (above && above->integer.role != INTEGER_STRIDE)
            add_unique(&conditions, format("%s <= %s", writer->names[(*item)->index],
                                           writer->names[above->index]));
        const formula lengths[] = {(*item)->memory.width, (*item)->memory.rows};
        for (size_t i = 0; i < COUNT_OF(lengths); i++)
            if (positive_condition(lengths[i], writer->names))
                add_unique(&conditions, positive_condition(lengths[i], writer->names));
    }
    EACH (condition, conditions)
        add_line(writer, format("lc_assume(%s);", *condition), "callers keep to this");
    EACH_ITEM (divisor, writer->call, ITEM_INTEGER) {
        const char *multiple =
            divisor->integer.divides ? writer->names[divisor->integer.at_most->index] : NULL;
        if (multiple)
            add_line(writer,
                     format("%s -= %s %% %s;", multiple, multiple, writer->names[divisor->index]),
                     NULL);
    }
}

/* Rounded up to two digits. */
static const char *scale_text(double scale)
{
    const double unit = pow(10, floor(log10(scale)) - 1);
    return replaced(format("%.2g", ceil(scale / unit - 1e-9) * unit), "e-0", "e-");
}

/* Or NULL. The smallest lets a float be flushed, and a zero have either sign. */
static const char *tolerance_option(const struct writer *writer, const struct item *output)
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

static const char *buffer_text(const struct writer *writer, const struct item *buffer,
                               enum lc_role role, const char *count)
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

static void add_buffer(struct writer *writer, const struct item *buffer)
{
    const char *made = buffer_text(writer, buffer, buffer->memory.role,
                                   formula_text(buffer->memory.width, writer->names));
    add_line(writer,
             format("%s *%s = %s;", spelling_of(buffer->type), writer->names[buffer->index], made),
             buffer->guess);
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

static const char *arguments_text(const struct writer *writer, slot_list slots)
{
    strings arguments = {0};
    EACH (slot, slots)
        if (slot->item && slot->item->kind != ITEM_ARRAY)
            PUSH(arguments, slot->field ? format("%s = %s", slot->field, slot_text(writer, slot))
                                        : slot_text(writer, slot));
    return join(arguments, ", ");
}

static void add_struct(struct writer *writer, const struct item *item)
{
    const char *name = writer->names[item->index], *arguments = arguments_text(writer, item->slots);
    add_line(writer,
             format("%s %s = {%s};", spelling_of(item->type), name,
                    item->init || !*arguments ? "0" : arguments),
             NULL);
    if (item->init) {
        const bool is_twin =
            writer->style.pair->is_twin && is_twinned(writer->style.library, item->init->name);
        add_line(writer,
                 format(is_twin ? "lc_twin(%s)(%s);" : "%s(%s);", item->init->name, arguments),
                 NULL);
    }
    EACH (slot, item->slots) {
        if (!slot->item || slot->item->kind != ITEM_ARRAY)
            continue;

        const char *data =
            buffer_text(writer, slot->item, LC_IN,
                        format("%" PRIu64, slot->type->bytes / slot->item->type->bytes));
        add_line(writer,
                 format("memcpy((void *)%s%s, %s, sizeof %s%s);", name, slot->field, data, name,
                        slot->field),
                 NULL);
    }
}

static void add_constant(struct writer *writer, const struct item *item)
{
    const char *name = writer->names[item->index], *type = spelling_of(item->type);
    if (item->constants.count == 1) {
        add_line(writer, format("const %s *%s = &%s;", type, name, item->constants.items[0]),
                 "the library's own");
        return;
    }
    add_line(writer,
             format("static const %s *const all_%s[] = {&%s};", type, name,
                    join(item->constants, ", &")),
             "the library's own");
    add_line(writer,
             format("const %s *%s = all_%s[lc_int(\"%s\", 0, %zu)];", type, name, name, name,
                    item->constants.count - 1),
             NULL);
}

/* What an init function makes is private, and shows in the next call. */
static void add_written_fields(struct writer *writer, const struct item *item)
{
    EACH (slot, item->slots)
        if (!item->init && slot->item && slot->item->kind == ITEM_INTEGER && slot->item->is_written)
            add_line(writer,
                     format("lc_result(\"%s%s\", %s%s);", writer->names[item->index], slot->field,
                            writer->names[item->index], slot->field),
                     NULL);
}

static void add_call_itself(struct writer *writer)
{
    const char *call = format("lc_call(%s)", arguments_text(writer, writer->call->slots)),
               *tolerance = NULL;
    EACH_ITEM (result, writer->call, ITEM_RESULT) {
        tolerance = tolerance_option(writer, result);
        call = format("lc_result(\"result\", %s%s%s)", call, tolerance ? ", " : "",
                      tolerance ? tolerance : "");
    }
    add_line(writer, format("%s;", call), NULL);
    EACH_ITEM (item, writer->call, ITEM_STRUCT)
        add_written_fields(writer, item);
}

static void add_body(struct writer *writer)
{
    const struct call *call = writer->call;
    const bool repeats = keeps_state(call);
    bool has_floats = false;
    EACH (item, call->items)
        has_floats |= lc_float_type_of(&(*item)->element.fields) != 0;
    if (has_floats)
        add_line(writer, "/* guess: the range of the floats, and any tolerance */", NULL);
    for (unsigned role = 0; role < 3; role++) {
        static const unsigned order[] = {INTEGER_SIZE, INTEGER_VALUE, INTEGER_STRIDE};
        EACH (item, call->items)
            if ((*item)->kind <= ITEM_REAL && (*item)->integer.role == order[role])
                add_number(writer, *item);
    }
    add_conditions(writer);
    EACH (item, call->items) {
        if ((*item)->kind == ITEM_BUFFER && (!repeats || (*item)->owner))
            add_buffer(writer, *item);
        else if ((*item)->kind == ITEM_STRUCT)
            add_struct(writer, *item);
        else if ((*item)->kind == ITEM_CONSTANT)
            add_constant(writer, *item);
    }
    append(&writer->out, "\n");
    if (repeats) {
        add_line(writer,
                 "for (int call = 0; call < 2; call++) { /* the second shows the state that the "
                 "first left */",
                 NULL);
        writer->indent += 4;
        EACH_ITEM (buffer, call, ITEM_BUFFER)
            if (!buffer->owner)
                add_buffer(writer, buffer);
    }
    add_call_itself(writer);
    writer->indent = 4;
    if (repeats)
        add_line(writer, "}", NULL);
}

const char *spec_text(const struct call *call, struct spec_style style)
{
    strings kernels = {0};
    for (int is_whole = 0; is_whole < 2; is_whole++) {
        struct writer writer = {
            .call = call, .style = style, .has_whole_vectors = is_whole, .indent = 4};
        const char *kernel = is_whole ? format("%s_whole", style.kernel) : style.kernel;
        text variants = {0};
        EACH (variant, style.pair->variants)
            if (variant->needs_whole_vectors == is_whole)
                append(&variants, "LC_VARIANT(%s, %s, %s);\n", kernel,
                       variant->feature ? variant->feature : "any", variant->name);
        if (!variants.count)
            continue;
        choose_names(&writer);
        add_body(&writer);
        PUSH(kernels, format("%s%s(%s, %s)\n{\n%s}\n%s",
                             is_whole ? "/* guess: these take whole vectors only, since others "
                                        "have Any in their names */\n"
                                      : "",
                             style.pair->is_twin ? "LC_TWIN" : "LC_KERNEL", kernel,
                             call->function->name, text_of(&writer.out), text_of(&variants)));
    }
    return join(kernels, "\n");
}

const char *includes_for(const char *specs)
{
    return format("%s%s", strstr(specs, " memcpy(") ? "#include <string.h>\n" : "",
                  strstr(specs, "MIN(") || strstr(specs, "MAX(") ? "#include <sys/param.h>\n" : "");
}
