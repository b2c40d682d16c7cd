#include "scratch_file.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

const char *open_scratch_file(struct scratch_file *file, const void *bytes, size_t count)
{
    file->descriptor = memfd_create("lanecheck", MFD_CLOEXEC);
    file->path = format("/proc/%d/fd/%d", (int)getpid(), file->descriptor);
    if (file->descriptor < 0 || write(file->descriptor, bytes, count) != (ssize_t)count)
        return format("cannot write a file in memory: %s; try a lower -j", strerror(errno));
    return NULL;
}
