#include "process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

struct child {
    pid_t process;
    bool is_tool, is_interactive;
};

static LIST(struct child) children;
static pthread_mutex_t children_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static sigset_t interrupts;

static void stop_all_processes(void)
{
    /* The lock is kept, so that no thread starts another child or reports this one's death. */
    pthread_mutex_lock(&children_lock);
    EACH (child, children)
        kill(child->is_tool ? -child->process : child->process, child->is_tool ? SIGTERM : SIGKILL);
    EACH (child, children)
        waitpid(child->process, NULL, 0);
    children.count = 0;
}

static bool has_interactive_child(void)
{
    bool found = false;
    pthread_mutex_lock(&children_lock);
    EACH (child, children)
        found |= child->is_interactive;
    pthread_mutex_unlock(&children_lock);
    return found;
}

static void *await_interrupt(void *unused)
{
    (void)unused;
    int number;
    do
        sigwait(&interrupts, &number);
    while (number == SIGINT && has_interactive_child());
    stop_all_processes();
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &interrupts, NULL);
    raise(number);
    return NULL;
}

void watch_for_interrupts(void)
{
    atexit(stop_all_processes);
    signal(SIGPIPE, SIG_IGN);
    sigemptyset(&interrupts);
    sigaddset(&interrupts, SIGINT);
    sigaddset(&interrupts, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &interrupts, NULL);
    pthread_t watcher;
    pthread_create(&watcher, NULL, await_interrupt, NULL);
    pthread_detach(watcher);
}

struct launch launch_of(strings command)
{
    struct launch launch = {.command = command};
    for (int i = 0; i < CHILD_DESCRIPTORS; i++)
        launch.descriptors[i] = NO_DESCRIPTOR;
    return launch;
}

struct birth {
    const struct launch *launch;
    strings arguments, variables;
};

/* It shares the parent's memory until it runs the program, so it may not allocate or lock. */
static int become_child(void *context)
{
    const struct birth *birth = context;
    const struct launch *launch = birth->launch;
    const char *program = birth->arguments.items[0];
    prctl(PR_SET_PDEATHSIG, launch->is_tool ? SIGTERM : SIGKILL);
    if (!launch->is_interactive)
        setpgid(0, 0);
    setrlimit(RLIMIT_CORE, &(const struct rlimit){0, 0});
    /* A guest touches a few bytes here and there, and each touch would clear a huge page. */
    prctl(PR_SET_THP_DISABLE, !launch->is_tool, 0, 0, 0);
    signal(SIGPIPE, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &interrupts, NULL);

    /* In two steps, since one descriptor's source may be another's destination. */
    const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    int moved[CHILD_DESCRIPTORS];
    for (int i = 0; i < CHILD_DESCRIPTORS; i++) {
        const int source = launch->descriptors[i];
        moved[i] =
            fcntl(source == NO_DESCRIPTOR ? nothing : source, F_DUPFD_CLOEXEC, CHILD_DESCRIPTORS);
    }
    for (int i = 0; i < CHILD_DESCRIPTORS; i++)
        dup2(moved[i], i);
    execve(program, (char *const *)birth->arguments.items, (char *const *)birth->variables.items);
    char message[PATH_MAX];
    snprintf(message, sizeof message, "cannot run %s: %s\n", program, strerrordesc_np(errno));
    return write(STDERR_FILENO, message, strlen(message)) < 0 ? 126 : 127;
}

pid_t start_process(const struct launch *launch)
{
    strings arguments = COPY_OF(launch->command), variables = {0};
    for (char *const *variable = environ; *variable; variable++)
        if (!launch->is_tool || !starts_with(*variable, "LC_ALL="))
            PUSH(variables, *variable);
    if (launch->is_tool)
        PUSH(variables, "LC_ALL=C");
    PUSH(variables, NULL);
    PUSH(arguments, NULL);

    /* A fork would copy the tables of all our memory, and posix_spawn cannot tie the child's life
     * to ours. */
    static _Alignas(16) char stack[64 << 10]; /* the lock guards it too */
    struct birth birth = {launch, arguments, variables};
    pthread_mutex_lock(&children_lock);
    const pid_t process =
        clone(become_child, stack + sizeof stack, CLONE_VM | CLONE_VFORK | SIGCHLD, &birth);
    if (process > 0)
        PUSH(children, (struct child){process, launch->is_tool, launch->is_interactive});
    pthread_mutex_unlock(&children_lock);

    free((void *)arguments.items);
    free((void *)variables.items);
    return process;
}

int wait_for_process(pid_t process)
{
    /* The child is only reaped under the lock, so that its id is never stale in the list. */
    siginfo_t info;
    waitid(P_PID, (id_t)process, &info, WEXITED | WNOWAIT);
    pthread_mutex_lock(&children_lock);
    int status = 0;
    waitpid(process, &status, 0);
    EACH (child, children)
        if (child->process == process)
            *child = children.items[--children.count];
    pthread_mutex_unlock(&children_lock);
    return status;
}

int stop_process(pid_t process)
{
    pthread_mutex_lock(&children_lock);
    kill(process, SIGKILL);
    pthread_mutex_unlock(&children_lock);
    return wait_for_process(process);
}

char *refusal_text(const char *program)
{
    return format("cannot start %s: %s; try a lower -j", program, strerror(errno));
}

static void read_lines(int descriptor, line_handler *handle, void *context)
{
    FILE *file = fdopen(descriptor, "r");
    if (!file)
        die("out of memory");
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, file) > 0) {
        line[strcspn(line, "\n")] = '\0';
        handle(context, line);
    }
    free(line);
    fclose(file);
}

bool run_lines(struct launch launch, line_handler *handle, void *context)
{
    /* In the same pipe, a warning could land in the middle of a line of buffered output. */
    const int errors = memfd_create("errors", MFD_CLOEXEC);
    int ends[2];
    if (errors < 0 || pipe2(ends, O_CLOEXEC) != 0) {
        handle(context, refusal_text(launch.command.items[0]));
        return false;
    }
    launch.is_tool = true;
    if (launch.descriptors[STDOUT_FILENO] == NO_DESCRIPTOR)
        launch.descriptors[STDOUT_FILENO] = ends[1];
    launch.descriptors[STDERR_FILENO] = errors;
    const pid_t process = start_process(&launch);
    if (process < 0)
        handle(context, refusal_text(launch.command.items[0]));
    close(ends[1]);
    read_lines(ends[0], handle, context);
    const int status = process < 0 ? -1 : wait_for_process(process);
    lseek(errors, 0, SEEK_SET);
    read_lines(errors, handle, context);
    return status == 0;
}

static void collect_line(void *output, char *line)
{
    append(output, "%s\n", line);
}

bool run_tool(strings command, const char *stdout_path, text *messages)
{
    struct launch launch = launch_of(command);
    const int file = stdout_path ? open(stdout_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)
                                 : NO_DESCRIPTOR;
    launch.descriptors[STDOUT_FILENO] = file;
    if (stdout_path && file < 0) {
        append(messages, "cannot write %s: %s\n", stdout_path, strerror(errno));
        return false;
    }
    const bool succeeded = run_lines(launch, collect_line, messages);
    if (stdout_path)
        close(file);
    return succeeded;
}

const char *output_of(strings command)
{
    text output = {0};
    return run_tool(command, NULL, &output) ? trimmed(text_of(&output), output.count) : NULL;
}

const char *wait_status_text(int status)
{
    if (WIFSIGNALED(status))
        return format("was ended by signal %d (%s)", WTERMSIG(status), strsignal(WTERMSIG(status)));
    return format("exited with status %d", WEXITSTATUS(status));
}

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
