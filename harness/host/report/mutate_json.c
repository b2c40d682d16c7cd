#include "report.h"

static json_t *json_survivor(const struct survivor *survivor)
{
    const struct mutation *mutation = &survivor->mutation;
    const struct instruction *original = mutation->substitute.original;
    json_t *object = json_object();
    json_put_location(object, survivor->location);
    json_put(object, "function", json_text(mutation->function->name));
    json_put(object, "offset", json_count(original->address - mutation->function->start));
    json_put(object, "change", json_text(change_name(mutation->change)));
    json_put(object, "before", json_text(instruction_text(original)));
    json_put(object, "after", json_text(mutation->after));
    json_put(object, "ran", json_boolean(survivor->has_run));
    return object;
}

static json_t *json_score(const struct score *score)
{
    const struct verdict *verdict = &score->verdict;
    json_t *row = json_row(verdict->build, verdict->kernel->name, verdict->function->name);
    json_put_status(row, verdict);
    json_put(row, "mutants", json_count(score->mutants));
    json_put(row, "killed", json_count(score->killed));
    json_t *survivors = json_array();
    EACH (survivor, score->survivors)
        json_array_append_new(survivors, json_survivor(survivor));
    json_put(row, "survivors", survivors);
    if (verdict->failure)
        json_put(row, "fault", json_failure(verdict->failure));
    return row;
}

void report_scores_json(score_list scores, uint32_t seed)
{
    json_t *rows = json_array();
    EACH (score, scores)
        json_array_append_new(rows, json_score(score));
    print_document(json_pack("{s:o, s:o}", "results", rows, "seed", json_count(seed)));
}
