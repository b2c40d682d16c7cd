#include "format.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "../result/explain.h"

enum { LONGEST_BLANK = 3 };

static const char *const value_words[] = {[LC_VALUES_IN] = "in",
                                          [LC_VALUES_EDITED] = "edited",
                                          [LC_VALUES_OUT] = "out",
                                          [LC_VALUES_RESULT] = "result"};

static const lc_type types[] = {1,
                                2,
                                4,
                                8,
                                LC_SIGNED | 1,
                                LC_SIGNED | 2,
                                LC_SIGNED | 4,
                                LC_SIGNED | 8,
                                LC_FLOAT | 2,
                                LC_FLOAT | 4,
                                LC_FLOAT | 8,
                                LC_FLOAT | LC_BRAIN | 2};

const char *golden_name_text(const char *name)
{
    text written = {0};
    for (const char *c = name; *c; c++) {
        const struct span piece = next_piece(c, (struct span){0, strnlen(c, LONGEST_BLANK)});
        const bool is_plain = (uint8_t)*c > ' ' && *c != '%' && *c != '#' && piece.start == 0;
        append(&written, is_plain ? "%c" : "%%%02x", (uint8_t)*c);
    }
    return text_of(&written);
}

const char *golden_element_text(lc_type type, uint64_t bits)
{
    return type & LC_FLOAT ? format("0x%0*" PRIx64, (int)lc_bytes_of(type) * 2, bits)
                           : element_text(type, bits);
}

const char *golden_values_text(const struct values *values)
{
    const size_t per_line = lc_bytes_of(values->type) <= 2 ? 16 : 8;
    text written = {0};
    append(&written, "\n%s %s %s %zu %zu", value_words[values->which],
           golden_name_text(values->name), type_name(values->type), values->width, values->rows);
    for (size_t i = 0; i < values->width * values->rows; i++)
        append(&written, "%s%s", i % values->width % per_line == 0 ? "\n  " : " ",
               golden_element_text(values->type, lc_load(values->type, values->bytes, i)));
    return text_of(&written);
}

const char *golden_param_text(const struct setting *param)
{
    return format("\nparam %s %s", golden_name_text(param->name), setting_value_text(param));
}

const char *golden_case_text(const struct golden_case *stored)
{
    text written = {0};
    append(&written, "\n\ncase");
    EACH (param, stored->params)
        append(&written, "%s", golden_param_text(param));
    EACH (values, stored->values)
        append(&written, "%s", golden_values_text(values));
    return text_of(&written);
}

const char *golden_text(const struct golden_file *file)
{
    text written = {0};
    append(&written, "lanecheck-golden 1\nkernel %s", golden_name_text(file->kernel));
    if (file->writer)
        append(&written, "\n" WRITER_COMMENT "%s", file->writer);
    EACH (stored, file->cases)
        append(&written, "%s", golden_case_text(stored));
    append(&written, "\n\nend %zu\n", file->cases.count);
    return text_of(&written);
}

static bool has_prefix(const char *contents, struct span span, const char *prefix)
{
    return span.end - span.start >= strlen(prefix) &&
           memcmp(contents + span.start, prefix, strlen(prefix)) == 0;
}

/* A byte-order mark and a no-break space are blanks too. */
static size_t length_of_blank(const char *contents, struct span rest)
{
    return isspace((unsigned char)contents[rest.start]) ? 1
           : has_prefix(contents, rest, "\xc2\xa0")     ? 2
           : has_prefix(contents, rest, "\xef\xbb\xbf") ? LONGEST_BLANK
                                                        : 0;
}

struct span next_piece(const char *contents, struct span within)
{
    while (within.start < within.end && length_of_blank(contents, within))
        within.start += length_of_blank(contents, within);
    const bool is_comment = has_prefix(contents, within, "#");
    struct span rest = within;
    while (rest.start < rest.end &&
           (is_comment ? contents[rest.start] != '\n' && contents[rest.start] != '\r'
                       : !length_of_blank(contents, rest)))
        rest.start++;
    return (struct span){within.start, rest.start};
}

/* It stays on the word at which an error is found, until that error is taken. */
struct reader {
    const char *contents;
    size_t bytes;
    struct span span; /* of the word */
    size_t previous_end;
    int line;
    char word[4 * LC_MAX_NAME]; /* empty at the end */
    struct golden_error error, first_error;
    struct golden_file *file;
};

static void fail(struct reader *reader, const char *message)
{
    if (!reader->error.message)
        reader->error = (struct golden_error){.message = message, .line = reader->line};
}

static void expected(struct reader *reader, const char *what)
{
    if (!reader->error.message)
        fail(reader, *reader->word
                         ? format("expected %s but found '%.40s'", what, valid_utf8(reader->word))
                         : format("the file is cut short: expected %s", what));
}

static void read_comment(struct reader *reader, struct span comment)
{
    struct golden_file *file = reader->file;
    if (file->writer || file->cases.count || !has_prefix(reader->contents, comment, WRITER_COMMENT))
        return;
    const size_t start = comment.start + strlen(WRITER_COMMENT);
    file->writer = trimmed(reader->contents + start, comment.end - start);
    file->writer_comment = comment;
}

static const char *next_word(struct reader *reader)
{
    if (reader->error.message)
        return "";
    const char *contents = reader->contents;
    struct span piece = next_piece(contents, (struct span){reader->span.end, reader->bytes});
    for (; has_prefix(contents, piece, "#");
         piece = next_piece(contents, (struct span){piece.end, reader->bytes}))
        read_comment(reader, piece);
    const size_t length = piece.end - piece.start;
    for (size_t i = reader->span.end; i < piece.start && length; i++)
        reader->line += contents[i] == '\n' || (contents[i] == '\r' && contents[i + 1] != '\n');
    reader->previous_end = *reader->word ? reader->span.end : reader->previous_end;
    reader->span = piece;

    if (length >= sizeof reader->word || memchr(contents + piece.start, '\0', length)) {
        fail(reader, "this is not the text of a golden file");
        strcpy(reader->word, "?");
        return "";
    }
    memcpy(reader->word, contents + piece.start, length);
    reader->word[length] = '\0';
    return reader->word;
}

static bool is_at(const struct reader *reader, const char *keyword)
{
    return !reader->error.message && strcasecmp(reader->word, keyword) == 0;
}

static bool is_at_section(const struct reader *reader)
{
    return is_at(reader, "case") || is_at(reader, "end") || is_at(reader, "");
}

/* Returns the error, if there is one, after passing the rest of the case that it spoils. */
static struct golden_error take_error(struct reader *reader)
{
    const struct golden_error error = reader->error;
    if (!reader->first_error.message)
        reader->first_error = error;
    for (reader->error.message = NULL; !is_at_section(reader); reader->error.message = NULL)
        next_word(reader);
    return error;
}

static const char *read_name(struct reader *reader)
{
    if (!*next_word(reader))
        expected(reader, "a name");
    text name = {0};
    for (const char *c = reader->word; *c; c++) {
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
    next_word(reader);
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (is_at(reader, type_name(types[i])))
            return types[i];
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

static struct values read_values(struct reader *reader, enum lc_values which)
{
    struct values values = {.which = which, .name = read_name(reader)};
    values.type = read_type(reader);
    values.width = read_count(reader, "a width");
    values.rows = read_count(reader, "a number of rows");

    /* The memory grows with the text, whatever the counts claim. */
    text bytes = {0};
    append_bytes(&bytes, "", 0);
    for (size_t i = 0; i < values.width * values.rows && !reader->error.message; i++) {
        char element[sizeof(uint64_t)];
        lc_store(values.type, element, 0, read_element(reader, values.type));
        append_bytes(&bytes, element, lc_bytes_of(values.type));
    }
    values.bytes = (const uint8_t *)bytes.items;
    return values;
}

static struct setting read_param(struct reader *reader)
{
    struct setting param = {.name = read_name(reader)};
    if (!parse_number(next_word(reader), &param))
        expected(reader, "a number");
    return param;
}

static bool is_at_values(const struct reader *reader, enum lc_values *which)
{
    for (*which = 0; *which < COUNT_OF(value_words); ++*which)
        if (is_at(reader, value_words[*which]))
            return true;
    return false;
}

static struct golden_case read_case(struct reader *reader)
{
    struct golden_case stored = {.line = reader->line, .span = reader->span};
    for (next_word(reader); is_at(reader, "param"); next_word(reader))
        PUSH(stored.params, read_param(reader));
    stored.params_end = reader->previous_end;
    for (enum lc_values which; is_at_values(reader, &which); next_word(reader)) {
        const size_t start = reader->span.start;
        PUSH(stored.values, read_values(reader, which));
        PUSH(stored.value_spans, (struct span){start, reader->span.end});
    }
    if (!is_at_section(reader))
        expected(reader, "'in', 'out', 'result', 'case' or 'end'");
    stored.damage = take_error(reader);
    stored.span.end = reader->previous_end;
    return stored;
}

static void read_header(struct reader *reader)
{
    next_word(reader);
    if (!is_at(reader, "lanecheck-golden"))
        expected(reader, "'lanecheck-golden'");
    const size_t version = read_count(reader, "a format version");
    if (version != 1 && !reader->error.message) {
        fail(reader, format("this lanecheck reads format version 1, not %zu", version));
        reader->error.is_from_later_release = version > 1;
    }
    next_word(reader);
    if (!is_at(reader, "kernel"))
        expected(reader, "'kernel'");
    reader->file->kernel = read_name(reader);
    if (!reader->error.message)
        reader->file->name = reader->span;
    next_word(reader);
    if (!is_at(reader, "case"))
        expected(reader, "'case'");
    take_error(reader);
}

static void read_end(struct reader *reader)
{
    struct golden_file *file = reader->file;
    const size_t start = reader->span.start;
    const size_t count = read_count(reader, "the number of cases");
    const struct span span = {start, reader->span.end};
    if (!reader->error.message) {
        if (count != file->cases.count)
            fail(reader, format("the file has %s, but its 'end' says %zu",
                                plural(file->cases.count, "case"), count));
        reader->first_error = reader->first_error.message ? reader->first_error : reader->error;
        reader->error.message = NULL;
        next_word(reader);
        file->end = is_at(reader, "") ? span : (struct span){0};
    }
    if (!file->end.end)
        expected(reader, "nothing more");
    take_error(reader);
}

struct golden_error parse_golden(const char *contents, size_t bytes, struct golden_file *file)
{
    struct reader reader = {.contents = contents, .bytes = bytes, .line = 1, .file = file};
    if (bytes >= 2 && (!memcmp(contents, "\xff\xfe", 2) || !memcmp(contents, "\xfe\xff", 2)))
        fail(&reader, "the file is UTF-16, not UTF-8");
    read_header(&reader);
    while (!is_at(&reader, "")) {
        if (is_at(&reader, "case"))
            PUSH(file->cases, read_case(&reader));
        else
            read_end(&reader);
    }
    if (!file->end.end)
        expected(&reader, "'end' and the number of cases");
    take_error(&reader);
    return reader.first_error;
}
