/* No compiler lists a header that __has_include did not find. With this one included first, the
 * preprocessor fails if a source looks for any. */
#pragma GCC system_header

#undef __has_include
#define __has_include(name) (1 / 0)

#ifdef __has_embed
#undef __has_embed
#define __has_embed(...) (1 / 0)
#endif

/* Clang's own stdint.h uses __has_include_next, and system headers are exempt from this error. */
#if __clang_major__ >= 14
#pragma clang deprecated(__has_include_next)
#pragma clang diagnostic error "-Wdeprecated-pragma"
#else
#undef __has_include_next
#define __has_include_next(name) (1 / 0)
#endif
