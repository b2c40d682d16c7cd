#include "cache.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

#include "../base/file.h"
#include "receipt.h"

enum { MAX_CACHE_BYTES = 64 << 20 };

/* Of the guest's sources, so that two versions of lanecheck do not replace each other's entries. */
static uint64_t hash_guest(void)
{
    static uint64_t hash;
    if (!hash) {
        const strings files = files_matching(resolve_path(data_directory(), "harness"),
                                             "{include,model,generate,guest}/{,*/}*.[ch]");
        EACH (file, files)
            hash = hash_pair(hash, content_hash(*file));
    }
    return hash;
}

static const char *entry_name(const struct step *step)
{
    return format("%s-%016" PRIx64 ".o", stem_of(step->inputs.items[0]),
                  hash_pair(hash_command(step), hash_guest()));
}

/* NULL if the user has no place for a cache. */
static const char *entry_path(const struct step *step)
{
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (!cache || *cache != '/')
        cache = home && *home == '/' ? resolve_path(home, ".cache") : NULL;
    return cache ? format("%s/lanecheck/%s", cache, entry_name(step)) : NULL;
}

static bool copy_file(const char *from, const char *to)
{
    text contents = {0};
    return !try_read_file(from, MAX_CACHE_BYTES, &contents) &&
           !try_make_directories(directory_of(to)) &&
           !try_write_bytes(to, contents.items, contents.count);
}

static bool copy_with_receipt(const char *from, const char *to)
{
    return from && to && copy_file(from, to) && copy_file(receipt_path(from), receipt_path(to));
}

bool copy_from_cache(const struct step *step)
{
    const char *installed = format("%s/prebuilt/%s", data_directory(), entry_name(step)),
               *entry = entry_path(step);
    if (copy_with_receipt(installed, step->output) && is_fresh(step))
        return true;
    if (!copy_with_receipt(entry, step->output))
        return false;
    utimes(entry, NULL); /* marks it as used */
    utimes(receipt_path(entry), NULL);
    return is_fresh(step);
}

struct cached_file {
    const char *path;
    struct file_state state;
};

static int compare_newest_first(const void *a, const void *b)
{
    const struct cached_file *x = a, *y = b;
    return (x->state.changed < y->state.changed) - (x->state.changed > y->state.changed);
}

static void prune(const char *directory)
{
    LIST(struct cached_file) files = {0};
    const strings paths = files_matching(directory, "*.o{,.receipt}");
    EACH (path, paths)
        PUSH(files, (struct cached_file){*path, state_of(*path)});
    SORT(files, compare_newest_first);
    uint64_t bytes = 0;
    EACH (file, files) {
        bytes += file->state.size;
        if (bytes > MAX_CACHE_BYTES)
            unlink(file->path);
    }
}

void copy_to_cache(const struct step *step)
{
    if (copy_with_receipt(step->output, entry_path(step)))
        prune(directory_of(entry_path(step)));
}
