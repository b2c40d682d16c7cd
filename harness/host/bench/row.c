#include "row.h"

#include <math.h>
#include <string.h>

#include "../target/tool.h"

const char *role_name(enum row_role role)
{
    static const char *const names[] = {"reference", "auto", "variant"};
    return names[role];
}

const char *class_name(enum instruction_class class)
{
    static const char *const names[] = {"loads", "stores", "vector", "scalar", "branches"};
    return names[class];
}

const char *version_used(const struct bench_results *results, const char *tool)
{
    EACH (used, results->tools)
        if (equal(used->name, tool))
            return used->version;
    return NULL;
}

const char *compiler_name(const struct recipe *recipe)
{
    return find_compiler(recipe->target, recipe->compiler).name;
}

bool has_cycles(const struct row *row)
{
    return !row->verdict.failure && !row->estimate.why_none;
}

bool has_stack_bytes(const struct row *row)
{
    return !row->verdict.failure && !is_native(row->verdict.build->recipe.target);
}

bool is_same_target(const struct row *a, const struct row *b)
{
    return a->verdict.build->recipe.target == b->verdict.build->recipe.target;
}

bool is_same_case(const struct row *a, const struct row *b)
{
    return is_same_target(a, b) && equal(a->verdict.kernel->name, b->verdict.kernel->name) &&
           a->case_index == b->case_index;
}

bool is_same_function(const struct row *a, const struct row *b)
{
    return is_same_case(a, b) && a->role == b->role && equal(a->name, b->name);
}

bool is_same_compiler(const struct row *a, const struct row *b)
{
    const struct recipe *x = &a->verdict.build->recipe, *y = &b->verdict.build->recipe;
    return equal(x->compiler, y->compiler) && equal(x->opt, y->opt);
}

bool is_same_core(const struct row *a, const struct row *b)
{
    return a->core_index == b->core_index;
}

double percent_change(uint64_t before, uint64_t after)
{
    return 100 * ((double)after - (double)before) / (double)before;
}

bool is_same_column(const struct row *a, const struct row *b)
{
    return is_same_target(a, b) && is_same_compiler(a, b) && is_same_core(a, b);
}

row_list one_of_each(row_list rows, row_relation *is_same)
{
    row_list found = {0};
    EACH (row, rows) {
        bool is_new = true;
        EACH (known, found)
            is_new &= !is_same(row, known);
        if (is_new)
            PUSH(found, *row);
    }
    return found;
}

row_list take_group(row_list *rest, row_relation *belong)
{
    row_list group = {.items = rest->items};
    while (group.count < rest->count && belong(rest->items, &rest->items[group.count]))
        group.count++;
    rest->items += group.count;
    rest->count -= group.count;
    return group;
}

static int compare_rows(const void *a, const void *b)
{
    const struct row *x = a, *y = b;
    const struct verdict *v = &x->verdict, *w = &y->verdict;
    const long keys[] = {
        compare_kernels(v->kernel, w->kernel),
        (long)x->case_index - (long)y->case_index,
        (long)x->role - (long)y->role,
        (v->function - v->kernel->functions.items) - (w->function - w->kernel->functions.items),
        strcmp(w->build->recipe.compiler, v->build->recipe.compiler), /* GCC first */
        strcmp(v->build->recipe.opt, w->build->recipe.opt),
        (long)x->core_index - (long)y->core_index};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i])
            return keys[i] < 0 ? -1 : 1;
    return 0;
}

struct ranking {
    double speed_up;
    bool is_undecided;
};

/* By cycles where both have them, else by instructions, and else by the time that they took. */
static struct ranking compare_costs(const struct row *row, const struct row *base)
{
    if (has_cycles(row) && has_cycles(base)) {
        const double own = (double)row->estimate.cycles, other = (double)base->estimate.cycles;
        /* The same figures mostly mean the same code, and leave nothing to decide. */
        const bool differs = own != other || row->instructions != base->instructions;
        return (struct ranking){other / own, differs && fabs(own - other) <
                                                            row->estimate.error * fmin(own, other)};
    }
    if (row->instructions)
        return (struct ranking){(double)base->instructions / (double)row->instructions, false};
    const struct measured *own = &row->measured, *other = &base->measured;
    return (struct ranking){own->median > 0 ? other->median / own->median : 0,
                            own->unit && fabs(own->median - other->median) <
                                             fmax(own->spread, other->spread)};
}

static void compare_in_case(row_list one_case)
{
    EACH (row, one_case) {
        EACH (base, one_case) {
            if (!is_same_compiler(row, base) || !is_same_core(row, base) || row->verdict.failure ||
                base->verdict.failure)
                continue;
            const struct ranking comparison = compare_costs(row, base);
            if (base->role != ROW_VARIANT)
                *(base->role == ROW_AUTO ? &row->over_auto : &row->over_reference) =
                    comparison.speed_up;
            if (comparison.is_undecided && base != row) {
                PUSH(row->undecided, base->name);
                row->is_speed_up_undecided |= base->role == ROW_REFERENCE;
            }
        }
    }
}

void arrange_rows(row_list rows)
{
    for (row_list one_target; (one_target = take_group(&rows, is_same_target)).count;) {
        SORT(one_target, compare_rows);
        while (one_target.count)
            compare_in_case(take_group(&one_target, is_same_case));
    }
}
