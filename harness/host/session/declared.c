#include "declared.h"

#include "../project/unit.h"
#include "../target/tool.h"

struct build_options build_options_for(const struct request *request)
{
    const char *directory = request->build_directory ? request->build_directory : ".lanecheck";
    return (struct build_options){.directory = open_build_directory(directory),
                                  .jobs = request->jobs};
}

bool can_preprocess_for(const struct target *target)
{
    return find_compiler(target, "gcc").path && find_c_library(target).path;
}

struct declarations declared_for(struct project project, const struct request *request,
                                 const struct target *target)
{
    const struct recipe recipe = {
        .target = target, .compiler = "gcc", .opt = "O2", .cflags = request->cflags};
    project.follows_targets = false;
    return find_declarations(&project, recipe, build_options_for(request));
}

static strings without_units(strings files, struct unit_set set)
{
    struct table built = {0};
    EACH (unit, set.units)
        add_key(&built, unit->source);
    strings rest = {0};
    EACH (file, files)
        if (!look_up(&built, *file))
            PUSH(rest, *file);
    return rest;
}

struct declarations declared_in(const struct project *project, const struct request *request,
                                strings files, bool on_every_target)
{
    struct declarations all = {0};
    struct project part = *project;
    part.follows_targets = false;
    part.only = files;
    const target_list targets = known_targets();
    EACH (target, targets) {
        const struct unit_set set =
            part.only.count ? units_for(&part, *target) : (struct unit_set){0};
        if (!set.units.count || !can_preprocess_for(*target))
            continue;
        const struct declarations found = declared_for(part, request, *target);
        PUSH_ALL(all.kernels, found.kernels);
        PUSH_ALL(all.variants, found.variants);
        PUSH_ALL(all.specs, found.specs);
        if (!on_every_target)
            part.only = without_units(part.only, set);
    }
    return all;
}
