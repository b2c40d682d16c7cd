/* A line is `KEY CHECKSUM JSON`, and the latest to be used comes first. */
#include "store.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../base/file.h"
#include "../base/table.h"

enum { DIGITS = 16, JSON_START = 2 * (DIGITS + 1) };

struct result_store {
    const char *path;
    strings old_keys, used_keys;
    struct table results; /* the JSON text for each key, or "" if it was removed */
};

static const char *key_text(uint64_t key)
{
    return format("%016" PRIx64, key);
}

static const char *line_of(const char *key, const char *result)
{
    return format("%s %s %s", key, key_text(hash_pair(hash_text(key), hash_text(result))), result);
}

struct result_store *open_store(const char *build_directory)
{
    struct result_store *opened = allocate(sizeof *opened);
    opened->path = resolve_path(build_directory, "results.cache");
    text contents = {0};
    if (!is_file(opened->path) || try_read_file(opened->path, MAX_STORE_BYTES, &contents))
        return opened;
    const strings lines = split(text_of(&contents), "\n");
    EACH (line, lines) {
        const char *key = strlen(*line) > JSON_START ? trimmed(*line, DIGITS) : NULL;
        if (key && equal(*line, line_of(key, *line + JSON_START))) {
            PUSH(opened->old_keys, key);
            store(&opened->results, key, *line + JSON_START);
        }
    }
    free(contents.items);
    return opened;
}

json_t *find_result(struct result_store *from, uint64_t key)
{
    const char *result = look_up(&from->results, key_text(key));
    PUSH(from->used_keys, key_text(key));
    return result ? json_loads(result, 0, NULL) : NULL;
}

void put_result(struct result_store *to, uint64_t key, const json_t *result)
{
    const char *written = result ? json_dumps(result, JSON_COMPACT) : NULL;
    store(&to->results, key_text(key), written ? written : "");
    PUSH(to->used_keys, key_text(key));
}

void save_store(const struct result_store *saved)
{
    strings keys = COPY_OF(saved->used_keys);
    PUSH_ALL(keys, saved->old_keys);
    keys = distinct(keys);
    text contents = {0};
    EACH (key, keys) {
        const char *result = look_up(&saved->results, *key);
        if (!result || !*result)
            continue;
        if (contents.count + JSON_START + strlen(result) >= MAX_STORE_BYTES)
            break;
        append(&contents, "%s\n", line_of(*key, result));
    }
    /* The old file may hold a pass that this run has disproved. */
    if (try_write_bytes(saved->path, text_of(&contents), contents.count))
        unlink(saved->path);
    free(contents.items);
}
