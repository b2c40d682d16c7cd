#include "runner.h"

#include <pthread.h>
#include <string.h>

#include "../base/file.h"
#include "../base/process.h"
#include "remote.h"

enum { MAX_IMAGE_BYTES = 1 << 30 };

static struct tool remote_program(const struct target *target)
{
    const char *name = target->remote.items[0];
    const struct tool tool = {name, equal(name, "ssh") ? "openssh-client" : "that has it",
                              exists(name) ? name : NULL};
    return strchr(name, '/') ? tool : find_tool(name, tool.package);
}

const char *find_runner(const struct target *target, bool is_on_board, struct runner *runner)
{
    *runner = (struct runner){.target = target, .mode = RUNS_DIRECTLY};
    if (target->remote.count) {
        runner->mode = RUNS_REMOTELY;
        if (!remote_program(target).path)
            return missing_tool_text(remote_program(target));
        if (is_on_board)
            return "a board cannot be remote; give the target a 'cpu', or neither";
    }
    if (!target->cpu && !target->board && !equal(target->platform, "linux"))
        return "a target without 'cpu' and 'board' runs directly, so it needs 'platform = linux'";
    if (is_native(target) || target->remote.count || (!target->cpu && !target->board))
        return NULL;
    const struct tool qemu = find_qemu(target, is_on_board);
    runner->mode = is_on_board ? RUNS_ON_BOARD : RUNS_IN_USER_MODE;
    runner->qemu = qemu.path;
    return qemu.path ? NULL : missing_tool_text(qemu);
}

bool find_local_qemu(const struct target *target, struct runner *runner)
{
    *runner = (struct runner){target, RUNS_IN_USER_MODE,
                              is_native(target) ? NULL : find_qemu(target, false).path};
    return can_trace(runner);
}

tool_list runner_tools(const struct target *target)
{
    tool_list tools = {0};
    if (is_native(target) || target->remote.count)
        return tools;
    if (target->cpu)
        PUSH(tools, find_qemu(target, false));
    if (target->board)
        PUSH(tools, find_qemu(target, true));
    return tools;
}

void require_qemu(const struct target *target)
{
    const tool_list tools = runner_tools(target);
    if (tools.count && !tools.items[tools.count - 1].path)
        require_tool(tools.items[0]);
}

bool can_trace(const struct runner *runner)
{
    return runner->qemu != NULL;
}

const char *runner_mode_name(const struct runner *runner)
{
    static const char *const names[] = {[RUNS_DIRECTLY] = "native",
                                        [RUNS_IN_USER_MODE] = "user",
                                        [RUNS_ON_BOARD] = "system",
                                        [RUNS_REMOTELY] = "remote"};
    return names[runner->mode];
}

const char *runner_text(const struct runner *runner)
{
    const struct target *target = runner->target;
    if (runner->mode == RUNS_ON_BOARD)
        return format("runs under %s, on the board %s%s", name_of(runner->qemu), target->board,
                      target->cpu ? " (user mode cannot run this CPU here)" : "");
    if (runner->mode == RUNS_IN_USER_MODE)
        return format("runs under %s, in user mode, as %s", name_of(runner->qemu), target->cpu);
    if (runner->mode == RUNS_REMOTELY)
        return format("runs through %s", shell_line(target->remote));
    return "runs natively";
}

/* The option was renamed, and a QEMU's help says which name it has. */
static bool has_singlestep_option(const char *qemu)
{
    static strings with, without;
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (!contains(with, qemu) && !contains(without, qemu)) {
        strings command = {0};
        ADD(&command, qemu, "-h");
        const char *help = output_of(command);
        add_unique(help && strstr(help, "-singlestep") ? &with : &without, qemu);
    }
    const bool has_it = contains(with, qemu);
    pthread_mutex_unlock(&lock);
    return has_it;
}

static void add_observing_flags(strings *command, const struct runner *runner,
                                const struct start_options *options)
{
    const bool is_on_board = runner->mode == RUNS_ON_BOARD;
    PUSH_ALL(*command, options->log_flags);
    if (options->log_flags.count)
        ADD(command, "-D", format("/dev/fd/%d", LOG_DESCRIPTOR));

    if (options->steps_singly && has_singlestep_option(runner->qemu))
        ADD(command, "-singlestep");
    else if (options->steps_singly && is_on_board)
        ADD(command, "-accel", "tcg,one-insn-per-tb=on");
    else if (options->steps_singly)
        ADD(command, "-one-insn-per-tb");

    if (options->gdb_socket && is_on_board)
        ADD(command, "-S", "-gdb", format("unix:%s,server=on,wait=off", options->gdb_socket));
    else if (options->gdb_socket)
        ADD(command, "-g", options->gdb_socket);
}

static length_list lengths_of(const struct target *target)
{
    length_list lengths = COPY_OF(target->vector_bits);
    EACH (length, target->streaming_bits)
        if (!has_length(lengths, *length))
            PUSH(lengths, *length);
    return lengths;
}

length_list lengths_to_run(const struct target *target, unsigned asked_bits)
{
    const length_list all = lengths_of(target);
    if (all.count && !asked_bits)
        return all;
    length_list one = {0};
    PUSH(one, all.count ? asked_bits : 0);
    return one;
}

/* A length that only the other list has leaves this one at its first. */
static unsigned length_at(length_list list, length_list other, unsigned bits)
{
    if (list.count == 0)
        return 0;
    return bits && (has_length(list, bits) || !has_length(other, bits)) ? bits : list.items[0];
}

unsigned sve_bits_at(const struct target *target, unsigned vector_bits)
{
    return length_at(target->vector_bits, target->streaming_bits, vector_bits);
}

unsigned streaming_bits_at(const struct target *target, unsigned vector_bits)
{
    return length_at(target->streaming_bits, target->vector_bits, vector_bits);
}

static const char *cpu_argument(const struct target *target, unsigned vector_bits)
{
    const unsigned sve = sve_bits_at(target, vector_bits),
                   sme = streaming_bits_at(target, vector_bits);
    /* With FA64, which few cores have, NEON would run in streaming mode too. */
    return format("%s%s%s", target->cpu ? target->cpu : "max",
                  sve ? format(",sve-default-vector-length=%u", sve / 8) : "",
                  sme ? format(",sme-default-vector-length=%u,sme_fa64=off", sme / 8) : "");
}

strings start_command(const struct runner *runner, const char *image,
                      const struct start_options *options, text *input)
{
    const struct target *target = runner->target;
    strings command = {0};
    if (runner->mode == RUNS_REMOTELY) {
        if (target->cpu)
            ADD(&command, format("qemu-%s", target->arch), "-cpu",
                cpu_argument(target, options->vector_bits));
        *input = read_file(image, MAX_IMAGE_BYTES);
        command = remote_command(target->remote, command, input->count);
        command.items[0] = remote_program(target).path;
        return command;
    }
    if (runner->qemu) {
        PUSH(command, runner->qemu);
        add_observing_flags(&command, runner, options);
    }
    if (runner->mode == RUNS_ON_BOARD) {
        PUSH_ALL(command, target->board_flags);
        ADD(&command, "-M", target->board, "-display", "none", "-monitor", "none", "-serial",
            "none", "-nic", "none", "-semihosting-config", "enable=on,target=native", "-kernel");
    } else if (runner->mode == RUNS_IN_USER_MODE) {
        ADD(&command, "-cpu", cpu_argument(target, options->vector_bits));
    }
    PUSH(command, image);
    return command;
}
