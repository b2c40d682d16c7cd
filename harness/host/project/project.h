/* The user's files, and the lanecheck.ini files among them. */
#pragma once

#include "../base/ini_file.h"
#include "../base/table.h"
#include "../target/target.h"

/* One lanecheck.ini. It covers the files beneath its directory, and those it names. */
struct project_file {
    const char *directory;
    ini_entries entries;
    target_list targets;
    strings named; /* by `sources`, `reference` and `twin`, in any section */
    struct table is_named;
    bool is_outside; /* of the paths: it lies above one, or above a file that another names */
};

struct project {
    strings paths;              /* absolute */
    strings files, directories; /* found under them */
    struct table is_own;        /* those files, and those that a lanecheck.ini among them names */
    LIST(struct project_file) inis;
    bool follows_targets; /* a file is built only for the `targets` that cover it */
    strings only;         /* if there are any, no other file is built */
};

struct project load_project(strings paths);

/* Where `bench --against` puts an older copy of the project. No lanecheck.ini above it counts. */
#define REVISION_DIRECTORY ".lanecheck-revision"

/* Call when all targets are known. Dies on a section that names no target or feature. */
void check_sections(const struct project *project);

/* Whether the entry's section holds for the target. */
bool applies(const struct ini_entry *entry, const struct target *target);

/* The nearest at or above the path that has `targets`, or NULL. */
const struct project_file *ini_with_targets(const struct project *project, const char *path);

/* The targets that `targets` keys hold the file to. Empty if none does. */
target_list targets_of_file(const struct project *project, const char *file);

/* Whether the spec lies beneath it, or is one that it names. */
bool covers_spec(const struct project_file *ini, const char *spec);

/* The entries with this key for the target, in the nearest lanecheck.ini of the spec's that has
 * any. */
ini_entries nearest_entries(const struct project *project, const char *key, const char *spec,
                            const struct target *target);

/* Why a row is unchecked. `allow` takes these names as well as those of warnings. */
enum reason { REASON_VACUOUS, REASON_INCOMPLETE, REASON_NO_TARGET, REASONS };
extern const char *const reason_names[REASONS];

/* Whether a lanecheck.ini that covers the spec allows this on the target, or on any for NULL. */
bool is_allowed(const struct project *project, const char *name, const char *spec,
                const struct target *target);
