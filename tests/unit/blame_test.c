/* Who is blamed for a fault that does not repeat alone, against guests that a table plays. */
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>

#include "../../harness/host/check/blame.h"

#include <cmocka.h>

enum { FIRST = 1 << 1, SECOND = 1 << 2, THIRD = 1 << 3 };
enum { ALL = FIRST | SECOND | THIRD };

/* A sweep ends with this fault if it has all of the functions in `needs`. */
struct damage {
    uint32_t needs;
    struct lc_fault fault;
};

static void run_with_damage(void *context, const struct sweep *sweep, struct outcome *outcome)
{
    assert_int_equal(sweep->seed, 7);
    assert_int_equal(sweep->warnings, 0);
    *outcome = (struct outcome){0};
    for (const struct damage *damage = context; damage->needs; damage++)
        if ((sweep->functions & damage->needs) == damage->needs)
            outcome->fault = damage->fault;
}

static struct blame blame(struct lc_fault fault, bool may_be_earlier_kernel, struct damage *damages)
{
    const struct sweep sweep = {.seed = 7, .functions = ALL, .warnings = 1U << LC_X18};
    return find_blame((struct oracle){.run_sweep = run_with_damage, .context = damages}, sweep,
                      &fault, may_be_earlier_kernel);
}

static const struct lc_fault in_second = {.kind = LC_MISMATCH, .function = 2};

static void a_variant_that_fails_in_its_own_sweep_is_to_blame(void **state)
{
    (void)state;
    struct damage damages[] = {{SECOND, in_second}, {0}};
    assert_int_equal(blame(in_second, true, damages).on, BLAME_ITSELF);
}

static void the_variant_beside_which_it_fails_is_to_blame(void **state)
{
    (void)state;
    struct damage damages[] = {{SECOND | THIRD, in_second}, {0}};
    const struct blame found = blame(in_second, true, damages);
    assert_int_equal(found.on, BLAME_OTHER_VARIANT);
    assert_int_equal(found.variant, 3);
    assert_int_equal(found.pair, SECOND | THIRD);
    assert_int_equal(found.outcome.fault.function, 2);
}

static void a_variant_may_damage_the_reference(void **state)
{
    (void)state;
    const struct lc_fault in_reference = {.kind = LC_CRASH};
    struct damage damages[] = {{SECOND, in_reference}, {0}};
    const struct blame found = blame(in_reference, false, damages);
    assert_int_equal(found.on, BLAME_OTHER_VARIANT);
    assert_int_equal(found.variant, 2);
    assert_int_equal(found.pair, SECOND);
}

static void another_variants_own_fault_or_an_error_is_no_damage(void **state)
{
    (void)state;
    struct damage damages[] = {{FIRST, {.kind = LC_MISMATCH, .function = 1}},
                               {THIRD, {.kind = LC_NOT_RUN, .function = 2}},
                               {0}};
    assert_int_equal(blame(in_second, false, damages).on, BLAME_ITSELF);
}

static void an_earlier_kernel_is_to_blame_only_if_there_was_one(void **state)
{
    (void)state;
    struct damage none[] = {{0}};
    assert_int_equal(blame(in_second, true, none).on, BLAME_EARLIER_KERNEL);
    assert_int_equal(blame(in_second, false, none).on, BLAME_ITSELF);
}

static void a_guest_that_was_killed_is_never_excused(void **state)
{
    (void)state;
    const struct lc_fault killed = {
        .kind = LC_CRASH, .cause = LC_EXITED, .function = 2, .wait_status = SIGKILL};
    struct damage none[] = {{0}};
    assert_int_equal(blame(killed, true, none).on, BLAME_ITSELF);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_variant_that_fails_in_its_own_sweep_is_to_blame),
        cmocka_unit_test(the_variant_beside_which_it_fails_is_to_blame),
        cmocka_unit_test(a_variant_may_damage_the_reference),
        cmocka_unit_test(another_variants_own_fault_or_an_error_is_no_damage),
        cmocka_unit_test(an_earlier_kernel_is_to_blame_only_if_there_was_one),
        cmocka_unit_test(a_guest_that_was_killed_is_never_excused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
