#include "ninja.h"

#include <stdlib.h>
#include <string.h>

#include "../base/file.h"
#include "../base/process.h"
#include "../project/flags.h"
#include "../target/tool.h"

static const char status_prefix[] = "lanecheck-step ";

static const char *escaped(const char *raw)
{
    if (strpbrk(raw, "\r\n"))
        die("a path or flag holds a line break, which Ninja cannot express: %s", raw);
    text safe = {0};
    for (; *raw; raw++) {
        if (strchr("$ :|", *raw))
            append_bytes(&safe, "$", 1);
        append_bytes(&safe, *raw == '|' ? "{bar}" : raw, *raw == '|' ? strlen("{bar}") : 1);
    }
    return text_of(&safe);
}

/* Linux limits one argument, and so a shell's command, to 128 KiB. */
static const char *command_line(const struct step *step)
{
    if (!step->is_long)
        return shell_line(step->command);
    const char *path = format("%s.arguments", step->output);
    write_file(path, response_file_text((strings){.items = step->command.items + 1,
                                                  .count = step->command.count - 1}));
    return format("%s @%s", shell_word(step->command.items[0]), shell_word(path));
}

const char *write_ninja_file(const char *directory, step_list steps)
{
    text file = {0};
    append(&file, "bar = |\nbuilddir = %s\nrule run\n  command = $line\n", escaped(directory));
    for (size_t i = 0; i < steps.count; i++)
        append(&file, "build %s: run\n  line = %s\n  description = %zu\n",
               escaped(steps.items[i]->output), escaped(command_line(steps.items[i])), i);
    const char *path = resolve_path(directory, "lanecheck.ninja");
    write_file(path, text_of(&file));
    return path;
}

/* When a step ends, Ninja prints its status; then, if it failed, "FAILED" and its command; then its
 * messages. */
struct progress {
    step_list steps;
    bool is_quiet;
    void (*finished)(const struct step *step, void *context);
    void *context;
    struct step *step;
    bool is_command_next;
};

static void close_step(const struct progress *progress)
{
    if (progress->step && !progress->step->has_failed)
        progress->finished(progress->step, progress->context);
}

static void handle_line(void *context, char *line)
{
    struct progress *progress = context;
    if (starts_with(line, status_prefix)) {
        close_step(progress);
        char *rest;
        const size_t done = strtoul(line + strlen(status_prefix), &rest, 10);
        const size_t index = strtoul(rest, NULL, 10);
        progress->step = index < progress->steps.count ? progress->steps.items[index] : NULL;
        show_progress("building", done, progress->steps.count);
    } else if (progress->step && starts_with(line, "FAILED: ")) {
        progress->step->has_failed = progress->is_command_next = true;
    } else if (progress->is_command_next) {
        progress->is_command_next = false;
    } else if (!starts_with(line, "ninja: build stopped")) {
        if (progress->step)
            append(&progress->step->messages, "%s\n", line);
        if (!progress->is_quiet || !progress->step)
            relay(line);
    }
}

bool run_ninja(const char *file, step_list steps, struct ninja_options options,
               void (*finished)(const struct step *step, void *context), void *context)
{
    /* Ninja runs here, not in the build directory, so that the user's relative flags hold. */
    strings command = {0};
    ADD(&command, require_tool(find_tool("ninja", "ninja-build")), "-f", file,
        format("-j%u", options.jobs), options.keeps_going ? "-k0" : "-k1");
    setenv("NINJA_STATUS", format("%s%%f ", status_prefix), 1);
    unsetenv("CLICOLOR_FORCE"); /* it would colour the words that are parsed */
    struct launch launch = launch_of(command);
    launch.needs_warning = true;
    struct progress progress = {
        .steps = steps, .is_quiet = options.is_quiet, .finished = finished, .context = context};
    const bool succeeded = run_lines(launch, handle_line, &progress);
    close_step(&progress);
    clear_progress();
    return succeeded;
}
