#include "recorded_flags.h"

#include <string.h>

#include "../base/file.h"
#include "flags.h"

/* An option that takes a value, and its other spellings. Longer ones come before their prefixes. */
static const struct option {
    const char *usual, *others;
    enum { TEXT, DIRECTORY, HEADER, UNWANTED } value;
} options[] = {
    {"-include-pch", "", UNWANTED},
    {"-idirafter", "--include-directory-after", DIRECTORY},
    {"-I", "--include-directory", DIRECTORY},
    {"-isystem", "-cxx-isystem -internal-isystem", DIRECTORY},
    {"-iquote", "", DIRECTORY},
    {"-include", "--include", HEADER},
    {"-imacros", "--imacros", HEADER},
    {"-D", "--define-macro", TEXT},
    {"-U", "--undefine-macro", TEXT},
    {"-std=", "--std", TEXT},
    {"-Wa,--defsym,", "--defsym -defsym", TEXT},
    {"-o", "-MF -MT -MQ -Xlinker -mllvm", UNWANTED},
};

static bool is_language_rule(const char *flag)
{
    static const char rules[] =
        "signed-char unsigned-char wrapv strict-overflow strict-aliasing lax-vector-conversions "
        "ms-extensions gnu89-inline common fast-math unsafe-math-optimizations associative-math "
        "reciprocal-math finite-math-only signed-zeros math-errno";
    return starts_with(flag, "-ffp-contract=") ||
           (starts_with(flag, "-f") &&
            is_in_words(flag + strlen(starts_with(flag, "-fno-") ? "-fno-" : "-f"), rules));
}

bool is_dialect_flag(const char *flag)
{
    return is_language_rule(flag) || starts_with(flag, "-std=") || equal(flag, "-ansi");
}

/* MSVC and clang-cl write /DX for -DX. To other compilers, such a word is a path. */
static const char *without_slash(const char *word)
{
    return starts_with(word, "/FI") || starts_with(word, "-FI")
               ? format("-include%s", word + strlen("/FI"))
           : *word == '/' && word[1] && strchr("DUI", word[1]) ? format("-%s", word + 1)
                                                               : word;
}

/* The words for the compiler's front end, preprocessor and assembler, as if they were its own. */
static strings front_end_words(strings command)
{
    const bool is_msvc = command.count && is_in_words(stem_of(command.items[0]), "cl clang-cl");
    strings words = {0};
    for (size_t i = 1; i < command.count; i++) {
        const char *word = is_msvc ? without_slash(command.items[i]) : command.items[i];
        if (starts_with(word, "-Wp,") || starts_with(word, "-Wa,"))
            PUSH_ALL(words, split(word + strlen("-Wp,"), ","));
        else if (starts_with(word, "-Xclang="))
            PUSH(words, word + strlen("-Xclang="));
        else if (!is_in_words(word, "-Xclang -Xpreprocessor -Xassembler"))
            PUSH(words, word);
    }
    return words;
}

static const char *value_of_option(const struct option *option, strings words, size_t *index)
{
    const char *value = option_value(words, index, option->usual);
    if (value)
        return value;
    const strings others = split(option->others, " ");
    EACH (other, others) {
        value = option_value(words, index, *other);
        if (value)
            return value + (*value == '=');
    }
    return NULL;
}

/* In `-include k.h`, a k.h that is not in the directory is left for the compiler to search for.
 * /usr/include is dropped, since the host's headers would hide the target's. */
static void add_option(strings *flags, const struct option *option, const char *value,
                       const char *directory)
{
    const char *path = resolve_path(directory, value);
    if (option->value == TEXT)
        PUSH(*flags, format("%s%s", option->usual, value));
    else if (option->value != UNWANTED && !equal(path, "/usr/include"))
        ADD(flags, option->usual,
            exists(path)              ? real_path(path)
            : option->value == HEADER ? value
                                      : path);
}

strings meaningful_flags(strings command, const char *directory)
{
    const strings words = front_end_words(expand_response_files(command, directory));
    strings flags = {0};
    for (size_t i = 0; i < words.count; i++) {
        const char *word = equal(words.items[i], "-Ofast") ? "-ffast-math" : words.items[i],
                   *value = NULL;
        for (size_t j = 0; j < COUNT_OF(options) && !value && *word == '-'; j++) {
            value = value_of_option(&options[j], words, &i);
            if (value)
                add_option(&flags, &options[j], value, directory);
        }
        if (is_language_rule(word) || equal(word, "-ansi"))
            PUSH(flags, intern(word));
    }
    return flags;
}
