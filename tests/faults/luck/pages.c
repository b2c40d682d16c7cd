/* The spec for pages_a64.S. */
#include "../bugs/planted.h"

long shares_page(long x), borrows_page(long x), trusts_alignment(long x);

static long two_ref(long x)
{
    return 2;
}

LC_KERNEL(two, two_ref)
{
    lc_result("y", lc_call(lc_int("x", 2, 2)));
}
LC_VARIANT(two, a64, shares_page);
LC_VARIANT(two, a64, borrows_page);
LC_VARIANT(two, a64, trusts_alignment);
