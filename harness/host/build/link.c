#include "link.h"

#include "../base/file.h"
#include "../project/flags.h"
#include "../target/tool.h"
#include "command.h"

struct step *archive_step(const struct product *product, strings objects)
{
    struct step *step = new_step(product, "archive", product_path(product, "library.a"));
    const char *ar = require_tool(find_binutil(product->recipe.target, "ar"));
    step->tools = hash_program(ar);
    ADD(&step->command, ar, "qcsD", step->output);
    PUSH_ALL(step->command, objects);
    step->inputs = objects;
    return step;
}

/* The user's objects and libraries lie together between the harness's first two objects, and the
 * system's libraries do not. That is how code and static memory are known to be the user's. */
static strings link_inputs(const struct product *product, strings harness, strings objects)
{
    static const char system_libraries[] =
        "-lc -lm -lgcc -lstdc++ -lsupc++ -lpthread -lnosys -lrdimon";
    strings ldflags = COPY_OF(product->recipe.target->ldflags), words = {0}, last = {0};
    PUSH_ALL(ldflags, product->ldflags);
    PUSH_ALL(ldflags, product->recipe.ldflags);
    ldflags = expand_response_files(ldflags, ".");
    if (has_cxx(product) && cxx_support(product->toolchain).has_library)
        PUSH(last, "-lstdc++");

    ADD(&words, harness.items[0], "-Wl,--start-group");
    PUSH_ALL(words, objects);
    EACH (flag, ldflags)
        ADD(is_in_words(*flag, system_libraries) ? &last : &words, *flag);
    PUSH(words, "-Wl,--end-group");
    PUSH_ALL(words, rest_of(harness));
    PUSH_ALL(words, last);
    PUSH(words, "-lm");
    return words;
}

static void advise_left_out(const struct product *product, struct step *step)
{
    enum { MOST_FILES = 8 };
    text files = {0};
    for (size_t i = 0; i < product->left_out.count && i < MOST_FILES; i++)
        append(&files, "\n  %s: %s", shown_path(product->left_out.items[i].file),
               product->left_out.items[i].reason);
    if (product->left_out.count > MOST_FILES)
        append(&files, "\n  and %zu more", product->left_out.count - MOST_FILES);
    if (files.count)
        advise(step, "undefined reference",
               format("these files were left out:%s", text_of(&files)));
}

struct step *link_step(const struct product *product, const char *platform, strings harness,
                       strings objects)
{
    const struct recipe *recipe = &product->recipe;
    const char *image =
        product_path(product, format("%s%s.elf", platform, product->is_relinked ? "-plain" : ""));
    struct step *step = new_step(product, "link", image);
    step->tools = product->toolchain->gcc.tools;
    step->linker_list = step->stdout_path = format("%s.log", image);

    strings command = COPY_OF(product->toolchain->gcc.command);
    ADD(&command, "-Wl,--gc-sections,--wrap=main",
        "-Wl,--wrap=abort,--wrap=exit,--wrap=__assert_fail,--wrap=__assert_func");
    EACH (symbol, product->kept)
        PUSH(command, format("-Wl,--undefined=%s", *symbol));
    PUSH_ALL(command, link_inputs(product, harness, objects));
    ADD(&command, "-Wl,-z,noexecstack", "-fuse-ld=bfd");
    if (!equal(platform, recipe->target->platform))
        PUSH(command, "-Wl,--defsym=__dso_handle=0"); /* for C++: a board has no start files */
    const strings support = files_matching(
        format("%s/targets/platform/%s", data_directory(), platform), "*.{flags,ld}");
    EACH (file, support)
        PUSH(command, format(ends_with(*file, ".ld") ? "-T%s" : "@%s", *file));
    step->inputs = files_in_flags(rest_of(command));

    /* GNU ld's map says which file each piece of code came from. The last -Map wins, and as an
     * input it is on the receipt. */
    const char *map = format("%s.map", image);
    ADD(&command, "-o", image, "-Wl,--verbose", "-Xlinker", format("-Map=%s", map));
    PUSH(step->inputs, map);
    step->command = command;

    advise(step, "reference to `lc_twin_",
           "lc_twin_NAME is the twin of NAME, so list the file that defines NAME under 'twin' in "
           "lanecheck.ini");
    advise(step, "multiple definition",
           "all the files go into one image, so list no source that another one #includes, and "
           "give each name to one only of a file's builds with two sets of macros");
    advise(step, "definition of `main'", exclude_remedy);
    if (has_cxx(product)) {
        advise_cxx_library(product, step, "`std::|`operator |`__cxa_|`__gxx_");
        advise(step, "undefined reference|multiple definition", exclude_remedy);
    }
    advise_left_out(product, step);
    return step;
}
