#include "file.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool is_directory(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

const char *directory_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return !slash ? "." : slash == path ? "/" : intern_bytes(path, (size_t)(slash - path));
}

const char *name_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *stem_of(const char *path)
{
    const char *name = name_of(path), *dot = strrchr(name, '.');
    return dot ? intern_bytes(name, (size_t)(dot - name)) : name;
}

const char *real_path(const char *path)
{
    const char *real = realpath(path, NULL);
    if (!real)
        die("%s: %s", path, strerror(errno));
    return real;
}

const char *shown_path(const char *path)
{
    const char *here = real_path(".");
    return starts_with(path, here) && path[strlen(here)] == '/' ? path + strlen(here) + 1 : path;
}

const char *resolve_path(const char *directory, const char *path)
{
    return *path == '/' ? path : format("%s/%s", directory, path);
}

strings list_directory(const char *path)
{
    DIR *directory = opendir(path);
    if (!directory)
        die("cannot read %s: %s", path, strerror(errno));
    strings names = {0};
    for (const struct dirent *entry; (entry = readdir(directory));)
        if (entry->d_name[0] != '.')
            PUSH(names, intern(entry->d_name));
    closedir(directory);
    SORT(names, compare_strings);
    return names;
}

void make_directories(const char *path)
{
    if (is_directory(path))
        return;
    if (!equal(directory_of(path), path))
        make_directories(directory_of(path));
    if (mkdir(path, 0777) != 0 && !is_directory(path))
        die("cannot create the directory %s: %s", path, strerror(errno));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void remove_tree(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

text read_file(const char *path, size_t max_bytes)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        die("cannot read %s: %s", shown_path(path), strerror(errno));
    text contents = {0};
    char block[1 << 16];
    do {
        append_bytes(&contents, block, fread(block, 1, sizeof block, file));
        if (contents.count > max_bytes)
            die("%s is larger than the limit of %zu MiB", shown_path(path), max_bytes >> 20);
    } while (!feof(file) && !ferror(file));
    if (ferror(file))
        die("cannot read %s: %s", shown_path(path), strerror(errno));
    fclose(file);
    return contents;
}

text read_text_file(const char *path, size_t max_bytes)
{
    text contents = read_file(path, max_bytes);
    if (starts_with(contents.items, "\xff\xfe") || starts_with(contents.items, "\xfe\xff"))
        die("%s:1: the file is UTF-16; save it as UTF-8", shown_path(path));
    if (starts_with(contents.items, "\xef\xbb\xbf")) {
        contents.count -= 3;
        memmove(contents.items, contents.items + 3, contents.count + 1);
    }
    return contents;
}

void write_file(const char *path, const char *contents)
{
    write_bytes(path, contents, strlen(contents));
}

void write_bytes(const char *path, const char *bytes, size_t count)
{
    /* A rename would replace a device such as /dev/stdout. */
    struct stat status;
    const bool is_special = stat(path, &status) == 0 && !S_ISREG(status.st_mode);
    const char *draft =
        is_special ? path : format("%s/.%s.%d", directory_of(path), name_of(path), (int)getpid());
    FILE *file = fopen(draft, "wbe");
    bool is_written = file && fwrite(bytes, 1, count, file) == count;
    is_written = file && fclose(file) == 0 && is_written;
    if (is_written && (is_special || rename(draft, path) == 0))
        return;
    const int error = errno;
    if (!is_special)
        unlink(draft);
    die("cannot write %s: %s", shown_path(path), strerror(error));
}

static const char *temporary;

static void remove_temporary(void)
{
    remove_tree(temporary);
}

const char *temporary_directory(void)
{
    if (temporary)
        return temporary;
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    temporary = mkdtemp(format("%s/lanecheck-XXXXXX", parent));
    if (!temporary)
        die("cannot make a directory in %s: %s; set TMPDIR", parent, strerror(errno));
    atexit(remove_temporary);
    return temporary;
}

const char *data_directory(void)
{
    const char *prefix = directory_of(directory_of(real_path("/proc/self/exe")));
    const char *installed = format("%s/share/lanecheck", prefix);
    if (is_directory(format("%s/targets", installed)))
        return installed;
    if (is_directory(format("%s/harness/guest", prefix)))
        return prefix;
    die("cannot find %s; install lanecheck with 'make install' instead of copying the program",
        installed);
}
