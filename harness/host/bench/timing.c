#include "timing.h"

/* Why times would mean nothing, or NULL. */
static const char *why_not_timed(const struct build *build)
{
    const struct target *target = build->recipe.target;
    const bool is_arm =
        starts_with(build->machine, "aarch64") || starts_with(build->machine, "arm");
    if (!target->cpu && !target->board && (is_native(target) || is_arm))
        return NULL;
    return format("%s runs under emulation, where a time would measure the emulator; --measure "
                  "needs a target without 'cpu' and 'board', on Arm hardware",
                  target->name);
}

static int compare_doubles(const void *a, const void *b)
{
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

const char *time_case(struct guest *guest, const struct kernel *kernel, struct single_case single,
                      struct measured *measured)
{
    if (why_not_timed(build_of(guest)))
        return why_not_timed(build_of(guest));
    struct outcome outcome = {0};
    single.action = LC_ACTION_TIME;
    if (run_case(guest, kernel, &single, &outcome) == LC_NOT_RUN)
        return outcome.message;
    if (outcome.fault.kind != LC_PASS || outcome.samples.count == 0)
        return format("%s passed its check, but not when it was timed",
                      kernel->functions.items[single.function].name);

    SORT(outcome.samples, compare_doubles);
    const double *sorted = outcome.samples.items;
    const size_t count = outcome.samples.count;
    *measured = (struct measured){outcome.clock == LC_CYCLES ? "cycles" : "ns", sorted[count / 2],
                                  sorted[count * 3 / 4] - sorted[count / 4]};
    return NULL;
}
