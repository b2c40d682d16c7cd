#include "registers.h"

#include "../../model/bytes.h"
#include "../platform.h"

enum { FIRST_SAVED_VECTOR = 8, LAST_SAVED_VECTOR = 15, LAST_WHOLE_VECTOR = 23 };
enum { FIRST_SAVED_PREDICATE = 4, PREDICATES = 16 };

/* These have the same places in FPCR and FPSR as in FPSCR. */
enum { FLUSH_TO_ZERO = 1 << 24, FLUSH_HALVES = 1 << 19 };
enum { ROUNDING_SHIFT = 22, MODES_FROM_ROUNDING = 32 /* with FZ, DN and AHP, which follow it */ };
enum { INEXACT = 1 << 4, STATUS_AFTER_MODE_SWITCH = 0x0800009f };
enum { COMPARED_FLAGS = LC_FP_INVALID | LC_FP_DIVIDE | LC_FP_OVERFLOW };

/* Saturation, underflow and input denormal. FPSCR also has the flags of vcmp and vadc. */
static const uint32_t other_flags = sizeof(uintptr_t) == 4 ? 0xf8000088 : 0x08000088;

static const uint64_t junk_step = UINT64_C(0x9e3779b97f4a7c15);

/* See lanecheck/idle.h. No argument goes so far. */
const void *const lc_idle_junk = lc_given.vector + 2 * LC_REGISTER_ARGUMENTS;

uint64_t lc_with_junk_above(uint64_t value, size_t bytes, uint64_t junk)
{
    /* Neither zero nor all ones, so that it is no extension of the value. */
    const uint64_t lowest = UINT64_C(1) << 8 * bytes;
    return (value & (lowest - 1)) | (((junk | lowest) & ~(2 * lowest)) & -lowest);
}

static void pass_vector_arguments(const struct lc_arguments *arguments)
{
    /* No byte of the junk is zero or all ones, so it is no extension of a value. */
    const uint64_t lowest = UINT64_C(0x0101010101010101);
    for (size_t i = 0; i < arguments->vector_words; i++) {
        const uint64_t junk = (lc_given.vector[i] | lowest) & ~(2 * lowest);
        lc_given.vector[i] =
            (lc_caller.vector[i] & arguments->vector_bits[i]) | (junk & ~arguments->vector_bits[i]);
    }
}

/* Mode 1 only flushes. The others, every setting of the rounding mode, FZ, DN, AHP and FZ16, are
 * for variants alone, since no result is compared under them. */
static uintptr_t control_bits_of(const struct lc_case *c)
{
    const uint32_t fp_mode = c->knobs[LC_KNOB_FP_MODE];
    if (fp_mode <= LC_FP_FLUSHING)
        return fp_mode * FLUSH_TO_ZERO;
    const uint32_t mode = c->pass.function == 0 ? 0 : fp_mode - 1;
    return mode % MODES_FROM_ROUNDING << ROUNDING_SHIFT | mode / MODES_FROM_ROUNDING * FLUSH_HALVES;
}

/* QEMU only uses the host's floating point once a result has been inexact. A flag that is set
 * beforehand hides that the variant raises it, so few cases set those that are compared. */
static uintptr_t status_bits_of(const struct lc_case *c, uint64_t junk)
{
    enum { PERIOD = 8 };
    const bool sets_all = c->pass.function != 0 && c->plan->seed % PERIOD == 0;
    return INEXACT | (junk >> 32 & other_flags) | (sets_all ? COMPARED_FLAGS : 0);
}

void lc_prepare_registers(struct lc_case *c, uint64_t junk)
{
    const struct lc_arguments *arguments = &c->selection->arguments;
    for (uint64_t *word = lc_given.vector; word < lc_given.vector + 32 * lc_arch.vector_words;
         word += LC_BLOCK / 8)
        LC_EACH_WORD_OF_BLOCK (k)
            word[k / 8] = junk += junk_step;
    /* With SVE, the wrapper spreads one word over a register. */
    for (int i = FIRST_SAVED_VECTOR; i <= LAST_WHOLE_VECTOR && arguments->saves_vectors; i++)
        lc_given.vector[2 * i + 1] = lc_given.vector[2 * i];
    pass_vector_arguments(arguments);

    for (uintptr_t *word = lc_given.core; word < lc_given.core + lc_arch.core_count;
         word += LC_BLOCK / 8)
        LC_EACH_WORD_OF_BLOCK (k)
            word[k / 8] = (uintptr_t)(junk += junk_step);
    for (uint32_t used = arguments->used_core; used; used &= used - 1) {
        const int i = __builtin_ctz(used);
        const size_t bytes = i < LC_REGISTER_ARGUMENTS ? arguments->narrow_core[i] : 0;
        lc_given.core[i] =
            bytes ? (uintptr_t)lc_with_junk_above(lc_caller.core[i], bytes, lc_given.core[i])
                  : lc_caller.core[i];
    }

    lc_given.fp_control = (lc_caller.fp_control & lc_arch.fp_control_mask) | control_bits_of(c);
    lc_given.fp_status = status_bits_of(c, junk + junk_step);
    lc_given.sme_state = lc_caller.sme_state;
    c->pass.has_lent_za = c->knobs[LC_KNOB_ZA] && lc_arch.lend_za && lc_arch.lend_za(junk);
}

void lc_select_convention(const struct lc_arguments *arguments)
{
    lc_convention = (arguments->saves_vectors ? LC_SAVES_VECTORS : 0) |
                    (arguments->may_be_scalable && lc_arch_vector_bits() ? LC_PASSES_SCALABLE : 0) |
                    (lc_arch_streaming_bits() ? LC_HAS_SME : 0);
}

static const char *register_name(char prefix, int number)
{
    static char text[4];
    char *end = text;
    *end++ = prefix;
    if (number >= 10)
        *end++ = (char)('0' + number / 10);
    *end++ = (char)('0' + number % 10);
    *end = '\0';
    return text;
}

static void require_same(struct lc_case *c, enum lc_kind kind, const char *name, uint64_t before,
                         uint64_t after)
{
    if (before != after)
        LC_RAISE(c, name, .kind = kind, .cause = LC_REGISTER, .value = {before, after});
}

/* The usual answer, without a branch for each register. */
static bool are_registers_intact(void)
{
    uint64_t changed = (lc_given.sp ^ lc_returned.sp) |
                       (lc_given.sme_state ^ lc_returned.sme_state) | lc_returned.is_in_block |
                       ((lc_given.fp_control ^ lc_returned.fp_control) & lc_arch.fp_control_mask);
    for (int i = lc_arch.first_saved_core; i <= lc_arch.last_saved_core; i++)
        changed |= lc_given.core[i] ^ lc_returned.core[i];
#pragma GCC unroll 8
    for (int i = FIRST_SAVED_VECTOR; i <= LAST_SAVED_VECTOR; i++) {
        const int word = i * lc_arch.vector_words;
        changed |= word ? lc_given.vector[word] ^ lc_returned.vector[word] : 0;
    }
    return changed == 0;
}

LC_RARE static void blame_registers(struct lc_case *c)
{
    const uint64_t sme_state = lc_returned.sme_state;
    if (sme_state != lc_given.sme_state) {
        lc_arch_reset();
        LC_RAISE(c, "svcr", .kind = LC_FP_STATE, .cause = LC_SME_STATE,
                 .value = {lc_given.sme_state, sme_state});
    }
    if (lc_returned.is_in_block)
        LC_RAISE(c, "vpr", .kind = LC_FP_STATE, .cause = LC_BLOCK_LEFT_OPEN);
    require_same(c, LC_CLOBBER, "sp", lc_given.sp, lc_returned.sp);
    for (int i = lc_arch.first_saved_core; i <= lc_arch.last_saved_core; i++)
        require_same(c, LC_CLOBBER, register_name(lc_arch.core_prefix, i), lc_given.core[i],
                     lc_returned.core[i]);
    for (int i = FIRST_SAVED_VECTOR; lc_arch.vector_words && i <= LAST_SAVED_VECTOR; i++) {
        const int word = i * lc_arch.vector_words;
        require_same(c, LC_CLOBBER, register_name('d', i), lc_given.vector[word],
                     lc_returned.vector[word]);
    }
    require_same(c, LC_FP_STATE, lc_arch.fp_control_name,
                 lc_given.fp_control & lc_arch.fp_control_mask,
                 lc_returned.fp_control & lc_arch.fp_control_mask);
}

static void check_scalable(struct lc_case *c, char prefix, int first, int last, size_t bytes,
                           const uint8_t *given, const uint8_t *returned)
{
    for (size_t i = (size_t)first; i <= (size_t)last; i++) {
        const size_t at =
            i * bytes + lc_first_difference(given + i * bytes, returned + i * bytes, bytes);
        if (at < (i + 1) * bytes)
            require_same(c, LC_CLOBBER, register_name(prefix, (int)i), given[at], returned[at]);
    }
}

/* Functions that follow the SVE convention, or are aarch64_vector_pcs, save more. */
LC_RARE static void check_larger_set(struct lc_case *c)
{
    const struct lc_arguments *arguments = &c->selection->arguments;
    for (int word = 2 * FIRST_SAVED_VECTOR;
         arguments->saves_vectors && word <= 2 * LAST_WHOLE_VECTOR + 1; word++)
        require_same(c, LC_CLOBBER, register_name('q', word / 2), lc_given.vector[word],
                     lc_returned.vector[word]);
    if (!arguments->saves_scalable || !(lc_convention & LC_PASSES_SCALABLE))
        return;
    const struct lc_scalable *given = &lc_arch.scalable[1], *returned = &lc_arch.scalable[2];
    const size_t bytes =
        (lc_caller.sme_state & LC_STREAMING ? lc_arch_streaming_bits() : lc_arch_vector_bits()) / 8;
    check_scalable(c, 'z', FIRST_SAVED_VECTOR, LAST_WHOLE_VECTOR, bytes, given->vectors,
                   returned->vectors);
    check_scalable(c, 'p', FIRST_SAVED_PREDICATE, PREDICATES - 1, bytes / 8, given->predicates,
                   returned->predicates);
}

/* ZA may come back as it was lent, or be saved where the caller asked and turned off. */
LC_RARE static void reclaim_za(struct lc_case *c)
{
    const enum lc_za_return how = lc_arch.reclaim_za();
    if (how != LC_ZA_LEFT_ON)
        lc_returned.sme_state &= ~(uintptr_t)LC_ZA_ON;
    if (how == LC_ZA_LOST)
        LC_RAISE(c, "za", .kind = LC_CLOBBER, .cause = LC_ZA_NOT_SAVED);
}

/* AAPCS32 has the callee extend a narrow result to a word, and callers rely on that. */
static void check_narrow_result(struct lc_case *c, lc_type type)
{
    const uint64_t result = lc_returned.core[0], low = result & ((1U << 8 * lc_bytes_of(type)) - 1);
    const uint32_t extended =
        (uint32_t)(type & LC_SIGNED ? (uint64_t)lc_sign_extend(type, low) : low);
    if (result != extended)
        LC_RAISE(c, "r0", .kind = LC_CLOBBER, .cause = LC_NOT_EXTENDED,
                 .value = {extended, result});
}

void lc_check_registers(struct lc_case *c)
{
    if (c->pass.has_lent_za)
        reclaim_za(c);
    if (!are_registers_intact())
        blame_registers(c);
    if (lc_convention & (LC_SAVES_VECTORS | LC_PASSES_SCALABLE))
        check_larger_set(c);
    if (c->selection->arguments.narrow_result)
        check_narrow_result(c, c->selection->arguments.narrow_result);
    /* Entering or leaving streaming mode sets every flag. */
    if (lc_returned.fp_status != STATUS_AFTER_MODE_SWITCH)
        c->pass.fp_flags |= lc_returned.fp_status & ~lc_given.fp_status & COMPARED_FLAGS;
}

LC_RARE static bool has_nan_input(const struct lc_case *c)
{
    LC_EACH_BUFFER (buffer, c)
        for (size_t i = 0;
             buffer->filled && (buffer->type & LC_FLOAT) && i < buffer->width * buffer->rows; i++)
            if (lc_is_nan(buffer->type, lc_load(buffer->type, buffer->filled, i)))
                return true;
    return false;
}

void lc_check_fp_flags(struct lc_case *c)
{
    if (c->pass.is_first)
        c->reference_fp_flags = c->pass.fp_flags;
    uint32_t extra = c->pass.fp_flags & ~c->reference_fp_flags;
    if (!extra || c->knobs[LC_KNOB_FP_MODE] || !lc_is_watched(c, LC_FP_FLAGS))
        return;
    /* Whether comparing a NaN is invalid depends on the instruction that a compiler chose. */
    extra &= has_nan_input(c) ? ~(uint32_t)LC_FP_INVALID : extra;
    if (extra)
        LC_WARN(c, "", .kind = LC_FP_FLAGS, .cause = LC_FLAGS_RAISED, .fp_flags = extra);
}
