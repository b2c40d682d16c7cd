/* What the macros of lanecheck.h expand to. Nothing here is public. */
#ifndef LANECHECK_INTERNAL_H
#define LANECHECK_INTERNAL_H

#include "types.h"

typedef void (*lc_function)(void);

/* These are defined const, so that a kernel which overruns a static variable cannot damage them. */
struct lc_kernel {
    const char *name, *file;
    int line;
    void (*body)(void);
    enum lc_pcs convention;
};

struct lc_entry {
    const struct lc_kernel *kernel;
    enum { LC_ENTRY_REFERENCE, LC_ENTRY_VARIANT, LC_ENTRY_BENCH } kind;
    const char *text;         /* a function as the spec writes it, or a case's parameters */
    const char *feature;      /* of a variant */
    lc_function (*get)(void); /* NULL for a variant that this target lacks */
    bool is_pointer;          /* and not a function's own name */
    int other_type; /* a variant's N in lc_prototype_N_KERNEL; -1 if it has the reference's */
};

int64_t lc_pick_from(const char *name, const int64_t *values, size_t count);
void *lc_buffer(enum lc_role role, const char *name, lc_type type, size_t size, size_t align,
                uint64_t count, const void *marker, const struct lc_options *options);
void lc_observe(const char *name, lc_type type, const void *value,
                const struct lc_options *options);
void lc_require_that(bool condition, const char *text);
bool lc_is_reference(void);
int lc_enter(void);
void lc_leave(const int *scope);
extern lc_function lc_callee;

size_t lc_draws_so_far(void);
bool lc_rewind_if_rounded(const struct lc_options *options, size_t draws);
void lc_set_exact_bounds(struct lc_options *options, lc_type type, uint64_t min, uint64_t max);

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
#define LC_FEATURE_i8mm 0
#define LC_FEATURE_bf16 0
#define LC_FEATURE_aes 0
#define LC_FEATURE_sha2 0
#define LC_FEATURE_sha3 0
#define LC_FEATURE_crc 0
#define LC_FEATURE_sme 0
#define LC_FEATURE_sme2 0
#define LC_FEATURE_dsp 0
#endif

#ifndef LC_SPEC_FILE
#define LC_SPEC_FILE __BASE_FILE__
#endif

#define LC_PASTE_(a, b) a##b
#define LC_PASTE(a, b) LC_PASTE_(a, b)

/* The linker gathers the entries into one array. Clang keeps their order without being asked. */
#ifdef __clang__
#define LC_IN_ORDER
#else
#define LC_IN_ORDER no_reorder,
#endif
#define LC_IN_LIST(list) __attribute__((LC_IN_ORDER used, section(list), aligned(sizeof(void *))))
#define LC_ADD_ENTRY(...)                                         \
    static const struct lc_entry LC_PASTE(lc_entry_, __COUNTER__) \
        LC_IN_LIST("lc_entries") = {__VA_ARGS__};

#define LC_DEFINE_SETUP_AS(name)                                                    \
    static void name(void);                                                         \
    static const lc_function LC_PASTE(name, _entry) LC_IN_LIST("lc_setups") = name; \
    static void name(void)

#define LC_IS_POINTER(function) \
    !__builtin_types_compatible_p(__typeof__(function), __typeof__(*(function)))

/* GCC leaves a calling convention out of the debug information. Clang has it there, but gives
 * aarch64_sve_pcs the same number as aarch64_vector_pcs. */
#if defined __clang__ && defined __aarch64__ && __has_attribute(aarch64_sve_pcs)
#define LC_CONVENTION_OF(function)                                       \
    (LC_SVE_PCS * __builtin_types_compatible_p(__typeof__(&*(function)), \
                                               __typeof__(&*(function))  \
                                                   __attribute__((aarch64_sve_pcs))))
#elif defined __clang__ || __GNUC__ < 9
#define LC_CONVENTION_OF(function) 0
#elif defined __aarch64__
#define LC_CONVENTION_OF(function) __builtin_has_attribute(*(function), aarch64_vector_pcs)
#elif defined __arm__
#define LC_CONVENTION_OF(function) __builtin_has_attribute(*(function), pcs("aapcs"))
#else
#define LC_CONVENTION_OF(function) 0
#endif

/* A body is not under test, and optimising it fully would double the time to compile a spec. */
#if defined __OPTIMIZE__ && !defined __clang__ && __GNUC__ >= 12
#define LC_BODY __attribute__((optimize("O1")))
#else
#define LC_BODY
#endif

/* The host reads lc_prototype_NAME from the debug information to learn the arguments' types. The
 * file's name has a section of its own, so that no kept verdict depends on it. */
#define LC_DEFINE_KERNEL_AS(kernel, ref, ref_name)                                                 \
    typedef __typeof__(&*(ref)) lc_prototype_##kernel;                                             \
    LC_BODY static void lc_body_##kernel(lc_prototype_##kernel lc_under_test);                     \
    LC_BODY static void lc_start_##kernel(void)                                                    \
    {                                                                                              \
        lc_body_##kernel(NULL);                                                                    \
    }                                                                                              \
    enum { lc_convention_##kernel = LC_CONVENTION_OF(ref) };                                       \
    static const char lc_file_##kernel[] = LC_SPEC_FILE;                                           \
    static const struct lc_kernel lc_kernel_##kernel = {#kernel, lc_file_##kernel, __LINE__,       \
                                                        lc_start_##kernel,                         \
                                                        (enum lc_pcs)lc_convention_##kernel};      \
    LC_BODY static lc_function lc_get_reference_##kernel(void)                                     \
    {                                                                                              \
        return (lc_function)(ref);                                                                 \
    }                                                                                              \
    LC_ADD_ENTRY(&lc_kernel_##kernel, LC_ENTRY_REFERENCE, ref_name, "", lc_get_reference_##kernel, \
                 LC_IS_POINTER(ref))                                                               \
    static void lc_body_##kernel(lc_prototype_##kernel lc_under_test __attribute__((unused)))

#define LC_DEFINE_KERNEL(kernel, ref) LC_DEFINE_KERNEL_AS(kernel, ref, #ref)

/* The twin build's globals are renamed with this prefix. */
#define LC_DEFINE_TWIN(kernel, function)            \
    extern __typeof__(function) lc_twin_##function; \
    LC_DEFINE_KERNEL_AS(kernel, lc_twin_##function, #function " (twin)")

#define LC_TWIN_OF(function)                                 \
    __extension__({                                          \
        extern __typeof__(function) lc_twin_##function;      \
        lc_is_reference() ? lc_twin_##function : (function); \
    })

#define LC_VARIANT_IF_0(kernel, feature, variant, n) \
    LC_ADD_ENTRY(&lc_kernel_##kernel, LC_ENTRY_VARIANT, #variant, feature)

/* C cannot say how two prototypes differ, so the host decides whether they are near enough. */
#define LC_VARIANT_IF_1(kernel, feature, variant, n)                                       \
    _Static_assert(LC_CONVENTION_OF(variant) == lc_convention_##kernel, #variant           \
                   " must have the same calling convention as the reference of " #kernel); \
    typedef __typeof__(&*(variant)) lc_prototype_##n##_##kernel;                           \
    LC_BODY static lc_function lc_get_##n(void)                                            \
    {                                                                                      \
        const lc_prototype_##n##_##kernel lc_variant = (variant);                          \
        return (lc_function)lc_variant;                                                    \
    }                                                                                      \
    LC_ADD_ENTRY(                                                                          \
        &lc_kernel_##kernel, LC_ENTRY_VARIANT, #variant, feature, lc_get_##n,              \
        LC_IS_POINTER(variant),                                                            \
        __builtin_types_compatible_p(lc_prototype_##n##_##kernel, lc_prototype_##kernel) ? -1 : n)

/* The assertion comes first so that a misspelt feature is the compiler's first complaint. */
#define LC_DEFINE_VARIANT_AS(kernel, feature, variant, n)                                        \
    _Static_assert(LC_FEATURE_##feature >= 0, "unknown feature");                                \
    LC_PASTE(LC_VARIANT_IF_, LC_FEATURE_##feature)(kernel, #feature, variant, n) _Static_assert( \
        sizeof lc_kernel_##kernel > 0, "unknown kernel")

#define LC_DEFINE_VARIANT(kernel, feature, variant) \
    LC_DEFINE_VARIANT_AS(kernel, feature, variant, __COUNTER__)

#define LC_DEFINE_BENCH(kernel, params)                       \
    LC_ADD_ENTRY(&lc_kernel_##kernel, LC_ENTRY_BENCH, params) \
    _Static_assert(sizeof lc_kernel_##kernel > 0, "unknown kernel")

#if defined __ARM_BF16_FORMAT_ALTERNATIVE || defined __BFLT16_MAX__ || __clang_major__ >= 17 || \
    (defined __ARM_ARCH && __GNUC__ >= 10)
#define LC_IS_BF16(x) __builtin_types_compatible_p(__typeof__(x), __bf16)
#else
#define LC_IS_BF16(x) 0
#endif

/* GCC 12 cannot even classify a __bf16, so a float stands in. */
#define LC_TYPE_OF(x)                        \
    (LC_IS_BF16(x) ? LC_BRAIN | LC_FLOAT | 2 \
                   : LC_PLAIN_TYPE_OF(__builtin_choose_expr(LC_IS_BF16(x), 0.0F, (x))))

/* Plain char counts as unsigned on every target, so that golden files hold everywhere. The
 * numbers are __builtin_classify_type's: integer to boolean, pointer, real. */
#define LC_PLAIN_TYPE_OF(x)                                                        \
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
#if __clang_major__ >= 18 /* under -ffast-math; these NaNs are only stored */
#pragma clang diagnostic ignored "-Wnan-infinity-disabled"
#endif
#define LC_NO_ROWS INT64_MIN
#define LC_DEFAULTS .rows = LC_NO_ROWS, .min = __builtin_nan(""), .max = __builtin_nan("")

/* A double cannot hold every 64-bit bound. If one may have been rounded, the options are evaluated
 * again, on the same draws, into a copy of struct lc_options whose bounds have the type T. */
#define LC_IS_WIDE(T) ((LC_TYPE_OF(*(__typeof__(T) *)0) & ~LC_SIGNED) == 8)
#define LC_WIDE_OPTIONS(T, ...)                                                                 \
    __extension__({                                                                             \
        const size_t lc_draws = lc_draws_so_far();                                              \
        struct lc_options lc_rounded = {LC_DEFAULTS, __VA_ARGS__};                              \
        if (lc_rewind_if_rounded(&lc_rounded, lc_draws)) {                                      \
            const struct {                                                                      \
                int64_t rows;                                                                   \
                ptrdiff_t *stride;                                                              \
                bool positive_stride;                                                           \
                ptrdiff_t fixed_stride;                                                         \
                struct lc_border border;                                                        \
                size_t align, overread, underread, overwrite;                                   \
                const char *alias;                                                              \
                __typeof__(__builtin_choose_expr(LC_IS_WIDE(T), *(__typeof__(T) *)0, 0.0)) min, \
                    max;                                                                        \
                bool finite, normal;                                                            \
                uint64_t ulp;                                                                   \
                double abs, snr;                                                                \
                uint64_t modulo;                                                                \
                bool secret;                                                                    \
            } lc_exact = {.min = 0, .max = 0, __VA_ARGS__};                                     \
            lc_set_exact_bounds(&lc_rounded, LC_TYPE_OF(lc_exact.min), (uint64_t)lc_exact.min,  \
                                (uint64_t)lc_exact.max);                                        \
        }                                                                                       \
        lc_rounded;                                                                             \
    })

#define LC_OPTIONS(...) (&(const struct lc_options){LC_DEFAULTS, __VA_ARGS__})

/* C's macros cannot see a struct's fields either. The host finds this variable in the debug
 * information, and tells the guest which fields go with its address. */
#define LC_MARKER(T)                                                                      \
    __extension__({                                                                       \
        static __typeof__(T) *const lc_element = 0;                                       \
        __builtin_choose_expr(LC_TYPE_OF(*(__typeof__(T) *)0) & (LC_POINTER | LC_OPAQUE), \
                              &lc_element, NULL);                                         \
    })

#define LC_BUFFER(role, marker, T, name, count, ...)                                        \
    ((__typeof__(T) *)lc_buffer(                                                            \
        role, name, LC_TYPE_OF(*(__typeof__(T) *)0), sizeof(T), _Alignof(T), count, marker, \
        __builtin_choose_expr(LC_IS_WIDE(T),                                                \
                              (const struct lc_options[]){LC_WIDE_OPTIONS(T, __VA_ARGS__)}, \
                              LC_OPTIONS(__VA_ARGS__))))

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
