/* Variants that end or disturb the program, among ones that must still get their verdict. */
#include <lanecheck.h>
#include <stdio.h>
#include <stdlib.h>

static int count_ref(const uint8_t *x, size_t n)
{
    int count = 0;
    for (size_t i = 0; i < n; i++)
        count += x[i] != 0;
#ifdef FAULTY_REFERENCE
    count += n == 4 ? *(const volatile uint8_t *)&x[n] * 0 : 0;
#endif
    return count;
}

static int count_set(const uint8_t *x, size_t n)
{
    int count = 0;
    while (n > 0)
        count += x[--n] != 0;
    return count;
}

static int exits_quietly(const uint8_t *x, size_t n)
{
    if (n >= 3)
        exit(0);
    return count_set(x, n);
}

static int aborts(const uint8_t *x, size_t n)
{
    if (n >= 5)
        abort();
    return count_set(x, n);
}

/* Its words look like the guest's own records. */
static int prints(const uint8_t *x, size_t n)
{
    if (n == 7)
        printf("done 0\nfault 1 hello from the kernel\n");
    return count_set(x, n);
}

static int spins(const uint8_t *x, size_t n)
{
    for (volatile size_t i = n; i >= 2;)
        continue;
    return count_set(x, n);
}

static int has_long_path(const uint8_t *x, size_t n)
{
    if (n > 100)
        return count_set(x, 100) + count_set(x + 100, n - 100);
    return count_set(x, n);
}

LC_KERNEL(count, count_ref)
{
    size_t n = lc_size("n", 0, 20);
    uint8_t *x = lc_in(uint8_t, "x", n);
#ifdef FAULTY_SPEC
    x[n] = 0;
#endif
    lc_result("count", lc_call(x, n));
}

LC_VARIANT(count, any, exits_quietly);
LC_VARIANT(count, any, aborts);
LC_VARIANT(count, any, prints);
LC_VARIANT(count, any, spins);
LC_VARIANT(count, any, has_long_path);
