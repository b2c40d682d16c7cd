#include "receipt.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "../base/file.h"
#include "../base/table.h"
#include "../project/flags.h"
#include "inputs.h"

/* A larger file, such as a compiler or the C library, is known by its version, not read. */
enum { MAX_HASHED_BYTES = 1 << 20, MAX_RECEIPT_BYTES = 256 << 20 };

struct seen_file {
    uint64_t stamp;
    int64_t changed;
};

static struct {
    struct table files;
    struct table listed;  /* directories */
    struct table holders; /* for each name, those of them that hold it */
} seen;

void forget_files(void)
{
    memset(&seen, 0, sizeof seen);
}

/* Many paths lead to one header, and it is read once. */
static const struct seen_file *look_again(const char *path)
{
    static struct table versions;
    const struct file_state state = state_of(path);
    struct seen_file *file = look_up(&versions, state.version);
    if (!file) {
        file = allocate(sizeof *file);
        file->changed = state.changed;
        text contents = {0};
        if (*state.version && state.size <= MAX_HASHED_BYTES &&
            !try_read_file(path, MAX_HASHED_BYTES, &contents))
            file->stamp = hash_bytes(contents.items, contents.count);
        else if (*state.version)
            file->stamp = hash_text(state.version);
        free(contents.items);
        store(&versions, state.version, file);
    }
    store(&seen.files, path, file);
    return file;
}

static const struct seen_file *look_at(const char *path)
{
    const struct seen_file *file = look_up(&seen.files, path);
    return file ? file : look_again(path);
}

uint64_t stamp_of(const char *path)
{
    return look_at(path)->stamp;
}

static void list_once(const char *directory)
{
    DIR *stream = add_key(&seen.listed, directory) ? opendir(directory) : NULL;
    if (!stream)
        return;
    for (const struct dirent *entry; (entry = readdir(stream));) {
        strings *holders = look_up(&seen.holders, entry->d_name);
        if (!holders) {
            holders = allocate(sizeof *holders);
            store(&seen.holders, intern(entry->d_name), holders);
        }
        PUSH(*holders, directory);
    }
    closedir(stream);
}

/* The tools say where they found a file, but not by what name, so any tail of its path may be it.
 */
static void add_namesakes(const char *path, const struct table *searched, strings *found)
{
    for (const char *tail = path + strspn(path, "/"); *tail;) {
        const size_t length = strcspn(tail, "/");
        const strings *holders = look_up(&seen.holders, intern_bytes(tail, length));
        for (size_t i = 0; holders && i < holders->count; i++)
            if (look_up(searched, holders->items[i]))
                PUSH(*found, resolve_path(holders->items[i], tail));
        tail += length + strspn(tail + length, "/");
    }
}

/* Objects are given by their paths, and there may be thousands. */
static bool is_searched_for(const char *path)
{
    return !ends_with(path, ".o");
}

static strings directories_in_environment(void)
{
    static const char *const variables[] = {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH",
                                            "LIBRARY_PATH"};
    strings directories = {0};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        add_all(&directories, split(value ? value : "", ":"));
    }
    return directories;
}

static strings with_namesakes(const struct step *step, strings paths)
{
    strings directories = search_directories(step->command);
    if (!step->is_shared) /* the harness looks for nothing in the working directory */
        PUSH(directories, ".");
    add_all(&directories, directories_in_environment());
    EACH (path, paths)
        if (is_searched_for(*path) && (**path == '/' || !step->is_shared))
            PUSH(directories, directory_of(*path));

    struct table searched = {0};
    EACH (directory, directories)
        if (add_key(&searched, *directory))
            list_once(*directory);
    strings all = {0};
    EACH (path, paths) {
        PUSH(all, *path);
        if (is_searched_for(*path))
            add_namesakes(*path, &searched, &all);
    }
    return all;
}

uint64_t hash_command(const struct step *step)
{
    uint64_t hash = 0;
    EACH (word, step->command)
        if (!strstr(*word, step->output))
            hash = hash_pair(hash, hash_text(*word));
    return hash;
}

static const char *fingerprint(const struct step *step, strings files)
{
    uint64_t hash = hash_pair(hash_command(step), step->tools);
    hash = hash_pair(hash, look_again(step->output)->stamp);
    const strings directories = directories_in_environment();
    EACH (directory, directories)
        EACH (file, files)
            if (is_beneath(*file, *directory) && stamp_of(*file))
                hash = hash_pair(hash, hash_text(*directory));
    /* A sum, since namesakes come in the order in which directories were first listed. */
    EACH (file, files)
        if (stamp_of(*file))
            hash += hash_pair(hash_text(*file), stamp_of(*file));
    return format("%016" PRIx64, hash);
}

const char *receipt_path(const char *output)
{
    return format("%s.receipt", output);
}

bool is_fresh(const struct step *step)
{
    text receipt = {0};
    if (!is_file(step->output) ||
        try_read_file(receipt_path(step->output), MAX_RECEIPT_BYTES, &receipt))
        return false;
    const size_t length = strcspn(text_of(&receipt), "\n");
    const strings paths = split(text_of(&receipt) + length, "\n");
    return equal(trimmed(text_of(&receipt), length),
                 fingerprint(step, with_namesakes(step, paths)));
}

bool write_receipt(const struct step *step, const char *build_directory, int64_t start)
{
    strings paths = {0};
    if (!find_inputs(step, &paths))
        return false;
    const strings files = with_namesakes(step, paths);
    EACH (file, files)
        if (look_at(*file)->changed >= start && !is_beneath(*file, build_directory))
            return false;
    write_file(receipt_path(step->output),
               format("%s\n%s\n", fingerprint(step, files), join(paths, "\n")));
    return true;
}
