#include "command.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "../base/file.h"
#include "../project/flags.h"
#include "../target/tool.h"
#include "constraints.h"
#include "twin.h"

const char exclude_remedy[] =
    "if a file is not for this target, such as a test for the host, list it under 'exclude' in "
    "lanecheck.ini";

bool has_cxx(const struct product *product)
{
    EACH (object, product->objects)
        if (language_of(object->unit.source) == LANGUAGE_CXX)
            return true;
    return false;
}

struct step *new_step(const struct product *product, const char *action, const char *output)
{
    struct step *step = allocate(sizeof *step);
    step->output = output;
    step->description = format("%s for %s", action, product->recipe.target->name);
    return step;
}

void advise(struct step *step, const char *symptoms, const char *remedy)
{
    const strings each = split(symptoms, "|");
    EACH (symptom, each)
        PUSH(step->advice, (struct advice){*symptom, remedy});
}

void advise_cxx_library(const struct product *product, struct step *step, const char *symptoms)
{
    if (!cxx_support(product->toolchain).has_library)
        advise(step, symptoms,
               format("the C++ library is not installed for it; install the Debian package %s",
                      cxx_package(product->recipe.target)));
}

/* Runs a compiler on a source, and has it list what it reads. The caller adds what it is to do. */
static struct step *compiler_step(const struct product *product, const struct compiler *compiler,
                                  const char *source, const char *directory, const char *suffix)
{
    const uint64_t hash = hash_pair(hash_text(shell_line(compiler->command)), hash_text(source));
    struct step *step = new_step(
        product, format("compile %s", shown_path(source)),
        format("%s/objects/%s-%016" PRIx64 ".%s", directory, stem_of(source), hash, suffix));
    step->description =
        format("%s with %s", step->description, name_of(compiler->command.items[0]));
    step->tools = compiler->tools;
    PUSH(step->inputs, source);
    PUSH_ALL(step->inputs, files_in_flags(rest_of(compiler->command)));
    step->compiler_list = equal(suffix, "d") ? step->output : format("%s.d", step->output);
    step->command = COPY_OF(compiler->command);
    ADD(&step->command, "-MT", "object", "-MF", step->compiler_list);
    return step;
}

/* The header goes before any that the user's flags include. */
static void include_query(struct step *step, const char *option, const char *header)
{
    strings command = {0};
    ADD(&command, step->command.items[0], option,
        format("%s/targets/queries/%s", data_directory(), header));
    PUSH_ALL(command, rest_of(step->command));
    step->command = command;
}

static struct step *object_step(const struct product *product, const struct compiler *compiler,
                                const char *source, const char *directory)
{
    struct step *step = compiler_step(product, compiler, source, directory, "o");
    ADD(&step->command, "-MD", "-c", source, "-o", step->output);
    if (!compiler->is_clang) {
        /* With -pipe, there is no temporary file for the assembler to list. */
        step->assembler_list = format("%s.as.d", step->output);
        ADD(&step->command, "-pipe", "-Xassembler", "--MD", "-Xassembler", step->assembler_list);
    } else if (is_preprocessed(source)) {
        step->fallback = COPY_OF(step->command);
        include_query(step, "-include", "assembler_include.h");
    } else {
        step->has_unlisted_inputs = true;
    }
    return step;
}

/* The flags for the oldest architecture that the target includes, or NULL if that is not known.
 * Thumb code for Armv7 runs on A and M cores alike, if they have double precision. */
static const char *oldest_architecture(const struct target *target)
{
    if (equal(target->arch, "aarch64"))
        return "-march=armv8-a";
    const bool is_helium =
        equal(join(target->cflags, " "), "-mcpu=cortex-m55 -mthumb -mfloat-abi=hard");
    bool is_a_profile = false;
    EACH (flag, target->cflags)
        is_a_profile |=
            starts_with(*flag, "-march=armv") && strstr(*flag, "-a") && has_feature(target, "neon");
    return is_helium || is_a_profile ? "-march=armv7 -mfpu=vfpv3-d16 -mthumb" : NULL;
}

/* Most of the harness needs no extension, so related targets share one build of it. */
static strings without_extensions(const struct target *target, strings command)
{
    const char *oldest = oldest_architecture(target);
    if (!oldest)
        return command;
    strings plain = {0};
    EACH (word, command)
        if (!starts_with(*word, "-march=") && !starts_with(*word, "-mcpu=") &&
            !starts_with(*word, "-mtune=") && !starts_with(*word, "-mfpu=") &&
            !starts_with(*word, "-Wa,-march=") && !is_in_words(*word, "-marm -mthumb"))
            PUSH(plain, *word);
    PUSH_ALL(plain, split(oldest, " "));
    return plain;
}

/* The harness is always built by GCC with the same flags, so one copy serves the whole matrix.
 * The passes that are turned off would take half of the time, and gain nothing under QEMU. */
struct step *harness_step(const struct product *product, const char *source)
{
    struct compiler gcc = product->toolchain->gcc;
    gcc.command = usable_flags(gcc.command, false);
    if (is_in_words(name_of(source), "guest.c first.S last.S") ||
        ends_with(source, "/linux/platform.c") || ends_with(source, "/newlib/platform.c"))
        gcc.command = without_extensions(product->recipe.target, gcc.command);
    ADD(&gcc.command, "-std=gnu11", "-O2", "-g1", "-fno-builtin", "-fno-tree-vectorize",
        "-fno-schedule-insns", "-fno-schedule-insns2", "-fno-thread-jumps", "-fno-tree-pre",
        "-fno-tree-vrp", "-freorder-blocks-algorithm=simple", "-ffp-contract=off",
        format("-I%s/harness/include", data_directory()));
    struct step *step =
        object_step(product, &gcc, source, resolve_path(product->build_directory, "harness"));
    step->is_shared = true;
    return step;
}

static void add_spec_api(const struct product *product, strings *flags)
{
    ADD(flags, format("-I%s/harness/include", data_directory()), "-DLC_FEATURE_any=1");
    const strings features = known_features();
    EACH (feature, features)
        PUSH(*flags,
             format("-DLC_FEATURE_%s=%d", *feature, has_feature(product->recipe.target, *feature)));
    EACH (path, product->include_paths)
        ADD(flags, "-idirafter", *path);
}

static void add_scalar_flags(strings *flags, const struct compiler *compiler, bool keeps_level)
{
    if (!keeps_level)
        PUSH(*flags, "-O2");
    ADD(flags, "-fno-tree-vectorize", "-fno-tree-slp-vectorize",
        compiler->is_clang ? NULL : "-fno-tree-loop-vectorize");
}

/* Given `-include k.h`, Clang's driver would load a k.h.pch that was made for the host. */
static strings without_precompiled_headers(strings flags)
{
    strings words = {0};
    for (size_t i = 0; i < flags.count; i++) {
        const char *next = i + 1 < flags.count ? flags.items[i + 1] : "";
        if (equal(flags.items[i], "-include") &&
            (exists(format("%s.pch", next)) || exists(format("%s.gch", next))))
            ADD(&words, "-Xclang", "-include", "-Xclang");
        else
            PUSH(words, flags.items[i]);
    }
    return words;
}

/* The user's compiler, with all the flags that the preprocessor can see. */
static struct compiler compiler_for(const struct product *product, const struct object *object)
{
    const struct recipe *recipe = &product->recipe;
    const struct unit *unit = &object->unit;
    const bool is_cxx = language_of(unit->source) == LANGUAGE_CXX;
    const bool is_reference = unit->role != UNIT_PORTABLE && unit->role != UNIT_VECTOR;
    /* A plain build keeps the usual one's level, so that both lay out their variables alike. */
    const bool keeps_level = !is_reference || unit->role == UNIT_PLAIN;
    struct compiler compiler = product->toolchain->user;
    strings flags = COPY_OF(compiler.command);
    if (is_cxx)
        PUSH_ALL(flags, cxx_support(product->toolchain).flags);
    PUSH_ALL(flags, compiler.libc_flags);
    ADD(&flags, format("-%s", keeps_level ? recipe->opt : "O2"), "-ffunction-sections",
        "-fdata-sections");
    add_spec_api(product, &flags);
    if (recipe->idle_headers && !is_reference && look_up(recipe->idle_headers, unit->source))
        ADD(&flags, "-isystem", look_up(recipe->idle_headers, unit->source));
    if (!object->is_spec) /* a spec needs GNU C, whatever the library keeps to */
        PUSH_ALL(flags, unit->dialect);
    PUSH_ALL(flags, compiler.is_clang ? without_precompiled_headers(unit->flags) : unit->flags);
    PUSH_ALL(flags, recipe->cflags);

    /* These come after the user's, to overrule them. */
    if (is_reference && recipe->vectorises_references)
        ADD(&flags, "-O3", "-ftree-vectorize", "-ftree-slp-vectorize");
    else if (is_reference)
        add_scalar_flags(&flags, &compiler, keeps_level);
    if (is_reference)
        ADD(&flags, "-fno-fast-math", "-ffp-contract=off");
    if (unit->role == UNIT_TWIN) {
        PUSH_ALL(flags, vector_hiding_flags(product->build_directory));
        PUSH_ALL(flags, unit->twin_flags);
    }
    compiler.command = usable_flags(flags, is_cxx);
    return compiler;
}

static const char *preprocessed_path(const struct step *scan)
{
    return format("%s.i", scan->output);
}

/* A source that uses __has_include takes the fallback. So it is preprocessed on every run, and
 * compiled again when the result differs. */
struct step *scan_step(const struct product *product, const struct object *object)
{
    const struct compiler compiler = compiler_for(product, object);
    const char *source = object->unit.source;
    struct step *step = compiler_step(product, &compiler, source, target_directory(product), "d");
    step->may_fail = true;
    PUSH(step->command, "-Wno-error"); /* Clang warns of flags that the preprocessor does not use */
    step->fallback = COPY_OF(step->command);
    ADD(&step->fallback, "-MD", "-E", "-P", source, "-o", preprocessed_path(step));
    include_query(step, "-imacros", "has_include.h");

    /* Both pairs mean "list even missing headers", but Clang's -M would silence the query. */
    if (compiler.is_clang)
        ADD(&step->command, "-MD", "-E", "-Xclang", "-Eonly", "-Xclang", "-MG", source);
    else
        ADD(&step->command, "-M", "-MG", source);
    return step;
}

/* A source that uses __has_include also depends on its preprocessed text. */
static void depend_on_scan(struct step *step, const struct step *scan)
{
    if (scan && scan->has_failed)
        step->has_unlisted_inputs = true;
    else if (scan && scan->has_unlisted_inputs)
        PUSH(step->inputs, preprocessed_path(scan));
}

static struct step *preprocess_step(const struct product *product, const struct object *object,
                                    const char *suffix, const char *option, const char *query)
{
    const struct compiler compiler = compiler_for(product, object);
    const char *source = object->unit.source;
    struct step *step =
        compiler_step(product, &compiler, source, target_directory(product), suffix);
    include_query(step, option, query);
    ADD(&step->command, "-w", "-MD", "-E", "-P", source);
    step->stdout_path = step->output; /* with -o, an #error would leave nothing */
    step->may_fail = true;
    depend_on_scan(step, object->scan);
    return step;
}

struct step *variants_step(const struct product *product, const struct object *spec)
{
    return preprocess_step(product, spec, "i", "-include", "variants.h");
}

struct step *intrinsics_step(const struct product *product, const struct object *object)
{
    return preprocess_step(product, object, "intrinsics.i", "-I", "empty");
}

struct step *query_step(const struct product *product, const struct object *spec,
                        const char *suffix, const char *options)
{
    const struct compiler compiler = compiler_for(product, spec);
    struct step *step =
        compiler_step(product, &compiler, spec->unit.source, target_directory(product), suffix);
    step->description = format("read the headers for %s", product->recipe.target->name);
    step->has_unlisted_inputs = true;
    ADD(&step->command, "-w", "-MD", spec->unit.source);
    PUSH_ALL(step->command, split(options, " "));
    PUSH(step->command, step->output);
    return step;
}

/* __FILE__ loses the directory that the file was found in, so that code with an assert is the same
 * in every checkout. */
static void shorten_file_macro(strings *command, const char *source)
{
    strings directories = search_directories(*command);
    PUSH(directories, directory_of(source));
    directories = distinct(directories);
    EACH (directory, directories)
        if (**directory == '/' && !strchr(*directory, '='))
            PUSH(*command, format("-fmacro-prefix-map=%s%s=", *directory,
                                  ends_with(*directory, "/") ? "" : "/"));
}

/* Reports need a spec's whole path, which __FILE__ no longer has. */
static const char *spec_file_macro(const char *source)
{
    text path = {0};
    for (const char *c = source; *c; c++)
        append(&path, isalnum((unsigned char)*c) || strchr("/._-", *c) ? "%c" : "\\%03o",
               (unsigned char)*c);
    return format("-DLC_SPEC_FILE=\"%s\"", text_of(&path));
}

/* With the flags that the preprocessor cannot see, too. */
static struct compiler code_compiler_for(const struct product *product, const struct object *object)
{
    const struct unit *unit = &object->unit;
    const enum language language = language_of(unit->source);
    const bool tracks_variables = product->recipe.tracks_variables;
    struct compiler compiler = compiler_for(product, object);

    /* A spec must draw the same inputs on a machine that fuses and on one that does not. */
    if (object->is_spec)
        PUSH(compiler.command, "-ffp-contract=off");
    /* GCC merges functions that come out the same. A variant in a spec would then be a jump to its
     * reference, and a twin would lose its lines. */
    if ((object->is_spec || unit->role == UNIT_TWIN) && !compiler.is_clang)
        PUSH(compiler.command, "-fno-ipa-icf");

    /* Lines are enough for a report, and a file with intrinsics takes a third longer with types. */
    const bool needs_types = object->is_spec || tracks_variables || language == LANGUAGE_ASSEMBLY ||
                             contains(unit->flags, "-g") ||
                             contains(product->recipe.cflags, "-g") ||
                             contains(product->toolchain->user.command, "-g");
    ADD(&compiler.command, needs_types ? "-g" : "-g1", "-gno-split-dwarf", "-fno-lto");
    /* Or Clang would give lines without naming their function. */
    if (!needs_types && compiler.is_clang)
        PUSH(compiler.command, "-fdebug-info-for-profiling");
    if (!tracks_variables && !compiler.is_clang)
        PUSH(compiler.command, "-fno-var-tracking");
    if (is_preprocessed(unit->source))
        shorten_file_macro(&compiler.command, unit->source);
    if (object->is_spec)
        PUSH(compiler.command, spec_file_macro(unit->source));
    return compiler;
}

struct step *compile_step(const struct product *product, const struct object *object)
{
    const struct unit *unit = &object->unit;
    const struct compiler compiler = code_compiler_for(product, object);
    struct step *step = object_step(product, &compiler, unit->source, target_directory(product));
    depend_on_scan(step, object->scan);
    step->lets_others_run = true;

    if (language_of(unit->source) == LANGUAGE_CXX)
        advise_cxx_library(product, step, "cc1plus'|No such file|file not found|exception|rtti");
    if (!compiler.is_clang)
        advise(step, "arm_sme.h", "this GCC has no SME intrinsics; try --cc clang");
    if (unit->role == UNIT_TWIN)
        advise(step, "rror",
               "that was its twin, which is built without the vector feature macros; twin_cflags "
               "can select its scalar code");
    if (unit->role == UNIT_PORTABLE && !object->is_spec)
        advise(step, "rror", exclude_remedy);
    return step;
}

struct step *constraints_step(const struct product *product, const struct object *object)
{
    const struct compiler compiler = code_compiler_for(product, object);
    const char *source = object->unit.source;
    struct step *step = compiler_step(product, &compiler, source, target_directory(product), "s");
    step->dump_path = format("%s.dump", step->output);
    ADD(&step->command, "-w", "-MD", "-S", source, "-o", step->output);
    PUSH_ALL(step->command,
             constraints_flags(equal(product->recipe.target->arch, "arm") ? A32 : A64,
                               compiler.is_clang, step->dump_path));
    step->dumps_messages = compiler.is_clang;
    ADD(&step->inputs, step->dump_path, object->compile->output);
    step->may_fail = true;
    depend_on_scan(step, object->scan);
    return step;
}

struct step *assemble_step(const struct product *product, const struct object *object,
                           const char *path)
{
    const struct compiler compiler = code_compiler_for(product, object);
    struct step *step = new_step(product, format("assemble %s", shown_path(object->unit.source)),
                                 format("%s.o", path));
    step->tools = compiler.tools;
    step->command = compiler.command;
    ADD(&step->command, "-w", "-g0", "-c", "-xassembler", path, "-o", step->output);
    ADD(&step->inputs, path, object->compile->output);
    step->may_fail = true;
    /* Clang's assembly does not say that a function has a target attribute. */
    if (compiler.is_clang) {
        step->fallback = COPY_OF(step->command);
        ADD(&step->fallback, "-Xclangas", "-target-feature", "-Xclangas", "+all");
    }
    return step;
}
