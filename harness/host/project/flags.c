#include "flags.h"

#include <string.h>

#include "../base/file.h"

enum { MAX_RESPONSE_BYTES = 16 << 20, MAX_RESPONSE_DEPTH = 16 };

static void add_expanded(strings *words, strings flags, const char *directory, int depth)
{
    EACH (flag, flags) {
        const char *path = **flag == '@' ? resolve_path(directory, *flag + 1) : NULL;
        if (!path || !is_file(path)) {
            PUSH(*words, *flag);
            continue;
        }
        const text contents = read_text_file(path, MAX_RESPONSE_BYTES);
        strings inner = {0};
        if (!split_words(join(split(contents.items, "\r"), "\n"), &inner))
            die("%s: a quote is not closed", shown_path(path));
        if (depth == MAX_RESPONSE_DEPTH)
            die("%s: this file of flags includes itself", shown_path(path));
        add_expanded(words, inner, directory, depth + 1);
    }
}

strings expand_response_files(strings flags, const char *directory)
{
    strings words = {0};
    add_expanded(&words, flags, directory, 0);
    return words;
}

const char *response_file_text(strings words)
{
    text file = {0};
    EACH (word, words)
        append(&file, "\"%s\"\n", replaced(replaced(*word, "\\", "\\\\"), "\"", "\\\""));
    return text_of(&file);
}

const char *option_value(strings words, size_t *index, const char *option)
{
    const char *word = words.items[*index];
    if (!starts_with(word, option))
        return NULL;
    if (word[strlen(option)])
        return intern(word + strlen(option));
    return *index + 1 < words.count ? intern(words.items[++*index]) : NULL;
}

static bool starts_with_any(const char *word, const char *const *prefixes)
{
    while (*prefixes && !starts_with(word, *prefixes))
        prefixes++;
    return *prefixes != NULL;
}

static bool is_usable(const char *flag, bool is_cxx)
{
    static const char *const unwanted[] = {"-g",
                                           "-fdebug-",
                                           "-femit-struct-debug-",
                                           "-ffile-prefix-map=",
                                           "-fmacro-prefix-map=",
                                           "-ffile-compilation-dir=",
                                           "-ffile-reproducible",
                                           "-save-temps",
                                           "-MD",
                                           "-MMD",
                                           "-MP",
                                           "-Wp,-MD",
                                           "-Wp,-MMD",
                                           NULL};
    if (starts_with(flag, "-std="))
        return (strstr(flag, "++") != NULL) == is_cxx;
    return !starts_with_any(flag, unwanted) || starts_with(flag, "-gcc-");
}

strings usable_flags(strings flags, bool is_cxx)
{
    static const char *const pass_on_next[] = {"-X", "-mllvm", NULL};
    static const char *const for_dependencies[] = {"-MF", "-MT", "-MQ", NULL};
    const strings words = expand_response_files(flags, ".");
    strings kept = {0};
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (starts_with_any(word, pass_on_next) && !strchr(word, '=') && i + 1 < words.count)
            ADD(&kept, word, words.items[++i]);
        else if (starts_with_any(word, for_dependencies))
            i += strlen(word) == strlen("-MF"); /* then its value is the next word */
        else if (is_usable(word, is_cxx))
            PUSH(kept, word);
    }
    return kept;
}

/* As option_value for -D or -U, but `-D X` gives "-DX". */
static const char *macro_flag(strings words, size_t *index)
{
    const char *option = starts_with(words.items[*index], "-U") ? "-U" : "-D";
    const char *value = option_value(words, index, option);
    return value ? format("%s%s", option, value) : NULL;
}

strings macro_flags(strings flags)
{
    strings macros = {0};
    for (size_t i = 0; i < flags.count; i++) {
        const char *macro = macro_flag(flags, &i);
        if (macro)
            PUSH(macros, macro);
    }
    return macros;
}

/* With the flags for the preprocessor, assembler and linker as words of their own. */
static strings unwrapped(strings flags)
{
    strings words = {0};
    EACH (flag, flags) {
        if (starts_with(*flag, "-W") && strchr(*flag, ',') == *flag + strlen("-Wl"))
            PUSH_ALL(words, split(*flag + strlen("-Wl"), ","));
        else if (!starts_with(*flag, "-X"))
            PUSH(words, *flag);
    }
    return words;
}

strings search_directories(strings command)
{
    static const char *const options[] = {"-I", "-iquote", "-isystem", "-idirafter",
                                          "--include-directory="};
    const strings words = unwrapped(command);
    strings directories = {0};
    for (size_t i = 0; i < words.count; i++) {
        const char *value = NULL;
        for (size_t j = 0; j < COUNT_OF(options) && !value; j++)
            value = option_value(words, &i, options[j]);
        if (value)
            PUSH(directories, value);
    }
    return directories;
}

strings files_in_flags(strings flags)
{
    const strings words = unwrapped(flags);
    strings files = {0};
    EACH (word, words) {
        const char *equals = strchr(*word, '=');
        const bool is_forced = starts_with(*word, "-include") || starts_with(*word, "-imacros");
        const char *path = **word == '@'   ? *word + 1
                           : **word != '-' ? *word
                           : is_forced     ? *word + strlen("-include")
                           : equals        ? equals + 1
                                           : "";
        if (!starts_with(*word, "-D") && is_file(path))
            PUSH(files, path);
    }
    return files;
}
