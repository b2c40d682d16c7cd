/* Variants that trust a flag, a mode or a register that no caller has to give them. */
#include "../bugs/planted.h"

static unsigned same_ref(unsigned x)
{
    return x;
}

LC_KERNEL(entry, same_ref)
{
    lc_result("y", lc_call((unsigned)lc_int("x", 0, 9)));
}

/* Each adds some flags to x. The correct version clears them first. */
#define ADDS_FLAGS(name, feature, clear, read, mask, ...)                            \
    static unsigned name(unsigned x)                                                 \
    {                                                                                \
        uintptr_t flags;                                                             \
        if (PLANTED)                                                                 \
            __asm__ volatile(read : "=r"(flags) : : __VA_ARGS__);                    \
        else                                                                         \
            __asm__ volatile(clear ";" read : "=r"(flags) : "0"(0UL) : __VA_ARGS__); \
        return x + (flags & (mask));                                                 \
    }                                                                                \
    LC_VARIANT(entry, feature, name)

#ifdef __aarch64__
#define GET_STATUS "mrs %0, fpsr"
#define SET_STATUS "msr fpsr, %0"
#define GET_CONTROL "mrs %0, fpcr"
#define SET_CONTROL "msr fpcr, %0"
#else
#define GET_STATUS "vmrs %0, fpscr"
#define SET_STATUS GET_STATUS "; bfc %0, #27, #5; bfc %0, #0, #8; vmsr fpscr, %0"
#define GET_CONTROL GET_STATUS
#define SET_CONTROL "vmsr fpscr, %0"
ADDS_FLAGS(trusts_carry, any, SET_STATUS, GET_STATUS, 1 << 29, "cc");
ADDS_FLAGS(trusts_q, any, "msr APSR_nzcvq, %0", "mrs %0, APSR", 1 << 27, "cc");
ADDS_FLAGS(trusts_ge, any, "msr APSR_g, %0", "mrs %0, APSR", 15 << 16, "cc");
#endif
ADDS_FLAGS(trusts_qc, any, SET_STATUS, GET_STATUS, 1 << 27, "cc");
ADDS_FLAGS(trusts_invalid, any, SET_STATUS, GET_STATUS, 1, "cc");
#ifdef __ARM_FEATURE_SVE
ADDS_FLAGS(trusts_ffr, sve, "setffr",
           "rdffr p0.b; ptrue p1.b; not p0.b, p1/z, p0.b; cntp %0, p1, p0.b", 511, "p0", "p1");
#endif

#define CLEARS_MODE(name, feature, bit)                                    \
    static unsigned name(unsigned x)                                       \
    {                                                                      \
        uintptr_t mode;                                                    \
        __asm__ volatile(GET_CONTROL : "=r"(mode));                        \
        __asm__ volatile(SET_CONTROL : : "r"(mode & ~(PLANTED << (bit)))); \
        return x;                                                          \
    }                                                                      \
    LC_VARIANT(entry, feature, name)
CLEARS_MODE(clears_ahp, any, 26);
#if LC_FEATURE_fp16
CLEARS_MODE(clears_fz16, fp16, 19);
#endif

/* The prototype has no last argument, and the planted version reads one. */
union either {
    uint32_t word;
    float real;
};

static unsigned word_ref(union either x)
{
    return x.word;
}

static unsigned add_extra(union either x, unsigned extra)
{
    return x.word + PLANTED * extra;
}

LC_KERNEL(word, word_ref)
{
    lc_result("y", lc_call((union either){(uint32_t)lc_int("x", 0, 9)}));
}
LC_VARIANT(word, any, (unsigned (*)(union either))(void (*)(void))add_extra);
