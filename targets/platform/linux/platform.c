/* A Linux program with a full C library, under QEMU's user mode or natively. */
#include <linux/perf_event.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

#include "../user_mode.h"

static int cycle_counter = -1;

static void on_fault(int signal, siginfo_t *info, void *context)
{
    uintptr_t pc = 0, lr = 0;
#if defined __aarch64__
    const mcontext_t *registers = &((const ucontext_t *)context)->uc_mcontext;
    pc = registers->pc;
    lr = registers->regs[30];
#elif defined __arm__
    const mcontext_t *registers = &((const ucontext_t *)context)->uc_mcontext;
    pc = registers->arm_pc;
    lr = registers->arm_lr;
#else
    (void)context;
#endif
    handle_trap(trap_of_signal(signal), (uintptr_t)info->si_addr, pc, lr);
}

bool lc_platform_start(lc_trap_handler *on_trap)
{
    handle_trap = on_trap;
    lc_page_bytes = (size_t)sysconf(_SC_PAGESIZE);
    sigaltstack(&(const stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    /* The handler leaves by longjmp, so the signal must not be blocked meanwhile. */
    const struct sigaction action = {.sa_sigaction = on_fault,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    for (size_t i = 0; i < sizeof fault_signals / sizeof fault_signals[0]; i++)
        sigaction(fault_signals[i], &action, NULL);
    return make_kernel_stack();
}

size_t lc_platform_read(void *data, size_t bytes)
{
    const ssize_t count = read(STANDARD_INPUT, data, bytes);
    return count > 0 ? (size_t)count : 0;
}

void lc_platform_write(const void *data, size_t bytes)
{
    if (write(STANDARD_OUTPUT, data, bytes) != (ssize_t)bytes)
        _exit(1);
}

uint8_t *lc_platform_reserve(size_t bytes)
{
    void *start = mmap((void *)next_address(bytes), bytes, PROT_NONE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return start == MAP_FAILED ? NULL : start;
}

void lc_platform_protect(uint8_t *start, size_t bytes, enum lc_access access)
{
    if (mprotect(start, bytes, protection_of(access)) != 0)
        abort();
}

void lc_platform_limit_time(uint32_t milliseconds)
{
    const struct itimerval limit = {.it_value = {milliseconds / 1000, milliseconds % 1000 * 1000L}};
    if (milliseconds)
        setitimer(ITIMER_PROF, &limit, NULL);
}

enum lc_clock lc_platform_start_clock(void)
{
    const struct perf_event_attr cycles = {.type = PERF_TYPE_HARDWARE,
                                           .size = sizeof cycles,
                                           .config = PERF_COUNT_HW_CPU_CYCLES,
                                           .exclude_kernel = 1,
                                           .exclude_hv = 1};
    if (cycle_counter < 0)
        cycle_counter = (int)syscall(SYS_perf_event_open, &cycles, 0, -1, -1, 0);
    /* Some virtual machines give a counter that never counts. */
    if (cycle_counter >= 0 && lc_platform_ticks() == 0) {
        close(cycle_counter);
        cycle_counter = -1;
    }
    return cycle_counter < 0 ? LC_NANOSECONDS : LC_CYCLES;
}

uint64_t lc_platform_ticks(void)
{
    uint64_t cycles;
    if (cycle_counter >= 0)
        return read(cycle_counter, &cycles, sizeof cycles) == sizeof cycles ? cycles : 0;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_RAW, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}
