#include <stdio.h>
#include <string.h>

#include "../result/json.h"
#include "commands.h"

static json_t *json_lengths(length_list lengths)
{
    json_t *array = json_array();
    EACH (bits, lengths)
        json_array_append_new(array, json_count(*bits));
    return array;
}

static json_t *json_target(const struct target *target)
{
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:b}", "name",
                     json_text(target->name), "features", json_texts(target->features), "toolchain",
                     json_text(target->toolchain), "cpu", json_text(target->cpu), "board",
                     json_text(target->board), "vector_bits", json_lengths(target->vector_bits),
                     "streaming_bits", json_lengths(target->streaming_bits), "core",
                     json_text(target->core), "default", target->is_default);
}

static void print_row(const char *name, const char *is_default, const char *model,
                      const char *runs_on, const char *features)
{
    const char *start = format("%-13s %-8s %-12s", name, is_default, model),
               *whole = format("%s %-32s %s", start, runs_on, features);
    if ((int)strlen(whole) <= output_columns())
        puts(whole);
    else
        printf("%s %s\n%14s%s\n", start, runs_on, "", features);
}

static void append_range(text *line, const char *kind, length_list lengths)
{
    if (lengths.count)
        append(line, ", %s %u", kind, lengths.items[0]);
    if (lengths.count > 1)
        append(line, "..%u", lengths.items[lengths.count - 1]);
}

static void print_target(const struct target *target)
{
    text runs_on = {0};
    if (target->cpu)
        append(&runs_on, "%s%s", target->cpu, target->board ? ", or " : "");
    if (target->board)
        append(&runs_on, "board %s", target->board);
    if (target->remote.count)
        append(&runs_on, "%s%s", runs_on.count ? ", through " : "", shell_line(target->remote));
    if (runs_on.count == 0)
        append(&runs_on, "this machine");
    append_range(&runs_on, "vector bits", target->vector_bits);
    append_range(&runs_on, "streaming bits", target->streaming_bits);
    print_row(target->name, target->is_default ? "yes" : "no", target->core ? target->core : "-",
              text_of(&runs_on), target->features.count ? join(target->features, " ") : "-");
}

int targets_command(const struct request *request)
{
    const target_list targets = find_targets(request->targets);
    if (equal(request->format, "json")) {
        json_t *items = json_array();
        EACH (target, targets)
            json_array_append_new(items, json_target(*target));
        print_document(json_pack("{s:o}", "targets", items));
    } else {
        print_row("target", "default", "cycle model", "runs on", "features");
        EACH (target, targets)
            print_target(*target);
    }
    return EXIT_PASSED;
}
