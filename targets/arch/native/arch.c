/* The machine that lanecheck itself runs on. It runs references, so its calls are not checked. */
#include "../../../harness/guest/platform.h"

struct lc_registers lc_caller, lc_given, lc_returned;
void (*lc_before_call)(void), (*lc_subject)(void);
uint32_t lc_convention;

void lc_wrapper(void);

const struct lc_arch lc_arch = {.wrapper = lc_wrapper};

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
}
