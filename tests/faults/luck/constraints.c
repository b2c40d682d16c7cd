/* Statements that declare too little, and get away with it in this build. */
#include "../bugs/planted.h"

#if PLANTED
#define EITHER(planted, correct) planted
#define ALSO(...)
#else
#define EITHER(planted, correct) correct
#define ALSO(...) __VA_ARGS__
#endif

#ifdef __aarch64__
#define EACH_SET(a64, a32) a64
#else
#define EACH_SET(a64, a32) a32
#endif
#define SCRATCH EACH_SET("x9", "r12")

static uintptr_t fetch_ref(uintptr_t *p, uintptr_t x)
{
    return *p + x;
}

LC_KERNEL(fetch, fetch_ref)
{
    lc_result("y", lc_call(lc_inout(uintptr_t, "p", 1), lc_int("x", 0, 9)));
}

#define VARIANT(name, ...)                           \
    static uintptr_t name(uintptr_t *p, uintptr_t x) \
    {                                                \
        uintptr_t y = *p + x;                        \
        __VA_ARGS__;                                 \
        return y;                                    \
    }                                                \
    LC_VARIANT(fetch, any, name)

VARIANT(writes_scratch, __asm__ volatile("mov " SCRATCH ", #1" : : : ALSO(SCRATCH)));
VARIANT(writes_flags, __asm__ volatile("cmp %0, #1" : : "r"(y) : ALSO("cc")));
VARIANT(writes_vector,
        __asm__ volatile(EACH_SET("movi v3.4s, #1",
                                  "vmov.i32 q3, #1") : : : ALSO(EACH_SET("v3", "q3"))));
VARIANT(reads_memory, __asm__ volatile("ldr %0, [%1]" : "=r"(x) : "r"(p)ALSO(, "m"(*p))));
VARIANT(writes_memory, __asm__ volatile("ldr %0, [%1]; str %0, [%1]" : "=&r"(x) : "r"(p),
                                        "m"(*p) : ALSO("memory")));
VARIANT(writes_early, __asm__ volatile("mov %0, #1; cmp %1, %2" : EITHER("=r", "=&r")(x) : "r"(y),
                                       "r"(p) : "cc"));
#if PLANTED
VARIANT(steps_input, __asm__ volatile("ldr %0, [%1], #4" : "=&r"(x) : "r"(p) : "memory"));
#else
VARIANT(steps_input, __asm__ volatile("ldr %0, [%1], #4" : "=&r"(x), "+r"(p) : : "memory"));
#endif

/* The correct versions of these put the register back. */
#define SAVE EACH_SET("str x9, [sp, #-16]!;", "push {r11, r12};")
#define RESTORE EACH_SET("ldr x9, [sp], #16;", "pop {r11, r12};")
#define DROP EACH_SET("add sp, sp, #16;", "add sp, sp, #8;")
VARIANT(drops_saved, __asm__ volatile(SAVE "mov " SCRATCH ", #1;" EITHER(DROP, RESTORE) : :));
VARIANT(skips_restore,
        __asm__ volatile("mov %0, " SCRATCH "; mov " SCRATCH ", #1; cmp %0, #0; beq " EITHER(
            "2f", "1f") "; 1: mov " SCRATCH ", %0; 2:" : "=&r"(x) : : "cc"));
VARIANT(rewinds_short, __asm__ volatile("add %0, %0, %1; add %0, %0, #8; sub %0, %0, %1;" ALSO(
                                            "sub %0, %0, #8") : : "r"(p),
                                        "r"(y)));
VARIANT(uses_rewound,
        __asm__ volatile(
            "mov %0, #3; 1: add %1, %1, #8; subs %0, %0, #1; bne 1b; sub %1, %1, #24;" EITHER(
                "mov %0, %1", "") : "=&r"(x) : "r"(p) : "cc"));
VARIANT(writes_in_routine, __asm__ volatile("bl 1f; b 2f; 1: mov " SCRATCH ", #1;" EACH_SET(
                               "ret", "bx lr") "; 2:" : : : EACH_SET("x30", "lr") ALSO(, SCRATCH)));
VARIANT(loses_flags, __asm__ volatile(EACH_SET("mrs %0, nzcv;", "mrs %0, APSR;") "cmp %0, #1;" ALSO(
                         EACH_SET("msr nzcv, %0", "msr APSR_nzcvq, %0")) : "=r"(x)));
#ifdef __aarch64__
VARIANT(saves_half, __asm__ volatile("str q3, [sp, #-16]!; movi v3.4s, #1; ldr " EITHER(
                        "d3", "q3") ", [sp], #16" : :));
#else
VARIANT(saves_half,
        __asm__ volatile("vpush {d6, d7}; vmov.i32 q3, #1;" EITHER("vpop {d6}; add sp, #8",
                                                                   "vpop {d6, d7}") : :));
#endif
