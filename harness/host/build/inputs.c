#include "inputs.h"

#include <stdlib.h>
#include <string.h>

#include "../base/file.h"
#include "../base/table.h"
#include "../image/archive.h"
#include "../project/flags.h"

enum { MAX_LIST_BYTES = 256 << 20 };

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

const char *written_text(const char *path)
{
    text contents = {0};
    return path && !try_read_file(path, MAX_LIST_BYTES, &contents) ? text_of(&contents) : "";
}

strings compiled_files(const struct step *step)
{
    return parse_make_rule(written_text(step->compiler_list));
}

static bool add_compiled(const struct step *step, strings *read, strings *sought)
{
    const strings compiled = compiled_files(step);
    const strings assembled = parse_make_rule(written_text(step->assembler_list));
    const char *source = step->inputs.items[0];
    strings directories = search_directories(step->command);
    PUSH_ALL(*read, compiled);
    EACH (path, assembled) {
        /* The assembler also lists the name in a .file directive, which it never opens. */
        if (!equal(*path, name_of(source)) && !equal(*path, source)) {
            PUSH(*read, *path);
            PUSH(directories, ".");
        }
    }
    EACH (path, *read)
        PUSH(directories, directory_of(*path));
    EACH (directory, directories)
        PUSH(*sought, format("%s/", *directory));
    return compiled.count > 0 || ends_with(source, ".s");
}

/* With --verbose, GNU ld tells of each file that it tries to open. */
static bool add_linked(const struct step *step, strings *read, strings *sought)
{
    static const struct {
        const char *before, *after;
        bool is_found;
    } forms[] = {{"attempt to open ", " succeeded", true},
                 {"attempt to open ", " failed", false},
                 {"opened script file ", "", true},
                 {"cannot find script file ", "", false}};
    const strings lines = distinct(split(written_text(step->linker_list), "\n"));
    strings opened = {0};
    EACH (line, lines) {
        for (size_t i = 0; i < COUNT_OF(forms); i++) {
            if (!starts_with(*line, forms[i].before) || !ends_with(*line, forms[i].after))
                continue;
            const char *path = *line + strlen(forms[i].before);
            ADD(forms[i].is_found ? &opened : sought,
                trimmed(path, strlen(path) - strlen(forms[i].after)));
        }
    }
    PUSH_ALL(*read, opened);
    EACH (path, opened)
        if (!ends_with(*path, ".o"))
            PUSH_ALL(*read, thin_members(*path));
    return opened.count > 0;
}

bool find_inputs(const struct step *step, strings *paths)
{
    strings read = {0}, sought = {0};
    if (step->compiler_list && !add_compiled(step, &read, &sought))
        return false;
    if (step->linker_list && !add_linked(step, &read, &sought))
        return false;

    /* A name that leads nowhere was misread, or its file has gone since. */
    PUSH_ALL(read, step->inputs);
    EACH (path, read)
        if (!exists(*path))
            return false;
    read.count -= step->inputs.count;
    PUSH_ALL(read, sought);
    *paths = distinct(read);
    return true;
}
