/* Variants that return their argument, and misuse the stack, x18 or a feature on the way. */
#include "../bugs/planted.h"

static unsigned same_ref(unsigned x)
{
    return x;
}

LC_KERNEL(same, same_ref)
{
    lc_result("y", lc_call((unsigned)lc_int("x", 0, 40)));
}

unsigned spills_below_sp(unsigned x), allocates_after_store(unsigned x);
unsigned frees_before_load(unsigned x), spills_through_pointer(unsigned x);
LC_VARIANT(same, any, spills_below_sp);
LC_VARIANT(same, any, allocates_after_store);
LC_VARIANT(same, any, frees_before_load);
LC_VARIANT(same, any, spills_through_pointer);

/* The assembly calls this. */
unsigned same_again(unsigned x)
{
    return x;
}

unsigned calls_misaligned(unsigned x), calls_pointer_misaligned(unsigned x);
LC_VARIANT(same, any, calls_misaligned);
LC_VARIANT(same, any, calls_pointer_misaligned);

/* Nothing in the image says where this leads. */
static unsigned (*volatile chosen)(unsigned);
static volatile uintptr_t disguised;

__attribute__((constructor)) static void choose(void)
{
    disguised = ~(uintptr_t)spills_below_sp;
    chosen = (unsigned (*)(unsigned))~disguised;
}

static unsigned spills_behind_pointer(unsigned x)
{
    return x == 33 ? chosen(x) : x;
}
LC_VARIANT(same, any, spills_behind_pointer);

#ifdef __aarch64__
unsigned pushes_one_register(unsigned x), allocates_by_size(unsigned x), borrows_x18(unsigned x);
LC_VARIANT(same, a64, pushes_one_register);
LC_VARIANT(same, a64, allocates_by_size);
LC_VARIANT(same, a64, borrows_x18);

static unsigned names_x18(unsigned x)
{
#if PLANTED
    __asm__ volatile("mov\tx18, #1" : : : "x18");
#else
    __asm__ volatile("mov\tx17, #1" : : : "x17");
#endif
    return x;
}
LC_VARIANT(same, a64, names_x18);

/* Always correct: with so many live values, the compiler takes that register itself. */
static unsigned leaves_x18_to_compiler(unsigned x)
{
    unsigned x18[20];
#define FIVE(i) "=r"(x18[i]), "=r"(x18[i + 1]), "=r"(x18[i + 2]), "=r"(x18[i + 3]), "=r"(x18[i + 4])
#define SET(a, b, c, d, e) \
    "mov %w" #a ", 0;mov %w" #b ", 0;mov %w" #c ", 0;mov %w" #d ", 0;mov %w" #e ", 0;"
    __asm__ volatile(SET(0, 1, 2, 3, 4) SET(5, 6, 7, 8, 9) SET(10, 11, 12, 13, 14)
                         SET(15, 16, 17, 18, 19)
                     : FIVE(0), FIVE(5), FIVE(10), FIVE(15));
    return x;
}
LC_VARIANT(same, a64, leaves_x18_to_compiler);

#define OPTIONAL_INSTRUCTION ".inst 0x4e284a10" /* aese v16.16b, v16.16b */
#define ITS_REGISTER "v16"
#elif defined __ARM_NEON && __ARM_ARCH == 7
#define OPTIONAL_INSTRUCTION ".inst 0xe73cfc1c" /* udiv r12, r12, r12 */
#define ITS_REGISTER "r12"
#elif defined __ARM_NEON
#define OPTIONAL_INSTRUCTION ".inst 0xfc600ce0" /* vsmmla.s8 q8, q8, q8 */
#define ITS_REGISTER "q8"
#endif

#ifdef OPTIONAL_INSTRUCTION
/* The correct version has the instruction too, like code that tests for the feature first. */
static unsigned assumes_feature(unsigned x)
{
    if (x == (PLANTED ? 7 : 41))
        __asm__ volatile(OPTIONAL_INSTRUCTION : : : ITS_REGISTER);
    return x;
}
LC_VARIANT(same, neon, assumes_feature);
#endif

#ifdef __ARM_FEATURE_MVE
/* A core works on a vector one beat at a time, so a source must not be the result. */
static unsigned reverses_in_place(unsigned x)
{
    __asm__ volatile(".inst.w 0xffb80040 + %c0"
                     :
                     : "i"(PLANTED ? 0 : 2)
                     : "q0"); /* vrev64.32 q0, q0 or q1 */
    return x;
}
LC_VARIANT(same, any, reverses_in_place);
#elif defined __ARM_FEATURE_SVE
/* The instruction after a movprfx must write the same register. */
static unsigned misleads_prefix(unsigned x)
{
    __asm__ volatile("movprfx z0, z2; .inst 0x2520c000 + %c0"
                     :
                     : "i"(PLANTED)
                     : "z0", "z1"); /* add z1.b or z0.b */
    return x;
}
LC_VARIANT(same, sve, misleads_prefix);
#endif

#if defined __ARM_ARCH_7EM__
static unsigned needs_fpv5(unsigned x)
{
    __asm__ volatile(".inst.w %c0"
                     :
                     : "i"(PLANTED ? 0xfe800a00 : 0xee300a00)
                     : "s0"); /* vmaxnm.f32 or vadd.f32 */
    return x;
}
LC_VARIANT(same, any, needs_fpv5);
#endif
