#include "call.h"

#include <string.h>

#include "names.h"

/* How to supply a struct. Each is tried if the one before has failed. */
enum style { BY_LIBRARY, PLAINLY, BY_FIELDS, STYLES };

enum { DEEPEST_STRUCT = 3, LONGEST_ARRAY = 32 };

struct planner {
    const struct library *library;
    const struct header *header;
    struct call *call;
    enum style style;
    uint64_t choices; /* a hash, to tell whether two styles came to the same */
    const char *error;
};

struct item *next_item(const struct call *call, size_t index, unsigned kind)
{
    for (; index < call->items.count; index++)
        if (call->items.items[index]->kind == kind)
            return call->items.items[index];
    return NULL;
}

int64_t lowest_of(const struct type *type)
{
    return type->is_signed ? -highest_of(type) - 1 : 0;
}

int64_t highest_of(const struct type *type)
{
    return type->is_bool
               ? 1
               : INT64_MAX >> (type->bytes >= 8 ? 0 : 64 - 8 * type->bytes - !type->is_signed);
}

bool is_free_size(const struct item *item)
{
    const struct integer *integer = &item->integer;
    return item->kind == ITEM_INTEGER && integer->role == INTEGER_SIZE &&
           integer->min < integer->max;
}

size_t count_free_sizes(const struct call *call)
{
    size_t count = 0;
    EACH_ITEM (size, call, ITEM_INTEGER)
        count += is_free_size(size);
    return count;
}

bool has_floats(const struct call *call)
{
    EACH (item, call->items)
        if (lc_float_type_of(&(*item)->element.fields))
            return true;
    return false;
}

bool is_output(const struct item *item)
{
    return item->kind == ITEM_RESULT || (item->kind == ITEM_BUFFER && (item->memory.role & LC_OUT));
}

bool keeps_state(const struct call *call)
{
    EACH (item, call->items)
        if ((*item)->memory.is_state)
            return true;
    return false;
}

bool is_init_function(const struct declaration *function)
{
    EACH (parameter, function->type->members)
        if (parameter->type->kind == TYPE_POINTER && parameter->type->target->kind == TYPE_STRUCT &&
            !parameter->type->target->is_const)
            return is_named_as_init(function->name);
    return false;
}

static bool has_pointers(const struct type *type)
{
    bool found =
        type->kind == TYPE_POINTER || (type->kind == TYPE_ARRAY && has_pointers(type->target));
    EACH (member, type->members)
        found = found || has_pointers(member->type);
    return found;
}

static bool is_pointer_to(const struct type *type, const struct type *target)
{
    return type->kind == TYPE_POINTER && !type->target->is_const &&
           is_same_type(type->target, target);
}

/* The one whose name is most like the function's, or of those the shortest. */
static const struct declaration *find_init(const struct planner *planner, const struct type *type)
{
    const struct declaration *best = NULL;
    int64_t best_score = INT64_MIN;
    EACH (function, planner->header->functions) {
        size_t takers = 0;
        EACH (parameter, function->type->members)
            takers += is_pointer_to(parameter->type, type);
        const int64_t score =
            1000 * (int64_t)likeness_of_names(function->name, planner->call->function->name) -
            (int64_t)strlen(function->name);
        if (takers == 1 && is_init_function(function) && score > best_score &&
            look_up(&planner->library->symbols, function->name)) {
            best = function;
            best_score = score;
        }
    }
    return best;
}

static strings find_constants(const struct planner *planner, const struct type *type)
{
    strings names = {0};
    EACH (variable, planner->header->variables)
        if (type->is_const && variable->type->is_const && is_same_type(variable->type, type) &&
            look_up(&planner->library->symbols, variable->name))
            add_unique(&names, variable->name);
    return names;
}

static struct item *add_item(struct planner *planner, struct item item)
{
    struct item *added = allocate(sizeof *added);
    *added = item;
    added->index = planner->call->items.count;
    if (item.kind != ITEM_STRUCT && item.kind != ITEM_CONSTANT)
        added->element = element_type_of(item.type);
    PUSH(planner->call->items, added);
    return added;
}

static struct item *item_for(struct planner *planner, const struct type *type, const char *name,
                             const struct item *owner, int depth);

static void add_fields(struct planner *planner, struct item *holder, const struct type *type,
                       struct slot place, int depth)
{
    EACH (member, type->members) {
        struct slot slot = {.type = member->type,
                            .offset = place.offset + member->offset,
                            .field = member->name ? format("%s.%s", place.field, member->name)
                                                  : place.field};
        if (member->type->kind == TYPE_STRUCT) {
            add_fields(planner, holder, member->type, slot, depth);
            continue;
        }
        slot.item = member->bits || !member->name
                        ? NULL
                        : item_for(planner, member->type, member->name, holder, depth + 1);
        slot.offset += member->first_bit / 8;
        PUSH(holder->slots, slot);
    }
}

/* `made` is the struct, if the function is its init. */
static slot_list add_parameters(struct planner *planner, const struct declaration *function,
                                struct item *made, int depth)
{
    slot_list slots = {0};
    for (size_t i = 0; i < function->type->members.count; i++) {
        const struct type *type = function->type->members.items[i].type;
        const char *name =
            function->parameters.items[i] ? function->parameters.items[i] : format("arg%zu", i + 1);
        struct item *item = made && is_pointer_to(type, made->type)
                                ? made
                                : item_for(planner, type, name, made, depth);
        if (!item && !planner->error)
            planner->error =
                format("no spec can be drafted for the type of '%s', in %s", name, function->name);
        PUSH(slots, (struct slot){.item = item, .type = type});
    }
    return slots;
}

static struct item *struct_for(struct planner *planner, const struct type *type, struct item item,
                               bool is_by_value, int depth)
{
    const bool is_plain = !has_pointers(type);
    item.type = type;
    item.init = planner->style == BY_LIBRARY && !is_by_value && depth == 0
                    ? find_init(planner, type)
                    : NULL;
    item.constants = planner->style == BY_LIBRARY && !is_by_value && !item.init
                         ? find_constants(planner, type)
                         : (strings){0};
    const bool is_buffer =
        is_plain && !is_by_value &&
        (planner->style == PLAINLY || (planner->style == BY_LIBRARY && !type->is_const));
    item.kind = item.init              ? ITEM_STRUCT
                : item.constants.count ? ITEM_CONSTANT
                : is_buffer            ? ITEM_BUFFER
                                       : ITEM_STRUCT;
    planner->choices = HASH(planner->choices, item.kind, item.init != NULL);
    if (item.kind != ITEM_CONSTANT &&
        (!type->members.count || !spelling_of(type) || depth > DEEPEST_STRUCT))
        return NULL;
    if (item.kind != ITEM_STRUCT)
        return add_item(planner, item);

    struct item *holder = allocate(sizeof *holder);
    *holder = item;
    if (item.init)
        holder->slots = add_parameters(planner, item.init, holder, depth + 1);
    else
        add_fields(planner, holder, type, (struct slot){.field = ""}, depth);
    holder->index = planner->call->items.count;
    PUSH(planner->call->items, holder);
    return holder;
}

/* A function and its init mean the same by an integer of the same name. */
static struct item *shared_integer(const struct planner *planner, const char *name,
                                   const struct item *owner)
{
    EACH_ITEM (other, planner->call, ITEM_INTEGER)
        if (equal(other->name, name) &&
            (owner ? owner->init && !other->owner : other->owner && other->owner->init))
            return other;
    return NULL;
}

static struct item *item_for(struct planner *planner, const struct type *type, const char *name,
                             const struct item *owner, int depth)
{
    static const struct type bytes[] = {{TYPE_INTEGER, "uint8_t", .bytes = 1},
                                        {TYPE_INTEGER, "uint8_t", .bytes = 1, .is_const = true}};
    struct item item = {.name = name, .owner = owner, .type = type};
    if (number_type_of(type)) {
        item.kind = type->kind == TYPE_FLOAT ? ITEM_REAL : ITEM_INTEGER;
        struct item *shared =
            item.kind == ITEM_INTEGER ? shared_integer(planner, name, owner) : NULL;
        if (shared && highest_of(type) < highest_of(shared->type))
            shared->type = type;
        return shared ? shared : add_item(planner, item);
    }
    if (type->kind == TYPE_STRUCT)
        return struct_for(planner, type, item, true, depth);
    if (type->kind != TYPE_POINTER && type->kind != TYPE_ARRAY)
        return NULL;
    item.kind = type->kind == TYPE_ARRAY ? ITEM_ARRAY : ITEM_BUFFER;
    item.type = type->target->kind == TYPE_VOID ? &bytes[type->target->is_const] : type->target;
    while (item.type->kind == TYPE_ARRAY)
        item.type = item.type->target;
    if (item.kind == ITEM_ARRAY)
        return number_type_of(item.type) && type->bytes &&
                       type->bytes / item.type->bytes <= LONGEST_ARRAY
                   ? add_item(planner, item)
                   : NULL;
    if (item.type->kind == TYPE_STRUCT)
        return struct_for(planner, item.type, item, false, depth);
    const bool is_data = number_type_of(item.type) || item.type->kind == TYPE_COMPLEX ||
                         item.type->kind == TYPE_VECTOR;
    return is_data && spelling_of(item.type) ? add_item(planner, item) : NULL;
}

const char *plan_calls(const struct library *library, const struct header *header,
                       const struct declaration *function, call_list *calls)
{
    const struct type *result = function->type->target;
    if (function->type->is_variadic)
        return "it takes a variable number of arguments";
    if (result->kind != TYPE_VOID && result->kind != TYPE_POINTER && !number_type_of(result))
        return "its result is neither a number nor a pointer";
    const char *first_error = NULL;
    struct table planned = {0};
    for (enum style style = 0; style < STYLES; style++) {
        struct planner planner = {.library = library,
                                  .header = header,
                                  .call = allocate(sizeof *planner.call),
                                  .style = style};
        planner.call->function = function;
        planner.call->slots = add_parameters(&planner, function, NULL, 0);
        if (result->kind != TYPE_VOID)
            add_item(&planner,
                     (struct item){.kind = ITEM_RESULT, .name = "result", .type = result});
        if (!planner.error && planner.call->items.count > LC_MAX_PROBE_ITEMS)
            planner.error = format("it has more than the limit of %d parameters and fields",
                                   LC_MAX_PROBE_ITEMS);
        first_error = first_error ? first_error : planner.error;
        if (!planner.error &&
            add_key(&planned, format("%llx", (unsigned long long)planner.choices)))
            PUSH(*calls, planner.call);
    }
    return calls->count ? NULL : first_error;
}
