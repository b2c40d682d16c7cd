/* Fills .secret inputs with other data. A call must take the same path with each fill. */
#include "../../generate/fill.h"
#include "../../model/bytes.h"
#include "../../model/hash.h"
#include "../memory/rows.h"
#include "api.h"

/* The values of the knob. A comparison that stops early runs longest on two equal inputs. */
enum { RANDOM = 1, ZERO, HIGHEST, EQUAL, EQUAL_BUT_LAST, OTHER_RANDOM };
_Static_assert((int)OTHER_RANDOM == LC_SECRET_FILLS, "a fill for each value of the knob");

LC_RARE void lc_vary_secret(struct lc_case *c, struct lc_buffer *buffer)
{
    const uint32_t fill = c->knobs[LC_KNOB_SECRET];
    const uint32_t seed = lc_mix(c->plan->seed + buffer->label.key.name, fill);
    if (buffer->fields) {
        const enum lc_pattern pattern = fill == ZERO      ? LC_DATA_ZERO
                                        : fill == HIGHEST ? LC_DATA_MAX
                                                          : LC_DATA_RANDOM;
        lc_fill_fields(c, buffer, buffer->filled,
                       (struct lc_data){.pattern = pattern, .seed = seed}, 0);
        return;
    }
    const lc_type type = buffer->type;
    struct lc_range range;
    lc_make_range(&range, type, &buffer->options);
    const uint64_t zero = lc_clamp(lc_rank(type, 0), range.low, range.high);
    for (uint32_t i = 0; i < buffer->width * buffer->rows; i++)
        lc_store(type, buffer->filled, i,
                 fill == ZERO      ? lc_unrank(type, zero)
                 : fill == HIGHEST ? lc_unrank(type, range.high)
                                   : lc_random_value(&range, seed, i));
}

static const struct lc_buffer *partner_of(const struct lc_case *c, const struct lc_buffer *secret)
{
    LC_EACH_BUFFER (other, c)
        if (other->filled && other->type == secret->type && other->width == secret->width &&
            other->rows == secret->rows && (!other->options.secret || other < secret))
            return other;
    return NULL;
}

LC_RARE void lc_match_secrets(struct lc_case *c)
{
    const uint32_t fill = c->knobs[LC_KNOB_SECRET];
    LC_EACH_BUFFER (buffer, c) {
        const struct lc_buffer *partner = partner_of(c, buffer);
        /* What the spec has edited may have a form that the kernel relies on. */
        if ((fill != EQUAL && fill != EQUAL_BUT_LAST) || !buffer->options.secret || !partner ||
            !buffer->filled ||
            lc_packed_difference(buffer->filled, buffer) < lc_packed_bytes(buffer))
            continue;
        const size_t step = buffer->fields ? buffer->unit : lc_bytes_of(buffer->type);
        for (size_t at = 0; at + (fill == EQUAL_BUT_LAST) * step < lc_packed_bytes(buffer);
             at += step) {
            const uint8_t *element =
                lc_row(partner, at / buffer->row_bytes) + at % buffer->row_bytes;
            if (lc_allows(buffer, element))
                lc_copy(buffer->filled + at, element, step);
        }
        lc_load_rows(buffer);
    }
}
