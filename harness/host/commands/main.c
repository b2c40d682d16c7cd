#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "../base/process.h"
#include "commands.h"

static const char version[] = "2.0.0";

static const struct command commands[] = {
    {"check", "[PATH...]", "Check variants against the reference, and that against golden files",
     "text json junit markdown", check_command},
    {"bench", "[PATH...]", "Count instructions, model cycles, and measure code and stack",
     "text json csv html markdown", bench_command},
    {"golden", "[PATH...]", "Verify the stored outputs of references, or rewrite them",
     "text json junit", golden_command},
    {"mutate", "[PATH...]",
     "Alter variants one instruction at a time, and count what check catches", "text json",
     mutate_command},
    {"debug", "[PATH...]", "Open gdb at the variant's entry in a failing case", "text",
     debug_command},
    {"draft", "[PATH...]", "Write specs for a header's functions, from what their references do",
     "text json", draft_command},
    {"new", "NAME", "Write a working kernel and its spec to start from", "text", new_command},
    {"list", "[PATH...]", "List kernels, variants and benchmark cases", "text json", list_command},
    {"lib", "[PATH...]", "Archive the sources that are not specs, for one target", "text",
     lib_command},
    {"targets", "", "List the targets", "text json", targets_command},
    {"doctor", "", "Check the tools, and say how each target runs", "text json", doctor_command},
};

static void print_usage(FILE *to)
{
    fprintf(to, "Usage: lanecheck COMMAND [PATH...] [OPTION...]\n"
                "Checks and measures Arm SIMD kernels under QEMU.\n\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(to, "  %-8s %s\n", commands[i].name, commands[i].summary);
    fprintf(to, "\nA PATH is a directory, source file, object or archive; the default is '.'.\n"
                "'lanecheck COMMAND --help' lists the options, and --version gives the version.\n"
                "Exit status: 0 all passed, 1 a check failed, 2 bad usage, build or tool.\n");
}

static int run(int count, char **arguments)
{
    if (count < 2) {
        print_usage(stderr);
        return EXIT_ERROR;
    }
    const char *name = arguments[1];
    if (equal(name, "--help") || equal(name, "-h") || equal(name, "help")) {
        print_usage(stdout);
        return EXIT_PASSED;
    }
    if (equal(name, "--version")) {
        printf("lanecheck %s\n", version);
        return EXIT_PASSED;
    }
    strings names = {0};
    for (const struct command *command = commands; command < commands + COUNT_OF(commands);
         command++) {
        if (equal(name, command->name))
            return command->run(parse_options(arguments[0], command, arguments + 2));
        PUSH(names, command->name);
    }
    if (*name == '-')
        die("unknown option '%s'%s", name, suggestion(name, split("--help --version", " ")));
    die("unknown command '%s'%s", name, suggestion(name, names));
}

int main(int count, char **arguments)
{
    /* If descriptor 0, 1 or 2 is closed, the next file to be opened takes its number. */
    if (fcntl(STDOUT_FILENO, F_GETFD) < 0)
        die("standard output is closed, so there is nowhere to report; redirect it to /dev/null "
            "instead");
    while (fcntl(STDIN_FILENO, F_GETFD) < 0 || fcntl(STDERR_FILENO, F_GETFD) < 0)
        if (open("/dev/null", O_RDWR) < 0)
            return EXIT_ERROR;
    watch_for_interrupts();
    const int status = run(count, arguments);
    if ((fflush(stdout) != 0 || ferror(stdout)) && errno != EPIPE)
        die("cannot write the results: %s", strerror(errno));
    return status;
}
