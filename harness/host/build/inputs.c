#include "inputs.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "../base/file.h"
#include "../base/table.h"
#include "../image/archive.h"

enum { MAX_SCANNED_BYTES = 256 << 20 };

/* The prerequisites of the first rule. */
static strings parse_make_rule(const char *rule)
{
    strings paths = {0};
    text word = {0};
    bool is_past_target = false;
    for (const char *c = rule;; c++) {
        const bool is_continued = starts_with(c, "\\\n");
        if (*c && !is_continued && !strchr(" \t\n", *c)) {
            c += starts_with(c, "$$") || (*c == '\\' && c[1] && strchr(" \t#", c[1]));
            append_bytes(&word, c, 1);
            continue;
        }
        if (word.count && is_past_target)
            PUSH(paths, intern(word.items));
        is_past_target |= ends_with(text_of(&word), ":");
        word.count = 0;
        if (!*c || *c == '\n')
            break;
        c += is_continued;
    }
    free(word.items);
    return paths;
}

/* GNU ld gives each file a line, and escapes nothing. */
static strings parse_linker_list(const char *list)
{
    const strings lines = split(list, "\n");
    strings paths = {0};
    for (size_t i = 1; i < lines.count && ends_with(lines.items[i - 1], "\\"); i++) {
        const char *line = lines.items[i];
        PUSH(paths, trimmed(line, strlen(line) - ends_with(line, "\\")));
    }
    return paths;
}

/* What a source or header does that the compiler's list does not show. */
struct hidden_reads {
    strings probed; /* by __has_include */
    bool has_assembler_include;
};

static bool has_directive(const char *source, const char *name)
{
    for (const char *at = source; (at = strcasestr(at, name)); at++) {
        const bool is_member =
            at - source > 1 && (isalnum((uint8_t)at[-1]) || at[-1] == '_') && at[-2] != '\\';
        const char next = at[strlen(name)];
        if (!is_member && !isalnum((uint8_t)next) && next != '_')
            return true;
    }
    return false;
}

static struct hidden_reads hidden_reads_in(const char *source)
{
    struct hidden_reads reads = {.has_assembler_include = has_directive(source, ".include") ||
                                                          has_directive(source, ".incbin")};
    for (const char *at = source; (at = strstr(at, "__has_include"));) {
        at += strspn(at, "_abcdefghijklmnopqrstuvwxyz");
        at += strspn(at, " \t(");
        if (*at == '"' || *at == '<')
            PUSH(reads.probed, trimmed(at + 1, strcspn(at + 1, "\">\n")));
    }
    return reads;
}

static const struct hidden_reads *hidden_reads_of(const char *path)
{
    static struct table scanned;
    const char *key = state_of(path).version;
    struct hidden_reads *reads = look_up(&scanned, key);
    if (!reads) {
        text contents = {0};
        reads = allocate(sizeof *reads);
        if (!try_read_file(path, MAX_SCANNED_BYTES, &contents))
            *reads = hidden_reads_in(text_of(&contents));
        free(contents.items);
        store(&scanned, key, reads);
    }
    return reads;
}

static const char *contents_of(const char *list)
{
    text contents = {0};
    return list && !try_read_file(list, MAX_SCANNED_BYTES, &contents) ? text_of(&contents) : "";
}

strings compiled_files(const struct step *step)
{
    return parse_make_rule(contents_of(step->compiler_list));
}

/* Clang's assembler makes no list, so a source that has it read a file is built every time. */
static bool add_compiled(const struct step *step, strings *read, strings *sought)
{
    add_all(read, compiled_files(step));
    bool assembler_reads = hidden_reads_in(join(step->command, " ")).has_assembler_include;
    EACH (path, *read) {
        const struct hidden_reads *reads = hidden_reads_of(*path);
        assembler_reads |= reads->has_assembler_include;
        add_all(sought, reads->probed);
    }
    /* The assembler also lists the name in a .file directive, which it never opens. */
    const strings assembled = parse_make_rule(contents_of(step->assembler_list));
    EACH (path, assembled)
        if (exists(*path) || !equal(*path, name_of(step->inputs.items[0])))
            PUSH(*read, *path);
    return !assembler_reads || step->assembler_list;
}

static bool add_linked(const struct step *step, strings *read, strings *sought)
{
    const strings linked = parse_linker_list(contents_of(step->linker_list));
    struct table seen = {0};
    EACH (path, linked) {
        if (!add_key(&seen, *path))
            continue;
        PUSH(*read, *path);
        if (!ends_with(*path, ".o"))
            add_all(read, thin_members(*path));
        if (ends_with(*path, ".a") || ends_with(*path, ".so"))
            ADD(sought, format("%s.a", stem_of(*path)), format("%s.so", stem_of(*path)));
    }
    return linked.count > 0;
}

bool find_inputs(const struct step *step, strings *paths)
{
    strings read = copy_of(step->inputs), sought = {0};
    if (step->compiler_list && !add_compiled(step, &read, &sought))
        return false;
    if (step->linker_list && !add_linked(step, &read, &sought))
        return false;

    /* A name that leads nowhere was misread, or its file has gone since. */
    EACH (path, read)
        if (!exists(*path))
            return false;
    add_all(&read, sought);
    struct table seen = {0};
    EACH (path, read)
        if (add_key(&seen, *path))
            PUSH(*paths, *path);
    return true;
}
