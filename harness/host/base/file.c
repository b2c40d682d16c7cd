#include "file.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINK_HOPS = 40 }; /* as in Linux */

bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

static struct stat status_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status : (struct stat){0};
}

bool is_directory(const char *path)
{
    return S_ISDIR(status_of(path).st_mode);
}

bool is_file(const char *path)
{
    return S_ISREG(status_of(path).st_mode);
}

static int64_t nanoseconds(struct timespec time)
{
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

struct file_state state_of(const char *path)
{
    const struct stat status = status_of(path);
    if (!S_ISREG(status.st_mode))
        return (struct file_state){.version = ""};
    const int64_t changed = nanoseconds(status.st_ctim);
    return (struct file_state){(uint64_t)status.st_size, changed,
                               format("%jx %jx %jx %jx %jx", (uintmax_t)status.st_dev,
                                      (uintmax_t)status.st_ino, (uintmax_t)status.st_size,
                                      (uintmax_t)nanoseconds(status.st_mtim), (uintmax_t)changed)};
}

uint64_t hash_file(const char *path, size_t max_bytes)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return 0;
    char block[1 << 16];
    uint64_t hash = state_of(path).size;
    for (size_t done = 0, count = sizeof block; count == sizeof block && done < max_bytes;
         done += count) {
        count = fread(block, 1, sizeof block, file);
        hash = hash_pair(hash, hash_bytes(block, count));
    }
    fclose(file);
    return hash;
}

bool is_beneath(const char *path, const char *directory)
{
    return starts_with(path, directory) &&
           (equal(directory, "/") || strchr("/", path[strlen(directory)]));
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

const char *working_directory(void)
{
    char here[PATH_MAX];
    return getcwd(here, sizeof here) ? intern(here) : ".";
}

const char *shown_path(const char *path)
{
    const char *here = working_directory();
    return *here == '/' && starts_with(path, here) && path[strlen(here)] == '/'
               ? path + strlen(here) + 1
               : path;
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

strings files_matching(const char *directory, const char *pattern)
{
    text literal = {0};
    for (const char *c = directory; *c; c++)
        append(&literal, "%s%c", strchr("*?[{},\\", *c) ? "\\" : "", *c);
    strings paths = {0};
    glob_t matches;
    if (glob(resolve_path(text_of(&literal), pattern), GLOB_BRACE, NULL, &matches) == 0) {
        for (size_t i = 0; i < matches.gl_pathc; i++)
            PUSH(paths, intern(matches.gl_pathv[i]));
        globfree(&matches);
    }
    return paths;
}

/* Why nothing could be made in `directory`, going by errno. */
static const char *refusal_of(const char *directory)
{
    const char *cause = strerror(errno);
    if (errno != EACCES && errno != EPERM && errno != EROFS)
        return cause;
    const char *real = realpath(directory, NULL);
    return format("the directory %s is read-only (%s)", real ? real : directory, cause);
}

const char *try_make_directories(const char *path)
{
    if (is_directory(path))
        return NULL;
    const char *parent = directory_of(path);
    const char *error = equal(parent, path) ? NULL : try_make_directories(parent);
    if (error || mkdir(path, 0777) == 0 || (errno == EEXIST && is_directory(path)))
        return error;
    const char *cause = refusal_of(parent);
    return format("cannot create the directory %s: %s", path, cause);
}

void make_directories(const char *path)
{
    die_on(try_make_directories(path));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

const char *try_read_file(const char *path, size_t max_bytes, text *contents)
{
    FILE *file = fopen(path, "rbe");
    char block[1 << 16];
    while (file && !feof(file) && !ferror(file) && contents->count <= max_bytes)
        append_bytes(contents, block, fread(block, 1, sizeof block, file));
    const int error = !file || ferror(file) ? errno : 0;
    if (file)
        fclose(file);
    if (error)
        return format("cannot read %s: %s", shown_path(path), strerror(error));
    if (contents->count > max_bytes)
        return format("%s is larger than the limit of %zu MiB", shown_path(path), max_bytes >> 20);
    return NULL;
}

text read_file(const char *path, size_t max_bytes)
{
    text contents = {0};
    die_on(try_read_file(path, max_bytes, &contents));
    return contents;
}

text read_text_file(const char *path, size_t max_bytes)
{
    text contents = read_file(path, max_bytes);
    if (starts_with(contents.items, "\xff\xfe") || starts_with(contents.items, "\xfe\xff"))
        die("%s:1: the file is UTF-16; save it as UTF-8", shown_path(path));
    if (contents.count >= 3 && starts_with(contents.items, "\xef\xbb\xbf")) {
        contents.count -= 3;
        memmove(contents.items, contents.items + 3, contents.count + 1);
    }
    return contents;
}

void write_file(const char *path, const char *contents)
{
    write_bytes(path, contents, strlen(contents));
}

/* Where a chain of links ends, whether or not a file is there. Those in /proc lead to open files,
 * not to names. */
static const char *end_of_links(const char *path)
{
    char next[PATH_MAX];
    for (int hops = 0; hops < MAX_LINK_HOPS && !starts_with(path, "/proc/"); hops++) {
        const ssize_t length = readlink(path, next, sizeof next);
        if (length < 0)
            break;
        path = resolve_path(directory_of(path), intern_bytes(next, (size_t)length));
    }
    return path;
}

static bool write_and_close(FILE *file, const char *bytes, size_t count)
{
    const bool is_written = fwrite(bytes, 1, count, file) == count;
    return fclose(file) == 0 && is_written;
}

/* These two return the cause of a failure, or NULL. */
static const char *write_in_place(const char *path, const char *bytes, size_t count)
{
    FILE *file = fopen(path, "wbe");
    return file && write_and_close(file, bytes, count) ? NULL : strerror(errno);
}

static const char *write_by_rename(const char *path, const struct stat *old, const char *bytes,
                                   size_t count)
{
    const char *draft = format("%s/.%s.%d", directory_of(path), name_of(path), (int)gettid());
    FILE *file = fopen(draft, "wbe");
    if (!file)
        return refusal_of(directory_of(path));
    if (old) {
        /* Only root may give a file away, but anyone may keep a group that they are in. */
        (void)!fchown(fileno(file), geteuid() == 0 ? old->st_uid : (uid_t)-1, old->st_gid);
        fchmod(fileno(file), old->st_mode & ALLPERMS);
    }
    if (write_and_close(file, bytes, count) && rename(draft, path) == 0)
        return NULL;
    const char *cause = strerror(errno);
    unlink(draft);
    return cause;
}

const char *try_write_bytes(const char *path, const char *bytes, size_t count)
{
    const char *end = end_of_links(path);
    struct stat old;
    const bool is_there = lstat(end, &old) == 0;

    /* A rename would replace a device. A second hard link, as in a backup, keeps the old file. */
    const char *cause = is_there && !S_ISREG(old.st_mode)
                            ? write_in_place(end, bytes, count)
                            : write_by_rename(end, is_there ? &old : NULL, bytes, count);
    return cause ? format("cannot write %s: %s", shown_path(path), cause) : NULL;
}

void write_bytes(const char *path, const char *bytes, size_t count)
{
    die_on(try_write_bytes(path, bytes, count));
}

static const char *temporary;

static void remove_temporary(void)
{
    nftw(temporary, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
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
    static const char *_Atomic found;
    if (found)
        return found;
    const char *program = real_path("/proc/self/exe");
    const char *installed = format("%s/share/lanecheck", directory_of(directory_of(program)));
    if (is_directory(format("%s/targets", installed)))
        return found = installed;

    /* A program that is not installed lies somewhere in the source tree. */
    for (const char *tree = program; !equal(tree, "/"); tree = directory_of(tree))
        if (is_directory(format("%s/harness/guest", tree)))
            return found = tree;
    die("cannot find %s; install lanecheck with 'make install' instead of copying the program",
        installed);
}

const char *relative_path(const char *directory, const char *path)
{
    text up = {0};
    for (; !is_beneath(path, directory); directory = directory_of(directory))
        append(&up, "../");
    const char *rest = path + strlen(directory);
    return format("%s%s", text_of(&up), rest + (*rest == '/'));
}
