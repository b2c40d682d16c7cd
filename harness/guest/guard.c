#include "guard.h"

#include "bytes.h"
#include "case.h"
#include "draw.h"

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
        return (struct span){buffer->window.start + place * step_of(buffer),
                             lc_platform_page_bytes()};
    return (struct span){buffer->window.start, buffer->window.bytes};
}

static struct span margin_before(const struct lc_buffer *buffer, size_t place)
{
    uint8_t *row = row_span(buffer, place).start;
    const size_t bytes = (size_t)lc_min(MARGIN_BYTES + buffer->options.underread,
                                        (size_t)(row - room_of(buffer, place).start));
    return (struct span){row - bytes, bytes};
}

static struct span margin_after(const struct lc_buffer *buffer, size_t place)
{
    const struct span row = row_span(buffer, place), room = room_of(buffer, place);
    uint8_t *end = row.start + row.bytes;
    return (struct span){end, (size_t)lc_min(MARGIN_BYTES + buffer->options.overread,
                                             (size_t)(room.start + room.bytes - end))};
}

__attribute__((noinline)) static _Noreturn void fail_outside(const struct lc_buffer *buffer,
                                                             uintptr_t address, bool is_write,
                                                             uintptr_t pc, uintptr_t lr)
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
    for (size_t i = 0; is_write && i < lc_buffer_count; i++)
        if (lc_buffers[i].owner == buffer && lc_buffers[i].role != LC_IN)
            blamed = &lc_buffers[i];
    lc_fail((struct lc_fault){.kind = kinds[is_write][is_before],
                              .cause = LC_OUTSIDE,
                              .subject = lc_label_text(blamed->label, NULL),
                              .a = distance,
                              .b = row_by_address(buffer, place),
                              .pc = pc,
                              .lr = lr});
}

/* The first `allowed` bytes are painted too, but the kernel may change them. */
static inline void visit_span(const struct lc_buffer *buffer, struct span span, size_t allowed,
                              bool paints)
{
    if (paints) {
        lc_paint(span.start, span.bytes, buffer->canary);
    } else if (allowed < span.bytes) {
        const uint64_t canary = lc_word_after(buffer->canary, allowed);
        const size_t at =
            allowed + lc_first_unpainted(span.start + allowed, span.bytes - allowed, canary);
        if (at < span.bytes)
            fail_outside(buffer, (uintptr_t)span.start + at, true, 0, 0);
    }
}

/* The outer margins come first: there it is plain which way a stray write went. */
static void visit_margins(const struct lc_buffer *buffer, bool paints)
{
    const size_t last = last_row_of(buffer), overwrite = buffer->options.overwrite;
    visit_span(buffer, margin_before(buffer, 0), 0, paints);
    visit_span(buffer, margin_after(buffer, last), overwrite, paints);

    const size_t gap = last > 0 ? step_of(buffer) - buffer->row_bytes : 0;
    const size_t slack = buffer->options.overread + buffer->options.underread;
    for (size_t place = 0; gap > 0 && place < last; place++) {
        if (gap <= WIDEST_WHOLE_GAP + slack && !buffer->is_paged) {
            const struct span row = row_span(buffer, place);
            visit_span(buffer, (struct span){row.start + row.bytes, gap}, overwrite, paints);
        } else {
            visit_span(buffer, margin_after(buffer, place), overwrite, paints);
            visit_span(buffer, margin_before(buffer, place + 1), 0, paints);
        }
    }
}

LC_HOT_LOOP void lc_guard_paint_margins(struct lc_buffer *buffer, uint64_t canary)
{
    buffer->canary = canary;
    visit_margins(buffer, true);
}

LC_HOT_LOOP void lc_guard_check_margins(void)
{
    for (size_t i = 0; i < lc_buffer_count; i++)
        if (lc_buffers[i].owner == &lc_buffers[i])
            visit_margins(&lc_buffers[i], false);
}

static bool is_read_only(const struct lc_buffer *buffer)
{
    return buffer->role == LC_IN && !buffer->is_overwritten && buffer->owner == buffer;
}

static void set_locked(struct lc_buffer *buffer, bool is_locked)
{
    const size_t page = lc_platform_page_bytes();
    const struct span top = row_span(buffer, last_row_of(buffer));
    const size_t from = (size_t)(row_span(buffer, 0).start - buffer->window.start) & -page;
    const size_t to = lc_round_up((size_t)(top.start + top.bytes - buffer->window.start), page);
    lc_platform_protect(buffer->window.start + from, to - from,
                        is_locked ? LC_READ_ONLY : LC_READ_WRITE);
    buffer->is_locked = is_locked;
}

void lc_guard_lock_inputs(void)
{
    for (struct lc_buffer *buffer = lc_buffers; buffer < lc_buffers + lc_buffer_count; buffer++) {
        if (!is_read_only(buffer))
            continue;
        lc_pack(buffer->before_call, buffer);
        const bool is_empty = lc_packed_bytes(buffer) == 0; /* QEMU may refuse an empty range */
        if (lc_case_knob(LC_KNOB_READONLY) && !buffer->is_paged && !buffer->alias && !is_empty)
            set_locked(buffer, true);
    }
}

void lc_guard_unlock_inputs(void)
{
    for (size_t i = 0; i < lc_buffer_count; i++)
        if (lc_buffers[i].is_locked)
            set_locked(&lc_buffers[i], false);
}

static _Noreturn void fail_modified(const struct lc_buffer *buffer, size_t packed_offset,
                                    uintptr_t pc, uintptr_t lr)
{
    lc_fail((struct lc_fault){.kind = LC_INPUT_MODIFIED,
                              .cause = LC_ELEMENT_CHANGED,
                              .subject = lc_label_text(buffer->label, NULL),
                              .a = packed_offset / lc_bytes_of(buffer->type),
                              .pc = pc,
                              .lr = lr});
}

void lc_guard_check_inputs(void)
{
    for (const struct lc_buffer *buffer = lc_buffers; buffer < lc_buffers + lc_buffer_count;
         buffer++) {
        if (!is_read_only(buffer))
            continue;
        const size_t at = lc_packed_difference(buffer->before_call, buffer);
        if (at < lc_packed_bytes(buffer))
            fail_modified(buffer, at, 0, 0);
    }
}

void lc_guard_explain(uintptr_t address, uintptr_t pc, uintptr_t lr)
{
    for (const struct lc_buffer *buffer = lc_buffers; buffer < lc_buffers + lc_buffer_count;
         buffer++) {
        if (buffer->owner != buffer || !lc_arena_is_near(buffer->window, address))
            continue;
        for (size_t row = 0; row < buffer->rows; row++) {
            const uintptr_t column = address - (uintptr_t)lc_row(buffer, row);
            if (column < buffer->row_bytes)
                fail_modified(buffer, row * buffer->row_bytes + column, pc, lr);
        }
        /* Memory that can be read only faults on a write. */
        const bool is_readable =
            lc_arena_guards_are_readable() ||
            (!buffer->is_paged && address - (uintptr_t)buffer->window.start < buffer->window.bytes);
        fail_outside(buffer, address, is_readable, pc, lr);
    }
}
