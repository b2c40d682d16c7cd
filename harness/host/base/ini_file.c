#include "ini_file.h"

#include <ctype.h>
#include <ini.h>
#include <string.h>

#include "file.h"

enum { MAX_INI_BYTES = 1 << 20 };

struct reader {
    const char *path, *next, *end;
    int line;
    const char *value; /* of the current line */
    strings keys;
    ini_entries entries;
};

static size_t length_before_comment(const char *line, size_t length)
{
    char quote = '\0';
    for (size_t i = 0; i < length; i++) {
        if (line[i] == '\\' && quote != '\'')
            i++;
        else if (line[i] == quote || (!quote && strchr("\"'", line[i])))
            quote = (char)(quote ? '\0' : line[i]);
        else if (!quote && strchr("#;", line[i]) && (i == 0 || isspace((unsigned char)line[i - 1])))
            return i;
    }
    return length;
}

/* inih gets each line without its indent, which it would take for a continuation, and without its
 * value, which may be longer than inih's buffer and may quote a comment character. */
static char *next_line(char *buffer, int capacity, void *stream)
{
    struct reader *reader = stream;
    if (reader->next >= reader->end)
        return NULL;
    const size_t length = strcspn(reader->next, "\r\n");
    reader->line++;
    if (reader->next + length < reader->end && reader->next[length] == '\0')
        die("%s:%d: this is not a text file", reader->path, reader->line);
    const char *line = trimmed(reader->next, length_before_comment(reader->next, length));
    reader->next += length + (starts_with(reader->next + length, "\r\n") ? 2 : 1);

    const size_t key_length = strcspn(line, "=:");
    const size_t kept = line[key_length] ? key_length + 1 : key_length;
    if (kept >= (size_t)capacity || (*line == '[' && kept > 48))
        die("%s:%d: the key or section name is too long", reader->path, reader->line);
    reader->value = line + kept;
    memcpy(buffer, line, kept);
    buffer[kept] = '\0';
    return buffer;
}

static int add_entry(void *user, const char *section, const char *key, const char *value)
{
    (void)value;
    struct reader *reader = user;
    struct ini_entry entry = {.section = trimmed(section, strlen(section)),
                              .key = intern(key),
                              .where = format("%s:%d", reader->path, reader->line)};
    if (!split_words(reader->value, &entry.words))
        die("%s: a quote is not closed", entry.where);
    /* People quote a whole list of flags, as they would CFLAGS in a shell. */
    if (ends_with(key, "flags") && entry.words.count == 1 && strstr(entry.words.items[0], " -"))
        entry.words = split(entry.words.items[0], " ");
    if (equal(key, "version") && !equal(join(entry.words, " "), "1"))
        die("%s: this lanecheck reads format version 1, not '%s'; upgrade lanecheck", entry.where,
            join(entry.words, " "));
    if (!contains(reader->keys, key))
        die("%s: unknown key '%s'%s", entry.where, key, suggestion(key, reader->keys));
    PUSH(reader->entries, entry);
    return 1;
}

ini_entries read_ini_file(const char *path, strings keys)
{
    const text contents = read_text_file(path, MAX_INI_BYTES);
    struct reader reader = {.path = shown_path(path),
                            .next = contents.items,
                            .end = contents.items + contents.count,
                            .keys = keys};
    const int bad_line = ini_parse_stream(next_line, &reader, add_entry, &reader);
    if (bad_line != 0)
        die("%s:%d: expected 'key = value' or '[section]'", reader.path, bad_line);
    return reader.entries;
}
