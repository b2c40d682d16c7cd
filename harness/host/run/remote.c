#include "remote.h"

#include <sys/wait.h>

enum { SIGNALLED = 128 };

strings remote_command(strings remote, strings emulator, size_t image_bytes)
{
    /* The file is removed before it runs, so that none is left however the run ends. */
    const char *script =
        format("printf \"\\036\\037machine '%%s\\n\" \"$(uname -m)\"; "
               "f=$(mktemp) || exit; head -c %zu >\"$f\" && chmod +x \"$f\" && exec 4<\"$f\"; "
               "rm -f \"$f\"; ulimit -c 0; %s /proc/self/fd/4; printf '\\036\\037exited %%x\\n' $?",
               image_bytes, shell_line(emulator));
    strings command = COPY_OF(remote);
    PUSH(command, script);
    return command;
}

int remote_wait_status(uint64_t exit_status)
{
    const int status = (int)(exit_status & 0xff);
    return status > SIGNALLED && status < SIGNALLED + 32 ? W_EXITCODE(0, status - SIGNALLED)
                                                         : W_EXITCODE(status, 0);
}
