#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "../base/file.h"
#include "commands.h"

enum { MAX_NAME_BYTES = 64, MAX_TEMPLATE_BYTES = 1 << 20 };

/* The template is a working kernel of this name. */
static const char template_name[] = "average";

static void check_name(const char *name)
{
    bool is_identifier = isalpha((unsigned char)*name) && strlen(name) <= MAX_NAME_BYTES;
    for (const char *c = name; *c; c++)
        is_identifier &= isalnum((unsigned char)*c) || *c == '_';
    if (!is_identifier)
        die("'%s' cannot name a C function; use a letter and then letters, digits or '_', up to %d",
            name, MAX_NAME_BYTES);
}

int new_command(const struct request *request)
{
    if (request->paths.count != 1)
        die("new takes one name, as in: lanecheck new blend");
    const char *name = request->paths.items[0];
    check_name(name);

    const char *templates = format("%s/harness/template", data_directory());
    const strings files = list_directory(templates);
    if (exists(name) && (!is_directory(name) || list_directory(name).count > 0))
        die("%s already exists, and nothing is overwritten; choose another name", name);
    make_directories(name);
    EACH (file, files) {
        const char *path = resolve_path(name, replaced(*file, template_name, name));
        const text contents = read_file(resolve_path(templates, *file), MAX_TEMPLATE_BYTES);
        write_file(path, replaced(contents.items, template_name, name));
        printf("wrote %s\n", path);
    }
    printf("Next: lanecheck check .\n");
    return EXIT_PASSED;
}
