/* A bug for each other part of the search. -DCORRECT builds their correct versions. */
#include "../bugs/planted.h"

static size_t place_of_least(const int16_t *x, size_t n)
{
    size_t least = 0;
    for (size_t i = 1; i < n; i++)
        least = x[i] < x[least] ? i : least;
    return least;
}

static size_t place_in_12_bits(const int16_t *x, size_t n)
{
    size_t least = 0;
    for (size_t i = 1; i < n; i++)
        if (x[i] < x[least])
            least = i;
    return PLANTED ? least % 4096 : least;
}

LC_KERNEL(least, place_of_least)
{
    size_t n = lc_size("n", 1, 9000);
    lc_result("place", lc_call(lc_in(int16_t, "x", n, .min = -20, .max = 20), n));
}

LC_VARIANT(least, any, place_in_12_bits);

static int find_byte(const uint8_t *text, size_t n, size_t limit, uint8_t byte)
{
    for (size_t i = 0; i < n && i < limit; i++)
        if (text[i] == byte)
            return (int)i;
    return -1;
}

/* It reads whole words, as it may, but takes a match just past the end. */
static int matches_in_slack(const uint8_t *text, size_t n, size_t limit, uint8_t byte)
{
    const int found = find_byte(text, (n + 3) & ~(size_t)3, limit, byte);
    return found < (int)n || (PLANTED && n > 4 && found == (int)n) ? found : -1;
}

static int end_wraps(const uint8_t *text, size_t n, size_t limit, uint8_t byte)
{
    const size_t rounded = (limit + 7) & ~(size_t)7;
    return find_byte(text, n, PLANTED && rounded < limit ? rounded : limit, byte);
}

static int find_ref(const uint8_t *text, size_t n, size_t limit, uint8_t byte)
{
    size_t i = 0;
    while (i < n && i < limit && text[i] != byte)
        i++;
    return i < n && i < limit ? (int)i : -1;
}

LC_KERNEL(find, find_ref)
{
    size_t n = lc_size("n", 0, 40), limit = lc_size("limit", 0, SIZE_MAX);
    uint8_t *text = lc_in(uint8_t, "text", n, .overread = 3);
    lc_result("place", lc_call(text, n, limit, (uint8_t)lc_int("byte", 0, 255)));
}

LC_VARIANT(find, any, matches_in_slack);
LC_VARIANT(find, any, end_wraps);

static size_t count_digits(const uint8_t *text, size_t n)
{
    size_t i = 0;
    while (i < n && text[i] >= '0' && text[i] <= '9')
        i++;
    return i;
}

/* Its second vector takes the character after '9' for a digit. */
static size_t colon_after_vector(const uint8_t *text, size_t n)
{
    const size_t run = count_digits(text, n);
    return run + (PLANTED && run > 16 && run < n && text[run] == ':');
}

static size_t digits_ref(const uint8_t *text, size_t n)
{
    for (size_t i = 0; i < n; i++)
        if (text[i] < '0' || text[i] > '9')
            return i;
    return n;
}

LC_KERNEL(digits, digits_ref)
{
    size_t n = lc_size("n", 0, 300);
    lc_result("digits", lc_call(lc_in(uint8_t, "text", n), n));
}

LC_VARIANT(digits, any, colon_after_vector);

/* These stand for kernels whose special cases are in tables, so their code shows no numbers. */
static volatile const int rare_path[] = {24, 2, 3}, rare_block[] = {4, 16, 8, 32};

static int path_ref(int w, int h, int filter, int x, int y)
{
    return w + h + filter + x + y;
}

static int one_path(int w, int h, int filter, int x, int y)
{
    const bool is_rare = w == rare_path[0] && h == rare_path[1] && filter == rare_path[2];
    return path_ref(w, h, filter, x, y) + (PLANTED && is_rare && x == 0 && y == 0);
}

LC_KERNEL(path, path_ref)
{
    int w = (int)lc_pick("w", 2, 4, 8, 12, 16, 24, 32, 64), h = (int)lc_pick("h", 2, 4, 8, 16, 32);
    int filter = (int)lc_pick("filter", 0, 1, 2, 3, 4);
    int x = (int)lc_int("x", 0, 63), y = (int)lc_int("y", 0, 63);
    lc_result("path", lc_call(w, h, filter, x, y));
}

LC_VARIANT(path, any, one_path);

static size_t offset_ref(size_t a, size_t b, size_t c, size_t d)
{
    return a * c + b + d;
}

static size_t one_block(size_t a, size_t b, size_t c, size_t d)
{
    const bool is_rare = (int)a == rare_block[0] && (int)b == rare_block[1] &&
                         (int)c == rare_block[2] && (int)d == rare_block[3];
    return offset_ref(a, b, c, d) + (PLANTED && is_rare);
}

static size_t offset_in_16_bits(size_t a, size_t b, size_t c, size_t d)
{
    return (PLANTED ? (uint16_t)(a * c) : a * c) + b + d;
}

LC_KERNEL(offset, offset_ref)
{
    size_t a = lc_size("a", 1, 900), b = lc_size("b", 1, 900);
    size_t c = lc_size("c", 1, 900), d = lc_size("d", 1, 900);
    lc_result("offset", lc_call(a, b, c, d));
}

LC_VARIANT(offset, any, one_block);
LC_VARIANT(offset, any, offset_in_16_bits);
