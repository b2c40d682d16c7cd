#include "debugger.h"

#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <unistd.h>

#include "../base/file.h"
#include "channel.h"

enum { SOCKET_WAIT_STEPS = 1000, SOCKET_WAIT_MICROSECONDS = 10000, NO_TIMEOUT = 1000000000 };

struct halted_guest {
    struct channel channel;
    struct script script;
};

static void show_output(void *context, char *line)
{
    (void)context;
    relay(line);
}

/* Closing its input lets the guest exit after the case, which gdb then reports. */
static void *attend_to_guest(void *context)
{
    struct halted_guest *guest = context;
    const text *script = text_of_script(&guest->script);
    send_commands(&guest->channel, script->items, script->count);
    close(guest->channel.commands);
    while (next_record(&guest->channel, NO_TIMEOUT, false))
        continue;
    return NULL;
}

static void run_gdb(const char *gdb, const char *image, uint64_t address, const char *socket)
{
    strings command = {0};
    ADD(&command, gdb, "-q", "-ex", format("target remote %s", socket), "-ex",
        format("break *0x%" PRIx64, address), "-ex", "continue", image);
    struct launch launch = launch_of(command);
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        launch.descriptors[descriptor] = descriptor;
    launch.is_interactive = true;
    const pid_t process = start_process(&launch);
    if (process < 0)
        die("%s", refusal_text(gdb));
    wait_for_process(process);
}

void debug_case(const char *gdb, const struct build *build, unsigned vector_bits,
                const struct kernel *kernel, const struct single_case *single)
{
    /* A socket's path may have only 107 bytes, and QEMU and gdb give commas and colons meanings. */
    const int directory = open(temporary_directory(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    const char *socket = format("/proc/%d/fd/%d/gdb", (int)getpid(), directory);
    const char *image = image_path(build->image);
    const struct start_options options = {.vector_bits = vector_bits, .gdb_socket = socket};

    struct halted_guest guest = {.channel.on_output = show_output};
    write_case(restart_script(&guest.script), kernel, single, 0);
    const char *refusal =
        open_channel(&guest.channel, start_command(&build->runner, image, &options, NULL));
    if (refusal)
        die("%s", refusal);
    pthread_t attendant;
    pthread_create(&attendant, NULL, attend_to_guest, &guest);
    for (int step = 0; step < SOCKET_WAIT_STEPS && !exists(socket); step++)
        usleep(SOCKET_WAIT_MICROSECONDS);

    run_gdb(gdb, image, kernel->functions.items[single->function].address, socket);
    stop_process(guest.channel.process);
    pthread_join(attendant, NULL);
}
