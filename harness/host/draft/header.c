#include "header.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

#include "../base/file.h"
#include "../build/command.h"

enum { MAX_PREPROCESSED_BYTES = 256 << 20 };

static bool is_word_byte(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (c & 0x80);
}

static size_t token_length(const char *at)
{
    size_t length = 1;
    if (*at == '"' || *at == '\'') {
        while (at[length] && at[length] != *at && at[length] != '\n')
            length += at[length] == '\\' && at[length + 1] ? 2 : 1;
        return length + (at[length] == *at);
    }
    while (is_word_byte(*at) && is_word_byte(at[length]))
        length++;
    return length;
}

/* Leaves out system headers, which the flag 3 opens, as in `# 1 "stdio.h" 1 3`. */
static strings tokens_of(const char *preprocessed)
{
    strings tokens = {0};
    bool is_system = false;
    for (const char *line = preprocessed, *end; *line; line = end + (*end != '\0')) {
        end = line + strcspn(line, "\n");
        const char *flags = *line == '#' && isdigit((unsigned char)line[2])
                                ? memrchr(line, '"', (size_t)(end - line))
                                : NULL;
        if (flags)
            is_system = memchr(flags, '3', (size_t)(end - flags)) != NULL;
        for (const char *at = line; *line != '#' && !is_system && at < end; at += token_length(at))
            if (!isspace((unsigned char)*at))
                PUSH(tokens, intern_bytes(at, token_length(at)));
    }
    return tokens;
}

static int nesting_of(const char *token)
{
    return strchr("([{", *token) ? 1 : strchr(")]}", *token) ? -1 : 0;
}

/* In the list that opens at this token, with NULL for any that is missing. */
static strings parameter_names(strings tokens, size_t opening)
{
    static const char qualifiers[] =
        "const volatile register restrict __restrict __restrict__ __attribute__ struct union enum";
    static const char keywords[] =
        "void char short int long float double signed unsigned _Bool _Complex";
    strings names = {0};
    const char *name = NULL;
    bool has_type = false;
    int depth = 0;
    for (size_t i = opening; i < tokens.count; i++) {
        const char *token = tokens.items[i];
        depth += nesting_of(token);
        if (depth == 0 || (depth == 1 && *token == ',')) {
            PUSH(names, name);
            name = NULL;
            has_type = false;
        }
        if (depth == 0)
            break;
        /* A name may also stand in brackets, as in (*rows)[8]. */
        const bool may_be_name = depth == 1 || (depth == 2 && *tokens.items[i - 1] == '*' &&
                                                *tokens.items[i - 2] == '(');
        has_type |= *token == '*';
        if (!may_be_name || !is_word_byte(*token) || is_in_words(token, qualifiers))
            continue;
        name = has_type && !is_in_words(token, keywords) ? token : name;
        has_type = true;
    }
    return names;
}

/* For each word outside any braces, the bracket that follows it, or the word's own place if none
 * ever does. */
static struct table index_words(strings tokens)
{
    struct table places = {0};
    int depth = 0;
    for (size_t i = 0; i + 2 < tokens.count; i++) {
        const char *const *token = &tokens.items[i], *const *earlier = look_up(&places, *token);
        const char *const *next = *token[1] == ')' ? token + 2 : token + 1;
        depth += (**token == '{') - (**token == '}');
        if (depth <= 0 && is_word_byte(**token) && (!earlier || **earlier != '('))
            store(&places, *token, **next == '(' ? next : token);
    }
    return places;
}

static const char *ask_compiler(const struct library *library, const char *source,
                                const char *suffix, const char *options)
{
    const struct product *product = scratch_product(library, source);
    struct step *step = query_step(product, product->objects.items, suffix, options);
    const char *error = run_steps((step_list){&step, 1, 1},
                                  (struct build_options){product->build_directory, 1, false});
    if (error)
        die("%s; they must compile as C, with the 'include' and 'define' of the lanecheck.ini "
            "above the output file",
            error);
    return step->output;
}

/* From lines such as: comment, extern int f (int); or for a typedef: comment, extern fn f; */
static strings external_functions(const char *listing)
{
    static const char opening[] = " */ extern ";
    strings names = {0};
    for (const char *at = strstr(listing, opening); at; at = strstr(at + 1, opening)) {
        const char *end = at + strcspn(at, "(;"), *last = end - (end[-1] == ' '), *first = last;
        while (is_word_byte(first[-1]))
            first--;
        if (end[1] != '*' && first < last)
            PUSH(names, intern_bytes(first, (size_t)(last - first)));
    }
    return distinct(names);
}

static strings names_for(strings tokens, const struct table *places, const char *name,
                         const struct type *type)
{
    const char *const *place = look_up(places, name);
    assert(place && tokens.items);
    if (**place != '(' && type->name && look_up(places, type->name))
        place = look_up(places, type->name);
    strings names =
        **place == '(' ? parameter_names(tokens, (size_t)(place - tokens.items)) : (strings){0};
    while (names.count < type->members.count)
        PUSH(names, NULL);
    return names;
}

struct header read_headers(const struct library *library)
{
    const text preprocessed =
        read_file(ask_compiler(library, "; ;\n", "i", "-E -o"), MAX_PREPROCESSED_BYTES);
    const text listing = read_file(ask_compiler(library, "", "aux", "-fsyntax-only -aux-info"),
                                   MAX_PREPROCESSED_BYTES);
    const strings tokens = tokens_of(text_of(&preprocessed)),
                  all = external_functions(text_of(&listing));
    const struct table places = index_words(tokens);

    text typedefs = {0};
    EACH (name, all)
        if (look_up(&places, *name))
            append(&typedefs, "#undef %s\ntypedef __typeof__(&%s) lc_prototype_%s;\n", *name, *name,
                   *name);
    struct debug_info *info =
        read_debug_info(ask_compiler(library, text_of(&typedefs), "elf",
                                     "-g -fno-lto -fno-eliminate-unused-debug-types "
                                     "-fno-eliminate-unused-debug-symbols -nostdlib -static "
                                     "-Wl,-e,0,--unresolved-symbols=ignore-all -o"));

    struct header header = {.variables = find_external_variables(info)};
    EACH (name, all) {
        const struct type *type = find_prototype(info, *name);
        if (type)
            PUSH(header.functions,
                 (struct declaration){*name, type, names_for(tokens, &places, *name, type)});
    }
    return header;
}
