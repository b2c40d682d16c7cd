/* Finds sources in directories. */
#pragma once

#include "../base/table.h"

struct search {
    strings files, directories;
    struct table visited; /* both of those; it also stops a loop of links */
};

/* Adds a file, or the sources beneath a directory. */
void find_files(const char *path, struct search *search);

/* A symbolic link to a file keeps its own name, since names select files. */
const char *absolute_path(const char *path);

bool directory_holds(const char *directory, const char *name);

/* Whether a C file's text speaks of lanecheck's header or macros. Only the preprocessor can tell a
 * spec for certain; this is for files that would otherwise not be looked at. */
bool may_be_spec(const char *path);

/* What a name or a pattern matches: sources, objects, archives and directories. */
strings paths_matching(const char *directory, const char *pattern);
/* The same, with each directory's sources in its place. */
strings files_named(const char *directory, const char *pattern);
