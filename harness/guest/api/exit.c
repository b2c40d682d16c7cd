/* Images are linked with --wrap for the functions that end a program. That tells the host where
 * one was called from, which a signal or an exit status does not. */
#include <stdio.h>
#include <stdlib.h>

#include "../state/case.h"
#include "../state/channel.h"

// NOLINTBEGIN(bugprone-reserved-identifier)
_Noreturn void __real_abort(void), __wrap_abort(void);
_Noreturn void __real_exit(int status), __wrap_exit(int status);
/* glibc's and newlib's */
_Noreturn void __wrap___assert_fail(const char *condition);
_Noreturn void __wrap___assert_func(const char *file, int line, const char *function,
                                    const char *condition);

/* A crash that the host knows of ends only the pass, so that the sweep goes on. */
static void skip_if_known(void)
{
    struct lc_case *c = lc_current;
    if (c && c->pass.in_call && lc_is_known(c, LC_CRASH, ""))
        LC_FAIL(c, "", .kind = LC_CRASH, .cause = LC_TRAP);
}

static void send_leaving(const char *function, const void *return_address)
{
    skip_if_known();
    const bool is_in_case = lc_current;
    lc_current = NULL; /* a write that fails calls exit too */
    if (is_in_case) {
        lc_hold_records(false);
        lc_send_named(LC_OPEN(leaving, .lr = (uintptr_t)return_address), function);
    }
}

void __wrap_abort(void)
{
    send_leaving("abort", __builtin_return_address(0));
    __real_abort();
}

void __wrap_exit(int status)
{
    send_leaving("exit", __builtin_return_address(0));
    __real_exit(status);
}

static _Noreturn void fail_assertion(const char *condition, const void *return_address)
{
    skip_if_known();
    fputs("assertion failed: ", stderr);
    fputs(condition, stderr);
    fputs("\n", stderr);
    send_leaving("abort", return_address);
    __real_abort();
}

void __wrap___assert_fail(const char *condition)
{
    fail_assertion(condition, __builtin_return_address(0));
}

void __wrap___assert_func(const char *file, int line, const char *function, const char *condition)
{
    (void)file, (void)line, (void)function;
    fail_assertion(condition, __builtin_return_address(0));
}
// NOLINTEND(bugprone-reserved-identifier)
