/* Faults and elements in words. */
#pragma once

#include "../run/build.h"
#include "../run/outcome.h"

/* As in reports: "mismatch", "over-read" and so on. */
const char *kind_name(enum lc_kind kind);
const char *fault_text(const struct outcome *outcome);

/* Why the outcome is no verdict: a mistake in the spec or a setting, or a runner that failed. NULL
 * for a pass or a fault. */
const char *error_in(const struct kernel *kernel, const struct outcome *outcome);

/* Whether that function failed, as opposed to a pass, an error or the fault of another. */
bool has_fault_in(const struct outcome *outcome, uint32_t function);

/* Turns a pass in which nothing could have failed into a mistake of the spec's. A single case may
 * well be an empty one. */
void require_observation(struct outcome *outcome, bool is_single);

/* "u8", "s16", "f32" and so on. */
const char *type_name(lc_type type);
const char *element_text(lc_type type, uint64_t bits);
strings element_texts(const struct values *values);

/* An element as the spec would index it, so those in the border may be negative. */
struct position {
    bool has_rows;
    int64_t index, row, column;
    const char *field; /* such as ".power", or "" */
};

/* `index` is the guest's. `buffer` may be NULL. */
struct position position_of(const struct buffer *buffer, uint64_t index);
