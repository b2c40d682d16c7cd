#include "spec_text.h"

#include <inttypes.h>
#include <string.h>

#include "spec_terms.h"

enum { LINE_WIDTH = 100 };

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
    add_line(writer, format("%s %s = %s;", type, name, number_text(writer, item)), item->guess);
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

static void add_buffer(struct writer *writer, const struct item *buffer)
{
    const char *made = buffer_text(writer, buffer, buffer->memory.role,
                                   formula_text(buffer->memory.width, writer->names));
    add_line(writer,
             format("%s *%s = %s;", spelling_of(buffer->type), writer->names[buffer->index], made),
             buffer->guess);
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
    if (has_floats(call))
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
