/* The lanecheck spec API.
 *
 * A kernel's body draws its parameters, asks for buffers and calls the function. For each case,
 * lanecheck runs the body once with the reference and once with each variant, on the same draws,
 * and compares the outputs. Each such run is a pass.
 *
 *     LC_KERNEL(scale_s16, scale_s16_ref)
 *     {
 *         size_t n = lc_size("n", 0, 70000);
 *         int shift = lc_int("shift", 0, 15);
 *         int16_t *src = lc_in(int16_t, "src", n);
 *         int16_t *dst = lc_out(int16_t, "dst", n, .alias = "src");
 *
 *         lc_call(dst, src, n, shift);
 *     }
 *
 *     LC_VARIANT(scale_s16, neon, scale_s16_neon);
 *     LC_BENCH(scale_s16, "n=1024,shift=3");
 *
 * A body is ordinary C, but must do the same thing whenever its draws are the same: no rand(). If
 * it draws the name n three times, the values are called n, n[1] and n[2].
 */
#ifndef LANECHECK_H
#define LANECHECK_H

#ifdef __cplusplus
#error "A lanecheck spec is a C file. Keep the kernels in C++, and declare them extern \"C\"."
#endif

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Options for a buffer or result. By default: no access outside it, and exactly equal outputs. */
struct lc_options {
    /* Two dimensions: `rows` rows of `count` elements. The stride, in elements, is drawn (tight,
     * padded or negative) and stored through `stride`. Buffers with the same pointer share it. */
    int64_t rows;
    ptrdiff_t *stride;
    bool positive_stride;
    ptrdiff_t fixed_stride;

    /* Elements around the block that are filled, may be read, and may affect results. */
    struct lc_border {
        uint32_t top, left, bottom, right;
    } border;

    size_t align;      /* bytes, for every row; the default is the element's own alignment */
    size_t overread;   /* bytes past each row that may be read, but must not affect results */
    size_t underread;  /* the same before each row */
    size_t overwrite;  /* bytes past each row that may also be written; the stride leaves room */
    const char *alias; /* in some cases this is the same memory as the named buffer */

    double min, max; /* the range of the elements; either one rules out NaN */
    bool finite;     /* no NaN or infinity */
    bool normal;     /* no subnormals */

    /* Any one tolerance suffices. The default is the same bits, with any NaN equal to any NaN. */
    uint64_t ulp;
    double abs;
    double snr;      /* decibels, over the whole buffer */
    uint64_t modulo; /* integers are compared modulo this */

    bool secret; /* no branch and no address in a variant may depend on this input */

    struct { /* not for specs */
        bool has_min, has_max;
        uint64_t min, max;
    } lc_exact;
};

#include "lanecheck/internal.h"

/* Code that runs once, before any case, such as a call that fills a dispatch table. The body
 * follows in braces. A reference or a variant may be any pointer to a function, and is read after
 * it. */
#define LC_SETUP LC_DEFINE_SETUP_AS(LC_PASTE(lc_setup_, __COUNTER__))

/* Declares a kernel and its scalar reference. The body follows in braces. */
#define LC_KERNEL(name, reference) LC_DEFINE_KERNEL(name, reference)

/* The same, where the reference is the twin build of `function`; see `twin` in lanecheck.ini. */
#define LC_TWIN(name, function) LC_DEFINE_TWIN(name, function)

/* Adds `function` to the kernel on targets that have `feature`, or everywhere with `any`. */
#define LC_VARIANT(name, feature, function) LC_DEFINE_VARIANT(name, feature, function)

/* Adds a case to benchmark, such as "n=1024,shift=3", or a grid of them: "n=16|64,shift=1|3". */
#define LC_BENCH(name, params) LC_DEFINE_BENCH(name, params)

/* A length or count. Every small value is tried, then chosen large ones up to `max`. */
size_t lc_size(const char *name, size_t min, size_t max);

/* A value in [min, max]. Edge values, such as 0, min and max, come more often. */
int64_t lc_int(const char *name, int64_t min, int64_t max);
double lc_real(const char *name, double min, double max);

/* One of the listed integers. */
#define lc_pick(name, ...)                             \
    lc_pick_from(name, (const int64_t[]){__VA_ARGS__}, \
                 sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t))

/* Drops the case unless `condition` holds. */
void lc_assume(bool condition);

/* Buffers of `count` elements of type T, each followed by any of struct lc_options. T is an
 * integer type, _Float16, __bf16, float or double; or a struct or _Complex, which is filled and
 * compared field by field.
 *
 *     lc_in       holds input data; the function may only read it
 *     lc_out      holds junk, and is compared; the function must write all of it
 *     lc_inout    holds input data, and is compared
 *     lc_scratch  holds junk, and is not compared
 */
#define lc_in(T, name, count, ...) LC_BUFFER(LC_IN, LC_MARKER(T), T, name, count, __VA_ARGS__)
#define lc_out(T, name, count, ...) LC_BUFFER(LC_OUT, LC_MARKER(T), T, name, count, __VA_ARGS__)
#define lc_inout(T, name, count, ...) LC_BUFFER(LC_INOUT, LC_MARKER(T), T, name, count, __VA_ARGS__)
#define lc_scratch(T, name, count, ...) LC_BUFFER(LC_SCRATCH, NULL, T, name, count, __VA_ARGS__)

/* Calls the function of this pass through the reference's prototype, and returns its value. */
#define lc_call(...) LC_CALL(__VA_ARGS__)

/* Compares an integer, floating or pointer value; the tolerances apply. */
#define lc_result(name, value, ...) LC_RESULT(name, value, __VA_ARGS__)

/* Reports a mismatch unless `condition` holds. For when more than one answer is right. */
#define lc_require(condition) lc_require_that(condition, #condition)

/* The twin build of `function` in the reference's pass, and the ordinary one in the others. */
#define lc_twin(function) LC_TWIN_OF(function)

/* True in the pass of that function. For set-up that only one variant needs. */
bool lc_testing(const char *function);

#endif
