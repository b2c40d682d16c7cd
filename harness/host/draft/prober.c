#include "prober.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "../../model/hash.h"
#include "../base/file.h"
#include "../build/command.h"
#include "../image/rebind.h"

enum { MOST_STEPS = 2000000, MOST_HANGS = 3, MOST_VALUES = 4 * LC_MAX_PROBE_ITEMS };

static const char watching_flags[] = "-fsanitize=thread,shift-exponent,integer-divide-by-zero,"
                                     "float-cast-overflow,signed-integer-overflow,bounds "
                                     "-fsanitize-recover=all -fsanitize-coverage=trace-pc "
                                     "--param=tsan-instrument-func-entry-exit=0 -fno-builtin "
                                     "-fno-tree-loop-distribute-patterns -frounding-math "
                                     "-fno-threadsafe-statics -U_FORTIFY_SOURCE -w";

typedef LIST(const struct declaration *) declaration_list;

static declaration_list functions_called(call_list calls)
{
    declaration_list functions = {0};
    struct table seen = {0};
    EACH (call, calls) {
        EACH_ITEM (item, *call, ITEM_STRUCT)
            if (item->init && add_key(&seen, item->init->name))
                PUSH(functions, item->init);
        if (add_key(&seen, (*call)->function->name))
            PUSH(functions, (*call)->function);
    }
    return functions;
}

static bool has_reached_code(const struct elf *elf, const struct table *reached)
{
    EACH (section, elf->sections)
        if (section->is_code && is_reached(reached, section))
            return true;
    return false;
}

object_list watched_objects(const struct library *library, call_list calls)
{
    object_list scalar = {0}, all = {0}, reached = {0};
    strings paths = {0};
    EACH (object, library->objects) {
        if (object->unit.has_twin && object->unit.role != UNIT_TWIN)
            continue;
        PUSH(scalar, *object);
        ADD(&paths, is_compiled(object->unit.source) ? object->path : NULL);
    }
    const struct object_set *set = open_objects(paths);
    const declaration_list functions = functions_called(calls);
    origin_list roots = {0};
    EACH (path, paths)
        EACH (symbol, object_in(set, *path)->symbols)
            EACH (function, functions)
                if (symbol->is_global && symbol->is_defined &&
                    equal(symbol->name, (*function)->name))
                    PUSH(roots, (struct origin){*path, symbol->name});
    const struct table sections = sections_reached(set, roots, (origin_list){0});
    EACH (object, scalar) {
        const enum language language = language_of(object->unit.source);
        const bool is_watched = (language == LANGUAGE_C || language == LANGUAGE_CXX) &&
                                has_reached_code(object_in(set, object->path), &sections);
        object_list *home = is_watched ? &reached : &all;
        PUSH(*home, *object);
    }

    struct rebinding library_calls = {.prefix = "lc_watched_"};
    add_keys(&library_calls.renamed, split("memcpy memmove memset memcmp memchr", " "));
    reached = rebuild_as_scalar(library, reached, watching_flags);
    EACH (object, reached)
        die_on(rebind_object(
            &object->path, &library_calls,
            format("%s/watched-%s", temporary_directory(), library->product->recipe.target->name)));
    PUSH_ALL(all, reached);
    EACH (object, all) { /* the twins keep their names, since the usual builds are not linked */
        object->unit.role = UNIT_REFERENCE;
        object->unit.has_twin = false;
    }
    return all;
}

static void append_thunk(text *to, const struct declaration *function)
{
    strings arguments = {0};
    EACH (parameter, function->type->members) {
        const struct type *type = parameter->type;
        const char *word = format("words[%zu]", arguments.count);
        PUSH(arguments, type->kind == TYPE_STRUCT
                            ? format("*(%s *)%s.pointer", spelling_of(type), word)
                            : format("%s.%s", word,
                                     type->kind == TYPE_POINTER ? "pointer"
                                     : type->kind == TYPE_FLOAT ? "real"
                                                                : "integer"));
    }
    const char *call = format("(%s)(%s)", function->name, join(arguments, ", "));
    append(
        to, "static void lc_thunk_%s(const union lc_word_of_call *words, void *result) { %s; }\n",
        function->name,
        number_type_of(function->type->target)
            ? format(
                  "__auto_type lc_value = %s; __builtin_memcpy(result, &lc_value, sizeof lc_value)",
                  call)
            : call);
}

struct probe_image build_probe_image(const struct library *library, object_list watched,
                                     call_list calls)
{
    struct probe_image image = {0};
    text spec = {0};
    append(&spec, "#include \"%s/harness/probe/probe.h\"\n", data_directory());
    const declaration_list functions = functions_called(calls);
    EACH (function, functions) {
        append_thunk(&spec, *function);
        PUSH(image.thunks, (*function)->name);
    }
    append(&spec,
           "static lc_thunk *const lc_thunks[] = {lc_thunk_%s};\nstatic void lc_nothing(void) {}\n"
           "LC_KERNEL(probe, lc_nothing) { lc_run_probe(lc_thunks); }\nLC_VARIANT(probe, any, "
           "lc_nothing);\n",
           join(image.thunks, ", lc_thunk_"));

    struct product *product = scratch_product(library, text_of(&spec));
    EACH (call, calls)
        EACH_ITEM (item, *call, ITEM_CONSTANT)
            add_unique(&product->kept, item->constants.items[0]);
    step_list steps = {0};
    const strings sources = files_matching(data_directory(), "harness/probe/*.c");
    EACH (source, sources) {
        PUSH(steps, harness_step(library->product, *source));
        PUSH(product->objects,
             (struct object){.unit.source = *source, .path = steps.items[steps.count - 1]->output});
    }
    die_on(run_steps(steps, library->options));
    image.build = build_scratch(library, product, watched);
    return image;
}

/* Bytes from one row to the next, or 0. */
static int64_t pitch_of(const struct item *buffer, const struct point *point)
{
    const struct memory *memory = &buffer->memory;
    return memory->stride ? point->of[memory->stride->index] *
                                (memory->has_stride_in_bytes ? 1 : (int64_t)buffer->type->bytes)
                          : 0;
}

struct request_writer {
    const struct prober *prober;
    const struct call *call;
    const struct point *point;
    struct probe_data data;
    size_t call_count, value_count;
    struct lc_probe_call calls[LC_MAX_PROBE_ITEMS + 1];
    struct lc_probe_value values[MOST_VALUES];
};

static double lowest_real(const struct request_writer *writer)
{
    return writer->data.is_upper_half ? writer->call->max / 2 : writer->call->min;
}

static double real_for(const struct request_writer *writer, uint32_t salt)
{
    const double min = lowest_real(writer), max = writer->call->max;
    if (writer->data.pattern == LC_DATA_ZERO)
        return min > 0 ? min : 0;

    return min + (max - min) * lc_mix(writer->data.seed + 1, salt) / UINT32_MAX;
}

static void add_value(struct request_writer *writer, struct lc_probe_value value)
{
    if (writer->value_count < MOST_VALUES)
        writer->values[writer->value_count++] = value;
}

/* `holder` is -1 for an argument. */
static void add_slot(struct request_writer *writer, const struct slot *slot, int32_t holder)
{
    const struct item *item = slot->item;
    const lc_type type = number_type_of(item->type);
    struct lc_probe_value value = {.pointee = -1,
                                   .holder = holder,
                                   .offset = (uint32_t)slot->offset,
                                   .bytes = (uint32_t)slot->type->bytes};
    if (item->kind == ITEM_ARRAY) {
        for (uint32_t at = 0; at < slot->type->bytes; at += (uint32_t)item->type->bytes)
            add_value(writer, (struct lc_probe_value){
                                  type & LC_FLOAT ? lc_from_double(type, real_for(writer, at))
                                                  : lc_mix64(writer->data.seed, at),
                                  -1, holder, value.offset + at, (uint32_t)item->type->bytes});
        return;
    }
    if (item->kind == ITEM_INTEGER)
        value.bits = (uint64_t)writer->point->of[item->index];
    else if (item->kind == ITEM_REAL)
        value.bits = lc_from_double(holder < 0 ? LC_FLOAT | 8 : type,
                                    real_for(writer, (uint32_t)item->index));
    else if (item->kind == ITEM_CONSTANT)
        value.bits = symbol_address(writer->prober->image.build->image, item->constants.items[0]);
    else
        value.pointee = (int32_t)item->index;
    add_value(writer, value);
}

static void add_call(struct request_writer *writer, const struct declaration *function,
                     slot_list slots)
{
    uint32_t thunk = 0;
    while (writer->prober->image.thunks.items[thunk] != function->name)
        thunk++;
    writer->calls[writer->call_count++] =
        (struct lc_probe_call){thunk, (uint32_t)writer->value_count};
    EACH (slot, slots)
        add_slot(writer, slot, -1);
}

/* A struct of mixed fields is filled as if it were all of one type. */
static struct lc_probe_region region_for(const struct request_writer *writer,
                                         const struct item *item)
{
    if (item->kind != ITEM_BUFFER)
        return (struct lc_probe_region){.min = NAN,
                                        .max = NAN,
                                        .type = 1,
                                        .pattern = item->kind == ITEM_STRUCT ? LC_DATA_ZERO
                                                                             : LC_DATA_RANDOM};
    const lc_type real = lc_float_type_of(&item->element.fields);
    const bool is_sampled =
        writer->data.wants_samples && item->type->bytes <= LC_MAX_SAMPLED_BYTES && is_output(item);
    return (struct lc_probe_region){.min = real ? lowest_real(writer) : NAN,
                                    .max = real                  ? writer->call->max
                                           : item->type->is_bool ? 1
                                                                 : NAN,
                                    .type = real ? real : item->element.fields.items->type,
                                    .pattern = writer->data.pattern,
                                    .unit = is_sampled ? (uint32_t)item->type->bytes : 0,
                                    .pitch = (uint32_t)llabs(pitch_of(item, writer->point))};
}

static text request_for(struct request_writer *writer)
{
    const struct call *call = writer->call;
    EACH_ITEM (item, call, ITEM_STRUCT)
        if (item->init)
            add_call(writer, item->init, item->slots);
    add_call(writer, call->function, call->slots);
    EACH_ITEM (item, call, ITEM_STRUCT)
        EACH (slot, item->slots)
            if (!item->init && slot->item)
                add_slot(writer, slot, (int32_t)item->index);

    const struct lc_probe head = {writer->data.seed,
                                  (uint32_t)writer->call_count,
                                  (uint32_t)call->items.count,
                                  (uint32_t)writer->value_count,
                                  MOST_STEPS,
                                  writer->data.rounding};
    text request = {0};
    append_bytes(&request, (const char *)&head, sizeof head);
    append_bytes(&request, (const char *)writer->calls, writer->call_count * sizeof *writer->calls);
    EACH (item, call->items) {
        const struct lc_probe_region region = region_for(writer, *item);
        append_bytes(&request, (const char *)&region, sizeof region);
    }
    append_bytes(&request, (const char *)writer->values,
                 writer->value_count * sizeof *writer->values);
    return request;
}

/* The records are the reply, one for each region, and the uses. */
static void read_reply(values_list records, size_t regions, struct probe *probe)
{
    if (records.count == 0 || records.items->width != sizeof probe->reply)
        return;
    memcpy(&probe->reply, records.items->bytes, sizeof probe->reply);
    if (probe->reply.end != LC_PROBE_RETURNED)
        return;
    if (records.count != regions + 2 ||
        records.items[regions + 1].width != regions * sizeof *probe->uses) {
        probe->reply.end = LC_PROBE_CRASHED;
        return;
    }
    memcpy(probe->uses, records.items[regions + 1].bytes, regions * sizeof *probe->uses);
    for (size_t i = 0; i < regions; i++)
        probe->bytes[i] = records.items[i + 1].width ? records.items[i + 1].bytes : NULL;
}

struct probe run_probe(struct prober *prober, const struct call *call, const struct point *point,
                       struct probe_data data)
{
    struct probe probe = {.reply.end =
                              prober->hangs < MOST_HANGS ? LC_PROBE_CRASHED : LC_PROBE_TOO_LONG};
    if (prober->hangs >= MOST_HANGS)
        return probe;
    const text request = request_for(
        &(struct request_writer){.prober = prober, .call = call, .point = point, .data = data});
    struct values input = {.name = "request",
                           .type = 1,
                           .width = request.count,
                           .rows = 1,
                           .bytes = (const uint8_t *)request.items};
    struct lc_fault crash = {.kind = LC_CRASH};
    const enum lc_kind kind =
        run_case(prober->guest, prober->image.build->kernels.items,
                 &(const struct single_case){
                     .function = 1, .inputs = {&input, 1, 1}, .known = {&crash, 1, 1}},
                 &prober->outcome);
    free(request.items);
    prober->hangs += kind == LC_HANG;
    read_reply(prober->outcome.values, call->items.count, &probe);
    return probe;
}
