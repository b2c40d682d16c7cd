#include "reuse.h"

#include "../result/json.h"
#include "cases.h"

/* The cycle models charge for an access that crosses such a boundary. */
enum { MODELLED_ALIGNMENT = 16 };

static json_t *pack_row(const struct row *row)
{
    json_t *params = json_array();
    EACH (param, row->params)
        if (json_array_append_new(
                params, json_pack("[siiiII]", param->name, param->scope, param->kind, param->form,
                                  (json_int_t)param->integer, json_bits_of(param->real))) != 0)
            return NULL;
    const struct estimate *estimate = &row->estimate;
    return json_pack("[iiios?IIII[s?s?IIs?]]", (int)function_of(&row->verdict),
                     (int)row->case_index, (int)row->core_index, params, row->axis,
                     json_bits_of(row->elements), (json_int_t)row->instructions,
                     (json_int_t)row->code_bytes, (json_int_t)row->stack_bytes, estimate->core,
                     estimate->model, json_bits_of(estimate->error), (json_int_t)estimate->cycles,
                     estimate->why_none);
}

static bool unpack_params(json_t *packed, settings *params)
{
    for (size_t i = 0; i < json_array_size(packed); i++) {
        const char *name;
        int scope, kind, form;
        json_int_t integer, real;
        if (json_unpack(json_array_get(packed, i), "[siiiII]", &name, &scope, &kind, &form,
                        &integer, &real) != 0)
            return false;
        PUSH(*params, (struct setting){name, (enum lc_scope)scope, (enum lc_setting_kind)kind,
                                       (enum lc_form)form, integer, json_real_of(real)});
    }
    return true;
}

static bool unpack_row(struct task *task, json_t *packed)
{
    int function, case_index, core_index;
    json_int_t elements, instructions, code_bytes, stack_bytes, error, cycles;
    json_t *packed_params, *axis, *core, *model, *why_none;
    settings params = {0};
    if (json_unpack(packed, "[iiiooIIII[ooIIo]]", &function, &case_index, &core_index,
                    &packed_params, &axis, &elements, &instructions, &code_bytes, &stack_bytes,
                    &core, &model, &error, &cycles, &why_none) != 0 ||
        (size_t)function >= task->kernel->functions.count || !unpack_params(packed_params, &params))
        return false;
    struct row row = blank_row(task->key.build, task->kernel, (size_t)function, params);
    row.verdict.is_cached = true;
    row.case_index = (size_t)case_index;
    row.core_index = (size_t)core_index;
    row.axis = json_string_value(axis);
    row.elements = json_real_of(elements);
    row.instructions = (uint64_t)instructions;
    row.code_bytes = (uint64_t)code_bytes;
    row.stack_bytes = (uint64_t)stack_bytes;
    row.estimate =
        (struct estimate){json_string_value(core), json_string_value(model), json_real_of(error),
                          (uint64_t)cycles, json_string_value(why_none)};
    PUSH(task->rows, row);
    return true;
}

static bool unpack_task(struct task *task, json_t *packed)
{
    json_t *rows, *draws, *used;
    if (!packed || json_unpack(packed, "[ooo]", &rows, &draws, &used) != 0)
        return false;
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (!unpack_row(task, json_array_get(rows, i)))
            return false;
    task->usage = (struct usage){texts_in(draws), texts_in(used)};
    return true;
}

/* NULL if a row has failed. */
static json_t *pack_task(const struct task *task)
{
    json_t *rows = json_array();
    EACH (row, task->rows)
        if (row->verdict.failure || json_array_append_new(rows, pack_row(row)) != 0)
            return NULL;
    return json_pack("[ooo]", rows, json_texts(task->usage.draws), json_texts(task->usage.used));
}

static struct key key_of_task(const struct request *request, const struct keyer *keyer,
                              const struct kernel *kernel)
{
    const bool is_auto = keyer->build->recipe.vectorises_references;
    struct key key = key_of(keyer, kernel, is_auto ? 0 : selected_variants(request, kernel),
                            HASH(hash_text("bench"), hash_text(shell_line(request->cores)),
                                 hash_text(shell_line(kernel->benches)),
                                 matches(request->variants, kernel->functions.items[0].name)));
    if (request->annotate || request->measure)
        key.hash = 0;
    return key;
}

/* Kernels run one after another, and one may change the variables that the next one reads. So those
 * that have variables are reused all together, or not at all. */
task_list plan_tasks(const struct request *request, const struct build *build,
                     struct result_store *store)
{
    const struct keyer keyer = open_keyer(request, build);
    task_list tasks = {0};
    bool may_change_variables = false;
    EACH (kernel, build->kernels) {
        if (!is_kernel_selected(request, kernel))
            continue;
        struct task task = {.kernel = kernel, .key = key_of_task(request, &keyer, kernel)};
        task.is_cached = !request->no_cache && unpack_task(&task, recall_result(store, &task.key));
        may_change_variables |= !task.is_cached && task.key.footprint.has_variables;
        PUSH(tasks, task);
    }
    EACH (task, tasks)
        if (!task->is_cached || (may_change_variables && task->key.footprint.has_variables))
            *task = (struct task){.kernel = task->kernel, .key = task->key};
    return tasks;
}

void keep_figures(struct result_store *store, task_list tasks)
{
    bool has_changed_variables = false;
    EACH (task, tasks)
        has_changed_variables |= task->changes_statics;
    EACH (task, tasks) {
        const struct footprint *footprint = &task->key.footprint;
        const bool is_repeatable = footprint->is_known && !task->has_printed &&
                                   !(has_changed_variables && footprint->has_variables);
        if (!task->is_cached)
            keep_result(store, &task->key, is_repeatable ? pack_task(task) : NULL,
                        is_m_profile(task->key.build->recipe.target) ? 1 : MODELLED_ALIGNMENT);
    }
}
