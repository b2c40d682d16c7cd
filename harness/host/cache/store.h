/* The file of kept results, in the build directory. Each has a key, and a checksum that a damaged
 * one fails. When the file is full, those that were used longest ago go. For one thread. */
#pragma once

#include <jansson.h>

#include "../base/text.h"

enum { MAX_STORE_BYTES = 16 << 20 };

struct result_store;

/* A file that cannot be read is an empty store. */
struct result_store *open_store(const char *build_directory);

/* NULL if there is none. */
json_t *find_result(struct result_store *store, uint64_t key);
/* NULL removes it. */
void put_result(struct result_store *store, uint64_t key, const json_t *result);

/* If it cannot be written, the next run only takes longer. */
void save_store(const struct result_store *store);
