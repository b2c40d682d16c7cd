#include "layout.h"

#include "bytes.h"
#include "case.h"
#include "draw.h"

/* What the buffers on one stride ask of it. */
struct demands {
    size_t width, multiple;
    ptrdiff_t fixed;
    bool is_positive, is_unpageable;
};

struct lc_stride {
    const ptrdiff_t *variable;
    size_t drawn_by; /* the index of a buffer */
    ptrdiff_t elements;
    bool is_paged;
};

static struct lc_stride strides[LC_MAX_BUFFERS];
static size_t stride_count;

/* The first buffer on a stride draws it. If a later one does not fit, its demands are noted here,
 * under the first one's index, and the pass starts again. */
static struct demands later_demands[LC_MAX_BUFFERS];
static size_t later_demand_count;

void lc_layout_begin_case(void)
{
    while (later_demand_count > 0)
        later_demands[--later_demand_count] = (struct demands){0};
}

void lc_layout_begin_pass(void)
{
    stride_count = 0;
}

ptrdiff_t lc_stride_of(const struct lc_buffer *buffer)
{
    return buffer->stride ? buffer->stride->elements : 0;
}

static size_t magnitude(ptrdiff_t stride)
{
    return stride < 0 ? -(size_t)stride : (size_t)stride;
}

/* The most that placing a row can add to its length. */
static size_t slack_of(const struct lc_buffer *buffer)
{
    return buffer->options.overread + buffer->options.underread + 2 * buffer->align + 64;
}

static struct demands demands_of(const struct lc_buffer *buffer)
{
    const size_t unit_align = buffer->unit & -buffer->unit;
    return (struct demands){
        .width = (buffer->row_bytes + buffer->options.overwrite + buffer->unit - 1) / buffer->unit,
        .multiple = (size_t)lc_max(buffer->align / unit_align, 1),
        .fixed = buffer->options.fixed_stride,
        .is_positive = buffer->options.positive_stride,
        .is_unpageable = buffer->rows > LC_MAX_PAGED_ROWS || buffer->unit > sizeof(uint64_t) ||
                         buffer->row_bytes + slack_of(buffer) > lc_platform_page_bytes(),
    };
}

static struct demands merged(struct demands a, struct demands b)
{
    return (struct demands){.width = (size_t)lc_max(a.width, b.width),
                            .multiple = (size_t)lc_max(a.multiple, b.multiple),
                            .fixed = a.fixed ? a.fixed : b.fixed,
                            .is_positive = a.is_positive || b.is_positive,
                            .is_unpageable = a.is_unpageable || b.is_unpageable};
}

static bool satisfies(const struct lc_stride *stride, struct demands demands)
{
    const size_t size = magnitude(stride->elements);
    return size >= demands.width && size % demands.multiple == 0 &&
           !(demands.fixed && demands.fixed != stride->elements) &&
           !(demands.is_positive && stride->elements < 0) &&
           !(demands.is_unpageable && stride->is_paged);
}

static struct lc_stride *shared_stride(const struct lc_buffer *buffer)
{
    for (size_t i = 0; i < stride_count && buffer->options.stride; i++)
        if (strides[i].variable == buffer->options.stride)
            return &strides[i];
    return NULL;
}

static struct lc_stride *add_stride(const struct lc_buffer *buffer, struct lc_stride stride)
{
    stride.variable = buffer->options.stride;
    strides[stride_count] = stride;
    return &strides[stride_count++];
}

static struct lc_stride *draw_stride(const struct lc_buffer *buffer)
{
    const struct demands demands = merged(demands_of(buffer), later_demands[lc_buffer_count]);
    struct lc_stride stride = {.drawn_by = lc_buffer_count, .elements = demands.fixed};
    if (!demands.fixed) {
        /* Padding could make a tall buffer far larger than its contents. */
        const size_t pad_limit = (4 << 20) / (buffer->rows * buffer->unit + 1);
        const size_t pad = (size_t)lc_min(lc_draw_knob(buffer->label, LC_KNOB_PAD), pad_limit);
        size_t size = lc_round_up((size_t)lc_max(demands.width + pad, 1), demands.multiple);
        stride.is_paged = !demands.is_unpageable && lc_draw_knob(buffer->label, LC_KNOB_PAGED);
        if (stride.is_paged)
            size = 2 * lc_platform_page_bytes();
        const bool is_negative =
            !demands.is_positive && lc_draw_knob(buffer->label, LC_KNOB_NEGATIVE);
        stride.elements = is_negative ? -(ptrdiff_t)size : (ptrdiff_t)size;
    }
    return add_stride(buffer, stride);
}

static void demand_or_restart(const struct lc_buffer *buffer)
{
    const struct lc_stride *stride = buffer->stride;
    if (satisfies(stride, demands_of(buffer)))
        return;
    struct demands *later = &later_demands[stride->drawn_by];
    if (later->fixed || lc_buffers[stride->drawn_by].options.fixed_stride)
        lc_reject_spec(LC_BAD_STRIDE, buffer->label.text, (uint64_t)(int64_t)stride->elements, 0);
    *later = merged(*later, demands_of(buffer));
    later_demand_count = (size_t)lc_max(later_demand_count, stride->drawn_by + 1);
    lc_restart_first_pass();
}

/* The latest buffer that names this one as its alias, or that this one names. */
static struct lc_buffer *find_partner(struct lc_buffer *buffer)
{
    for (size_t i = lc_buffer_count; i-- > 0;) {
        struct lc_buffer *other = &lc_buffers[i];
        const bool waits = other->alias == buffer->label.key.name && !other->has_found_alias;
        other->has_found_alias |= waits;
        buffer->has_found_alias |= buffer->alias == other->label.key.name;
        if (waits || buffer->alias == other->label.key.name)
            return other;
    }
    return NULL;
}

static bool can_share(const struct lc_buffer *buffer, const struct lc_buffer *owner)
{
    const struct lc_options *own = &buffer->options, *its = &owner->options;
    if (owner->owner != owner || (uintptr_t)owner->first_row % buffer->align != 0 ||
        (owner->is_overwritten && buffer->role != LC_IN))
        return false;
    if (buffer->rows > owner->rows || buffer->row_bytes > owner->row_bytes ||
        buffer->row_bytes + own->overread > owner->row_bytes + its->overread ||
        own->underread > its->underread || own->overwrite > its->overwrite)
        return false;
    if (own->rows == LC_NO_ROWS || !owner->stride)
        return own->rows == LC_NO_ROWS && !owner->stride;
    const struct lc_stride *shared = shared_stride(buffer);
    return buffer->unit == owner->unit && satisfies(owner->stride, demands_of(buffer)) &&
           (!shared || shared->elements == owner->stride->elements);
}

static void share(struct lc_buffer *buffer, struct lc_buffer *owner)
{
    if (owner->stride) {
        buffer->stride = shared_stride(buffer);
        if (!buffer->stride)
            buffer->stride = add_stride(buffer, *owner->stride);
    }
    buffer->owner = owner;
    buffer->pitch = owner->pitch;
    buffer->first_row = owner->first_row;
    buffer->window = owner->window;
    owner->is_overwritten |= buffer->role != LC_IN;
    buffer->is_overwritten = owner->role != LC_IN;
}

/* Where `bytes` go within `room` bytes that start on a page: flush against one guard, or a drawn
 * distance from it. */
static size_t draw_position(const struct lc_buffer *buffer, size_t bytes, size_t room)
{
    const bool at_end = lc_draw_knob(buffer->label, LC_KNOB_AT_END);
    const size_t offset = lc_draw_knob(buffer->label, LC_KNOB_OFFSET) & -buffer->align;
    if (at_end)
        return (room - bytes - buffer->options.overread - offset) & -buffer->align;
    return lc_round_up(buffer->options.underread, buffer->align) + offset;
}

static void place(struct lc_buffer *buffer)
{
    const uint64_t step = (uint64_t)magnitude(lc_stride_of(buffer)) * buffer->unit;
    const uint64_t last_row = buffer->rows > 0 ? (buffer->rows - 1) * step : 0;
    const uint64_t extent = buffer->rows > 0 ? last_row + buffer->row_bytes : 0;
    if (step > LC_MAX_BUFFER_BYTES || extent > LC_MAX_BUFFER_BYTES + (8 << 20))
        lc_reject_spec(LC_BUFFER_TOO_LARGE, buffer->label.text, step / buffer->unit, buffer->rows);

    size_t position;
    buffer->is_paged = buffer->stride && buffer->stride->is_paged;
    if (buffer->is_paged) {
        lc_case.paged_rows += buffer->rows;
        buffer->window = lc_arena_pages(lc_buffer_count, (size_t)last_row + 1);
        position = draw_position(buffer, buffer->row_bytes, lc_platform_page_bytes());
    } else {
        buffer->window = lc_arena_block(lc_buffer_count, (size_t)extent + slack_of(buffer));
        position = draw_position(buffer, (size_t)extent, buffer->window.bytes);
    }
    buffer->owner = buffer;
    buffer->pitch = lc_stride_of(buffer) * (ptrdiff_t)buffer->unit;
    buffer->first_row = buffer->window.start + position + (buffer->pitch < 0 ? last_row : 0);
}

void lc_lay_out(struct lc_buffer *buffer)
{
    struct lc_buffer *partner = find_partner(buffer);
    if (partner && can_share(buffer, partner)) {
        const bool names_partner = buffer->alias == partner->label.key.name;
        if (lc_draw_knob((names_partner ? buffer : partner)->label, LC_KNOB_ALIAS)) {
            share(buffer, partner);
            return;
        }
    }
    if (buffer->options.rows != LC_NO_ROWS) {
        buffer->stride = shared_stride(buffer);
        if (!buffer->stride)
            buffer->stride = draw_stride(buffer);
        demand_or_restart(buffer);
    }
    place(buffer);
}
