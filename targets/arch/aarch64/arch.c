#include <string.h>
#include <sys/auxv.h>

#include "../../../harness/guest/platform.h"

enum { HAS_SME = 1 << 23, SME2_BIT = 37 }; /* of AT_HWCAP2 */
enum { MAX_ZA_BYTES = 256 * 256 };

/* Where a callee that takes ZA must save it, as the procedure call standard lays it out. */
struct tpidr2_block {
    void *buffer;
    uint16_t rows;
    uint8_t reserved[6];
} __attribute__((aligned(16)));

/* In wrapper.S and sme.S. */
void lc_wrapper(void);
size_t lc_sme_vector_bytes(void);
void lc_sme_lend(const void *rows, size_t row_bytes, const struct tpidr2_block *block);
void lc_sme_store(void *rows, size_t row_bytes);
const struct tpidr2_block *lc_sme_block(void);
void lc_sme_stop(void);

struct lc_registers lc_caller, lc_given, lc_returned;
struct lc_scalable lc_scalable[3];
void (*lc_before_call)(void), (*lc_subject)(void);
uint32_t lc_convention;

static uint64_t lent_za[MAX_ZA_BYTES / 8] __attribute__((aligned(16)));
static uint64_t saved_za[MAX_ZA_BYTES / 8] __attribute__((aligned(16)));
static struct tpidr2_block lent_block;

/* For sme_support.S, which the user's constructors may call too. */
uint64_t lc_hwcap, lc_hwcap2;

__attribute__((constructor(101))) static void read_capabilities(void)
{
    lc_hwcap = getauxval(AT_HWCAP);
    lc_hwcap2 = getauxval(AT_HWCAP2);
}

size_t lc_arch_vector_bits(void)
{
    size_t bytes = 0;
#ifdef __ARM_FEATURE_SVE
    __asm__ volatile("cntb %0" : "=r"(bytes));
#endif
    return bytes * 8;
}

size_t lc_arch_streaming_bits(void)
{
    return lc_hwcap2 & HAS_SME ? 8 * lc_sme_vector_bytes() : 0;
}

static bool has_sme2(void)
{
    return lc_hwcap2 >> SME2_BIT & 1;
}

static bool lend_za(uint64_t junk)
{
    if (!(lc_convention & LC_HAS_SME) || (lc_caller.sme_state & LC_ZA_ON))
        return false;
    const size_t bytes = lc_sme_vector_bytes();
    for (size_t i = 0; i < bytes * bytes / 8; i++)
        lent_za[i] = junk + i;
    lent_block = (struct tpidr2_block){.buffer = saved_za, .rows = (uint16_t)bytes};
    saved_za[0] = ~junk;
    lc_sme_lend(lent_za, bytes, &lent_block);
    return true;
}

static enum lc_za_return reclaim_za(void)
{
    const size_t bytes = lc_sme_vector_bytes();
    const bool is_on = lc_returned.sme_state & LC_ZA_ON, is_dormant = lc_sme_block() == &lent_block;
    if (is_on && is_dormant)
        lc_sme_store(saved_za, bytes);
    lc_sme_stop();
    if ((is_dormant && !is_on) || memcmp(saved_za, lent_za, bytes * bytes) != 0)
        return LC_ZA_LOST;
    return is_on && !is_dormant ? LC_ZA_LEFT_ON : LC_ZA_KEPT;
}

const struct lc_arch lc_arch = {
    .wrapper = lc_wrapper,
    .checks_calls = true,
    .core_prefix = 'x',
    .core_arguments = 8,
    .first_saved_core = 19,
    .last_saved_core = 29,
    .core_count = 30,
    .result_address_core = 8,
    .vector_words = 2,
    .floats_in_vectors = true,
    .vector_sizes = 8 + 16,
    .fp_control_name = "fpcr",
    .fp_control_mask = UINTPTR_MAX,
    .scalable = lc_scalable,
    .lend_za = lend_za,
    .reclaim_za = reclaim_za,
    .has_sme2 = has_sme2,
};

void lc_arch_reset(void)
{
    __asm__ volatile("msr fpcr, xzr");
    if (lc_convention & LC_HAS_SME)
        lc_sme_stop();
}
