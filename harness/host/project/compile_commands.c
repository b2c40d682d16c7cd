#include "compile_commands.h"

#include <jansson.h>
#include <string.h>

#include "../base/file.h"
#include "../base/table.h"
#include "flags.h"
#include "recorded_flags.h"

enum { MAX_COMMANDS_BYTES = 256 << 20 };

struct compile_commands {
    strings sources;    /* without links */
    struct table flags; /* flag_sets, for each of them */
};

/* CMake defines NAME_EXPORTS for a shared library, which would build each source twice. */
static const char *without_exports(strings flags)
{
    strings kept = {0};
    EACH (flag, flags)
        if (!starts_with(*flag, "-D") || !ends_with(*flag, "_EXPORTS"))
            PUSH(kept, *flag);
    return shell_line(kept);
}

static bool read_words(const json_t *entry, strings *words)
{
    const json_t *arguments = json_object_get(entry, "arguments");
    const char *command = json_string_value(json_object_get(entry, "command"));
    if (!json_is_array(arguments))
        return command && split_words(command, words);
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        const char *word = json_string_value(json_array_get(arguments, i));
        if (!word)
            return false;
        PUSH(*words, word);
    }
    return true;
}

static bool add_entry(struct compile_commands *commands, const json_t *entry, const char *path)
{
    const char *directory = json_string_value(json_object_get(entry, "directory"));
    const char *file = json_string_value(json_object_get(entry, "file"));
    strings words = {0};
    if (!directory || !file || !read_words(entry, &words))
        return false;
    directory = resolve_path(directory_of(path), directory);
    if (!exists(resolve_path(directory, file)))
        return true; /* it is yet to be generated */

    const char *source = real_path(resolve_path(directory, file));
    flag_sets *sets = look_up(&commands->flags, source);
    if (!sets) {
        sets = allocate(sizeof *sets);
        store(&commands->flags, source, sets);
        PUSH(commands->sources, source);
    }
    const strings flags = meaningful_flags(words, directory);
    EACH (known, *sets)
        if (equal(without_exports(*known), without_exports(flags)))
            return true;
    PUSH(*sets, flags);
    return true;
}

/* If `file` lies in another copy of the tree that holds the lanecheck.ini, returns that copy. The
 * same file is then in both trees, and so is the lanecheck.ini, or else `path` is in ours. */
static const char *other_tree(const char *file, const char *path, const char *ini_directory)
{
    for (const char *ours = ini_directory; !equal(ours, "/"); ours = directory_of(ours)) {
        for (const char *theirs = directory_of(file); !equal(theirs, "/");
             theirs = directory_of(theirs)) {
            const char *copy = format("%s%s", ours, file + strlen(theirs));
            if (!is_file(copy) || equal(real_path(copy), file))
                continue;
            const char *ini = format("%s%s/lanecheck.ini", theirs, ini_directory + strlen(ours));
            if (!is_beneath(file, ours) && (is_file(ini) || is_beneath(path, ours)))
                return theirs;
        }
    }
    return NULL;
}

/* CMake and Meson write absolute paths. After cp -r, those lead to the first tree's headers. */
static void require_own_tree(const struct compile_commands *commands, const char *path,
                             const char *ini_directory, const char *where)
{
    enum { SAMPLES = 16 };
    for (size_t i = 0; i < commands->sources.count; i += commands->sources.count / SAMPLES + 1) {
        const char *other = other_tree(commands->sources.items[i], real_path(path), ini_directory);
        if (other)
            die("%s: %s was made for the copy of this project in %s, and would lead to its "
                "headers; configure this one afresh",
                where, shown_path(real_path(path)), other);
    }
}

const struct compile_commands *load_compile_commands(const char *path, const char *ini_directory,
                                                     const char *where)
{
    static struct table loaded;
    if (is_directory(path))
        path = resolve_path(path, "compile_commands.json");
    struct compile_commands *commands = look_up(&loaded, path);
    if (commands)
        return commands;
    if (!exists(path))
        die("%s: there is no %s; configure the project first, with Meson or with cmake "
            "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
            where, shown_path(path));

    const text contents = read_text_file(path, MAX_COMMANDS_BYTES);
    json_error_t error;
    const json_t *entries = json_loadb(contents.items, contents.count, 0, &error);
    if (!entries)
        die("%s:%d: %s", shown_path(path), error.line, error.text);
    if (!json_is_array(entries))
        die("%s: expected a list of compile commands", shown_path(path));
    commands = allocate(sizeof *commands);
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (!add_entry(commands, json_array_get(entries, i), path))
            die("%s: entry %zu needs 'directory', 'file', and a whole 'command' or 'arguments'",
                shown_path(path), i + 1);
    if (commands->sources.count == 0)
        die("%s lists no file that exists; if the project has moved, configure it again",
            shown_path(path));
    require_own_tree(commands, path, ini_directory, where);
    store(&loaded, path, commands);
    return commands;
}

struct lender {
    const struct compile_commands *commands;
    struct table first_beneath; /* for each directory, the first lending file beneath it */
    strings include_paths;      /* of the project's listed files */
};

static strings first_flags(const struct compile_commands *commands, const char *file)
{
    return ((const flag_sets *)look_up(&commands->flags, file))->items[0];
}

const struct lender *lender_among(const struct compile_commands *commands, strings files)
{
    struct lender *lender = allocate(sizeof *lender);
    lender->commands = commands;
    strings listed = {0};
    EACH (file, files) {
        const char *real = real_path(*file);
        if (look_up(&commands->flags, real)) {
            PUSH(listed, real);
            PUSH_ALL(lender->include_paths, search_directories(first_flags(commands, real)));
        }
    }
    lender->include_paths = distinct(lender->include_paths);
    const strings lending = listed.count ? listed : commands->sources;
    EACH (file, lending)
        for (const char *above = directory_of(*file); !look_up(&lender->first_beneath, above);
             above = directory_of(above))
            store(&lender->first_beneath, above, *file);
    return lender;
}

static strings borrowed_flags(const struct lender *lender, const char *source)
{
    const char *above = directory_of(source);
    while (!look_up(&lender->first_beneath, above))
        above = directory_of(above);
    strings flags = COPY_OF(first_flags(lender->commands, look_up(&lender->first_beneath, above)));
    struct table present = {0};
    add_keys(&present, flags);
    EACH (directory, lender->include_paths)
        if (!look_up(&present, *directory))
            ADD(&flags, "-I", *directory);
    return flags;
}

flag_sets recorded_flags(const struct lender *lender, const char *source)
{
    const flag_sets *own = look_up(&lender->commands->flags, real_path(source));
    if (own)
        return *own;
    flag_sets sets = {0};
    PUSH(sets, borrowed_flags(lender, source));
    return sets;
}
