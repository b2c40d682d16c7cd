#include "knob.h"

#include "pattern.h"
#include "protocol.h"

const struct lc_knob_traits lc_knobs[LC_KNOBS] = {
    [LC_KNOB_DATA] = {.name = "data", .max = LC_DATA_PATTERNS - 1},
    [LC_KNOB_AT_END] = {.name = "end", .max = 1},
    [LC_KNOB_OFFSET] = {.name = "offset", .max = 63, .is_amount = true, .need = "alignment"},
    [LC_KNOB_ALIAS] = {.name = "alias", .max = 1, .need = "in place"},
    [LC_KNOB_PAD] = {.name = "pad", .max = 1 << 20, .is_amount = true, .need = "padded stride"},
    [LC_KNOB_NEGATIVE] = {.name = "negative", .max = 1, .need = "negative stride"},
    [LC_KNOB_PAGED] = {.name = "paged", .max = 1},
    [LC_KNOB_READONLY] = {.name = "readonly", .max = 1},
    [LC_KNOB_REPEAT] = {.name = "repeat", .max = LC_MAX_BUFFER_BYTES},
    [LC_KNOB_OUTPUTS] = {.name = "outputs", .max = 255, .need = "old output", .is_junk = true},
    [LC_KNOB_SCRATCH] = {.name = "scratch", .max = 255, .need = "old scratch", .is_junk = true},
    [LC_KNOB_MARGINS] = {.name = "margins",
                         .max = 255,
                         .need = "memory outside the buffers",
                         .is_junk = true},
    [LC_KNOB_REGISTERS] = {.name = "registers",
                           .max = 255,
                           .need = "junk in registers or on the stack",
                           .is_junk = true},
    [LC_KNOB_STACK] = {.name = "stack", .max = 1, .need = "a stack aligned to only 8 bytes"},
    [LC_KNOB_FP_MODE] = {.name = "fpmode",
                         .max = LC_FP_MODES - 1,
                         .need = "the caller's floating-point mode"},
    [LC_KNOB_ZA] = {.name = "za", .max = 1, .need = "a caller with dormant ZA"},
    [LC_KNOB_DECOY] = {.name = "decoy", .max = 1, .need = "old values in the spec's own memory"},
    [LC_KNOB_SECRET] = {.name = "secret", .max = LC_SECRET_FILLS},
    [LC_KNOB_OVERREAD] = {.name = "overread", .max = LC_MAX_SLACK, .is_slack = true},
    [LC_KNOB_UNDERREAD] = {.name = "underread", .max = LC_MAX_SLACK, .is_slack = true},
    [LC_KNOB_OVERWRITE] = {.name = "overwrite", .max = LC_MAX_SLACK, .is_slack = true},
    [LC_KNOB_UNDERWRITE] = {.name = "underwrite", .max = LC_MAX_SLACK, .is_slack = true},
    [LC_KNOB_VALUE] = {.name = "value", .max = UINT32_MAX},
    [LC_KNOB_VALUE_HIGH] = {.name = "value_high", .max = UINT32_MAX},
};
