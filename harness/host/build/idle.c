#include "idle.h"

#include <inttypes.h>
#include <string.h>

#include "../base/file.h"
#include "command.h"
#include "inputs.h"

/* These write half of each lane, and have no form that takes the idle lanes' value. */
static const char left_alone[] = "svcvtnt* svcvtxnt*";

static bool uses_predicates(const struct object *object)
{
    const strings files = compiled_files(object->compile);
    EACH (file, files)
        if (is_in_words(name_of(*file), "arm_sve.h arm_mve.h"))
            return true;
    return false;
}

/* A name that follows a type is being declared, and so is the user's own, like svexp_f32_x. */
static void add_intrinsics(const char *source, bool is_mve, strings *used, strings *declared)
{
    const char *previous = NULL; /* the word before, if only blanks lie between */
    for (const char *at = source; *(at += strspn(at, " \t\n"));) {
        const size_t length = strspn(at, identifier_letters);
        const char *word = length ? intern_bytes(at, length) : NULL;
        at += length ? length : 1;
        if (word && at[strspn(at, " \t\n")] == '(' && !matches_words(word, left_alone) &&
            matches_words(word, is_mve ? "v*q*_x v*q*_x_* __arm_v*q*_x __arm_v*q*_x_*" : "sv*_x"))
            add_unique(previous && !is_in_words(previous, "return else do") ? declared : used,
                       word);
        previous = word;
    }
}

static void append_sve_macro(text *header, const char *name)
{
    append(header, "#define %s(...) ", name);
    if (starts_with(name, "svcvt") || starts_with(name, "svrevd"))
        append(header, "LC_SVE_MERGE(%s, %.*sm, __VA_ARGS__)\n", name, (int)strlen(name) - 1, name);
    else
        append(header, "LC_SVE_SELECT(%s, __VA_ARGS__)\n", name);
}

/* GCC's short names are macros already, for those that start with __arm_. */
static void append_mve_macro(text *header, const char *name)
{
    const char *full = starts_with(name, "__arm_") ? name : format("__arm_%s", name);
    /* A long name that is itself a macro cannot be wrapped in one. */
    if (full == name)
        append(header, "#ifndef %s\n", name);
    append(header, "#undef %s\n#define %s(...) LC_MVE_SELECT(%s, __VA_ARGS__)\n%s", name, name,
           full, full == name ? "#endif\n" : "");
}

/* Returns its directory, or NULL if the source uses none of those intrinsics. */
static const char *write_header(const struct product *product, const char *source)
{
    const bool is_mve = equal(product->recipe.target->arch, "arm");
    const char *name = is_mve ? "arm_mve.h" : "arm_sve.h";
    strings used = {0}, declared = {0};
    add_intrinsics(source, is_mve, &used, &declared);
    text macros = {0};
    EACH (intrinsic, used)
        if (!contains(declared, *intrinsic))
            (is_mve ? append_mve_macro : append_sve_macro)(&macros, *intrinsic);
    if (!macros.count)
        return NULL;
    const char *header = format("#pragma once\n#include_next <%s>\n#include <lanecheck/idle.h>\n%s",
                                name, text_of(&macros));
    const char *directory =
        format("%s/idle-headers/%016" PRIx64, target_directory(product), hash_text(header));
    make_directories(directory);
    if (!equal(written_text(resolve_path(directory, name)), header))
        write_file(resolve_path(directory, name), header);
    return directory;
}

void write_idle_headers(const struct product *const *products, size_t count,
                        struct build_options options, struct table **headers)
{
    step_list steps = {0};
    LIST(size_t) owners = {0};
    for (size_t i = 0; i < count; i++) {
        EACH (object, products[i]->objects) {
            if (may_hold_variants(products[i], object) && uses_predicates(object)) {
                PUSH(steps, intrinsics_step(products[i], object));
                PUSH(owners, i);
            }
        }
    }
    run_steps(steps, options);
    for (size_t i = 0; i < steps.count; i++) {
        /* One file may be built with several sets of macros. */
        const char *path = steps.items[i]->inputs.items[0];
        text source = {0};
        for (size_t other = 0; other < steps.count; other++)
            if (owners.items[other] == owners.items[i] &&
                equal(steps.items[other]->inputs.items[0], path))
                append(&source, "%s;", written_text(steps.items[other]->output));
        const char *directory = write_header(products[owners.items[i]], text_of(&source));
        struct table **table = &headers[owners.items[i]];
        if (directory && !*table)
            *table = allocate(sizeof **table);
        if (directory)
            store(*table, path, directory);
    }
}
