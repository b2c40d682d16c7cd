#include "authorship.h"

#include <ctype.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../base/file.h"
#include "../base/table.h"
#include "../build/inputs.h"
#include "../build/product.h"
#include "../project/source.h"

struct lines {
    int first, last;
};

/* An assembler names no source, so the linker puts the object's name in its place. */
static bool is_from_compiler(const char *unit)
{
    const enum language language = language_of(ends_with(unit, ".o") ? stem_of(unit) : unit);
    return language == LANGUAGE_C || language == LANGUAGE_CXX;
}

/* An escape such as \t may run straight into the name. */
static bool is_name_at(const char *at, strings names)
{
    if ((isalnum((unsigned char)at[-1]) || at[-1] == '_') && at[-2] != '\\')
        return false;
    EACH (name, names)
        if (strncasecmp(at, *name, strlen(*name)) == 0 &&
            !isalnum((unsigned char)at[strlen(*name)]) && at[strlen(*name)] != '_')
            return true;
    return false;
}

static bool quotes_name(const char *line, strings names)
{
    bool is_quoted = false;
    for (const char *c = line; *c && (is_quoted || !starts_with(c, "//")); c++) {
        if (is_quoted && is_name_at(c, names))
            return true;
        is_quoted ^= *c == '"' && (c == line || c[-1] != '\\');
    }
    return false;
}

/* In those lines or in a macro. Headers are only followed from a file that has such lines. */
static bool file_names(const char *path, struct lines lines, strings names)
{
    FILE *file = fopen(path, "re");
    char *line = NULL, header[NAME_MAX + 1];
    size_t capacity = 0;
    bool is_named = false, is_in_macro = false;
    for (int number = 1; file && !is_named && getline(&line, &capacity, file) > 0; number++) {
        char letter;
        is_in_macro |= sscanf(line, " # define %c", &letter) == 1;
        if (lines.last && sscanf(line, " # include \"%255[^\"]", header) == 1)
            is_named =
                file_names(resolve_path(directory_of(path), header), (struct lines){0}, names);
        else if (is_in_macro || (lines.first <= number && number <= lines.last))
            is_named = quotes_name(line, names);
        is_in_macro &= ends_with(line, "\\\n") || ends_with(line, "\\\r\n");
    }
    free(line);
    if (file)
        fclose(file);
    return is_named;
}

/* In a macro of any file that the compiler read for the routine's object. */
static bool headers_name(const struct build *build, const struct symbol *routine, const char *names)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct table asked, naming; /* each has "NAMES PATH" */
    const struct object *object =
        find_object(build->product, origin_of(build->image, routine).object);
    bool is_named = false;
    pthread_mutex_lock(&lock);
    const strings files =
        object && object->compile ? compiled_files(object->compile) : (strings){0};
    EACH (file, files) {
        const char *key = format("%s %s", names, *file);
        if (add_key(&asked, key) && file_names(*file, (struct lines){0}, split(names, " ")))
            add_key(&naming, key);
        is_named = is_named || look_up(&naming, key);
    }
    pthread_mutex_unlock(&lock);
    return is_named;
}

static struct lines lines_around(const struct listing *listing,
                                 const struct instruction *instruction, const char *file)
{
    struct lines lines = {INT_MAX, 0};
    const instruction_list code =
        instructions_of(listing, routine_at(listing->image, instruction->address));
    EACH (other, code) {
        const struct location location = locate(listing->image, other->address);
        if (!equal(location.file, file))
            continue;
        lines.first = location.line < lines.first ? location.line : lines.first;
        lines.last = location.line > lines.last ? location.line : lines.last;
    }
    return lines;
}

enum author author_of(const struct build *build, const struct instruction *instruction,
                      const char *names)
{
    const struct listing *listing = build->listing;
    if (!is_from_compiler(source_name_at(listing->image, instruction->address)))
        return BY_PERSON;

    /* Clang gives some instructions no line, and then the function's file stands in. Assembly at
     * the top level of a C file has no lines at all, and seldom a size. */
    const struct symbol *routine = routine_at(listing->image, instruction->address);
    const char *file = locate(listing->image, instruction->address).file;
    file = file ? file : locate(listing->image, routine->start).file;
    if (!file || !exists(file))
        return file || routine->has_size ? BY_UNKNOWN : BY_PERSON;

    /* Neighbours are asked about in turn, and nearly always get the same answer. */
    static _Thread_local struct {
        const struct symbol *routine;
        const char *file, *names;
        bool answer;
    } latest;
    if (latest.routine != routine || latest.file != file || latest.names != names) {
        const strings words = split(names, " ");
        latest = (__typeof__(latest)){
            routine, file, names,
            headers_name(build, routine, names) ||
                (file_names(file, (struct lines){1, INT_MAX}, words) &&
                 file_names(file, lines_around(listing, instruction, file), words))};
    }
    return latest.answer ? BY_PERSON : BY_COMPILER;
}
