#include "../base/file.h"
#include "../session/session.h"
#include "commands.h"

enum { MAX_ARCHIVE_BYTES = 1 << 30 };

int lib_command(const struct request *request)
{
    if (!request->output)
        die("lib needs --output FILE, the archive to write");
    const struct session session = plan_session(request);
    if (session.recipes.count != 1)
        die("an archive is for one target, compiler and level; give one of each, such as --target "
            "armv7");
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
