#include "receipt.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "../base/file.h"
#include "../base/table.h"
#include "inputs.h"

enum { MAX_RECEIPT_BYTES = 256 << 20 };

static const char data_variable[] = "$LANECHECK_DATA";

uint64_t content_hash(const char *path)
{
    static struct table by_version;
    const char *version = state_of(path).version;
    uint64_t *hash = look_up(&by_version, version);
    if (!hash) {
        hash = allocate(sizeof *hash);
        *hash = *version ? hash_file(path, SIZE_MAX) : 0;
        store(&by_version, version, hash);
    }
    return *hash;
}

/* A shared step is the same wherever lanecheck is installed. */
static const char *relocatable(const struct step *step, const char *words)
{
    return step->is_shared ? replaced(words, data_directory(), data_variable) : words;
}

uint64_t hash_command(const struct step *step)
{
    uint64_t hash = step->tools;
    EACH (word, step->command)
        if (!strstr(*word, step->output))
            hash = hash_pair(hash, hash_text(relocatable(step, *word)));
    return hash;
}

/* For each name, the directories that hold it, among all that any step has searched. */
static struct table holders_by_name;

static void list_once(const char *directory)
{
    static struct table listed;
    DIR *stream = add_key(&listed, directory) ? opendir(directory) : NULL;
    if (!stream)
        return;
    for (const struct dirent *entry; (entry = readdir(stream));) {
        strings *holders = look_up(&holders_by_name, entry->d_name);
        if (!holders) {
            holders = allocate(sizeof *holders);
            store(&holders_by_name, intern(entry->d_name), holders);
        }
        PUSH(*holders, directory);
    }
    closedir(stream);
}

/* A compiler says where it found a header, but not by what name. So for inc/sub/k.h, this adds each
 * k.h, sub/k.h and inc/sub/k.h that the directories may hold. */
static void add_shadows(const char *path, const struct table *directories, strings *files)
{
    for (const char *tail = path + strspn(path, "/"); *tail;) {
        const size_t length = strcspn(tail, "/");
        const strings *holders = look_up(&holders_by_name, intern_bytes(tail, length));
        for (size_t i = 0; holders && i < holders->count; i++)
            if (look_up(directories, holders->items[i]))
                PUSH(*files, format("%s%s", holders->items[i], tail));
        tail += length + strspn(tail + length, "/");
    }
}

static const char *environment_paths(void)
{
    const strings variables = split("CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH", " ");
    text paths = {0};
    EACH (variable, variables) {
        const char *value = getenv(*variable);
        append(&paths, "%s\n", value ? value : "");
    }
    return text_of(&paths);
}

/* All that could change the output, from a receipt's lines. A directory's line ends in a slash. */
static strings files_that_matter(const struct step *step, strings lines)
{
    strings searched = split(environment_paths(), ":\n"), files = COPY_OF(step->inputs);
    EACH (directory, searched)
        *directory = format("%s/", *directory);
    EACH (line, lines)
        ADD(ends_with(*line, "/") ? &searched : &files, *line);
    struct table directories = {0};
    EACH (directory, searched)
        if (add_key(&directories, *directory))
            list_once(*directory);
    EACH (line, lines)
        if (!ends_with(*line, "/"))
            add_shadows(*line, &directories, &files);
    return distinct(files);
}

static const char *fingerprint(const struct step *step, strings files)
{
    uint64_t hash = hash_pair(hash_command(step), content_hash(step->output));
    if (!step->is_shared)
        hash = hash_pair(hash, hash_text(environment_paths()));
    EACH (file, files) {
        /* Debug information holds the directory that a relative path starts from. */
        const uint64_t content = content_hash(*file);
        const char *path = **file == '/' ? *file : resolve_path(working_directory(), *file);
        if (content) /* a sum, since the order of shadows varies */
            hash += hash_pair(hash_text(relocatable(step, path)), content);
    }
    return format("%016" PRIx64, hash);
}

const char *receipt_path(const char *output)
{
    return format("%s.receipt", output);
}

bool is_fresh(const struct step *step)
{
    text receipt = {0};
    if (step->has_unlisted_inputs || !is_file(step->output) ||
        try_read_file(receipt_path(step->output), MAX_RECEIPT_BYTES, &receipt))
        return false;
    const size_t length = strcspn(text_of(&receipt), "\n");
    const strings lines =
        split(replaced(text_of(&receipt) + length, data_variable, data_directory()), "\n");
    return equal(trimmed(text_of(&receipt), length),
                 fingerprint(step, files_that_matter(step, lines)));
}

bool write_receipt(const struct step *step, const char *build_directory, int64_t start)
{
    strings lines = {0};
    if (step->has_unlisted_inputs || !find_inputs(step, &lines))
        return false;
    const strings files = files_that_matter(step, lines);
    const char *receipt =
        format("%s\n%s\n", fingerprint(step, files), relocatable(step, join(lines, "\n")));
    EACH (file, files)
        if (state_of(*file).changed >= start && !is_beneath(*file, build_directory))
            return false;
    return !try_write_bytes(receipt_path(step->output), receipt, strlen(receipt));
}
