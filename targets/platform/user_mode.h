/* What the two platforms that run as a Linux process have in common. */
#pragma once

#include "../../harness/guest/platform.h"

/* Linux's numbers on Arm and x86; newlib's headers have others. */
enum {
    LINUX_SIGILL = 4,
    LINUX_SIGTRAP = 5,
    LINUX_SIGBUS = 7,
    LINUX_SIGFPE = 8,
    LINUX_SIGSEGV = 11
};

enum { STANDARD_INPUT, STANDARD_OUTPUT };

size_t lc_page_bytes;
uint8_t *lc_kernel_stack;

static lc_trap_handler *handle_trap;
static const int fault_signals[] = {LINUX_SIGILL, LINUX_SIGTRAP, LINUX_SIGBUS, LINUX_SIGFPE,
                                    LINUX_SIGSEGV};

/* The handler has a stack of its own, because the kernel's may be full or lost. */
static uint8_t signal_stack[128 << 10] __attribute__((aligned(16)));

static inline enum lc_trap trap_of_signal(int signal)
{
    return signal == LINUX_SIGSEGV  ? LC_TRAP_MEMORY
           : signal == LINUX_SIGBUS ? LC_TRAP_MISALIGNED
           : signal == LINUX_SIGILL ? LC_TRAP_ILLEGAL
                                    : LC_TRAP_OTHER;
}

static inline int protection_of(enum lc_access access)
{
    return access == LC_READ_WRITE ? 3 : access == LC_READ_ONLY ? 1 : 0;
}

/* Where to ask for the next `bytes`. Left to itself, one QEMU maps upward and another downward, and
 * code that tests its buffers for overlap would take other paths. */
static inline uintptr_t next_address(size_t bytes)
{
    static uintptr_t next = (uintptr_t)0x50000000 << (sizeof(uintptr_t) > 4 ? 6 : 0);
    next += bytes;
    return next - bytes;
}

static inline bool make_kernel_stack(void)
{
    uint8_t *guard =
        lc_platform_reserve(LC_STACK_GUARD_BYTES + LC_STACK_BYTES + LC_FRAME_GUARD_BYTES);
    if (guard) {
        lc_kernel_stack = guard + LC_STACK_GUARD_BYTES;
        lc_platform_protect(lc_kernel_stack, LC_STACK_BYTES, LC_READ_WRITE);
    }
    return guard != NULL;
}

bool lc_platform_has_few_regions(void)
{
    return false;
}

void lc_platform_keep_quiet(bool quiet)
{
    (void)quiet;
}
