#include "text.h"

#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void append_bytes(text *to, const char *bytes, size_t count)
{
    to->items = grow(to->items, &to->capacity, to->count + count + 1, 1);
    memcpy(to->items + to->count, bytes, count);
    to->count += count;
    to->items[to->count] = '\0';
}

static void append_formatted(text *to, const char *format, va_list arguments)
{
    char *piece;
    const int length = vasprintf(&piece, format, arguments);
    if (length < 0)
        die("out of memory");
    append_bytes(to, piece, (size_t)length);
    free(piece);
}

void append(text *to, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    append_formatted(to, format, arguments);
    va_end(arguments);
}

char *format(const char *format, ...)
{
    text result = {0};
    va_list arguments;
    va_start(arguments, format);
    append_formatted(&result, format, arguments);
    va_end(arguments);
    return result.items;
}

const char identifier_letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

const char *text_of(const text *from)
{
    return from->count ? from->items : "";
}

const char *trimmed(const char *start, size_t length)
{
    while (length > 0 && isspace((unsigned char)start[length - 1]))
        length--;
    for (; length > 0 && isspace((unsigned char)*start); length--)
        start++;
    return intern_bytes(start, length);
}

const char *lower_case(const char *mixed)
{
    char *lower = format("%s", mixed);
    for (char *c = lower; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return lower;
}

const char *replaced(const char *whole, const char *old, const char *new)
{
    text result = {0};
    for (const char *at; (at = strstr(whole, old)); whole = at + strlen(old))
        append(&result, "%.*s%s", (int)(at - whole), whole, new);
    return result.count ? format("%s%s", result.items, whole) : whole;
}

uint64_t hash_text(const char *whole)
{
    return hash_bytes(whole, strlen(whole));
}

bool equal(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

bool starts_with(const char *whole, const char *prefix)
{
    return strncmp(whole, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *whole, const char *suffix)
{
    return strlen(whole) >= strlen(suffix) && equal(whole + strlen(whole) - strlen(suffix), suffix);
}

int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool matches_words(const char *word, const char *patterns)
{
    for (const char *at = patterns; *at; at += strspn(at, " ")) {
        const size_t length = strcspn(at, " ");
        char pattern[32] = "";
        if ((*at == *word || strchr("*?[", *at)) && length < sizeof pattern &&
            fnmatch(memcpy(pattern, at, length), word, 0) == 0)
            return true;
        at += length;
    }
    return false;
}

bool is_in_words(const char *word, const char *words)
{
    const size_t length = strlen(word);
    for (const char *at = words; *at; at += strspn(at, " ")) {
        const size_t next_length = strcspn(at, " ");
        if (length > 0 && next_length == length && memcmp(at, word, length) == 0)
            return true;
        at += next_length;
    }
    return false;
}

bool contains(strings list, const char *item)
{
    EACH (member, list)
        if (equal(*member, item))
            return true;
    return false;
}

void add_unique(strings *list, const char *item)
{
    if (!contains(*list, item))
        PUSH(*list, item);
}

strings rest_of(strings list)
{
    return (strings){.items = list.items + 1, .count = list.count - 1};
}

void add_array(strings *list, const char *const *items)
{
    for (; *items; items++)
        PUSH(*list, *items);
}

const char *join(strings list, const char *separator)
{
    text joined = {0};
    EACH (item, list)
        append(&joined, "%s%s", item == list.items ? "" : separator, *item);
    return text_of(&joined);
}

strings split(const char *whole, const char *separators)
{
    strings pieces = {0};
    while (*whole) {
        const size_t length = strcspn(whole, separators);
        const char *piece = trimmed(whole, length);
        if (*piece)
            PUSH(pieces, piece);
        whole += length + (whole[length] != '\0');
    }
    return pieces;
}

bool split_words(const char *line, strings *words)
{
    for (const char *c = line + strspn(line, " \t\n"); *c; c += strspn(c, " \t\n")) {
        text word = {0};
        char quote = '\0';
        for (; *c && (quote || !strchr(" \t\n", *c)); c++) {
            if (*c == '\\' && c[1] && (!quote || (quote == '"' && strchr("\"\\$", c[1]))))
                append_bytes(&word, ++c, 1);
            else if (*c == quote || (!quote && (*c == '"' || *c == '\'')))
                quote = (char)(quote ? '\0' : *c);
            else
                append_bytes(&word, c, 1);
        }
        PUSH(*words, text_of(&word));
        if (quote)
            return false;
    }
    return true;
}

const char *shell_word(const char *word)
{
    bool is_safe = *word != '\0';
    for (const char *c = word; *c; c++)
        is_safe &= isalnum((unsigned char)*c) || strchr("+,-./:=@_", *c);
    return is_safe ? word : format("'%s'", replaced(word, "'", "'\\''"));
}

const char *shell_line(strings words)
{
    text line = {0};
    EACH (word, words)
        append(&line, "%s%s", word == words.items ? "" : " ", shell_word(*word));
    return text_of(&line);
}

static size_t edit_distance(const char *a, const char *b)
{
    const size_t length = strlen(b);
    size_t *row = allocate((length + 1) * sizeof *row);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            const size_t replace =
                diagonal + (tolower((unsigned char)*a) != tolower((unsigned char)b[j - 1]));
            const size_t skip = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = replace < skip ? replace : skip;
        }
    }
    const size_t distance = row[length];
    free(row);
    return distance;
}

const char *suggestion(const char *wrong, strings candidates)
{
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    EACH (candidate, candidates) {
        const size_t distance = edit_distance(wrong, *candidate);
        /* Of two that are as near, a name that was cut short is the likelier. */
        if (distance < least ||
            (distance == least && starts_with(*candidate, wrong) && !starts_with(nearest, wrong))) {
            least = distance;
            nearest = *candidate;
        }
    }
    if (!nearest)
        return "";
    if (least <= 1 + strlen(wrong) / 2 || candidates.count > 16)
        return format("; did you mean '%s'?", nearest);
    return format("; the choices are %s", join(candidates, ", "));
}

bool parse_integer(const char *digits, int64_t *value)
{
    const char *unsigned_part = digits + (*digits == '-' || *digits == '+');
    char *end;
    errno = 0;
    *value = strtoll(digits, &end, starts_with(unsigned_part, "0x") ? 16 : 10);
    return isdigit((unsigned char)*unsigned_part) && !*end && errno == 0;
}

bool parse_real(const char *digits, double *value)
{
    char *end;
    *value = strtod(digits, &end);
    return end != digits && !*end && !__builtin_isnan(*value);
}

const char *real_text(double value)
{
    char digits[32];
    for (int precision = 6; precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, value);
        if (strtod(digits, NULL) == value)
            break;
    }
    return intern(digits);
}

const char *plural(uint64_t count, const char *noun)
{
    return format("%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
}

static size_t utf8_length(const uint8_t *c)
{
    if (*c < 0x80)
        return 1;
    const size_t length = *c < 0xc2 ? 0 : *c < 0xe0 ? 2 : *c < 0xf0 ? 3 : *c < 0xf5 ? 4 : 0;
    for (size_t i = 1; i < length; i++)
        if ((c[i] & 0xc0) != 0x80)
            return 0;
    const bool is_overlong = (*c == 0xe0 && c[1] < 0xa0) || (*c == 0xf0 && c[1] < 0x90);
    const bool is_no_character = (*c == 0xed && c[1] >= 0xa0) || (*c == 0xf4 && c[1] >= 0x90);
    return is_overlong || is_no_character ? 0 : length;
}

static const char replacement_character[] = "\xef\xbf\xbd";

const char *valid_utf8(const char *bytes)
{
    text valid = {0};
    while (*bytes) {
        const size_t length = utf8_length((const uint8_t *)bytes);
        append_bytes(&valid, length ? bytes : replacement_character, length ? length : 3);
        bytes += length ? length : 1;
    }
    return text_of(&valid);
}

const char *xml_escaped(const char *raw)
{
    text escaped = {0};
    for (const char *c = valid_utf8(raw); *c; c++) {
        const char *entity = *c == '<'   ? "&lt;"
                             : *c == '>' ? "&gt;"
                             : *c == '&' ? "&amp;"
                             : *c == '"' ? "&quot;"
                                         : NULL;
        if ((uint8_t)*c < ' ' && *c != '\n' && *c != '\t')
            entity = replacement_character;
        append_bytes(&escaped, entity ? entity : c, entity ? strlen(entity) : 1);
    }
    return text_of(&escaped);
}

const char *markdown_escaped(const char *raw)
{
    text escaped = {0};
    for (const char *c = valid_utf8(raw); *c; c++) {
        /* Within a word, an underscore is only itself. */
        const bool is_inside = *c == '_' && escaped.count && isalnum((unsigned char)c[-1]) &&
                               isalnum((unsigned char)c[1]);
        if (strchr("<>&", *c))
            append(&escaped, "%s", *c == '<' ? "&lt;" : *c == '>' ? "&gt;" : "&amp;");
        else
            append(&escaped, "%s%c", strchr("\\`*_[]|~$#@!", *c) && !is_inside ? "\\" : "",
                   iscntrl((unsigned char)*c) ? ' ' : *c);
    }
    return text_of(&escaped);
}
