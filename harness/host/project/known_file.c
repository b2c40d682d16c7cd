#include "known_file.h"

#include <fnmatch.h>
#include <string.h>

#include "../../model/fault.h"
#include "../base/file.h"
#include "../base/ini_file.h"

bool is_match(const char *pattern, const char *word)
{
    /* Only the star is special: a variant such as table.slot[0] has brackets of its own. */
    return fnmatch(replaced(replaced(pattern, "[", "[[]"), "?", "[?]"), word, FNM_NOESCAPE) == 0;
}

static const char *wrong_kind(const char *pattern)
{
    strings kinds = {0};
    for (enum lc_kind kind = LC_MISMATCH; kind < LC_DROPPED; kind++) {
        if (is_match(pattern, lc_kinds[kind].name))
            return NULL;
        PUSH(kinds, lc_kinds[kind].name);
    }
    return format("there is no kind of fault called '%s'%s", pattern, suggestion(pattern, kinds));
}

/* Returns what is wrong with it, or NULL. */
static const char *parse_line(struct known_line *line)
{
    const char *content = without_comment(line->text, strlen(line->text));
    const size_t key = strcspn(content, "=");
    line->has_comment = strpbrk(line->text, "#;") != NULL;
    if (content[key] && equal(lower_case(trimmed(content, key)), "version"))
        return wrong_version(trimmed(content + key + 1, strlen(content + key + 1)));
    if (!split_words(content, &line->words))
        return "a quote is not closed";
    if (line->words.count == 0)
        return NULL;
    if (line->words.count != KNOWN_WORDS)
        return format("expected a target, a kernel, a variant, a kind and a buffer, but found %s; "
                      "write " NO_BUFFER " for no buffer, or * for any",
                      plural(line->words.count, "word"));
    line->words.items[KNOWN_KIND] = lower_case(line->words.items[KNOWN_KIND]);
    return wrong_kind(line->words.items[KNOWN_KIND]);
}

const char *parse_known(text contents, struct known_file *file)
{
    const char *next = text_of(&contents), *const end = next + contents.count;
    file->has_crlf = strstr(next, "\r\n") != NULL;
    for (int number = 1; next < end; number++) {
        struct known_line line = {.text = take_text_line(&next, end), .number = number};
        const char *error = line.text ? parse_line(&line) : "this is not a text file";
        if (error)
            return format("%s:%d: %s", shown_path(file->path), number, error);
        PUSH(file->lines, line);
    }
    return NULL;
}

const char *print_known(const struct known_file *file)
{
    text all = {0};
    EACH (line, file->lines)
        if (line->text)
            append(&all, "%s%s", line->text, file->has_crlf ? "\r\n" : "\n");
    return text_of(&all);
}

struct known_file new_known_file(const char *path)
{
    struct known_file file = {.path = path};
    PUSH(file.lines,
         (struct known_line){
             .text = "# Faults that lanecheck accepts: target, kernel, variant, kind and buffer."});
    PUSH(file.lines, (struct known_line){.text = "version = 1"});
    return file;
}

struct known_line known_line_of(strings words)
{
    return (struct known_line){.text = shell_line(words), .words = words};
}

void remove_fault(struct known_line *line)
{
    line->text = line->has_comment ? format("# gone: %s", line->text) : NULL;
    line->words.count = 0;
}
