#include "step.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "../base/file.h"
#include "../base/parallel.h"
#include "../base/process.h"
#include "../base/table.h"
#include "../project/flags.h"
#include "cache.h"
#include "receipt.h"

/* Linux allows at least twice this for a command and its environment. */
enum { MAX_COMMAND_BYTES = 64 << 10 };

/* One mistake in a header may fail every file. */
enum { MOST_SHOWN_FAILURES = 3 };

struct work {
    step_list steps;
    struct build_options options;
    int64_t start;
    pthread_mutex_t receipts_lock;
    atomic_uint failures;
};

static bool run_command(const struct step *step, strings command, text *messages)
{
    const char *arguments = response_file_text(rest_of(command));
    if (strlen(arguments) <= MAX_COMMAND_BYTES)
        return run_tool(command, step->stdout_path, messages);

    const char *path = format("%s.arguments", step->output);
    const char *error = try_write_bytes(path, arguments, strlen(arguments));
    if (error)
        append(messages, "%s\n", error);
    strings shorter = {0};
    ADD(&shorter, command.items[0], format("@%s", path));
    return !error && run_tool(shorter, step->stdout_path, messages);
}

static const char *first_error_in(const char *messages)
{
    const strings lines = split(messages, "\n");
    EACH (line, lines)
        if (strcasestr(*line, "error:") || strstr(*line, "undefined") || strstr(*line, "multiple"))
            return *line;
    return lines.count ? lines.items[0] : "it gave no reason";
}

static const char *error_of(const struct step *step, const char *messages, bool is_quiet)
{
    strings parts = {0};
    PUSH(parts, format("could not %s%s", step->description,
                       is_quiet ? format(" (%s)", first_error_in(messages)) : ""));
    EACH (advice, step->advice)
        if (strstr(messages, advice->symptom))
            add_unique(&parts, advice->remedy);
    return join(parts, "; ");
}

static const char *run_step(void *context, size_t job)
{
    struct work *work = context;
    struct step *step = work->steps.items[job];
    name_progress(step->description);
    text messages = {0};
    step->has_failed = !run_command(step, step->command, &messages);
    if (step->has_failed && step->fallback.count) {
        messages.count = 0;
        step->has_unlisted_inputs = true;
        step->has_failed = !run_command(step, step->fallback, &messages);
    }
    if (step->dumps_messages)
        try_write_bytes(step->dump_path, text_of(&messages), strlen(text_of(&messages)));
    const bool is_error = step->has_failed && !step->may_fail;
    const unsigned earlier_failures = is_error ? work->failures++ : 0;
    if (!work->options.is_quiet && !step->may_fail && messages.count &&
        earlier_failures < MOST_SHOWN_FAILURES)
        relay(format("%.*s", (int)messages.count - 1, messages.items));
    if (step->has_failed) {
        step->first_error = first_error_in(text_of(&messages));
        step->error = is_error ? error_of(step, text_of(&messages), work->options.is_quiet) : NULL;
        return step->lets_others_run ? NULL : step->error;
    }

    pthread_mutex_lock(&work->receipts_lock);
    if (write_receipt(step, work->options.directory, work->start) && step->is_shared)
        copy_to_cache(step);
    pthread_mutex_unlock(&work->receipts_lock);
    return NULL;
}

static void remove_outputs(const struct step *step)
{
    const char *const paths[] = {receipt_path(step->output), step->output, step->compiler_list,
                                 step->assembler_list};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        if (paths[i])
            unlink(paths[i]);
}

const char *run_steps(step_list steps, struct build_options options)
{
    struct work work = {.options = options, .receipts_lock = PTHREAD_MUTEX_INITIALIZER};
    struct table by_output = {0};
    EACH (each, steps) {
        struct step *step = *each;
        if (look_up(&by_output, step->output))
            continue;
        store(&by_output, step->output, step);
        if (is_fresh(step) || (step->is_shared && copy_from_cache(step)))
            continue;
        make_directories(directory_of(step->output));
        remove_outputs(step);
        if (step->dump_path)
            write_file(step->dump_path, "");
        PUSH(work.steps, step);
    }
    if (work.steps.count == 0)
        return NULL;

    /* The time comes from a file, since a file server has a clock of its own. */
    const char *clock = resolve_path(options.directory, "lanecheck.start");
    write_file(clock, "");
    work.start = state_of(clock).changed;
    const char *error = run_jobs("building", work.steps.count, options.jobs, run_step, &work);
    EACH (step, steps) {
        const struct step *first = look_up(&by_output, (*step)->output);
        error = error ? error : first->error;
        (*step)->has_failed = first->has_failed;
        (*step)->first_error = first->first_error;
        (*step)->has_unlisted_inputs = first->has_unlisted_inputs;
    }
    return error;
}
