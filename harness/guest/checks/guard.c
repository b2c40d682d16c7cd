#include "guard.h"

#include "../../model/bytes.h"
#include "../memory/arena.h"
#include "../memory/rows.h"
#include "../memory/strip.h"
#include "../state/name.h"

enum { MARGIN_BYTES = 64, WIDEST_WHOLE_GAP = 1024 };

struct span {
    uint8_t *start;
    size_t bytes;
};

static size_t step_of(const struct lc_buffer *buffer)
{
    return (size_t)(buffer->pitch < 0 ? -buffer->pitch : buffer->pitch);
}

static size_t last_row_of(const struct lc_buffer *buffer)
{
    return buffer->rows > 0 ? buffer->rows - 1 : 0;
}

/* Rows are numbered by address here, whatever the stride's sign. */
static size_t row_by_address(const struct lc_buffer *buffer, size_t place)
{
    return buffer->pitch < 0 ? last_row_of(buffer) - place : place;
}

static struct span row_span(const struct lc_buffer *buffer, size_t place)
{
    return (struct span){lc_row(buffer, row_by_address(buffer, place)),
                         buffer->rows > 0 ? buffer->row_bytes : 0};
}

/* The accessible memory that holds a row. */
static struct span room_of(const struct lc_buffer *buffer, size_t place)
{
    if (buffer->is_paged)
        return (struct span){buffer->window.start + place * step_of(buffer), lc_page_bytes};
    return (struct span){buffer->window.start, buffer->window.bytes};
}

static struct span margin_before(const struct lc_buffer *buffer, size_t place)
{
    uint8_t *row = row_span(buffer, place).start;
    const size_t bytes = (size_t)lc_min(MARGIN_BYTES + buffer->options.underread,
                                        (size_t)(row - room_of(buffer, place).start));
    return (struct span){row - bytes, bytes - (size_t)lc_min(bytes, buffer->underwrite)};
}

static struct span margin_after(const struct lc_buffer *buffer, size_t place)
{
    const struct span row = row_span(buffer, place), room = room_of(buffer, place);
    uint8_t *end = row.start + row.bytes;
    return (struct span){end, (size_t)lc_min(MARGIN_BYTES + buffer->options.overread,
                                             (size_t)(room.start + room.bytes - end))};
}

LC_ENDS_PASS static void fail_outside(struct lc_case *c, const struct lc_buffer *buffer,
                                      uintptr_t address, bool is_write, uintptr_t pc, uintptr_t lr)
{
    const uintptr_t lowest = (uintptr_t)row_span(buffer, 0).start;
    const size_t step = step_of(buffer), bytes = row_span(buffer, 0).bytes;
    size_t place = address > lowest && step ? (address - lowest) / step : 0;
    place = (size_t)lc_min(place, last_row_of(buffer));

    const uintptr_t start = lowest + place * step;
    bool is_before = address < lowest;
    uintptr_t distance = is_before ? lowest - address : address - (start + bytes) + 1;
    if (!is_before && place < last_row_of(buffer) && start + step - address < distance) {
        is_before = true;
        distance = start + step - address;
        place++;
    }
    const enum lc_kind kinds[2][2] = {{LC_OVER_READ, LC_UNDER_READ},
                                      {LC_OVER_WRITE, LC_UNDER_WRITE}};

    /* In place, a stray write is the output's. */
    const struct lc_buffer *blamed = buffer;
    LC_EACH_BUFFER (other, c)
        if (is_write && other->owner == buffer && other->role != LC_IN)
            blamed = other;
    LC_FAIL(c, lc_label_text(blamed->label, NULL), .kind = kinds[is_write][is_before],
            .cause = LC_OUTSIDE, .outside = {distance, row_by_address(buffer, place)}, .pc = pc,
            .lr = lr);
}

LC_RARE static uintptr_t find_unpainted(const struct lc_strip *strip, uint64_t canary)
{
    for (size_t i = 0; i < strip->count; i++) {
        const uint8_t *stretch = strip->start + (ptrdiff_t)i * strip->pitch;
        const size_t at = lc_first_unpainted(stretch, strip->bytes, canary);
        if (at < strip->bytes)
            return (uintptr_t)stretch + at;
    }
    return 0;
}

/* A margin, and those like it at the next `count - 1` rows. The first `allowed` bytes of each are
 * painted too, but the kernel may change them. Returns the address of the first other byte that it
 * has changed, or 0. */
static uintptr_t visit_margin(const struct lc_buffer *buffer, struct span span, size_t count,
                              size_t allowed, bool paints)
{
    const size_t skipped = paints ? 0 : allowed;
    if (skipped >= span.bytes)
        return 0;
    const struct lc_strip strip = {span.start + skipped, (ptrdiff_t)step_of(buffer), count,
                                   span.bytes - skipped};
    const uint64_t canary = lc_word_after(buffer->canary, skipped);
    if (paints)
        lc_paint_strip(&strip, canary);
    return paints || lc_strip_is_painted(&strip, canary) ? 0 : find_unpainted(&strip, canary);
}

static uintptr_t visit_gaps(const struct lc_buffer *buffer, bool paints)
{
    const size_t gaps = last_row_of(buffer), overwrite = buffer->options.overwrite;
    const size_t gap = step_of(buffer) - buffer->row_bytes;
    const size_t slack = buffer->options.overread + buffer->options.underread;
    if (gap <= WIDEST_WHOLE_GAP + slack && !buffer->is_paged) {
        const struct span whole = {row_span(buffer, 0).start + buffer->row_bytes,
                                   gap - (size_t)lc_min(gap, buffer->underwrite)};
        return visit_margin(buffer, whole, gaps, overwrite, paints);
    }
    const uintptr_t after = visit_margin(buffer, margin_after(buffer, 0), gaps, overwrite, paints);
    const uintptr_t before = visit_margin(buffer, margin_before(buffer, 1), gaps, 0, paints);
    return after && (!before || after < before) ? after : before;
}

/* The outer margins come first, since between two rows an over-write looks like an under-write. */
static uintptr_t visit_margins(const struct lc_buffer *buffer, bool paints)
{
    const size_t last = last_row_of(buffer), overwrite = buffer->options.overwrite;
    uintptr_t changed = visit_margin(buffer, margin_before(buffer, 0), 1, 0, paints);
    if (!changed)
        changed = visit_margin(buffer, margin_after(buffer, last), 1, overwrite, paints);
    return changed || last == 0 ? changed : visit_gaps(buffer, paints);
}

void lc_paint_margins(const struct lc_buffer *buffer)
{
    visit_margins(buffer, true);
}

void lc_check_margins(struct lc_case *c)
{
    LC_EACH_BUFFER (buffer, c) {
        const uintptr_t changed = buffer->owner == buffer ? visit_margins(buffer, false) : 0;
        if (changed)
            fail_outside(c, buffer, changed, true, 0, 0);
    }
}

static bool is_read_only(const struct lc_buffer *buffer)
{
    return buffer->role == LC_IN && !buffer->is_overwritten && buffer->owner == buffer;
}

LC_RARE static void set_locked(struct lc_buffer *buffer, bool is_locked)
{
    const size_t page = lc_page_bytes;
    const struct span top = row_span(buffer, last_row_of(buffer));
    const size_t from = (size_t)(row_span(buffer, 0).start - buffer->window.start) & -page;
    const size_t to = lc_round_up((size_t)(top.start + top.bytes - buffer->window.start), page);
    lc_platform_protect(buffer->window.start + from, to - from,
                        is_locked ? LC_READ_ONLY : LC_READ_WRITE);
    buffer->is_locked = is_locked;
}

void lc_lock_inputs(struct lc_case *c)
{
    LC_EACH_BUFFER (buffer, c) {
        buffer->is_copied = is_read_only(buffer) || (c->is_verbose && buffer->before_call);
        if (buffer->is_copied)
            lc_pack(buffer->before_call, buffer);
        if (!is_read_only(buffer))
            continue;
        const bool is_empty = lc_packed_bytes(buffer) == 0; /* QEMU may refuse an empty range */
        if (c->knobs[LC_KNOB_READONLY] && !buffer->is_paged && !buffer->alias && !is_empty)
            set_locked(buffer, true);
    }
}

void lc_unlock_inputs(struct lc_case *c)
{
    LC_EACH_BUFFER (buffer, c)
        if (buffer->is_locked)
            set_locked(buffer, false);
}

LC_RARE static void raise_modified(struct lc_case *c, const struct lc_buffer *buffer,
                                   size_t packed_offset, uintptr_t pc, uintptr_t lr)
{
    const struct lc_fault fault = {.kind = LC_INPUT_MODIFIED,
                                   .cause = LC_ELEMENT_CHANGED,
                                   .element = {packed_offset / lc_bytes_of(buffer->type), 1},
                                   .pc = pc,
                                   .lr = lr};
    lc_raise(c, lc_label_text(buffer->label, NULL), NULL, &fault);
    if (pc) /* a write that trapped cannot go on, even if it is known */
        lc_fail(c, lc_label_text(buffer->label, NULL), &fault);
}

void lc_check_inputs(struct lc_case *c)
{
    LC_EACH_BUFFER (buffer, c) {
        if (!is_read_only(buffer))
            continue;
        const size_t at = lc_packed_difference(buffer->before_call, buffer);
        if (at < lc_packed_bytes(buffer))
            raise_modified(c, buffer, at, 0, 0);
    }
}

void lc_blame_buffer(struct lc_case *c, uintptr_t address, uintptr_t pc, uintptr_t lr)
{
    LC_EACH_BUFFER (buffer, c) {
        if (buffer->owner != buffer || !lc_arena_is_near(buffer->window, address))
            continue;
        for (size_t row = 0; row < buffer->rows; row++) {
            const uintptr_t column = address - (uintptr_t)lc_row(buffer, row);
            if (column < buffer->row_bytes)
                raise_modified(c, buffer, row * buffer->row_bytes + column, pc, lr);
        }
        /* Memory that can be read only faults on a write. */
        const bool is_readable =
            lc_arena_guards_are_readable() ||
            (!buffer->is_paged && address - (uintptr_t)buffer->window.start < buffer->window.bytes);
        fail_outside(c, buffer, address, is_readable, pc, lr);
    }
}
