#include "archive.h"

#include <ar.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../base/file.h"

enum { MAX_THIN_BYTES = 256 << 20 };

static const char thin_magic[] = "!<thin>\n";

static bool has_magic(const char *path, const char *magic)
{
    text start = {0};
    try_read_file(path, 0, &start); /* stops after one block */
    const bool has_it = starts_with(text_of(&start), magic);
    free(start.items);
    return has_it;
}

bool is_archive(const char *path)
{
    return has_magic(path, ARMAG) || has_magic(path, thin_magic);
}

strings thin_members(const char *path)
{
    strings members = {0};
    if (!has_magic(path, thin_magic))
        return members;
    /* The names are in the member called "//", which only the table of symbols comes before. */
    const text archive = read_file(path, MAX_THIN_BYTES);
    for (size_t at = strlen(thin_magic); at + sizeof(struct ar_hdr) <= archive.count;) {
        const struct ar_hdr *header = (const struct ar_hdr *)(archive.items + at);
        const size_t size = strtoul(header->ar_size, NULL, 10);
        at += sizeof *header;
        if (size > archive.count - at)
            break;
        if (starts_with(header->ar_name, "//")) {
            const strings names = split(trimmed(archive.items + at, size), "\n");
            EACH (name, names)
                PUSH(members, resolve_path(directory_of(path), trimmed(*name, strlen(*name) - 1)));
            break;
        }
        at += size + size % 2;
    }
    return members;
}
