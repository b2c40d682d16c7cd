/* The user's files, and the lanecheck.ini files among them. */
#pragma once

#include "../base/ini_file.h"
#include "../target/target.h"

/* One lanecheck.ini. It covers the files beneath its directory, and those it names. */
struct project_file {
    const char *directory;
    ini_entries entries;
};

struct project {
    strings paths;              /* absolute */
    strings files, directories; /* found under them */
    LIST(struct project_file) inis;
    target_list targets; /* those that a lanecheck.ini lists */
    strings allow;       /* the warnings that any of them allows anywhere */
};

struct project load_project(strings paths);

/* Call when all targets are known. Dies on a section that names no target or feature. */
void check_sections(const struct project *project);

/* Whether the entry's section holds for the target. */
bool applies(const struct ini_entry *entry, const struct target *target);

/* What a name or a pattern matches: sources, objects, archives and directories. */
strings paths_matching(const char *directory, const char *pattern);

/* The same, with each directory's sources in its place. */
strings files_named(const struct project_file *ini, const char *word);

/* Whether a lanecheck.ini that covers the spec silences the warning on this target. */
bool is_allowed(const struct project *project, const char *warning, const char *spec,
                const struct target *target);

/* A file of this name marks a build directory, which holds no sources. */
extern const char build_directory_marker[];
