#include "bench_words.h"

#include <inttypes.h>

const char *model_text(const struct estimate *estimate)
{
    if (!estimate->model)
        return "There are no modelled cycles.";
    return format("Cycles are modelled for %s by %s, whose %s.", estimate->core, estimate->model,
                  estimate->error > 0 ? format("median error is %.0f%%", 100 * estimate->error)
                                      : "error has not been measured");
}

const char *count_text(bool is_known, uint64_t count)
{
    return is_known ? format("%" PRIu64, count) : "-";
}

const char *speed_up_text(const struct row *row)
{
    return row->is_speed_up_undecided ? "undecided"
           : row->over_reference > 0  ? format("%.2fx", row->over_reference)
                                      : "-";
}

const char *measured_text(const struct measured *measured)
{
    return measured->unit
               ? format("%.1f +-%.1f %s", measured->median, measured->spread, measured->unit)
               : "-";
}

json_t *json_tools(const struct bench_results *results)
{
    json_t *tools = json_object();
    EACH (tool, results->tools)
        json_put(tools, tool->name, json_text(tool->version));
    return tools;
}

json_t *json_costs(const struct row *row)
{
    json_t *object = json_row(row->verdict.build, row->verdict.kernel->name, row->name);
    if (row->verdict.vector_bits)
        json_put(object, "vector_bits", json_count(row->verdict.vector_bits));
    json_put(object, "params", json_params(row->params));
    json_put(object, "instructions",
             row->instructions ? json_count(row->instructions) : json_null());
    json_put(object, "cycles", has_cycles(row) ? json_count(row->estimate.cycles) : json_null());
    json_put(object, "core", json_text(row->estimate.core));
    json_put(object, "model", json_text(row->estimate.model));
    return object;
}
