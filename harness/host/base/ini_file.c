#include "ini_file.h"

#include <ctype.h>
#include <string.h>

#include "file.h"

enum { MAX_INI_BYTES = 1 << 20 };

/* What comes with text that is pasted from a web page or a word processor: the no-break, figure,
 * thin, narrow and ideographic spaces, and those of no width. */
static const char *const odd_spaces[] = {"\u00a0", "\u2007", "\u2009", "\u202f",
                                         "\u3000", "\u200b", "\ufeff"};

static size_t odd_space_length(const char *at)
{
    for (size_t i = 0; i < COUNT_OF(odd_spaces); i++)
        if (starts_with(at, odd_spaces[i]))
            return strlen(odd_spaces[i]);
    return 0;
}

const char *without_comment(const char *line, size_t length)
{
    text clean = {0};
    char quote = '\0';
    for (size_t i = 0; i < length; i++) {
        const size_t space = quote ? 0 : odd_space_length(line + i);
        const bool starts_word = !clean.count || isspace((uint8_t)clean.items[clean.count - 1]);
        if (!quote && starts_word && strchr("#;", line[i]))
            break;
        if (line[i] == '\\' && quote != '\'' && i + 1 < length)
            append_bytes(&clean, line + i++, 1);
        else if (line[i] == quote || (!quote && strchr("\"'", line[i])))
            quote = (char)(quote ? '\0' : line[i]);
        append_bytes(&clean, space ? " " : line + i, 1);
        i += space ? space - 1 : 0;
    }
    return trimmed(text_of(&clean), clean.count);
}

const char *wrong_version(const char *version)
{
    int64_t number;
    if (equal(version, "1"))
        return NULL;
    return format("this lanecheck reads format version 1, not '%s'; %s", version,
                  parse_integer(version, &number) && number > 1 ? "upgrade lanecheck"
                                                                : "write 'version = 1'");
}

static const char *read_value(struct ini_entry *entry, const char *value, strings keys)
{
    if (!split_words(value, &entry->words))
        return "a quote is not closed";
    /* People quote a whole list of flags, as they would CFLAGS in a shell. */
    if (ends_with(entry->key, "flags") && entry->words.count == 1 &&
        strstr(entry->words.items[0], " -"))
        entry->words = split(entry->words.items[0], " ");

    if (!contains(keys, entry->key))
        return format("unknown key '%s'%s", entry->key, suggestion(entry->key, keys));
    return equal(entry->key, "version") ? wrong_version(join(entry->words, " ")) : NULL;
}

const char *take_text_line(const char **next, const char *end)
{
    const char *line = *next;
    const size_t length = strcspn(line, "\r\n");
    *next += length + (starts_with(line + length, "\r\n") ? 2 : 1);
    return line + length < end && line[length] == '\0' ? NULL : intern_bytes(line, length);
}

const char *parse_ini(const char *name, text contents, strings keys, ini_entries *entries)
{
    const char *section = "", *next = text_of(&contents), *const end = next + contents.count;
    for (int number = 1; next < end; number++) {
        const char *written = take_text_line(&next, end);
        if (!written)
            return format("%s:%d: this is not a text file", name, number);
        const char *line = without_comment(written, strlen(written));

        const size_t head = strcspn(line, *line == '[' ? "]" : "=:");
        if (*line && !line[head])
            return format("%s:%d: expected 'key = value' or '[section]'", name, number);
        if (*line == '[') {
            section = trimmed(line + 1, head - 1);
        } else if (*line) {
            struct ini_entry entry = {.section = section,
                                      .key = lower_case(trimmed(line, head)),
                                      .where = format("%s:%d", name, number)};
            const char *error = read_value(&entry, line + head + 1, keys);
            if (error)
                return format("%s: %s", entry.where, error);
            PUSH(*entries, entry);
        }
    }
    return NULL;
}

ini_entries read_ini_file(const char *path, strings keys)
{
    ini_entries entries = {0};
    die_on(parse_ini(shown_path(path), read_text_file(path, MAX_INI_BYTES), keys, &entries));
    return entries;
}

strings listed_names(const struct ini_entry *entry)
{
    return split(join(entry->words, " "), " ,");
}
