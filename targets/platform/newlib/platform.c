/* A bare-metal image under qemu-arm. newlib talks to QEMU by semihosting, but the image is still a
 * Linux process, so it can make system calls for guards and signals. */
#include <stdio.h>
#include <stdlib.h>

#include "../user_mode.h"

enum { SYS_READ = 3, SYS_WRITE = 4, SYS_ACCESS = 33, SYS_MPROTECT = 125, SYS_RT_SIGACTION = 174 };
enum { SYS_SETITIMER = 104, SYS_SIGALTSTACK = 186, SYS_MMAP2 = 192 };
enum { PRIVATE_ANONYMOUS_NORESERVE = 0x4022, SIGINFO_ONSTACK_NODEFER = 0x48000004 };

enum { PROFILING_TIMER = 2, PAGE_PROBES = 8, LINUX_EFAULT = 14 };

/* Word offsets in the kernel's siginfo_t and ucontext_t. */
enum { INFO_ADDRESS = 3, CONTEXT_LR = 22, CONTEXT_PC = 23 };

/* In entry.S. */
intptr_t lc_linux_call(int number, uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d);
void lc_signal_entry(void);

void lc_on_signal(int signal, const uintptr_t *info, const uintptr_t *context);

void lc_on_signal(int signal, const uintptr_t *info, const uintptr_t *context)
{
    handle_trap(trap_of_signal(signal), info[INFO_ADDRESS], context[CONTEXT_PC],
                context[CONTEXT_LR]);
}

/* Guards can be no finer than the host's pages, and every mapping starts on one of those. */
static size_t find_page_bytes(void)
{
    uintptr_t starts = 0;
    for (int i = 0; i < PAGE_PROBES; i++)
        starts |= (uintptr_t)lc_linux_call(SYS_MMAP2, 0, 1, 0, PRIVATE_ANONYMOUS_NORESERVE);
    return starts & -starts;
}

/* A null pointer must fault. link.flags keeps the image off page 0 whatever page size the linker
 * assumes, but -Ttext or a linker script can still put it there. */
static void require_unmapped_null(void)
{
    if (lc_linux_call(SYS_ACCESS, 0, 0, 0, 0) == -LINUX_EFAULT)
        return;
    fputs("the image covers address 0, so a null pointer would not fault; "
          "remove the ldflags that put it there\n",
          stderr);
    exit(1);
}

bool lc_platform_start(lc_trap_handler *on_trap)
{
    require_unmapped_null();
    handle_trap = on_trap;
    lc_page_bytes = find_page_bytes();
    const uintptr_t stack[3] = {(uintptr_t)signal_stack, 0, sizeof signal_stack};
    lc_linux_call(SYS_SIGALTSTACK, (uintptr_t)stack, 0, 0, 0);
    const uintptr_t action[5] = {(uintptr_t)lc_signal_entry, SIGINFO_ONSTACK_NODEFER};
    for (size_t i = 0; i < sizeof fault_signals / sizeof fault_signals[0]; i++)
        lc_linux_call(SYS_RT_SIGACTION, (uintptr_t)fault_signals[i], (uintptr_t)action, 0, 8);
    return make_kernel_stack();
}

size_t lc_platform_read(void *data, size_t bytes)
{
    const intptr_t count = lc_linux_call(SYS_READ, STANDARD_INPUT, (uintptr_t)data, bytes, 0);
    return count > 0 ? (size_t)count : 0;
}

void lc_platform_write(const void *data, size_t bytes)
{
    if (lc_linux_call(SYS_WRITE, STANDARD_OUTPUT, (uintptr_t)data, bytes, 0) != (intptr_t)bytes)
        exit(1);
}

uint8_t *lc_platform_reserve(size_t bytes)
{
    const intptr_t start =
        lc_linux_call(SYS_MMAP2, next_address(bytes), bytes, 0, PRIVATE_ANONYMOUS_NORESERVE);
    return start < 0 && start > -4096 ? NULL : (uint8_t *)start;
}

void lc_platform_protect(uint8_t *start, size_t bytes, enum lc_access access)
{
    if (lc_linux_call(SYS_MPROTECT, (uintptr_t)start, bytes, (uintptr_t)protection_of(access), 0))
        abort();
}

void lc_platform_limit_time(uint32_t milliseconds)
{
    const uint32_t limit[4] = {0, 0, milliseconds / 1000, milliseconds % 1000 * 1000};
    if (milliseconds)
        lc_linux_call(SYS_SETITIMER, PROFILING_TIMER, (uintptr_t)limit, 0, 0);
}

enum lc_clock lc_platform_start_clock(void)
{
    return LC_NO_CLOCK;
}

uint64_t lc_platform_ticks(void)
{
    return 0;
}
