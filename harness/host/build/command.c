#include "command.h"

#include <inttypes.h>
#include <string.h>

#include "../base/file.h"
#include "../project/flags.h"
#include "../target/tool.h"
#include "receipt.h"
#include "twin.h"

strings harness_files(const char *directory, const char *suffix)
{
    const strings names = list_directory(resolve_path(data_directory(), directory));
    strings paths = {0};
    EACH (name, names)
        if (ends_with(*name, suffix))
            PUSH(paths, resolve_path(directory, *name));
    return paths;
}

static const char *target_directory(const struct job *job)
{
    return resolve_path(job->build_directory, job->recipe.target->name);
}

const char *product_path(const struct job *job, const char *name)
{
    const char *compiler = job->recipe.compiler;
    if (strchr(compiler, '/'))
        compiler = format("%s-%08" PRIx32, name_of(compiler), (uint32_t)hash_text(compiler));
    return format("%s/%s-%s/%s", target_directory(job), compiler, job->recipe.opt, name);
}

static struct step *new_step(const struct job *job, const char *action, const char *output)
{
    struct step *step = allocate(sizeof *step);
    step->output = output;
    step->description = format("%s for %s", action, job->recipe.target->name);
    return step;
}

static void advise(struct step *step, const char *symptoms, const char *remedy)
{
    const strings each = split(symptoms, "|");
    EACH (symptom, each)
        PUSH(step->advice, (struct advice){*symptom, remedy});
}

static void advise_cxx_library(const struct job *job, struct step *step, const char *symptoms)
{
    if (!cxx_support(job->toolchain).has_library)
        advise(step, symptoms,
               format("the C++ library is not installed for it; install the Debian package %s",
                      cxx_package(job->recipe.target)));
}

static struct step *object_step(const struct job *job, const struct driver *driver,
                                const char *source, strings flags, const char *directory)
{
    strings command = copy_of(driver->command);
    add_all(&command, flags);
    ADD(&command, "-c", source);
    const char *object = format("%s/objects/%s-%016" PRIx64 ".o", directory, stem_of(source),
                                hash_text(shell_line(command)));
    struct step *step = new_step(job, format("compile %s", shown_path(source)), object);
    step->description = format("%s with %s", step->description, name_of(command.items[0]));
    step->tools = driver->tools;
    PUSH(step->inputs, source);
    add_all(&step->inputs, files_in_flags(command));

    step->compiler_list = format("%s.d", object);
    ADD(&command, "-o", object, "-MD", "-MT", "object", "-MF", step->compiler_list);
    if (!driver->is_clang) {
        /* With -pipe, there is no temporary file for the assembler to list. */
        step->assembler_list = format("%s.as.d", object);
        ADD(&command, "-pipe", "-Xassembler", "--MD", "-Xassembler", step->assembler_list);
    }
    step->command = command;
    return step;
}

/* The flags for the oldest architecture that the target includes, or NULL if that is not known. */
static const char *oldest_architecture(const struct target *target)
{
    if (equal(target->arch, "aarch64"))
        return "-march=armv8-a";
    EACH (flag, target->cflags)
        if (starts_with(*flag, "-march=armv") && strstr(*flag, "-a") && has_feature(target, "neon"))
            return "-march=armv7-a -mfpu=vfpv3-d16";
    return NULL;
}

/* The guest's C needs no extension, so related targets share one build of it. */
static strings without_extensions(const struct target *target, strings command)
{
    const char *oldest = oldest_architecture(target);
    if (!oldest)
        return command;
    strings plain = {0};
    EACH (word, command)
        if (!starts_with(*word, "-march=") && !starts_with(*word, "-mcpu=") &&
            !starts_with(*word, "-mtune=") && !starts_with(*word, "-mfpu=") &&
            !starts_with(*word, "-Wa,-march="))
            PUSH(plain, *word);
    add_all(&plain, split(oldest, " "));
    return plain;
}

/* The harness is always built by GCC with the same flags, so one copy serves the whole matrix.
 * The passes that are turned off would take half of the time, and gain nothing under QEMU. */
struct step *harness_step(const struct job *job, const char *source)
{
    strings flags = {0};
    ADD(&flags, "-std=gnu11", "-O2", "-g1", "-fno-builtin", "-fno-tree-vectorize",
        "-fno-schedule-insns", "-fno-schedule-insns2", "-fno-thread-jumps", "-fno-tree-pre",
        "-fno-tree-vrp", "-freorder-blocks-algorithm=simple", "-ffp-contract=off",
        format("-I%s/harness/include", data_directory()));
    struct driver driver = job->toolchain->gcc;
    driver.command = usable_flags(driver.command, false);
    if (starts_with(source, "harness/"))
        driver.command = without_extensions(job->recipe.target, driver.command);
    struct step *step = object_step(job, &driver, resolve_path(data_directory(), source), flags,
                                    resolve_path(job->build_directory, "harness"));
    step->is_shared = true;
    return step;
}

static void add_spec_api(const struct job *job, strings *flags)
{
    ADD(flags, format("-I%s/harness/include", data_directory()), "-DLC_FEATURE_any=1");
    const strings features = known_features();
    EACH (feature, features)
        PUSH(*flags,
             format("-DLC_FEATURE_%s=%d", *feature, has_feature(job->recipe.target, *feature)));
    EACH (path, job->include_paths)
        ADD(flags, "-idirafter", *path);
}

static bool is_built_as_reference(const struct job *job, const struct unit *unit)
{
    if (unit->role != UNIT_PORTABLE || !job->recipe.vectorises_references)
        return unit->role != UNIT_PORTABLE && unit->role != UNIT_VECTOR;

    /* Without a file of references, they may be in the portable files. */
    EACH (other, job->set.units)
        if (other->role == UNIT_REFERENCE)
            return false;
    return true;
}

/* These come after the user's, to overrule them. */
static void add_role_flags(const struct job *job, const struct unit *unit, strings *flags)
{
    const bool is_reference = is_built_as_reference(job, unit);
    if (is_reference && job->recipe.vectorises_references)
        ADD(flags, "-O3", "-ftree-vectorize", "-ftree-slp-vectorize");
    else if (is_reference)
        ADD(flags, "-O2", "-fno-tree-vectorize", "-fno-tree-slp-vectorize");
    if (is_reference)
        PUSH(*flags, "-fno-fast-math");

    /* A spec must draw the same inputs on a machine that fuses and on one that does not. */
    if (is_reference || unit->is_spec)
        PUSH(*flags, "-ffp-contract=off");
    if (unit->role == UNIT_TWIN)
        add_all(flags, vector_hiding_flags(job->build_directory));
}

/* Lines are enough for a report, and the types of a file with intrinsics cost GCC a third more. */
static const char *debug_flag(const struct job *job, const struct unit *unit, bool needs_types)
{
    if (unit->role == UNIT_CONTROL)
        return "-g0";
    return needs_types || job->recipe.tracks_variables || unit->language == LANGUAGE_ASSEMBLY
               ? "-g"
               : "-g1";
}

struct step *compile_step(const struct job *job, const struct unit *unit, bool needs_types)
{
    const struct recipe *recipe = &job->recipe;
    struct driver driver = job->toolchain->user;
    const bool is_cxx = unit->language == LANGUAGE_CXX;
    strings flags = copy_of(driver.command);
    if (is_cxx)
        add_all(&flags, cxx_support(job->toolchain).flags);
    add_all(&flags, driver.libc_flags);
    ADD(&flags, format("-%s", is_built_as_reference(job, unit) ? "O2" : recipe->opt),
        "-ffunction-sections", "-fdata-sections");
    add_spec_api(job, &flags);
    add_all(&flags, unit->flags);
    add_all(&flags, recipe->cflags);
    add_role_flags(job, unit, &flags);
    add_all(&flags, unit->last_flags);

    driver.command = usable_flags(flags, is_cxx);
    strings overruling = {0};
    ADD(&overruling, debug_flag(job, unit, needs_types || contains(flags, "-g")),
        "-gno-split-dwarf", "-fno-lto");
    if (!recipe->tracks_variables && !driver.is_clang)
        PUSH(overruling, "-fno-var-tracking");
    struct step *step = object_step(job, &driver, unit->source, overruling, target_directory(job));

    /* Debug information holds the directory that relative paths start from. */
    const strings directories = search_directories(step->command);
    EACH (directory, directories)
        if (**directory != '/')
            step->tools = hash_pair(step->tools, hash_text(real_path(".")));

    if (is_cxx)
        advise_cxx_library(job, step, "cc1plus'|No such file|file not found|exception|rtti");
    if (!driver.is_clang)
        advise(step, "arm_sme.h", "this GCC has no SME intrinsics; try --cc clang");
    if (unit->role == UNIT_TWIN)
        advise(step, "rror",
               "that was its twin, which is built without the vector feature macros; twin_cflags "
               "can select its scalar code");
    return step;
}

static struct step *binutil_step(const struct job *job, const char *name, const char *action,
                                 const char *output)
{
    struct step *step = new_step(job, action, output);
    PUSH(step->command, require_tool(find_binutil(job->recipe.target, name)));
    step->tools = stamp_of(step->command.items[0]);
    return step;
}

struct step *rename_step(const struct job *job, const char *object, const char *list)
{
    const char *renamed =
        format("%s/%s.%s.o", directory_of(object), stem_of(object), stem_of(list));
    struct step *step = binutil_step(job, "objcopy", "rename a twin's symbols", renamed);
    ADD(&step->command, "--redefine-syms", list, object, renamed);
    ADD(&step->inputs, object, list);
    return step;
}

struct step *archive_step(const struct job *job, const char *archive, strings objects)
{
    struct step *step = binutil_step(job, "ar", "archive", archive);
    ADD(&step->command, "qcsD", archive);
    add_all(&step->command, objects);
    step->inputs = objects;
    step->is_long = true;
    return step;
}

static bool is_system_library(const char *flag)
{
    return contains(split("-lc -lm -lgcc -lstdc++ -lsupc++ -lpthread -lnosys -lrdimon", " "), flag);
}

/* The user's objects and libraries lie together between `before` and `after`, and the system's do
 * not, so that the harness can tell whose static memory is whose. */
static void add_link_inputs(struct step *step, struct link_inputs inputs, strings ldflags,
                            bool uses_cxx_library)
{
    add_all(&step->command, inputs.before);
    PUSH(step->command, "-Wl,--start-group");
    add_all(&step->command, inputs.user);
    EACH (flag, ldflags)
        if (!is_system_library(*flag))
            PUSH(step->command, *flag);
    PUSH(step->command, "-Wl,--end-group");
    add_all(&step->command, inputs.after);
    if (uses_cxx_library)
        PUSH(step->command, "-lstdc++");
    EACH (flag, ldflags)
        if (is_system_library(*flag))
            PUSH(step->command, *flag);
    PUSH(step->command, "-lm");
}

struct step *link_step(const struct job *job, const char *platform, const char *image,
                       struct link_inputs inputs)
{
    struct step *step = new_step(job, "link", image);
    step->is_long = true;
    step->tools = job->toolchain->gcc.tools;
    step->linker_list = format("%s.d", image);
    step->command = copy_of(job->toolchain->gcc.command);
    add_all(&step->command, expand_response_files(job->recipe.target->ldflags, "."));
    ADD(&step->command, "-o", image, "-Wl,--gc-sections,--wrap=main", "-Xlinker",
        format("--dependency-file=%s", step->linker_list));

    strings ldflags = copy_of(job->set.ldflags);
    add_all(&ldflags, job->recipe.ldflags);
    add_link_inputs(step, inputs, expand_response_files(ldflags, "."),
                    inputs.has_cxx && cxx_support(job->toolchain).has_library);
    /* GNU ld's map says which file each piece of code came from. */
    ADD(&step->command, "-Wl,-z,noexecstack", "-fuse-ld=bfd", "-Xlinker",
        format("-Map=%s.map", image));
    if (!equal(platform, job->recipe.target->platform))
        PUSH(step->command,
             "-Wl,--defsym=__dso_handle=0"); /* for C++: a board has no start files */

    const char *support = format("targets/platform/%s", platform);
    const strings flag_files = harness_files(support, ".flags");
    const strings scripts = harness_files(support, ".ld");
    EACH (file, flag_files)
        PUSH(step->command, format("@%s", resolve_path(data_directory(), *file)));
    EACH (script, scripts)
        ADD(&step->command, "-T", resolve_path(data_directory(), *script));
    const strings named = files_in_flags(step->command);
    EACH (file, named)
        if (!starts_with(*file, image) && !equal(*file, step->command.items[0]))
            PUSH(step->inputs, *file);

    advise(step, "reference to `lc_twin_",
           "lc_twin_NAME is the twin of NAME, so list the file that defines NAME under 'twin' in "
           "lanecheck.ini");
    if (inputs.has_cxx)
        advise_cxx_library(job, step, "`std::|`operator |`__cxa_|`__gxx_");
    advise(step, "multiple definition",
           "all the files go into one image, so list no source that another one #includes, and "
           "give each name to one only of a file's builds with two sets of macros");
    return step;
}
