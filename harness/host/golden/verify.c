#include "verify.h"

#include <string.h>

#include "../base/file.h"
#include "../base/table.h"
#include "../result/explain.h"
#include "../session/session.h"
#include "../shrink/failure.h"

const char *golden_path(const struct kernel *kernel)
{
    return format("%s/golden/%s.txt", directory_of(kernel->file), kernel->name);
}

const char *writer_name(const struct build *build)
{
    const struct recipe *recipe = &build->recipe;
    return is_native(recipe->target)
               ? NULL
               : format("%s with %s", recipe->target->name, name_of(recipe->compiler));
}

const struct golden_file *load_golden(const struct kernel *kernel)
{
    static struct table loaded;
    const char *path = golden_path(kernel);
    struct golden_file *file = look_up(&loaded, path);
    if (!file && exists(path)) {
        file = allocate(sizeof *file);
        *file = read_golden(path);
        store(&loaded, path, file);
    }
    return file;
}

static const struct values *find_values(values_list list, const struct values *like)
{
    EACH (values, list)
        if (values->which == like->which && equal(values->name, like->name))
            return values;
    return NULL;
}

const struct values *find_alike(values_list list, const struct values *like)
{
    const struct values *found = find_values(list, like);
    return found && found->type == like->type && found->width == like->width &&
                   found->rows == like->rows
               ? found
               : NULL;
}

static const char *misfit_of_values(const struct values *old, const struct outcome *outcome)
{
    const struct values *now = find_alike(outcome->values, old);
    if (!find_values(outcome->values, old))
        return format("the spec no longer has '%s' in that role", old->name);
    if (!now)
        return format("'%s' has another type or size", old->name);
    if (old->which == LC_VALUES_IN && memcmp(now->bytes, old->bytes, byte_count(old)) != 0)
        return format("'%s' holds values outside its range", old->name);
    return NULL;
}

static const char *misfit_of_inputs(const struct golden_case *stored, const struct outcome *outcome)
{
    EACH (param, stored->params)
        if (!find_draw(outcome, param->name))
            return format("the spec has no parameter '%s'", param->name);
    EACH (old, stored->values)
        if (old->which == LC_VALUES_IN && misfit_of_values(old, outcome))
            return misfit_of_values(old, outcome);
    return NULL;
}

const char *find_missing(const struct golden_case *stored, const struct outcome *outcome,
                         bool inputs_only)
{
    EACH (draw, outcome->draws)
        if (draw->kind != LC_DRAW_KNOB && !find_setting(stored->params, draw->name))
            return format("it lacks the parameter '%s'", draw->name);
    EACH (values, outcome->values)
        if ((values->which == LC_VALUES_IN || !inputs_only) && !find_values(stored->values, values))
            return format("it lacks '%s'", values->name);
    return NULL;
}

static const char *misfit_of_whole(const struct golden_case *stored, const struct outcome *outcome)
{
    const char *misfit = find_missing(stored, outcome, false);
    EACH (old, stored->values)
        misfit = misfit ? misfit : misfit_of_values(old, outcome);
    return misfit;
}

const char *run_stored_case(struct guest *guest, const struct kernel *kernel,
                            const struct golden_case *stored, struct single_case single,
                            struct outcome *outcome)
{
    single.action = LC_ACTION_DUMP;
    single.settings = stored->params;
    EACH (values, stored->values)
        if (values->which == LC_VALUES_IN)
            PUSH(single.inputs, *values);
    const enum lc_kind kind = run_case(guest, kernel, &single, outcome);
    if (kind == LC_DROPPED)
        return outcome->fault.cause == LC_ASSUMED_AWAY
                   ? "lc_assume drops it"
                   : format("'%s' is outside its range", outcome->fault.subject);
    return kind == LC_PASS ? misfit_of_inputs(stored, outcome) : NULL;
}

bool is_beyond_target(const struct build *build, const struct golden_case *stored,
                      const struct outcome *outcome)
{
    const struct lc_fault *fault = &outcome->fault;
    const struct setting *param = find_setting(stored->params, fault->subject);
    return equal(build->recipe.target->arch, "arm") && param &&
           fault->cause == LC_SETTING_OUT_OF_SIZE_RANGE && (uint64_t)param->integer > UINT32_MAX &&
           fault->range.max >= INT32_MAX;
}

struct lc_comparison compare_values(const struct values *old, const struct values *now,
                                    struct lc_tolerance tolerance)
{
    const struct element_type *element = now->element ? now->element : old->element;
    return element
               ? lc_compare_fields(&element->fields, old->bytes, now->bytes, byte_count(old),
                                   tolerance)
               : lc_compare(old->type, old->bytes, now->bytes, old->width * old->rows, tolerance);
}

static struct lanes lanes_around(enum lc_lanes which, const struct values *values,
                                 const struct element_type *element, size_t index)
{
    if (element) {
        const struct lc_field *field = lc_field_at(&element->fields, index);
        return (struct lanes){
            which, values->name, field->type, index, {lc_load_field(field, values->bytes + index)},
            1};
    }
    const size_t column = index % values->width;
    struct lanes lanes = {.which = which,
                          .name = values->name,
                          .type = values->type,
                          .first = index - column % LC_SHOWN_LANES};
    for (size_t i = lanes.first; lanes.count < LC_SHOWN_LANES && i < index - column + values->width;
         i++)
        lanes.values[lanes.count++] = lc_load(values->type, values->bytes, i);
    return lanes;
}

/* Makes the first difference the outcome's fault. */
static bool find_mismatch(const struct golden_case *stored, bool is_exact, struct outcome *outcome)
{
    EACH (old, stored->values) {
        const struct values *now = find_values(outcome->values, old);
        const struct lc_comparison comparison =
            compare_values(old, now, is_exact ? (struct lc_tolerance){0} : now->tolerance);
        if (!comparison.count)
            continue;
        outcome->fault = (struct lc_fault){
            .cause = old->which == LC_VALUES_RESULT ? LC_RESULT_DIFFERS : LC_ELEMENT_DIFFERS,
            .element.index = comparison.first};
        lc_set_subject(&outcome->fault, old->name);
        outcome->tolerance = is_exact ? (struct lc_tolerance){0} : now->tolerance;
        outcome->noise = comparison.worst.noise;
        PUSH(outcome->lanes, lanes_around(LC_LANES_EXPECTED, old, now->element, comparison.first));
        PUSH(outcome->lanes, lanes_around(LC_LANES_ACTUAL, now, now->element, comparison.first));
        return true;
    }
    return false;
}

static const struct failure *golden_failure(const struct request *request,
                                            const struct build *build, const struct kernel *kernel,
                                            struct outcome outcome, const char *message)
{
    strings update = command_for(request, "golden", NULL, kernel->name);
    PUSH(update, "--update");
    outcome.fault.kind = LC_GOLDEN;
    outcome.buffers.count = outcome.lanes.count ? outcome.buffers.count : 0;
    EACH (buffer, outcome.buffers)
        buffer->pattern = LC_DATA_PATTERNS; /* the data came from the file */
    struct failure *failure = allocate(sizeof *failure);
    *failure = (struct failure){
        .outcome = outcome,
        .culprit = "reference",
        .message = format("%s; if that is meant, run: %s", message, shell_line(update)),
        .replay = shell_line(command_for(request, "golden", build, kernel->name))};
    return failure;
}

const char *verify_golden(const struct request *request, struct guest *guest,
                          const struct kernel *kernel, const struct golden_file *file,
                          const struct failure **failure)
{
    const struct build *build = build_of(guest);
    if (file->error)
        return file->error;
    /* The build that wrote the file must agree exactly; others get the spec's tolerance. */
    const char *writer = writer_name(build);
    const bool is_exact = writer ? equal(writer, file->writer) : !file->writer;
    struct outcome outcome = {0};
    EACH (stored, file->cases) {
        const char *misfit = run_stored_case(
            guest, kernel, stored, (struct single_case){.mode = LC_MODE_SIMPLEST}, &outcome);
        if (is_beyond_target(build, stored, &outcome))
            continue;
        if (outcome.fault.kind == LC_PASS && misfit_of_whole(stored, &outcome))
            misfit = misfit_of_whole(stored, &outcome);
        if (!misfit && error_in(kernel, &outcome))
            return error_in(kernel, &outcome);
        if (!misfit && outcome.fault.kind != LC_PASS) {
            struct failure *fault = describe_failure(request, guest, kernel, &outcome);
            fault->replay = shell_line(command_for(request, "golden", build, kernel->name));
            stop_guest(guest);
            *failure = fault;
            break;
        }
        if (!misfit && !find_mismatch(stored, is_exact, &outcome))
            continue;
        const char *where = format("%s:%d", shown_path(file->path), stored->line);
        *failure = golden_failure(
            request, build, kernel, outcome,
            misfit ? format("the case at %s no longer fits the spec: %s", where, misfit)
                   : format("%s from the case at %s", fault_text(&outcome), where));
        break;
    }
    return NULL;
}
