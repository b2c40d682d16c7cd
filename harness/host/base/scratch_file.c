#include "scratch_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

const char *write_scratch_file(struct scratch_file *file, uint64_t offset, const void *bytes,
                               size_t count)
{
    if (!file->path) {
        file->descriptor = memfd_create("lanecheck", MFD_CLOEXEC);
        if (file->descriptor >= 0)
            file->path = format("/proc/%d/fd/%d", (int)getpid(), file->descriptor);
    }
    if (!file->path || pwrite(file->descriptor, bytes, count, (off_t)offset) != (ssize_t)count)
        return format("cannot write a file in memory: %s; try a lower -j", strerror(errno));
    return NULL;
}

const char *copy_to_scratch_file(struct scratch_file *file, const char *path)
{
    FILE *source = fopen(path, "rbe");
    const char *error = NULL;
    char block[1 << 16];
    for (size_t offset = 0; source && !error && !feof(source) && !ferror(source);) {
        const size_t count = fread(block, 1, sizeof block, source);
        error = write_scratch_file(file, offset, block, count);
        offset += count;
    }
    if (!source || ferror(source))
        error = format("cannot read %s: %s", path, strerror(errno));
    if (source)
        fclose(source);
    return error;
}

void close_scratch_file(struct scratch_file *file)
{
    if (file->path)
        close(file->descriptor);
    file->path = NULL;
}
