#include "update.h"

#include <string.h>

#include "../base/file.h"
#include "../result/explain.h"
#include "../shrink/failure.h"
#include "revise.h"

/* A file is for people to read: so many cases, with about so many elements in all. */
enum { SAMPLES = 8, FEWEST_CASES = 2, ELEMENT_BUDGET = 2400 };

/* Seeds to try for one case, since lc_assume may drop most. */
enum { ATTEMPTS = 500 };

struct updater {
    const struct request *request;
    struct guest *guest;
    const struct kernel *kernel;
    struct verdict *verdict;
    struct golden_update *update;

    text contents;
    struct golden_file old;
    struct revision revision;
    golden_cases cases; /* kept and added */
    bool loses_text;
};

static struct golden_case case_of(const struct outcome *outcome)
{
    return (struct golden_case){.params = settings_of(outcome, false), .values = outcome->values};
}

static size_t elements_in(const struct golden_case *stored)
{
    size_t elements = 0;
    EACH (values, stored->values)
        elements += values->width * values->rows;
    return elements;
}

static void remark(struct updater *updater, int line, const char *message)
{
    PUSH(updater->update->remarks, (struct golden_remark){line, message});
}

static void lose(struct updater *updater, int line, const char *message)
{
    remark(updater, line, message);
    updater->loses_text = true;
}

static const char *read_old(struct updater *updater)
{
    const char *path = updater->update->path;
    const char *unreadable = try_read_file(path, MAX_GOLDEN_BYTES, &updater->contents);
    if (unreadable)
        return format("%s; move it away to have a new one written", unreadable);
    const struct golden_error error =
        parse_golden(updater->contents.items, updater->contents.count, &updater->old);
    if (error.is_from_later_release)
        return format("%s:%d: %s; upgrade lanecheck", shown_path(path), error.line, error.message);

    bool is_in_a_case = false;
    EACH (stored, updater->old.cases)
        is_in_a_case |= stored->damage.message == error.message;
    if (error.message && !is_in_a_case)
        remark(updater, error.line, error.message);
    updater->loses_text = error.message != NULL;
    return NULL;
}

/* Returns error, or NULL with the verdict's failure set if the reference has faulted. */
static const char *judge(struct updater *updater, const struct outcome *outcome)
{
    const char *error = error_in(updater->kernel, outcome);
    if (!error && outcome->fault.kind != LC_PASS)
        updater->verdict->failure =
            investigate_failure(updater->request, updater->guest, updater->kernel, NULL, outcome);
    return error;
}

static bool lacks_input(const struct golden_case *stored, const struct outcome *outcome)
{
    EACH (draw, outcome->draws)
        if (draw->kind != LC_DRAW_KNOB && !find_setting(stored->params, draw->name))
            return true;
    EACH (values, outcome->values)
        if (values->which == LC_VALUES_IN && !find_alike(stored->values, values))
            return true;
    return false;
}

/* A parameter or input that the case lacks is drawn as for a new case, if the rest then fits, and
 * otherwise is the simplest. Returns the misfit. */
static const char *complete_case(struct updater *updater, const struct golden_case *stored,
                                 struct outcome *outcome)
{
    struct single_case single = {.mode = LC_MODE_SIMPLEST};
    const char *misfit = run_stored_case(updater->guest, updater->kernel, stored, single, outcome);
    single.mode = LC_MODE_SAMPLE;
    for (uint32_t i = 0; i < SAMPLES && lacks_input(stored, outcome); i++) {
        struct outcome drawn = {0};
        single.seed = (uint32_t)updater->cases.count % SAMPLES + i * SAMPLES;
        if (!run_stored_case(updater->guest, updater->kernel, stored, single, &drawn)) {
            *outcome = drawn;
            return NULL;
        }
    }
    return misfit;
}

static const char *refresh_case(struct updater *updater, const struct golden_case *stored)
{
    const struct golden_case **kept =
        &updater->revision.kept.items[stored - updater->old.cases.items];
    if (stored->damage.message) {
        lose(updater, stored->damage.line,
             format("dropped the case that starts at line %d: %s", stored->line,
                    stored->damage.message));
        return NULL;
    }
    struct outcome outcome = {0};
    const char *misfit = complete_case(updater, stored, &outcome);
    if (is_beyond_target(updater->guest->build, stored, &outcome)) {
        *kept = stored;
        PUSH(updater->cases, *stored);
        return NULL;
    }
    if (misfit) {
        lose(updater, stored->line,
             format("dropped the case%s%s, which no longer fits the spec: %s",
                    stored->params.count ? " " : "", settings_text(stored->params), misfit));
        return NULL;
    }
    if (outcome.fault.kind != LC_PASS)
        return judge(updater, &outcome);

    struct golden_case *now = allocate(sizeof *now);
    *now = case_of(&outcome);
    EACH (values, stored->values)
        if (!find_alike(now->values, values))
            lose(updater, stored->line,
                 format("dropped '%s', which the case no longer gives in that form", values->name));
    *kept = now;
    PUSH(updater->cases, *now);
    return NULL;
}

static enum lc_kind draw_sample(struct updater *updater, uint32_t sample, struct outcome *outcome)
{
    struct single_case single = {.mode = LC_MODE_SAMPLE, .action = LC_ACTION_DUMP};
    for (uint32_t attempt = 0; attempt < ATTEMPTS; attempt++) {
        single.seed = sample + attempt * SAMPLES;
        if (run_case(updater->guest, updater->kernel, &single, outcome) != LC_DROPPED)
            break;
    }
    return outcome->fault.kind;
}

static const char *draw_cases(struct updater *updater)
{
    size_t elements = 0;
    strings seen = {0};
    EACH (kept, updater->cases) {
        elements += elements_in(kept);
        PUSH(seen, golden_case_text(kept));
    }
    for (uint32_t sample = 0; sample < SAMPLES && updater->cases.count < SAMPLES; sample++) {
        struct outcome outcome = {0};
        const enum lc_kind kind = draw_sample(updater, sample, &outcome);
        if (kind == LC_DROPPED && (updater->cases.count > 0 || sample + 1 < SAMPLES))
            continue;
        if (kind != LC_PASS)
            return judge(updater, &outcome);

        const struct golden_case drawn = case_of(&outcome);
        const char *written = golden_case_text(&drawn);
        const bool fits = elements + elements_in(&drawn) <= ELEMENT_BUDGET;
        if ((fits || updater->cases.count < FEWEST_CASES) && !contains(seen, written)) {
            PUSH(updater->cases, drawn);
            PUSH(updater->revision.added, drawn);
            PUSH(seen, written);
            elements += elements_in(&drawn);
        }
    }
    return NULL;
}

/* Keeping the stored inputs makes a file outlive changes to the case generator, and makes its diff
 * show outputs alone. New cases only take the place of those that are gone. */
static const char *gather_cases(struct updater *updater)
{
    EACH (stored, updater->old.cases) {
        PUSH(updater->revision.kept, NULL);
        const char *error = refresh_case(updater, stored);
        if (error || updater->verdict->failure)
            return error;
    }
    const size_t kept = updater->cases.count;
    const bool is_whole = kept > 0 && kept == updater->old.cases.count && updater->old.end.end;
    return is_whole ? NULL : draw_cases(updater);
}

static bool has_an_output(golden_cases cases)
{
    EACH (stored, cases)
        EACH (values, stored->values)
            if (values->which == LC_VALUES_OUT || values->which == LC_VALUES_RESULT)
                return true;
    return false;
}

static const char *keep_copy(struct updater *updater)
{
    struct golden_update *update = updater->update;
    const char *copy = format("%s.old", update->path);
    for (int number = 2; exists(copy); number++)
        copy = format("%s.old%d", update->path, number);
    const char *error = try_write_bytes(copy, updater->contents.items, updater->contents.count);
    update->copy = error ? NULL : copy;
    return error;
}

/* Empty if the old text stands. Nothing is taken from a file that is no golden file at all. */
static text new_text(struct updater *updater)
{
    struct revision *revision = &updater->revision;
    revision->contents = &updater->contents;
    revision->old = &updater->old;
    revision->kernel = updater->kernel->name;
    revision->writer = writer_name(updater->guest->build);
    if (updater->old.name.end || updater->old.cases.count)
        return revise_golden(revision);
    text written = {0};
    append(&written, "%s",
           golden_text(&(struct golden_file){
               .kernel = revision->kernel, .writer = revision->writer, .cases = updater->cases}));
    return written;
}

static const char *write_new(struct updater *updater, const text *contents)
{
    const char *path = updater->update->path;
    if (contents->count > MAX_GOLDEN_BYTES)
        return format("%s: its cases make a golden file above the limit of %d MiB; allow smaller "
                      "sizes in the spec",
                      updater->kernel->name, MAX_GOLDEN_BYTES >> 20);
    const char *error = try_make_directories(directory_of(path));
    if (!error && updater->loses_text && updater->contents.count)
        error = keep_copy(updater);
    return error ? error : try_write_bytes(path, contents->items, contents->count);
}

static const char *run_updater(struct updater *updater)
{
    struct verdict *verdict = updater->verdict;
    const bool is_new = !exists(updater->update->path);
    const char *error = is_new ? NULL : read_old(updater);
    error = error ? error : gather_cases(updater);
    if (error || verdict->failure)
        return error;
    if (!has_an_output(updater->cases))
        return judge(updater, &(struct outcome){
                                  .fault = {.kind = LC_BAD_SPEC, .cause = LC_OBSERVES_NOTHING}});
    const text contents = new_text(updater);
    verdict->cases = updater->cases.count;
    verdict->change = is_new ? "added" : contents.count ? "changed" : "unchanged";
    return contents.count ? write_new(updater, &contents) : NULL;
}

const char *update_golden(const struct request *request, struct guest *guest,
                          struct verdict *verdict, struct golden_update *update)
{
    *update = (struct golden_update){.path = golden_path(verdict->kernel)};
    struct updater updater = {.request = request,
                              .guest = guest,
                              .kernel = verdict->kernel,
                              .verdict = verdict,
                              .update = update};
    const char *error = run_updater(&updater);
    if (error || verdict->failure) {
        update->remarks.count = 0; /* the file is as it was */
        stop_guest(guest);
    }
    return error;
}
