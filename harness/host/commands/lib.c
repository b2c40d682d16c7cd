#include "../base/file.h"
#include "../image/archive.h"
#include "../project/unit.h"
#include "../session/session.h"
#include "commands.h"

enum { MAX_ARCHIVE_BYTES = 1 << 30 };

/* Only an earlier output may be replaced, and an archive that the project reads is none. */
static void require_replaceable(const struct session *session, const char *output)
{
    if (!state_of(output).size || starts_with(output, "/dev/"))
        return;
    bool is_input = false;
    const struct unit_set set = units_for(&session->project, session->recipes.items[0].target);
    EACH (unit, set.units)
        is_input |= equal(real_path(unit->source), real_path(output));
    if (is_input || !is_archive(output))
        die("%s is %s, and is left alone; give --output another name", output,
            is_input ? "one of the project's sources" : "not an archive");
}

int lib_command(const struct request *request)
{
    if (!request->output)
        die("lib needs --output FILE, the archive to write");
    const struct session session = plan_session(request);
    if (session.recipes.count != 1)
        die("an archive is for one target, compiler and level; give one of each, such as --target "
            "armv7");
    require_replaceable(&session, request->output);
    const char *archive;
    const char *error = build_archive(&session.project, session.recipes.items[0],
                                      build_options_for(request), &archive);
    if (error)
        die("the build failed: %s", error);

    const text contents = read_file(archive, MAX_ARCHIVE_BYTES);
    make_directories(directory_of(request->output));
    write_bytes(request->output, contents.items, contents.count);
    return EXIT_PASSED;
}
