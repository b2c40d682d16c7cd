#include "parse.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "../base/file.h"
#include "../result/explain.h"

/* After the first error it finds no more words. */
struct reader {
    struct golden_file file;
    const char *next;
    text word; /* empty at the end */
    int line;
    size_t elements;          /* read so far in this entry */
    golden_comments comments; /* those that no entry has taken yet */
    size_t comments_below;    /* how many of them belong to the words before this one */
};

static void fail(struct reader *reader, const char *message, const char *remedy)
{
    if (!reader->file.error)
        reader->file.error =
            format("%s:%d: %s; %s", shown_path(reader->file.path), reader->line, message, remedy);
    reader->next = "";
    reader->word.items[0] = '\0';
}

static const char mend_it[] = "mend the file, or delete it and run 'lanecheck golden --update'";

static void expected(struct reader *reader, const char *what)
{
    const char *word = reader->word.items;
    fail(reader,
         *word ? format("expected %s but found '%s'", what, valid_utf8(format("%.40s", word)))
               : format("the file is cut short: expected %s", what),
         mend_it);
}

static void read_comment(struct reader *reader, int line_breaks)
{
    const size_t length = strcspn(reader->next, "\r\n");
    const char *comment = trimmed(reader->next, length);
    reader->next += length;
    if (starts_with(comment, WRITER_COMMENT) && !reader->file.writer && !reader->file.cases.count)
        reader->file.writer = comment + strlen(WRITER_COMMENT);
    else
        PUSH(reader->comments, (struct golden_comment){.text = comment,
                                                       .elements = reader->elements,
                                                       .line_breaks = line_breaks});
}

/* Skips blanks and comments, and returns the line that it gets to. A comment belongs to the words
 * before it if it shares their line or has a blank line below. */
static int skip_to_word(struct reader *reader)
{
    int line = reader->line, line_breaks = reader->word.count ? 0 : 1;
    reader->comments_below = reader->comments.count;
    for (const char *at; *(at = reader->next) && (*at == '#' || length_of_blank(at));) {
        if (*at == '#') {
            read_comment(reader, line_breaks);
            if (line_breaks == 0)
                reader->comments_below = reader->comments.count;
            line_breaks = 0;
        } else if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
            line++;
            line_breaks = line_breaks ? 2 : 1;
            if (line_breaks == 2)
                reader->comments_below = reader->comments.count;
        }
        reader->next += length_of_blank(at);
    }
    return line;
}

static const char *next_word(struct reader *reader)
{
    const int line = skip_to_word(reader);
    const char *start = reader->next;
    while (*reader->next && !length_of_blank(reader->next))
        reader->next++;
    reader->line = *start ? line : reader->line;
    reader->word.count = 0;
    append_bytes(&reader->word, start, (size_t)(reader->next - start));
    return reader->word.items;
}

/* Moves on to the next entry, and gives this one the comments that do not stand above that. */
static void close_entry(struct reader *reader, const char *entry, golden_comments *comments)
{
    const size_t own = *next_word(reader) ? reader->comments_below : reader->comments.count;
    golden_comments above = {0};
    EACH (comment, reader->comments) {
        comment->entry = entry;
        if (comment < reader->comments.items + own)
            PUSH(*comments, *comment);
        else
            PUSH(above, (struct golden_comment){comment->text, .is_above = true, .line_breaks = 1});
    }
    reader->comments = above;
    reader->elements = 0;
}

static bool is_at(const struct reader *reader, const char *keyword)
{
    return strcasecmp(reader->word.items, keyword) == 0;
}

static const char *read_name(struct reader *reader)
{
    if (!*next_word(reader) || reader->word.count >= 4 * LC_MAX_NAME)
        expected(reader, "a name");
    text name = {0};
    for (const char *c = reader->word.items; *c; c++) {
        const bool is_encoded =
            *c == '%' && isxdigit((unsigned char)c[1]) && isxdigit((unsigned char)c[2]);
        const char letter =
            (char)(is_encoded ? strtol((const char[]){c[1], c[2], '\0'}, NULL, 16) : *c);
        append_bytes(&name, &letter, 1);
        c += is_encoded ? 2 : 0;
    }
    return intern(text_of(&name));
}

static size_t read_count(struct reader *reader, const char *what)
{
    int64_t count;
    if (parse_integer(next_word(reader), &count) && count >= 0 && count <= LC_MAX_BUFFER_BYTES)
        return (size_t)count;
    expected(reader, what);
    return 0;
}

static lc_type read_type(struct reader *reader)
{
    static const lc_type types[][4] = {
        {1, 2, 4, 8},
        {LC_SIGNED | 1, LC_SIGNED | 2, LC_SIGNED | 4, LC_SIGNED | 8},
        {LC_FLOAT | LC_BRAIN | 2, LC_FLOAT | 2, LC_FLOAT | 4, LC_FLOAT | 8}};
    next_word(reader);
    for (size_t kind = 0; kind < COUNT_OF(types); kind++)
        for (size_t i = 0; i < COUNT_OF(types[kind]); i++)
            if (is_at(reader, type_name(types[kind][i])))
                return types[kind][i];
    expected(reader, "a type such as u8");
    return 1;
}

static uint64_t read_element(struct reader *reader, lc_type type)
{
    const char *word = next_word(reader);
    const bool is_negative = *word == '-' && (type & LC_SIGNED);
    const bool is_hex = strncasecmp(word, "0x", 2) == 0;
    char *end;
    errno = 0;
    const uint64_t magnitude = strtoull(word + is_negative, &end, is_hex ? 16 : 10);
    const uint64_t limit = type & LC_SIGNED ? lc_sign_bit(type) - !is_negative : lc_all_bits(type);
    if (!isdigit((unsigned char)word[is_negative]) || *end || errno || magnitude > limit ||
        is_hex != !!(type & LC_FLOAT))
        expected(reader, format("a value of type %s", type_name(type)));
    return is_negative ? -magnitude : magnitude;
}

static void read_values(struct reader *reader, enum lc_values which, struct golden_case *stored)
{
    struct values values = {.which = which, .name = read_name(reader)};
    values.type = read_type(reader);
    values.width = read_count(reader, "a width");
    values.rows = read_count(reader, "a number of rows");

    /* The memory grows with the text, whatever the counts claim. */
    text bytes = {0};
    append_bytes(&bytes, "", 0);
    for (; reader->elements < values.width * values.rows && !reader->file.error;
         reader->elements++) {
        char element[sizeof(uint64_t)];
        lc_store(values.type, element, 0, read_element(reader, values.type));
        append_bytes(&bytes, element, lc_bytes_of(values.type));
    }
    values.bytes = (const uint8_t *)bytes.items;
    PUSH(stored->values, values);
    close_entry(reader, entry_text(value_words[which], values.name), &stored->comments);
}

static bool is_at_values(const struct reader *reader, enum lc_values *which)
{
    for (*which = 0; *which < COUNT_OF(value_words); ++*which)
        if (is_at(reader, value_words[*which]))
            return true;
    return false;
}

static void read_case(struct reader *reader)
{
    struct golden_case stored = {.line = reader->line};
    close_entry(reader, "case", &stored.comments);
    while (is_at(reader, "param")) {
        struct setting param = {.name = read_name(reader)};
        if (!parse_number(next_word(reader), &param))
            expected(reader, "a number");
        PUSH(stored.params, param);
        close_entry(reader, entry_text("param", param.name), &stored.comments);
    }
    for (enum lc_values which; is_at_values(reader, &which);)
        read_values(reader, which, &stored);
    PUSH(reader->file.cases, stored);
}

static void read_header(struct reader *reader)
{
    struct golden_file *file = &reader->file;
    next_word(reader);
    EACH (comment, reader->comments)
        comment->is_above = true;
    file->is_ours = is_at(reader, "lanecheck-golden");
    if (!file->is_ours)
        expected(reader, "'lanecheck-golden'");
    const size_t version = read_count(reader, "a format version");
    if (version != 1)
        fail(reader, format("this lanecheck reads format version 1, not %zu", version),
             version > 1 ? "upgrade lanecheck" : mend_it);
    close_entry(reader, "lanecheck-golden", &file->opening_comments);
    if (!is_at(reader, "kernel"))
        expected(reader, "'kernel'");
    file->kernel = read_name(reader);
    close_entry(reader, "kernel", &file->opening_comments);
}

/* Whether a file without an 'end' stops after a case that a user typed, which has no outputs yet.
 * One that was cut short stops in the middle of a line, or of text that we printed. */
static bool ends_in_users_case(const struct golden_file *file, const char *contents)
{
    return file->cases.count && !has_output(&file->cases.items[file->cases.count - 1]) &&
           ends_with(contents, "\n") && !starts_with(print_golden(file).items, contents);
}

/* A user may have added cases on either side of the 'end', and left its count as it was. */
static void read_cases(struct reader *reader, const char *contents)
{
    struct golden_file *file = &reader->file;
    size_t ends = 0, count = 0;
    bool is_ended = false;
    while (is_at(reader, "case") || is_at(reader, "end")) {
        is_ended = is_at(reader, "end");
        if (is_ended) {
            ends++;
            count = read_count(reader, "the number of cases");
            close_entry(reader, "end", &file->closing_comments);
        } else {
            read_case(reader);
        }
    }
    if (!is_at(reader, ""))
        expected(reader, "'in', 'out', 'result', 'case' or 'end'");
    if (!file->error && ends == 0 && !ends_in_users_case(file, contents))
        expected(reader, "'end' and the number of cases");
    if (file->error || (is_ended && ends == 1 && count == file->cases.count && count > 0))
        return;
    file->is_miscounted = true;
    fail(reader,
         is_ended && ends == 1 ? format("the file has %s, and its 'end' says %zu",
                                        plural(file->cases.count, "case"), count)
                               : "the file does not close with its only 'end'",
         "run 'lanecheck golden --update'");
}

struct golden_file parse_golden(const char *path, const char *contents, size_t bytes)
{
    struct reader reader = {.file.path = path, .next = contents, .line = 1};
    append_bytes(&reader.word, "", 0);
    reader.file.has_crlf = starts_with(contents + strcspn(contents, "\r\n"), "\r\n");
    if (starts_with(contents, "\xff\xfe") || starts_with(contents, "\xfe\xff"))
        fail(&reader, "the file is UTF-16", "save it as UTF-8");
    if (strlen(contents) < bytes) {
        for (const char *c = contents; *c; c++)
            reader.line += *c == '\n';
        fail(&reader, "this is not the text of a golden file", mend_it);
    }
    read_header(&reader);
    read_cases(&reader, contents);
    return reader.file;
}

struct golden_file read_golden(const char *path)
{
    text contents = {0};
    const char *error = try_read_file(path, MAX_GOLDEN_BYTES, &contents);
    return error ? (struct golden_file){.path = path, .error = error}
                 : parse_golden(path, contents.items, contents.count);
}
