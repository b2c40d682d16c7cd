#include "draft.h"

#include <string.h>
#include <sys/param.h>

#include "../base/file.h"
#include "../base/parallel.h"
#include "../result/explain.h"
#include "learner.h"
#include "survey.h"

/* Drafts of one target that share an image. */
struct group {
    const struct request *request;
    const struct library *library;
    draft_list drafts;
    object_list watched;
    struct probe_image probes;
    const struct build *specs;
    bool *needs_another_look; /* for each draft, after a sweep */
};

static draft_list still_drafted(draft_list drafts, const struct library *library)
{
    draft_list left = {0};
    EACH (draft, drafts)
        if (!(*draft)->reason && (*draft)->library == library)
            PUSH(left, *draft);
    return left;
}

/* One function that does not link must stop no other, so a group that fails is tried in halves. */
static void in_halves(struct group group, const char *(*run)(struct group *group))
{
    const char *error = group.drafts.count ? run(&group) : NULL;
    if (error && group.drafts.count == 1)
        group.drafts.items[0]->reason = error;
    if (!error || group.drafts.count == 1)
        return;
    const draft_list all = group.drafts;
    group.drafts = (draft_list){all.items, all.count / 2, 0};
    in_halves(group, run);
    group.drafts = (draft_list){all.items + all.count / 2, all.count - all.count / 2, 0};
    in_halves(group, run);
}

static const char *learn_call(struct prober *prober, struct call *call)
{
    struct learner learner = {.prober = prober, .call = call};
    call->min = -1;
    call->max = 1;
    const char *error = find_sizes(&learner);
    error = error ? error : find_lengths(&learner);
    if (error)
        return error;
    find_limits(&learner);
    find_values(&learner);
    find_roles(&learner);
    bool has_output = false, has_untouched = false, has_touched = false;
    EACH (item, call->items) {
        has_output |= is_output(*item) || ((*item)->is_written && (*item)->kind == ITEM_INTEGER);
        has_untouched |= (*item)->kind == ITEM_BUFFER && !(*item)->memory.events;
        has_touched |= (*item)->kind == ITEM_BUFFER && (*item)->memory.events;
    }
    if (has_untouched && !has_touched)
        return "the reference touched none of its buffers; it must be C or C++ that is built from "
               "source";
    EACH_ITEM (integer, call, ITEM_INTEGER)
        if (has_untouched && integer->integer.role == INTEGER_VALUE &&
            !integer->integer.picks.count && integer->integer.max == 0)
            return format("the reference works only where '%s' is 0; its inputs need a structure",
                          integer->name);
    if (!has_output)
        return "the reference has no output that a spec could compare";
    if (!has_floats(call))
        return NULL;
    find_float_ranges(&learner);
    return find_tolerances(&learner);
}

/* Each has a guest of its own, since a wild reference may have damaged one. */
static const char *learn_draft(void *context, size_t job)
{
    const struct group *group = context;
    struct draft *draft = group->drafts.items[job];
    name_progress(draft->pair.reference->name);
    struct prober prober = {
        .image = group->probes,
        .guest = open_guest((struct guest_options){
            .build = group->probes.build, .timeout = group->request->timeout, .is_muted = true})};
    const char *first_error = NULL;
    for (size_t i = 0; i < draft->ways.count && !draft->call; i++) {
        const char *error = learn_call(&prober, draft->ways.items[i]);
        first_error = first_error ? first_error : error;
        draft->call = error ? NULL : draft->ways.items[i];
    }
    draft->reason = draft->call ? NULL : first_error;
    const char *error = guest_error(prober.guest);
    close_guest(prober.guest);
    return error;
}

static call_list ways_of(draft_list drafts)
{
    call_list calls = {0};
    EACH (draft, drafts)
        PUSH_ALL(calls, (*draft)->ways);
    return calls;
}

static const char *learn_group(struct group *group)
{
    const call_list calls = ways_of(group->drafts);
    const struct probe_image probes = build_probe_image(group->library, group->watched, calls);
    group->probes = probes;
    if (!probes.build->error)
        die_on(run_jobs("drafting", group->drafts.count, group->request->jobs, learn_draft, group));
    return probes.build->error;
}

static const char *text_of_draft(const struct request *request, const struct draft *draft)
{
    return spec_text(draft->call, (struct spec_style){draft->kernel, &draft->pair, draft->library,
                                                      request->overread});
}

/* Makes the draft more modest where the reference has failed it. False if there is no way. */
static bool amend(struct call *call, const struct outcome *outcome)
{
    enum { MODEST_SIZE = 256 };
    bool has_changed = false;
    EACH_ITEM (buffer, call, ITEM_BUFFER) {
        const bool is_unwritten = outcome->fault.cause == LC_ELEMENT_UNWRITTEN &&
                                  buffer->memory.role == LC_OUT &&
                                  strstr(outcome->fault.subject, buffer->name);
        buffer->memory.role = is_unwritten ? LC_INOUT : buffer->memory.role;
        has_changed |= is_unwritten;
    }
    if (has_changed)
        return true;
    EACH_ITEM (item, call, ITEM_INTEGER) {
        struct integer *integer = &item->integer;
        const struct integer before = *integer;
        integer->may_be_negative = false;
        if (is_free_size(item) && !integer->picks.count) {
            integer->min = MIN(MAX(integer->min, 2 * integer->step), integer->max);
            integer->max =
                MAX(MIN(integer->max, MODEST_SIZE / integer->step * integer->step), integer->min);
        }
        if (integer->min != before.min || integer->max != before.max)
            item->guess = "the reference failed at some size outside these";
        has_changed |=
            integer->min != before.min || integer->max != before.max || before.may_be_negative;
    }
    return has_changed;
}

/* The spec as it will be written runs the reference against itself, with guards and all. */
static const char *confirm_draft(void *context, size_t job)
{
    const struct group *group = context;
    struct draft *draft = group->drafts.items[job];
    name_progress(draft->pair.reference->name);
    const struct kernel *kernel = NULL;
    EACH (own, group->specs->kernels)
        kernel = equal(own->name, draft->kernel) ||
                         (!kernel && equal(own->name, format("%s_whole", draft->kernel)))
                     ? own
                     : kernel;
    struct guest *guest = open_guest((struct guest_options){
        .build = group->specs, .timeout = group->request->timeout, .is_muted = true});
    struct outcome outcome = {0};
    if (run_sweep(guest, kernel,
                  &(const struct sweep){.seed = DEFAULT_SEED, .functions = 1, .is_brief = true},
                  &outcome) == LC_PASS)
        require_observation(&outcome, false);
    const char *error = guest_error(guest), *mistake = error_in(kernel, &outcome);
    close_guest(guest);
    if (outcome.fault.kind == LC_PASS)
        draft->reason = outcome.ignores_inputs
                            ? "no output depended on the inputs, in the ranges that were tried"
                            : NULL;
    else if (amend(draft->call, &outcome))
        group->needs_another_look[job] = true;
    else
        draft->reason = format("the reference fails its own draft: %s",
                               mistake ? strstr(mistake, ": ") + 2
                                       : format("%s, with %s", fault_text(&outcome),
                                                settings_text(settings_of(&outcome, false))));
    return error;
}

static const char *confirm_group(struct group *group)
{
    text specs = {0};
    EACH (draft, group->drafts)
        append(&specs, "%s", text_of_draft(group->request, *draft));
    group->specs =
        build_scratch(group->library,
                      scratch_product(group->library, format("%s%s", includes_for(text_of(&specs)),
                                                             text_of(&specs))),
                      group->library->objects);
    if (group->specs->error)
        return group->specs->error;
    group->needs_another_look = allocate(group->drafts.count * sizeof *group->needs_another_look);
    die_on(run_jobs("confirming", group->drafts.count, group->request->jobs, confirm_draft, group));
    struct group amended = *group;
    amended.drafts = (draft_list){0};
    for (size_t i = 0; i < group->drafts.count; i++)
        if (group->needs_another_look[i])
            PUSH(amended.drafts, group->drafts.items[i]);
    in_halves(amended, confirm_group);
    return NULL;
}

static void draft_for(const struct request *request, const struct library *library, draft_list all)
{
    struct group group = {
        .request = request, .library = library, .drafts = still_drafted(all, library)};
    EACH (draft, group.drafts)
        (*draft)->reason =
            plan_calls(library, (*draft)->header, (*draft)->pair.reference, &(*draft)->ways);
    group.drafts = still_drafted(all, library);
    if (group.drafts.count)
        group.watched = watched_objects(library, ways_of(group.drafts));
    in_halves(group, learn_group);
    group.drafts = still_drafted(all, library);
    in_halves(group, confirm_group);
}

static const char *file_text(const struct request *request, draft_list drafts, const char *output)
{
    text specs = {0}, file = {0};
    EACH (draft, drafts) {
        const char *condition = (*draft)->condition;
        if (!(*draft)->reason)
            append(&specs, "\n%s%s%s", condition ? format("#if LC_FEATURE_%s\n", condition) : "",
                   text_of_draft(request, *draft), condition ? "#endif\n" : "");
    }
    if (specs.count == 0)
        return NULL;
    append(&file,
           "/* Drafted by lanecheck from what the references do. Check each guess against your "
           "contract, and\n"
           " * edit this like any other spec. */\n#include <lanecheck.h>\n%s\n",
           includes_for(text_of(&specs)));
    EACH (header, request->headers)
        append(&file, "#include \"%s\"\n", relative_path(directory_of(output), real_path(*header)));
    return format("%s%s", text_of(&file), text_of(&specs));
}

struct drafts draft_session(const struct session *session, const char *output)
{
    struct drafts drafts = survey_session(session, output);
    struct table done = {0};
    EACH (draft, drafts.all)
        if (add_key(&done, (*draft)->library->product->recipe.target->name))
            draft_for(session->request, (*draft)->library, drafts.all);
    drafts.text = file_text(session->request, drafts.all, output);
    return drafts;
}
