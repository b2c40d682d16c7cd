#include <inttypes.h>
#include <string.h>

#include "report.h"

const char *status_name(const struct verdict *verdict)
{
    return verdict->failure ? "fail" : "pass";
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
