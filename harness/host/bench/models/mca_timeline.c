#include "mca_timeline.h"

#include <jansson.h>
#include <string.h>

#include "pipeline.h"

static uint64_t integer_at(const json_t *object, const char *key)
{
    return (uint64_t)json_integer_value(json_object_get(object, key));
}

static json_t *list_at(const json_t *region, const char *view, const char *key)
{
    return json_object_get(json_object_get(region, view), key);
}

/* Units of one kind, such as N1UnitL.0 and N1UnitL.1, count as one, each for its part. */
static void add_use(struct profile_entry *entry, const json_t *resources, const json_t *use)
{
    const char *name =
        json_string_value(json_array_get(resources, integer_at(use, "ResourceIndex")));
    if (!name)
        return;
    const size_t length = strcspn(name, ".");
    double units = 0;
    for (size_t i = 0; i < json_array_size(resources); i++) {
        const char *other = json_string_value(json_array_get(resources, i));
        units += other && strcspn(other, ".") == length && memcmp(other, name, length) == 0;
    }
    add_share(&entry->uses, intern_bytes(name, length),
              json_number_value(json_object_get(use, "ResourceUsage")) / units);
}

/* An instruction has the cycles by which it retires after the one before it. */
static void read_call(const json_t *region, const json_t *resources,
                      const struct instruction *const *call, size_t count, unsigned fill,
                      struct profile *profile)
{
    const json_t *summary = json_object_get(region, "SummaryView");
    const json_t *timeline = list_at(region, "TimelineView", "TimelineInfo");
    const json_t *uses = list_at(region, "ResourcePressureView", "ResourcePressureInfo");
    const double dispatch_cycles = (double)integer_at(summary, "TotaluOps") / (double)count /
                                   (double)integer_at(summary, "DispatchWidth");
    uint64_t clock = fill;
    for (size_t i = 0; i < count; i++) {
        const json_t *times = json_array_get(timeline, i);
        struct profile_entry *entry = entry_of(profile, call[i]);
        const uint64_t end = integer_at(times, "CycleRetired") + 1;
        const uint64_t cycles = end > clock ? end - clock : 0;
        const bool waited_for_pipe =
            integer_at(times, "CycleIssued") > integer_at(times, "CycleReady") + 1;
        clock += cycles;
        entry->cycles += cycles;
        add_share(&entry->stalls, waited_for_pipe ? "busy unit" : cause_name(CAUSE_LATENCY),
                  (double)cycles - 1);
        add_share(&entry->uses, cause_name(CAUSE_WIDTH), dispatch_cycles);
    }
    for (size_t i = 0; i < json_array_size(uses); i++) {
        const json_t *use = json_array_get(uses, i);
        if (integer_at(use, "InstructionIndex") < count) /* the last are totals */
            add_use(entry_of(profile, call[integer_at(use, "InstructionIndex")]), resources, use);
    }
}

bool read_mca_timeline(const char *report, sequence given, unsigned fill, struct profile *profile)
{
    json_t *document = json_loads(report, JSON_ALLOW_NUL | JSON_DISABLE_EOF_CHECK, NULL);
    const json_t *regions = json_object_get(document, "CodeRegions");
    bool fits = true;
    profile->has_overlap = true;
    for (size_t start = 0, call = 0; fits && start < given.count; call++) {
        size_t count = 0;
        while (given.items[start + count])
            count++;
        const json_t *region = json_array_get(regions, call);
        fits = json_array_size(list_at(region, "TimelineView", "TimelineInfo")) == count;
        if (fits)
            read_call(region, list_at(document, "TargetInfo", "Resources"), given.items + start,
                      count, fill, profile);
        start += count + 1;
    }
    json_decref(document);
    return fits;
}
