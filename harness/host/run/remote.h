/* Runs an image through a command such as `ssh pi`. The image goes first on standard input. The
 * shell there adds two records of its own: `machine NAME` before the guest's, and `exited STATUS`
 * after them, which tells a guest that died from a connection that was lost. */
#pragma once

#include "../base/text.h"

/* `emulator` may be empty. */
strings remote_command(strings remote, strings emulator, size_t image_bytes);

/* The wait status that a shell's exit status stands for. */
int remote_wait_status(uint64_t exit_status);
