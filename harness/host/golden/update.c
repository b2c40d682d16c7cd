#include "update.h"

#include "../base/file.h"
#include "../result/explain.h"
#include "../shrink/failure.h"

/* A file is for people to read, so it gets a few small cases. */
enum { SAMPLES = 8, FEWEST_CASES = 2, ELEMENT_BUDGET = 2400 };

/* Seeds to try for one case, since lc_assume may drop most. */
enum { ATTEMPTS = 500 };

struct updater {
    const struct request *request;
    struct guest *guest;
    const struct kernel *kernel;
    struct verdict *verdict;

    struct golden_file file; /* the new one */
    bool is_changed;
    strings losses; /* what the old file has and the new one lacks */
};

static size_t elements_in(const struct golden_case *stored)
{
    size_t elements = 0;
    EACH (values, stored->values)
        elements += values->width * values->rows;
    return elements;
}

/* Bit for bit, but any NaN equals any NaN. */
static bool is_same_case(const struct golden_case *a, const struct golden_case *b)
{
    EACH (values, a->values) {
        const struct values *other = find_alike(b->values, values);
        if (!other || compare_values(values, other, (struct lc_tolerance){0}).count)
            return false;
    }
    return a->values.count == b->values.count &&
           equal(settings_text(a->params), settings_text(b->params));
}

/* For a run that did not pass. Returns the error, or else sets the verdict's failure. */
static const char *record_fault(struct updater *updater, const struct outcome *outcome)
{
    const char *error = error_in(updater->kernel, outcome);
    if (!error)
        updater->verdict->failure = diagnose_failure(updater->request, updater->guest,
                                                     updater->kernel, NULL, NULL, outcome);
    return error;
}

/* Runs a stored case, and returns why it no longer fits, or NULL. If the spec has gained a
 * parameter or an input, a few values are tried for it, and the simplest is the last resort. */
static const char *complete_case(struct updater *updater, const struct golden_case *stored,
                                 struct outcome *outcome)
{
    struct single_case single = {.mode = LC_MODE_SIMPLEST};
    const char *misfit = run_stored_case(updater->guest, updater->kernel, stored, single, outcome);
    single.mode = LC_MODE_SAMPLE;
    for (uint32_t i = 0; i < SAMPLES && find_missing(stored, outcome, true); i++) {
        struct outcome drawn = {0};
        single.seed = (uint32_t)updater->file.cases.count % SAMPLES + i * SAMPLES;
        if (!run_stored_case(updater->guest, updater->kernel, stored, single, &drawn)) {
            *outcome = drawn;
            return NULL;
        }
    }
    return misfit;
}

static void note_loss(struct updater *updater, const struct golden_case *stored, const char *what)
{
    PUSH(updater->losses,
         format("%s:%d: dropped %s", shown_path(updater->file.path), stored->line, what));
    updater->is_changed = true;
}

/* Its comments stay where it was. */
static void drop_case(struct updater *updater, const struct golden_case *stored, const char *misfit)
{
    note_loss(updater, stored,
              format("the case%s%s, which no longer fits the spec: %s",
                     stored->params.count ? " " : "", settings_text(stored->params), misfit));
    const golden_cases kept = updater->file.cases;
    golden_comments *above =
        kept.count ? &kept.items[kept.count - 1].comments : &updater->file.opening_comments;
    EACH (comment, stored->comments)
        PUSH(*above, (struct golden_comment){
                         comment->text, .line_breaks = comment == stored->comments.items ? 2 : 1});
    if (stored->comments.count)
        PUSH(*above, (struct golden_comment){.text = "# (a case was dropped here)"});
}

/* The stored case with what the reference makes of it now. */
static struct golden_case refreshed(struct updater *updater, const struct golden_case *stored,
                                    const struct outcome *outcome)
{
    struct golden_case now = {.values = outcome->values, .comments = stored->comments};
    PUSH_ALL(now.params, stored->params);
    const settings drawn = settings_of(outcome, false);
    EACH (param, drawn)
        if (!find_setting(stored->params, param->name))
            PUSH(now.params, *param);
    EACH (values, stored->values)
        if (!find_alike(now.values, values))
            note_loss(updater, stored,
                      format("'%s', which the case no longer gives in that form", values->name));
    if (is_same_case(stored, &now))
        return *stored;
    updater->is_changed = true;
    return now;
}

/* Keeping the stored inputs makes a file outlive changes to the case generator, and makes its diff
 * show outputs alone. */
static const char *keep_cases(struct updater *updater, golden_cases old)
{
    EACH (stored, old) {
        struct outcome outcome = {0};
        const char *misfit = complete_case(updater, stored, &outcome);
        if (is_beyond_target(build_of(updater->guest), stored, &outcome))
            PUSH(updater->file.cases, *stored);
        else if (misfit)
            drop_case(updater, stored, misfit);
        else if (outcome.fault.kind == LC_PASS)
            PUSH(updater->file.cases, refreshed(updater, stored, &outcome));
        else
            return record_fault(updater, &outcome);
    }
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
    golden_cases *cases = &updater->file.cases;
    for (uint32_t sample = 0; sample < SAMPLES && cases->count < SAMPLES; sample++) {
        struct outcome outcome = {0};
        const enum lc_kind kind = draw_sample(updater, sample, &outcome);
        if (kind == LC_DROPPED && (cases->count > 0 || sample + 1 < SAMPLES))
            continue;
        if (kind != LC_PASS)
            return record_fault(updater, &outcome);

        const struct golden_case drawn = {.params = settings_of(&outcome, false),
                                          .values = outcome.values};
        size_t elements = elements_in(&drawn);
        bool is_new = true;
        EACH (other, *cases) {
            elements += elements_in(other);
            is_new &= !is_same_case(other, &drawn);
        }
        if (is_new && (elements <= ELEMENT_BUDGET || cases->count < FEWEST_CASES))
            PUSH(*cases, drawn);
    }
    return NULL;
}

static const char *keep_old_file(struct updater *updater)
{
    const char *path = updater->file.path, *copy = format("%s.old", path);
    for (int number = 2; exists(copy); number++)
        copy = format("%s.old%d", path, number);
    PUSH(updater->losses, format("the old file is kept as %s", shown_path(copy)));
    text old = {0};
    const char *error = try_read_file(path, MAX_GOLDEN_BYTES, &old);
    return error ? error : try_write_bytes(copy, old.items, old.count);
}

static const char *write_golden(struct updater *updater)
{
    const text contents = print_golden(&updater->file);
    if (contents.count > MAX_GOLDEN_BYTES)
        return format("%s: its cases make a golden file above the limit of %d MiB; allow smaller "
                      "sizes in the spec",
                      updater->kernel->name, MAX_GOLDEN_BYTES >> 20);
    const char *error = try_make_directories(directory_of(updater->file.path));
    if (!error && updater->losses.count)
        error = keep_old_file(updater);
    return error ? error : try_write_bytes(updater->file.path, contents.items, contents.count);
}

static const char *update_file(struct updater *updater, const char *path)
{
    const bool is_new = !exists(path);
    const struct golden_file old = is_new ? (struct golden_file){.path = path} : read_golden(path);
    if (old.error && !old.is_miscounted)
        return old.error;
    struct golden_file *file = &updater->file;
    *file = old;
    file->kernel = updater->kernel->name;
    file->writer = writer_name(build_of(updater->guest));
    file->cases = (golden_cases){0};
    updater->is_changed = is_new || old.is_miscounted || !equal(old.kernel, file->kernel);

    struct verdict *verdict = updater->verdict;
    const char *error = keep_cases(updater, old.cases);
    const bool lacks_cases = file->cases.count == 0 || file->cases.count < old.cases.count;
    if (!error && !verdict->failure && lacks_cases)
        error = draw_cases(updater);
    if (error || verdict->failure)
        return error;
    bool observes = false;
    EACH (stored, file->cases)
        observes |= has_output(stored);
    if (!observes)
        return error_in(
            updater->kernel,
            &(struct outcome){.fault = {.kind = LC_BAD_SPEC, .cause = LC_OBSERVES_NOTHING}});
    verdict->cases = file->cases.count;
    verdict->change = is_new ? "added" : updater->is_changed ? "changed" : "unchanged";
    return updater->is_changed ? write_golden(updater) : NULL;
}

const char *update_golden(const struct request *request, struct guest *guest,
                          struct verdict *verdict, strings *notes)
{
    struct updater updater = {
        .request = request, .guest = guest, .kernel = verdict->kernel, .verdict = verdict};
    const char *error = update_file(&updater, golden_path(verdict->kernel));
    if (error || verdict->failure)
        stop_guest(guest);
    else
        PUSH_ALL(*notes, updater.losses);
    return error;
}
