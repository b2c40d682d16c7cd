#include "../../../harness/guest/platform.h"

#if defined __ARM_FP || defined __ARM_FEATURE_MVE
#define HAS_VECTORS 1
#else
#define HAS_VECTORS 0
#endif

#ifdef __ARM_PCS_VFP
#define FLOATS_IN_VECTORS true
#else
#define FLOATS_IN_VECTORS false
#endif

void lc_wrapper(void);

struct lc_registers lc_caller, lc_given, lc_returned;
void (*lc_before_call)(void), (*lc_subject)(void);
uint32_t lc_convention;

const struct lc_arch lc_arch = {
    .wrapper = lc_wrapper,
    .checks_calls = true,
    .core_prefix = 'r',
    .core_arguments = 4,
    .first_saved_core = 4,
    .last_saved_core = 11,
    .core_count = 13,
    .result_address_core = 0,
    .vector_words = HAS_VECTORS,
    .floats_in_vectors = FLOATS_IN_VECTORS,
#if defined __ARM_NEON
    .vector_sizes = 8 + 16,
#elif defined __ARM_FEATURE_MVE
    .vector_sizes = 16,
#endif
    .fp_control_name = "fpscr",
    /* AHP, DN, FZ, RMode, Stride, FZ16, Len or LTPSIZE, and the trap enables. */
    .fp_control_mask = 0x07ff9f00,
};

size_t lc_arch_vector_bits(void)
{
    return 0;
}

size_t lc_arch_streaming_bits(void)
{
    return 0;
}

void lc_arch_reset(void)
{
#if defined __ARM_FEATURE_MVE
    const uint32_t no_tail_predication = 4U << 16;
    __asm__ volatile("vmsr fpscr, %0" : : "r"(no_tail_predication));
#elif HAS_VECTORS
    __asm__ volatile("vmsr fpscr, %0" : : "r"(0));
#endif
}
