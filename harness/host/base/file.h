/* Files and paths. What fails here is fatal, and the message names the path. A try_ function
 * returns that message instead, or NULL. */
#pragma once

#include "text.h"

bool exists(const char *path);
bool is_directory(const char *path);
bool is_file(const char *path);

struct file_state {
    uint64_t size;
    int64_t changed;     /* in nanoseconds; no program can set it back */
    const char *version; /* differs after any change; "" if it is not a regular file */
};

struct file_state state_of(const char *path);

/* Of its size and its contents, up to about `max_bytes`. 0 if it cannot be opened. */
uint64_t hash_file(const char *path, size_t max_bytes);

bool is_beneath(const char *path, const char *directory);
const char *directory_of(const char *path);
const char *name_of(const char *path);
const char *stem_of(const char *path);

/* Absolute and without links; the file must exist. */
const char *real_path(const char *path);

const char *working_directory(void);

/* Relative to the working directory, if it lies beneath. */
const char *shown_path(const char *path);
const char *resolve_path(const char *directory, const char *path);

/* The way from one absolute path to another, such as ../src/fir.c. */
const char *relative_path(const char *directory, const char *path);

/* The names in a directory, sorted, without hidden ones. */
strings list_directory(const char *path);

/* The paths that a shell's pattern matches, which may have {a,b} too. */
strings files_matching(const char *directory, const char *pattern);

void make_directories(const char *path);
const char *try_make_directories(const char *path);

/* Refuses a file above `max_bytes`. */
text read_file(const char *path, size_t max_bytes);
const char *try_read_file(const char *path, size_t max_bytes, text *contents);

/* The same without a UTF-8 byte-order mark. */
text read_text_file(const char *path, size_t max_bytes);

/* By rename, so that a reader finds the old contents or the new. It writes through symbolic
 * links, and the file keeps its mode. */
void write_file(const char *path, const char *contents);
void write_bytes(const char *path, const char *bytes, size_t count);
const char *try_write_bytes(const char *path, const char *bytes, size_t count);

/* One for the whole run, removed at exit. */
const char *temporary_directory(void);

/* The directory that holds harness/ and targets/, found from the executable. */
const char *data_directory(void);
