/* Reads golden files. One that is damaged has `error`, and only what precedes the damage. */
#pragma once

#include "format.h"

struct golden_file read_golden(const char *path);

/* `contents` has a NUL after its `bytes`. */
struct golden_file parse_golden(const char *path, const char *contents, size_t bytes);
