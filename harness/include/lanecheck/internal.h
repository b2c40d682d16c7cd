/* What the macros of lanecheck.h expand to. Nothing here is public. */
#ifndef LANECHECK_INTERNAL_H
#define LANECHECK_INTERNAL_H

#include "types.h"

typedef void (*lc_function)(void);

struct lc_variant {
    const char *name;
    lc_function function;
    struct lc_variant *next;
};

struct lc_bench {
    const char *params;
    struct lc_bench *next;
};

struct lc_kernel {
    const char *name, *file;
    int line;
    void (*body)(void);
    struct lc_variant reference; /* the head of the list of variants */
    struct lc_bench *benches;
    struct lc_kernel *next;
};

void lc_add_kernel(struct lc_kernel *kernel);
void lc_add_variant(struct lc_kernel *kernel, struct lc_variant *variant);
void lc_add_bench(struct lc_kernel *kernel, struct lc_bench *bench);

int64_t lc_pick_from(const char *name, const int64_t *values, size_t count);
void *lc_buffer(enum lc_role role, const char *name, lc_type type, size_t size, size_t align,
                uint64_t count, const struct lc_options *options);
void lc_observe(const char *name, lc_type type, const void *value,
                const struct lc_options *options);
int lc_enter(void);
void lc_leave(const int *scope);
extern lc_function lc_callee;

/* lanecheck defines LC_FEATURE_x as 0 or 1 for every feature that it knows. Editors and linters
 * see the spec without them. */
#ifndef LC_FEATURE_any
#define LC_FEATURE_any 0
#define LC_FEATURE_neon 0
#define LC_FEATURE_a32 0
#define LC_FEATURE_a64 0
#define LC_FEATURE_fp16 0
#define LC_FEATURE_dotprod 0
#define LC_FEATURE_sve 0
#define LC_FEATURE_sve2 0
#define LC_FEATURE_mve 0
#endif

#define LC_PASTE_(a, b) a##b
#define LC_PASTE(a, b) LC_PASTE_(a, b)
#define LC_WHEN_0(...)
#define LC_WHEN_1(...) __VA_ARGS__

/* The host reads lc_prototype_NAME from the debug information to learn where arguments travel. */
#define LC_DEFINE_KERNEL(kernel, ref)                                     \
    typedef __typeof__(&*(ref)) lc_prototype_##kernel;                    \
    static void lc_body_##kernel(lc_prototype_##kernel lc_under_test);    \
    static void lc_start_##kernel(void)                                   \
    {                                                                     \
        lc_body_##kernel(NULL);                                           \
    }                                                                     \
    static struct lc_kernel lc_kernel_##kernel = {                        \
        .name = #kernel,                                                  \
        .file = __BASE_FILE__,                                            \
        .line = __LINE__,                                                 \
        .body = lc_start_##kernel,                                        \
        .reference = {.name = #ref, .function = (lc_function)(ref)}};     \
    __attribute__((constructor)) static void lc_add_kernel_##kernel(void) \
    {                                                                     \
        lc_add_kernel(&lc_kernel_##kernel);                               \
    }                                                                     \
    static void lc_body_##kernel(lc_prototype_##kernel lc_under_test __attribute__((unused)))

#define LC_REGISTER_VARIANT(kernel, variant)                                                     \
    _Static_assert(__builtin_types_compatible_p(__typeof__(&*(variant)), lc_prototype_##kernel), \
                   #variant " must have the same prototype as the reference of " #kernel);       \
    __attribute__((constructor)) static void LC_PASTE(lc_add_variant_, __COUNTER__)(void)        \
    {                                                                                            \
        static struct lc_variant entry = {.name = #variant, .function = (lc_function)(variant)}; \
        lc_add_variant(&lc_kernel_##kernel, &entry);                                             \
    }

/* The assertion comes first so that a misspelt feature is the compiler's first complaint. */
#define LC_DEFINE_VARIANT(kernel, feature, variant)                                                \
    _Static_assert(LC_FEATURE_##feature >= 0, "unknown feature");                                  \
    LC_PASTE(LC_WHEN_, LC_FEATURE_##feature)(LC_REGISTER_VARIANT(kernel, variant)) _Static_assert( \
        sizeof lc_kernel_##kernel > 0, "unknown kernel")

#define LC_DEFINE_BENCH(kernel, text, id)                                      \
    __attribute__((constructor)) static void LC_PASTE(lc_add_bench_, id)(void) \
    {                                                                          \
        static struct lc_bench entry = {.params = (text)};                     \
        lc_add_bench(&lc_kernel_##kernel, &entry);                             \
    }                                                                          \
    _Static_assert(sizeof lc_kernel_##kernel > 0, "unknown kernel")

/* Plain char counts as unsigned on every target, so that golden files hold everywhere. The
 * numbers are __builtin_classify_type's: integer to boolean, pointer, real. */
#define LC_TYPE_OF(x)                                                              \
    ((lc_type)(__builtin_classify_type(x) == 8   ? LC_FLOAT | sizeof(x)            \
               : __builtin_classify_type(x) == 5 ? LC_POINTER                      \
               : __builtin_classify_type(x) > 4  ? LC_OPAQUE                       \
                                                 : _Generic((x),                   \
                                                           signed char: LC_SIGNED, \
                                                           short: LC_SIGNED,       \
                                                           int: LC_SIGNED,         \
                                                           long: LC_SIGNED,        \
                                                           long long: LC_SIGNED,   \
                                                           default: 0) |           \
                                                       sizeof(x)))

/* Zero is a meaningful row count or bound, so options override defaults that mean "not given". */
#pragma GCC diagnostic ignored "-Woverride-init"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#define LC_NO_ROWS INT64_MIN
#define LC_OPTIONS(...)          \
    (&(const struct lc_options){ \
        .rows = LC_NO_ROWS, .min = __builtin_nan(""), .max = __builtin_nan(""), __VA_ARGS__})

#define LC_BUFFER(role, T, name, count, ...)                                            \
    ((__typeof__(T) *)lc_buffer(role, name, LC_TYPE_OF(*(__typeof__(T) *)0), sizeof(T), \
                                _Alignof(T), count, LC_OPTIONS(__VA_ARGS__)))

#define LC_RESULT(name, value, ...)                                                 \
    __extension__({                                                                 \
        const __auto_type lc_value = (value);                                       \
        _Static_assert(LC_TYPE_OF(lc_value) != LC_OPAQUE && sizeof lc_value <= 8,   \
                       "lc_result takes an integer, floating or pointer value");    \
        lc_observe(name, LC_TYPE_OF(lc_value), &lc_value, LC_OPTIONS(__VA_ARGS__)); \
    })

/* An argument that does not fit the prototype would make the whole check meaningless. */
#pragma GCC diagnostic error "-Wincompatible-pointer-types"
#pragma GCC diagnostic error "-Wint-conversion"

/* The cleanup runs after the call whether or not the call has a value. */
#define LC_CALL(...)                                                                \
    __extension__({                                                                 \
        const int lc_scope __attribute__((cleanup(lc_leave), unused)) = lc_enter(); \
        ((__typeof__(lc_under_test))lc_callee)(__VA_ARGS__);                        \
    })

#endif
