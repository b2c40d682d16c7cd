#include "compile_commands.h"

#include <jansson.h>
#include <string.h>

#include "../base/file.h"
#include "../base/table.h"
#include "flags.h"

enum { MAX_COMMANDS_BYTES = 256 << 20 };

struct compile_commands {
    strings sources;    /* without links */
    struct table flags; /* flag_sets, for each of them */
};

static const char *const path_options[] = {"-I",         "-isystem", "-iquote",
                                           "-idirafter", "-include", "-imacros"};

/* In `-include k.h`, a k.h that is not in the directory is left for the compiler to search for.
 * /usr/include is dropped, since the host's headers would hide the target's. */
static void add_path(strings *flags, const char *option, const char *value, const char *directory)
{
    const char *path = resolve_path(directory, value);
    const bool is_header = equal(option, "-include") || equal(option, "-imacros");
    if (!equal(path, "/usr/include"))
        ADD(flags, option, exists(path) ? real_path(path) : is_header ? value : path);
}

static void add_path_option(strings *flags, strings words, size_t *index, const char *directory)
{
    for (size_t i = 0; i < COUNT_OF(path_options); i++) {
        const char *value = option_value(words, index, path_options[i]);
        if (value) {
            add_path(flags, path_options[i], value, directory);
            return;
        }
    }
}

static strings wanted_flags(strings words, const char *directory)
{
    strings flags = {0};
    for (size_t i = 1; i < words.count; i++) {
        const char *word = words.items[i], *macro = macro_flag(words, &i);
        if (starts_with(word, "-X") || equal(word, "-include-pch"))
            i++;
        else if (starts_with(word, "-std="))
            PUSH(flags, word);
        else if (!macro)
            add_path_option(&flags, words, &i, directory);
        /* CMake defines NAME_EXPORTS for a shared library, which would build each source twice. */
        else if (!ends_with(macro, "_EXPORTS"))
            PUSH(flags, macro);
    }
    return flags;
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
    const strings flags = wanted_flags(expand_response_files(words, directory), directory);
    EACH (known, *sets)
        if (equal(shell_line(*known), shell_line(flags)))
            return true;
    PUSH(*sets, flags);
    return true;
}

const struct compile_commands *load_compile_commands(const char *path, const char *where)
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
    store(&loaded, path, commands);
    return commands;
}

static size_t shared_directories(const char *a, const char *b)
{
    size_t count = 0;
    for (; *a && *a == *b; a++, b++)
        count += *a == '/';
    return count;
}

static strings nearest_flags(const struct compile_commands *commands, const char *source,
                             strings siblings)
{
    strings listed = {0};
    EACH (sibling, siblings)
        if (look_up(&commands->flags, real_path(*sibling)))
            PUSH(listed, real_path(*sibling));
    const strings candidates = listed.count ? listed : commands->sources;
    const char *nearest = NULL;
    EACH (file, candidates)
        if (!nearest || shared_directories(*file, source) > shared_directories(nearest, source))
            nearest = *file;

    const flag_sets *sets = look_up(&commands->flags, nearest);
    strings flags = COPY_OF(sets->items[0]);
    EACH (file, listed) {
        sets = look_up(&commands->flags, *file);
        const strings directories = search_directories(sets->items[0]);
        EACH (directory, directories)
            if (!contains(flags, *directory))
                ADD(&flags, "-I", *directory);
    }
    return flags;
}

flag_sets recorded_flags(const struct compile_commands *commands, const char *source,
                         strings siblings)
{
    const flag_sets *own = look_up(&commands->flags, real_path(source));
    if (own)
        return *own;
    flag_sets sets = {0};
    PUSH(sets, nearest_flags(commands, source, siblings));
    return sets;
}
