#include "fault.h"

#include "hash.h"

const struct lc_kind_traits lc_kinds[LC_KINDS] = {
    [LC_PASS] = {.name = "pass"},
    [LC_MISMATCH] = {.name = "mismatch"},
    [LC_OVER_READ] = {.name = "over-read", .is_stray = true},
    [LC_UNDER_READ] = {.name = "under-read", .is_stray = true, .is_before = true},
    [LC_OVER_WRITE] = {.name = "over-write", .is_stray = true, .is_write = true},
    [LC_UNDER_WRITE] = {.name = "under-write",
                        .is_stray = true,
                        .is_write = true,
                        .is_before = true},
    [LC_INPUT_MODIFIED] = {.name = "input-modified"},
    [LC_CLOBBER] = {.name = "clobber"},
    [LC_FP_STATE] = {.name = "fp-state"},
    [LC_STACK] = {.name = "stack"},
    [LC_MISALIGNED] = {.name = "misaligned"},
    [LC_ILLEGAL_INSTRUCTION] = {.name = "illegal-instruction"},
    [LC_CRASH] = {.name = "crash"},
    [LC_HANG] = {.name = "hang"},
    [LC_GOLDEN] = {.name = "golden"},
    [LC_TIMING] = {.name = "timing"},
    [LC_UNPREDICTABLE] = {.name = "unpredictable"},
    [LC_ASM_CONSTRAINT] = {.name = "asm-constraint"},
    [LC_RELOCATION] = {.name = "relocation"},
    [LC_X18] = {.name = "x18", .is_warning = true},
    [LC_STATIC_STATE] = {.name = "static-state", .is_warning = true},
    [LC_FLUSH_TO_ZERO] = {.name = "flush-to-zero", .is_warning = true},
    [LC_FP_FLAGS] = {.name = "fp-flags", .is_warning = true},
    [LC_ZERO_SIGN] = {.name = "zero-sign", .is_warning = true},
    [LC_UNDECLARED_FEATURE] = {.name = "undeclared-feature", .is_warning = true},
    [LC_DROPPED] = {.name = "dropped"},
    [LC_BAD_SPEC] = {.name = "bad spec"},
    [LC_NOT_RUN] = {.name = "not run"},
};

uint32_t lc_signature_of(enum lc_kind kind, const char *subject)
{
    uint32_t signature = kind;
    for (; *subject && *subject != '['; subject++)
        signature = lc_mix(signature, (uint8_t)*subject);
    return signature;
}

void lc_set_subject(struct lc_fault *fault, const char *subject)
{
    size_t length = 0;
    for (; subject[length] && length + 1 < sizeof fault->subject; length++)
        fault->subject[length] = subject[length];
    fault->subject[length] = '\0';
}

struct lc_writer *lc_put_fault(struct lc_writer *to, const struct lc_fault *fault)
{
    LC_PUT(to, fault, .kind = fault->kind, .cause = fault->cause, .function = fault->function,
           .in_call = fault->in_call, .first_word = fault->words[0], .second_word = fault->words[1],
           .pc = fault->pc, .lr = fault->lr);
    lc_put_text(to, fault->subject);
    return to;
}

struct lc_fault lc_get_fault(struct lc_reader *from)
{
    const struct lc_fault_fields got = LC_GET(from, fault);
    struct lc_fault fault = {.kind = lc_at_most(from, got.kind, LC_NOT_RUN - 1),
                             .cause = lc_at_most(from, got.cause, LC_CAUSES - 1),
                             .function = lc_at_most(from, got.function, LC_MAX_VARIANTS),
                             .in_call = got.in_call,
                             .words = {got.first_word, got.second_word},
                             .pc = got.pc,
                             .lr = got.lr};
    lc_get_text(from, fault.subject, sizeof fault.subject);
    return fault;
}
