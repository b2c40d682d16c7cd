#include "stage.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../base/file.h"
#include "../base/table.h"
#include "receipt.h"

enum { MAX_SHARED_BYTES = 64 << 20 };

/* A shared step's place in the user's cache, or NULL. The receipt beside it vouches for the object
 * and its sources alike, so a damaged, outdated or half-replaced entry is merely not fresh. */
static const char *cached_path(const struct step *step)
{
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (!cache || *cache != '/')
        cache = home && *home == '/' ? resolve_path(home, ".cache") : NULL;
    if (!cache || !step->is_shared)
        return NULL;
    return format("%s/lanecheck/%s-%016" PRIx64 ".o", cache, stem_of(step->inputs.items[0]),
                  hash_pair(hash_command(step), step->tools));
}

static bool copy_file(const char *from, const char *to)
{
    text contents = {0};
    return !try_read_file(from, MAX_SHARED_BYTES, &contents) &&
           !try_make_directories(directory_of(to)) &&
           !try_write_bytes(to, contents.items, contents.count);
}

static bool copy_with_receipt(const char *from, const char *to)
{
    return copy_file(from, to) && copy_file(receipt_path(from), receipt_path(to));
}

static bool is_up_to_date(const struct step *step)
{
    const char *cached = cached_path(step);
    return is_fresh(step) || (cached && copy_with_receipt(cached, step->output) && is_fresh(step));
}

struct run {
    const char *directory;
    int64_t start;
};

static void record(const struct step *step, void *context)
{
    const struct run *run = context;
    if (write_receipt(step, run->directory, run->start) && cached_path(step))
        copy_with_receipt(step->output, cached_path(step));
}

static void clear_outputs(const struct step *step)
{
    make_directories(directory_of(step->output));
    const char *const paths[] = {receipt_path(step->output), step->output, step->compiler_list,
                                 step->assembler_list, step->linker_list};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        if (paths[i])
            unlink(paths[i]);
}

static const char *first_complaint(const char *messages)
{
    const strings lines = split(messages, "\n");
    EACH (line, lines)
        if (strcasestr(*line, "error") || strstr(*line, "undefined") || strstr(*line, "multiple"))
            return *line;
    return lines.count ? lines.items[0] : "it gave no reason";
}

static const char *failure_of(const struct step *step, bool was_quiet)
{
    const char *messages = text_of(&step->messages);
    const char *failure = format("could not %s%s", step->description,
                                 was_quiet ? format(" (%s)", first_complaint(messages)) : "");
    EACH (advice, step->advice)
        if (strstr(messages, advice->symptom))
            return format("%s; %s", failure, advice->remedy);
    return failure;
}

const char *run_stage(step_list steps, struct ninja_options options)
{
    step_list stale = {0};
    struct table outputs = {0};
    EACH (step, steps) {
        if (add_key(&outputs, (*step)->output) && !is_up_to_date(*step)) {
            clear_outputs(*step);
            PUSH(stale, *step);
        }
    }
    if (stale.count == 0)
        return NULL;

    const char *file = write_ninja_file(options.directory, stale);
    struct run run = {options.directory, state_of(file).changed};
    forget_files();
    if (run_ninja(file, stale, options, record, &run))
        return NULL;
    EACH (step, stale)
        if ((*step)->has_failed)
            return failure_of(*step, options.is_quiet);
    return "could not run Ninja";
}
