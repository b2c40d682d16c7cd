#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "../base/file.h"
#include "../project/source.h"
#include "report.h"

const char *status_name(const struct verdict *verdict)
{
    static const char *const names[] = {[STATUS_UNCHECKED] = "unchecked",
                                        [STATUS_PASS] = "pass",
                                        [STATUS_KNOWN] = "known",
                                        [STATUS_FAIL] = "fail"};
    return names[status_of(verdict)];
}

const char *row_name_of(const struct verdict *verdict)
{
    return verdict->function ? verdict->function->name : verdict->kernel->name;
}

const char *target_name_of(const struct verdict *verdict)
{
    return verdict->build ? verdict->build->recipe.target->name : "no target";
}

int wider(int width, const char *cell)
{
    return (int)strlen(cell) > width ? (int)strlen(cell) : width;
}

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

bool shows_input(const struct outcome *outcome, const struct values *values)
{
    const enum lc_kind kind = outcome->fault.kind;
    return values->which == LC_VALUES_GIVEN &&
           (kind == LC_MISMATCH || kind == LC_CRASH || kind == LC_FLUSH_TO_ZERO ||
            kind == LC_FP_FLAGS || kind == LC_ZERO_SIGN);
}

const char *location_text(const struct location *location)
{
    strings parts = {0};
    if (location->function && (!location->file || language_of(location->file) == LANGUAGE_ASSEMBLY))
        PUSH(parts, format("%s+0x%" PRIx64, location->function, location->offset));
    else
        ADD(&parts, location->function);
    if (location->file)
        PUSH(parts, format("%s:%d", shown_path(location->file), location->line));
    return join(parts, ", ");
}

void print_name(const char *name, int width)
{
    if (wider(0, name) > width)
        printf("%s\n%*s", name, width, "");
    else
        printf("%-*s", width, name);
}

void print_cached(FILE *to, size_t cached, size_t rows)
{
    if (cached)
        fprintf(to, "Cached from an earlier run: %zu of %s; --no-cache runs them again.\n", cached,
                plural(rows, "row"));
}

const char *change_text(uint64_t before, uint64_t after)
{
    if (!before || !after)
        return "-";
    const double percent = percent_change(before, after);
    return before == after ? "0%" : format("%+.*f%%", fabs(percent) < 0.1 ? 3 : 1, percent);
}

uint64_t cycles_of(const struct row *row)
{
    return has_cycles(row) ? row->estimate.cycles : 0;
}

const char *changes_text(const struct bench_results *results)
{
    size_t counts[WORSE + 1] = {0};
    EACH (row, results->rows)
        counts[row->before.change]++;
    return format("%zu worse, %zu better and %zu the same", counts[WORSE], counts[BETTER],
                  counts[SAME]);
}
