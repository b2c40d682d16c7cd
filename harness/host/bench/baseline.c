#include "baseline.h"

#include <stdlib.h>
#include <string.h>

#include "../base/file.h"

enum { MAX_BASELINE_BYTES = 64 << 20 };

static const char *label_of(const struct stored_row *row, json_t *params)
{
    strings pairs = {0};
    const char *name;
    json_t *value;
    json_object_foreach(params, name, value)
        PUSH(pairs, format("%s=%s", name, json_dumps(value, JSON_ENCODE_ANY)));
    SORT(pairs, compare_strings);
    return intern(format("%s of %s%s%s on %s%s, %s -%s", row->variant, row->kernel,
                         pairs.count ? " with " : "", join(pairs, ","), row->target,
                         row->vector_bits ? format(" at %lld bits", row->vector_bits) : "",
                         row->compiler, row->opt));
}

/* Returns what is wrong with it, or NULL. */
static const char *read_row(json_t *object, struct stored_row *row)
{
    json_t *params, *cycles, *core;
    json_error_t error;
    *row = (struct stored_row){.object = object};
    if (json_unpack_ex(object, &error, 0, "{s:s, s:s, s:s, s:s, s:s, s:o, s?I, s:I, s:o, s:o}",
                       "target", &row->target, "compiler", &row->compiler, "opt", &row->opt,
                       "kernel", &row->kernel, "variant", &row->variant, "params", &params,
                       "vector_bits", &row->vector_bits, "instructions", &row->instructions,
                       "cycles", &cycles, "core", &core) != 0)
        return intern(error.text);
    if (!json_is_object(params) || row->instructions <= 0 ||
        !(json_is_null(cycles) || json_integer_value(cycles) > 0))
        return "its params, instructions or cycles make no sense";
    row->cycles = json_integer_value(cycles);
    row->core = json_string_value(core);
    row->model = json_string_value(json_object_get(object, "model"));
    row->why_no_cycles = "the model gave none";
    row->label = label_of(row, params);
    return NULL;
}

/* Jansson keeps no positions, but it says how far it read, and so can step over the rows. */
static int line_of_row(const char *contents, size_t index)
{
    const char *key = strstr(contents, "\"results\"");
    const char *at = key ? strchr(key, '[') : NULL;
    at = at ? at + 1 + strspn(at + 1, " \t\r\n") : NULL;
    for (json_error_t error; at && index--;
         at += error.position + strspn(at + error.position, ", \t\r\n"))
        json_decref(json_loads(at, JSON_DISABLE_EOF_CHECK | JSON_DECODE_ANY, &error));
    int line = 1;
    for (const char *c = contents; at && c < at; c++)
        line += *c == '\n';
    return line;
}

const char *parse_baseline(const char *path, const char *contents, struct baseline *baseline)
{
    static const char remedy[] = "restore the file, or write it anew with 'lanecheck bench --save'";
    json_error_t error;
    json_t *document = json_loads(contents, JSON_REJECT_DUPLICATES, &error);
    if (!document)
        return format("%s:%d: %s; %s", path, error.line > 0 ? error.line : 1, error.text, remedy);
    const json_int_t version = json_integer_value(json_object_get(document, "version"));
    if (version > 1)
        return format("%s:1: this lanecheck reads format version 1, not %lld; upgrade lanecheck",
                      path, version);

    *baseline = (struct baseline){.name = path, .tools = json_object_get(document, "tools")};
    json_t *rows = json_object_get(document, "results");
    if (version != 1 || !json_is_object(baseline->tools) || !json_is_array(rows))
        return format("%s:1: this is not a baseline, which has a version, tools and results; %s",
                      path, remedy);

    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *object = json_array_get(rows, i);
        if (json_object_get(object, "fault")) /* a report's failed row has no figures */
            continue;
        struct stored_row row;
        const char *problem = read_row(object, &row);
        if (problem)
            return format("%s:%d: a row is damaged (%s); %s", path, line_of_row(contents, i),
                          problem, remedy);
        PUSH(baseline->rows, row);
    }
    return NULL;
}

const char *read_baseline(const char *path, struct baseline *baseline)
{
    const text contents = read_text_file(path, MAX_BASELINE_BYTES);
    return parse_baseline(path, text_of(&contents), baseline);
}

json_t *json_tools(const struct bench_results *results)
{
    json_t *tools = json_object();
    EACH (tool, results->tools)
        json_put(tools, tool->name, json_text(tool->version));
    return tools;
}

json_t *json_costs(const struct row *row)
{
    json_t *object = json_row(row->verdict.build, row->verdict.kernel->name, row->name);
    if (row->verdict.vector_bits)
        json_put(object, "vector_bits", json_count(row->verdict.vector_bits));
    json_put(object, "params", json_params(row->params));
    json_put(object, "instructions",
             row->instructions ? json_count(row->instructions) : json_null());
    json_put(object, "cycles", has_cycles(row) ? json_count(row->estimate.cycles) : json_null());
    json_put(object, "core", json_text(row->estimate.core));
    json_put(object, "model", json_text(row->estimate.model));
    return object;
}

struct baseline baseline_of(const struct bench_results *results)
{
    struct baseline run = {.tools = json_tools(results)};
    EACH (row, results->rows) {
        struct stored_row stored;
        if (read_row(json_costs(row), &stored))
            continue;
        stored.error = row->estimate.error;
        stored.source = row;
        stored.why_no_cycles = row->estimate.why_none;
        PUSH(run.rows, stored);
    }
    return run;
}

struct scope scope_of(const struct session *session, const struct baseline *run,
                      const struct bench_results *results)
{
    struct scope scope = {.request = session->request, .run = run};
    EACH (build, session->builds)
        EACH (kernel, (*build)->kernels)
            add_unique(&scope.kernels, kernel->name);
    EACH (row, results->rows)
        if (row->verdict.failure)
            add_unique(&scope.failed, row->verdict.kernel->name);
    return scope;
}

/* A stored kernel that this run lacks may just be in another directory. It is known to be gone only
 * if the run covered the directory that holds the baseline. */
static bool covers_directory(const struct request *request, const char *baseline_path)
{
    const char *directory = real_path(directory_of(baseline_path));
    EACH (path, request->paths)
        if (is_beneath(directory, real_path(*path)))
            return true;
    return false;
}

bool is_in_scope(const struct scope *scope, const struct baseline *stored,
                 const struct stored_row *row)
{
    const struct request *request = scope->request;
    if (stored->is_revision)
        return !contains(scope->failed, row->kernel);
    bool is_built = false;
    EACH (other, scope->run->rows)
        is_built =
            is_built || (equal(other->target, row->target) &&
                         equal(other->compiler, row->compiler) && equal(other->opt, row->opt) &&
                         other->vector_bits == row->vector_bits && equal(other->core, row->core));
    return is_built && !request->settings.count && matches(request->kernels, row->kernel) &&
           matches(request->variants, row->variant) && !contains(scope->failed, row->kernel) &&
           (contains(scope->kernels, row->kernel) || covers_directory(request, stored->name));
}

const struct stored_row **match_rows(const struct baseline *stored, const struct baseline *run,
                                     bool any_core)
{
    const struct stored_row **partners =
        (const struct stored_row **)allocate(run->rows.count * sizeof(struct stored_row *));
    bool *is_taken = allocate(stored->rows.count * sizeof *is_taken);
    for (int pass = 0; pass <= any_core; pass++) {
        for (size_t i = 0; i < run->rows.count; i++) {
            const struct stored_row *row = &run->rows.items[i];
            for (size_t at = 0; !partners[i] && at < stored->rows.count; at++) {
                const struct stored_row *other = &stored->rows.items[at];
                if (other->label == row->label && !is_taken[at] &&
                    (pass || equal(other->core, row->core))) {
                    partners[i] = other;
                    is_taken[at] = true;
                }
            }
        }
    }
    free(is_taken);
    return partners;
}

/* One row per line, each where the row that it replaces stood, so that a diff shows what changed.
 */
const char *merged_baseline(const struct baseline *stored, const struct scope *scope)
{
    const struct baseline *run = scope->run;
    const struct stored_row **partners = match_rows(stored, run, false);
    strings lines = {0};
    size_t written = 0;
    EACH (row, stored->rows) {
        size_t successor = 0;
        while (successor < run->rows.count && partners[successor] != row)
            successor++;
        const bool is_replaced = successor < run->rows.count;
        for (; is_replaced && written <= successor; written++)
            PUSH(lines, json_dumps(run->rows.items[written].object, JSON_COMPACT));
        if (!is_replaced && !is_in_scope(scope, stored, row))
            PUSH(lines, json_dumps(row->object, JSON_COMPACT));
    }
    for (; written < run->rows.count; written++)
        PUSH(lines, json_dumps(run->rows.items[written].object, JSON_COMPACT));
    free((void *)partners);

    json_t *tools = lines.count > run->rows.count ? json_copy(stored->tools) : json_object();
    json_object_update(tools, run->tools);
    return format("{\"version\": 1,\n \"tools\": %s,\n \"results\": [\n%s\n]}\n",
                  json_dumps(tools, 0), join(lines, ",\n"));
}

static void keep_unreadable(const char *path, text contents, const char *problem)
{
    const char *copy = format("%s.unreadable", path);
    for (int number = 2; exists(copy); number++)
        copy = format("%s.unreadable-%d", path, number);
    write_bytes(copy, contents.items, contents.count);
    note("%.*s; the file is kept as %s", (int)(strrchr(problem, ';') - problem), problem, copy);
}

void save_baseline(const char *path, const struct scope *scope)
{
    if (scope->run->rows.count == 0)
        die("%s was not written, because no row has counts", path);
    struct baseline stored = {0};
    const text contents = is_file(path) ? read_file(path, MAX_BASELINE_BYTES) : (text){0};
    const char *problem = contents.count ? read_baseline(path, &stored) : NULL;
    if (problem) {
        keep_unreadable(path, contents, problem);
        stored = (struct baseline){0};
    }
    make_directories(directory_of(path));
    write_file(path, merged_baseline(&stored, scope));
}
