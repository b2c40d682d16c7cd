#include "layout.h"

#include "../../model/bytes.h"
#include "../state/choice.h"
#include "arena.h"

static size_t magnitude(ptrdiff_t stride)
{
    return stride < 0 ? -(size_t)stride : (size_t)stride;
}

static size_t left_bytes(const struct lc_buffer *buffer)
{
    return buffer->options.border.left * buffer->unit;
}

/* The most that placing a row can add to its length. */
static size_t slack_of(const struct lc_buffer *buffer)
{
    return buffer->options.overread + buffer->options.underread + 2 * buffer->align + 64;
}

static struct lc_demands demands_of(const struct lc_buffer *buffer)
{
    const size_t unit_align = buffer->unit & -buffer->unit;
    return (struct lc_demands){
        .width = (buffer->row_bytes + buffer->options.overwrite + buffer->underwrite +
                  buffer->unit - 1) /
                 buffer->unit,
        .multiple = (size_t)lc_max(buffer->align / unit_align, 1),
        .fixed = buffer->options.fixed_stride,
        .is_positive = buffer->options.positive_stride,
        .is_unpageable = buffer->rows > LC_MAX_PAGED_ROWS || buffer->unit > sizeof(uint64_t) ||
                         buffer->row_bytes + slack_of(buffer) > lc_page_bytes,
    };
}

static struct lc_demands merged(struct lc_demands a, struct lc_demands b)
{
    return (struct lc_demands){.width = (size_t)lc_max(a.width, b.width),
                               .multiple = (size_t)lc_max(a.multiple, b.multiple),
                               .fixed = a.fixed ? a.fixed : b.fixed,
                               .is_positive = a.is_positive || b.is_positive,
                               .is_unpageable = a.is_unpageable || b.is_unpageable};
}

static bool satisfies(const struct lc_stride *stride, struct lc_demands demands)
{
    const size_t size = magnitude(stride->elements);
    return size >= demands.width && size % demands.multiple == 0 &&
           !(demands.fixed && demands.fixed != stride->elements) &&
           !(demands.is_positive && stride->elements < 0) &&
           !(demands.is_unpageable && stride->is_paged);
}

static struct lc_stride *shared_stride(struct lc_case *c, const struct lc_buffer *buffer)
{
    for (size_t i = 0; i < c->stride_count && buffer->options.stride; i++)
        if (c->strides[i].variable == buffer->options.stride)
            return &c->strides[i];
    return NULL;
}

static struct lc_stride *add_stride(struct lc_case *c, const struct lc_buffer *buffer,
                                    struct lc_stride stride)
{
    stride.variable = buffer->options.stride;
    c->strides[c->stride_count] = stride;
    return &c->strides[c->stride_count++];
}

/* In elements. Padding could make a tall buffer far larger than its contents. */
static uint32_t most_padding(const struct lc_case *c, const struct lc_buffer *buffer,
                             struct lc_demands demands)
{
    const size_t most = (4 << 20) / (buffer->rows * buffer->unit + 1);
    const size_t widest = c->stride_limit / buffer->unit & -demands.multiple;
    return (uint32_t)(c->stride_limit ? lc_min(most, widest - lc_min(widest, demands.width))
                                      : most);
}

LC_HOT_LOOP static struct lc_stride *draw_stride(struct lc_case *c, const struct lc_buffer *buffer)
{
    const size_t slot = (size_t)(buffer - c->buffers);
    const struct lc_demands demands = merged(demands_of(buffer), c->later_demands[slot]);
    struct lc_stride stride = {.drawn_by = slot, .elements = demands.fixed};
    if (!demands.fixed) {
        const size_t pad =
            lc_draw_knob_up_to(c, buffer->label, LC_KNOB_PAD, most_padding(c, buffer, demands));
        size_t size = lc_round_up((size_t)lc_max(demands.width + pad, 1), demands.multiple);
        const bool can_page =
            !demands.is_unpageable &&
            (!c->stride_limit || 2 * lc_page_bytes * buffer->unit <= c->stride_limit);
        stride.is_paged = can_page && lc_draw_knob(c, buffer->label, LC_KNOB_PAGED);
        if (stride.is_paged)
            size = 2 * lc_page_bytes;
        const bool is_negative =
            !demands.is_positive && lc_draw_knob(c, buffer->label, LC_KNOB_NEGATIVE);
        stride.elements = is_negative ? -(ptrdiff_t)size : (ptrdiff_t)size;
    }
    return add_stride(c, buffer, stride);
}

/* The first buffer on a stride draws it. If a later one does not fit, its demands are noted under
 * the first one's index, and the pass starts again. */
static void demand_or_restart(struct lc_case *c, const struct lc_buffer *buffer)
{
    const struct lc_stride *stride = buffer->stride;
    if (satisfies(stride, demands_of(buffer)))
        return;
    struct lc_demands *later = &c->later_demands[stride->drawn_by];
    if (later->fixed || c->buffers[stride->drawn_by].options.fixed_stride)
        LC_REJECT(c, buffer->label.name->text, LC_BAD_STRIDE, .stride = stride->elements);
    *later = merged(*later, demands_of(buffer));
    c->later_demand_count = (size_t)lc_max(c->later_demand_count, stride->drawn_by + 1);
    lc_restart_first_pass(c);
}

/* The latest buffer that names this one as its alias, or that this one names. */
static struct lc_buffer *find_partner(struct lc_case *c, struct lc_buffer *buffer)
{
    for (size_t i = (size_t)(buffer - c->buffers); i-- > 0;) {
        struct lc_buffer *other = &c->buffers[i];
        const bool waits = other->alias == buffer->label.key.name && !other->has_found_alias;
        other->has_found_alias |= waits;
        buffer->has_found_alias |= buffer->alias == other->label.key.name;
        if (waits || buffer->alias == other->label.key.name)
            return other;
    }
    return NULL;
}

static bool can_share(struct lc_case *c, const struct lc_buffer *buffer,
                      const struct lc_buffer *owner)
{
    const struct lc_options *own = &buffer->options, *its = &owner->options;
    if (owner->owner != owner || (uintptr_t)lc_block_of(owner) % buffer->align != 0 ||
        (owner->is_overwritten && buffer->role != LC_IN) || own->border.top > its->border.top ||
        left_bytes(buffer) > left_bytes(owner))
        return false;
    /* The two blocks start together. */
    const size_t end = left_bytes(owner) - left_bytes(buffer) + buffer->row_bytes;
    if (its->border.top - own->border.top + buffer->rows > owner->rows || end > owner->row_bytes ||
        end + own->overread > owner->row_bytes + its->overread || own->underread > its->underread ||
        own->overwrite > its->overwrite)
        return false;
    if (own->rows == LC_NO_ROWS || !owner->stride)
        return own->rows == LC_NO_ROWS && !owner->stride;
    const struct lc_stride *shared = shared_stride(c, buffer);
    return buffer->unit == owner->unit && satisfies(owner->stride, demands_of(buffer)) &&
           (!shared || shared->elements == owner->stride->elements);
}

static void share(struct lc_case *c, struct lc_buffer *buffer, struct lc_buffer *owner)
{
    if (owner->stride) {
        buffer->stride = shared_stride(c, buffer);
        if (!buffer->stride)
            buffer->stride = add_stride(c, buffer, *owner->stride);
    }
    buffer->owner = owner;
    buffer->pitch = owner->pitch;
    buffer->first_row = lc_block_of(owner) - (ptrdiff_t)buffer->options.border.top * owner->pitch -
                        left_bytes(buffer);
    buffer->window = owner->window;
    owner->is_overwritten |= buffer->role != LC_IN;
    buffer->is_overwritten = owner->role != LC_IN;
}

/* Where `bytes` go within `room` bytes that start on a page: flush against one guard, or a drawn
 * distance from it. */
static size_t draw_position(struct lc_case *c, const struct lc_buffer *buffer, size_t bytes,
                            size_t room)
{
    const bool at_end = lc_draw_knob(c, buffer->label, LC_KNOB_AT_END);
    const size_t offset = lc_draw_offset(c, buffer->label, buffer->align);
    const size_t left = left_bytes(buffer); /* it is the block that is aligned */
    if (at_end)
        return ((room - bytes - buffer->options.overread - offset + left) & -buffer->align) - left;
    return lc_round_up(buffer->options.underread + left, buffer->align) + offset - left;
}

static void place(struct lc_case *c, struct lc_buffer *buffer)
{
    const uint64_t step = (uint64_t)magnitude(lc_stride_of(buffer)) * buffer->unit;
    const uint64_t last_row = buffer->rows > 0 ? (buffer->rows - 1) * step : 0;
    const uint64_t extent = buffer->rows > 0 ? last_row + buffer->row_bytes : 0;
    if (step > LC_MAX_BUFFER_BYTES || extent > LC_MAX_BUFFER_BYTES + (8 << 20))
        LC_REJECT(c, buffer->label.name->text, LC_BUFFER_TOO_LARGE,
                  .shape = {step / buffer->unit, buffer->rows});

    size_t position;
    buffer->is_paged = buffer->stride && buffer->stride->is_paged;
    if (buffer->is_paged) {
        c->paged_rows += buffer->rows;
        buffer->window = lc_arena_pages(c, (size_t)(buffer - c->buffers), (size_t)last_row + 1);
        position = draw_position(c, buffer, buffer->row_bytes, lc_page_bytes);
    } else {
        buffer->window =
            lc_arena_block(c, (size_t)(buffer - c->buffers), (size_t)extent + slack_of(buffer));
        position = draw_position(c, buffer, (size_t)extent, buffer->window.bytes);
    }
    buffer->owner = buffer;
    buffer->pitch = lc_stride_of(buffer) * (ptrdiff_t)buffer->unit;
    buffer->first_row = buffer->window.start + position + (buffer->pitch < 0 ? last_row : 0);
}

LC_HOT_LOOP void lc_lay_out(struct lc_case *c, struct lc_buffer *buffer)
{
    if (buffer->options.stride && !buffer->options.fixed_stride)
        buffer->options.fixed_stride = (ptrdiff_t)lc_draw_knob(c, buffer->label, LC_KNOB_STRIDE);
    struct lc_buffer *partner = find_partner(c, buffer);
    if (partner && can_share(c, buffer, partner)) {
        const bool names_partner = buffer->alias == partner->label.key.name;
        if (lc_draw_knob(c, (names_partner ? buffer : partner)->label, LC_KNOB_ALIAS)) {
            share(c, buffer, partner);
            return;
        }
    }
    if (buffer->options.rows != LC_NO_ROWS) {
        buffer->stride = shared_stride(c, buffer);
        if (!buffer->stride)
            buffer->stride = draw_stride(c, buffer);
        demand_or_restart(c, buffer);
    }
    place(c, buffer);
}
