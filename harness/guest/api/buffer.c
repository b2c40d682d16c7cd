/* lc_in, lc_out, lc_inout and lc_scratch. */
#include "../../model/bytes.h"
#include "../../model/hash.h"
#include "../checks/guard.h"
#include "../memory/layout.h"
#include "../memory/rows.h"
#include "../platform.h"
#include "../state/choice.h"
#include "../state/describe.h"
#include "../state/name.h"
#include "api.h"

enum { WORK_PER_ROW = 8, WORK_PER_BUFFER = 100, MAX_REPORTED_BYTES = 1 << 18 };

/* `count` and `rows` include the border. */
static void check_options(struct lc_case *c, const struct lc_buffer *buffer, uint64_t count,
                          uint64_t rows)
{
    const struct lc_options *options = &buffer->options;
    const char *name = buffer->label.name->text;

    if (count > LC_MAX_BUFFER_BYTES || rows > LC_MAX_BUFFER_BYTES ||
        count * rows > LC_MAX_BUFFER_BYTES || count * rows * buffer->unit > LC_MAX_BUFFER_BYTES)
        LC_REJECT(c, name, LC_BUFFER_TOO_LARGE, .shape = {count, rows});
    c->declared_bytes += count * rows * buffer->unit;
    if (c->declared_bytes > LC_MAX_CASE_BYTES)
        LC_REJECT(c, "", LC_CASE_TOO_LARGE);
    if ((options->align & (options->align - 1)) || options->align > LC_MAX_ALIGN)
        LC_REJECT(c, name, LC_BAD_ALIGN, .amount = options->align);
    if (options->overread > LC_MAX_SLACK || options->underread > LC_MAX_SLACK)
        LC_REJECT(c, name, LC_BAD_SLACK);
    if (options->secret && !(buffer->role & LC_IN))
        LC_REJECT(c, name, LC_BAD_SECRET);
    if ((options->rows != LC_NO_ROWS) != (options->stride || options->fixed_stride) ||
        (options->rows == LC_NO_ROWS && (options->border.top || options->border.bottom)))
        LC_REJECT(c, name, LC_NO_STRIDE);
}

/* For a type that is no number. NULL if it is taken as bytes. */
LC_RARE static const struct lc_fields *find_fields(struct lc_case *c, const char *name,
                                                   const void *marker,
                                                   const struct lc_options *options)
{
    const struct lc_fields *fields = NULL;
    for (size_t i = 0; i < c->selection->element_count; i++)
        if (c->selection->elements[i].marker == (uintptr_t)marker)
            fields = &c->selection->elements[i];
    bool has_numbers = false;
    for (size_t i = 0; fields && i < fields->count; i++)
        has_numbers |= fields->items[i].kind == LC_FIELD_NUMBER;
    if (lc_is_tolerant(lc_tolerance_of(options))
            ? !has_numbers || !lc_float_type_of(fields)
            : !has_numbers && (options->modulo || lc_has_range(options)))
        LC_REJECT(c, name, LC_NOT_NUMBERS);
    return fields;
}

/* A negative count stays too large. */
static uint64_t with_border(uint64_t count, uint32_t before, uint32_t after)
{
    return count > LC_MAX_BUFFER_BYTES ? count : count + before + after;
}

static void declare(struct lc_case *c, struct lc_buffer *buffer, uint64_t count)
{
    const struct lc_border border = buffer->options.border;
    const uint64_t rows =
        with_border(buffer->options.rows == LC_NO_ROWS ? 1 : (uint64_t)buffer->options.rows,
                    border.top, border.bottom);
    count = with_border(count, border.left, border.right);
    check_options(c, buffer, count, rows);
    buffer->rows = (size_t)rows;
    buffer->has_border = border.top | border.left | border.bottom | border.right;
    buffer->row_bytes = (size_t)count * buffer->unit;
    buffer->width = buffer->row_bytes / lc_bytes_of(buffer->type);
    lc_lay_out(c, buffer);
    c->work += WORK_PER_BUFFER + buffer->rows * (buffer->width + WORK_PER_ROW);

    const struct lc_buffer *owner = buffer->owner;
    if (buffer->role & LC_IN ? owner == buffer || !lc_holds_input(owner)
                             : buffer->has_border && owner == buffer)
        lc_make_input(c, buffer);
    if (buffer->options.secret && buffer->filled && c->knobs[LC_KNOB_SECRET])
        lc_vary_secret(c, buffer);
    c->selection->has_secrets |= buffer->options.secret;
    if (buffer->role & LC_OUT)
        lc_survey_note_output(c->plan->notes, buffer->width * buffer->rows);
    /* A report shows a small input as the function got it, even if that has overwritten it. */
    if (buffer->role == LC_IN ||
        (buffer->filled && c->is_verbose && lc_packed_bytes(buffer) <= MAX_REPORTED_BYTES))
        buffer->before_call = lc_case_memory(c, lc_packed_bytes(buffer));

    if (c->is_verbose)
        lc_describe_buffer(buffer);
    if (c->action == LC_ACTION_DUMP && buffer->filled)
        lc_describe_values(LC_VALUES_IN, buffer, buffer->filled);
    c->buffer_count++;
}

static void load(struct lc_case *c, struct lc_buffer *buffer)
{
    const uint32_t salt = buffer->label.key.name + buffer->label.key.index;
    buffer->poison = lc_poison(c, buffer->role ? LC_KNOB_OUTPUTS : LC_KNOB_SCRATCH, salt);
    buffer->has_been_passed = buffer->is_copied = false;
    if (buffer->owner == buffer) {
        buffer->canary = lc_poison(c, LC_KNOB_MARGINS, salt);
        if (buffer->has_bait && !c->knobs[LC_KNOB_MARGINS])
            buffer->canary = c->pass.is_first ? ~buffer->bait : buffer->bait;
        lc_paint_margins(buffer);
    }
    if (c->has_other_inputs && buffer->filled)
        lc_load_other_input(c, buffer);
    else
        lc_load_rows(buffer);
    if (buffer->filled && !lc_holds_input(buffer))
        lc_poison_block(buffer);
    buffer->next = NULL;
    *c->pass.buffers_end = buffer;
    c->pass.buffers_end = &buffer->next;
}

/* What a spec asks for. */
struct request {
    enum lc_role role;
    const char *name;
    lc_type type;
    size_t size, align;
    uint64_t count;
    const void *marker;
    const struct lc_options *options;
};

/* Scratch that only one pass has is numbered within that pass, so that it gets the same name in a
 * replay that runs one variant alone. */
static uint32_t uses_in_pass(const struct lc_case *c, const struct lc_name *name)
{
    uint32_t uses = 0;
    LC_EACH_BUFFER (buffer, c)
        uses += buffer->label.name == name;
    return uses;
}

LC_HOT_LOOP static struct lc_buffer *add_buffer(struct lc_case *c, const struct request *request)
{
    if (c->buffer_count == LC_MAX_BUFFERS)
        LC_REJECT(c, "buffers in a case", LC_TOO_MANY, .amount = LC_MAX_BUFFERS);
    struct lc_label label = lc_next_label(c, LC_NAMES_BUFFER, request->name);
    if (!c->pass.is_first)
        label.key.index = uses_in_pass(c, label.name);
    const struct lc_options *options = request->options;
    const bool is_number =
        !(request->type & (LC_POINTER | LC_OPAQUE)) && request->size <= sizeof(uint64_t);

    struct lc_buffer *buffer = &c->buffers[c->buffer_count];
    /* An initialiser or an assignment would call the C library. */
    lc_paint((uint8_t *)buffer, offsetof(struct lc_buffer, options), 0);
    lc_copy((uint8_t *)&buffer->options, (const uint8_t *)options, sizeof *options);
    buffer->label = label;
    buffer->role = request->role;
    buffer->type = is_number ? request->type : 1;
    buffer->fields = is_number ? NULL : find_fields(c, label.name->text, request->marker, options);
    buffer->alias = options->alias ? lc_hash_text(options->alias) : 0;
    buffer->unit = (size_t)lc_max(request->size, 1);
    buffer->align = (size_t)lc_max(request->align, options->align);
    buffer->underwrite = lc_draw_slack(c, label, LC_KNOB_UNDERWRITE, 0);
    struct lc_options *slack = &buffer->options;
    slack->overwrite = lc_draw_slack(c, label, LC_KNOB_OVERWRITE, slack->overwrite);
    slack->overread = lc_draw_slack(c, label, LC_KNOB_OVERREAD,
                                    (size_t)lc_max(slack->overread, slack->overwrite));
    slack->underread = lc_draw_slack(c, label, LC_KNOB_UNDERREAD,
                                     (size_t)lc_max(slack->underread, buffer->underwrite));
    declare(c, buffer, request->count);
    return buffer;
}

static struct lc_buffer *recall_buffer(struct lc_case *c, const struct request *request)
{
    if (c->passes_differ && request->role == LC_SCRATCH && !request->options->alias)
        return add_buffer(c, request);
    lc_skip_own_scratch(c);
    const struct lc_border *border = &request->options->border;
    struct lc_buffer *buffer = &c->buffers[c->pass.next_buffer];
    if (c->pass.next_buffer == c->recorded.buffers || !lc_label_is(buffer->label, request->name) ||
        with_border(request->count, border->left, border->right) * request->size !=
            buffer->row_bytes)
        lc_out_of_step(c, request->name);
    c->pass.next_buffer++;
    return buffer;
}

void lc_skip_own_scratch(struct lc_case *c)
{
    while (c->passes_differ && c->pass.next_buffer < c->recorded.buffers &&
           c->buffers[c->pass.next_buffer].role == LC_SCRATCH &&
           !c->buffers[c->pass.next_buffer].alias)
        c->pass.next_buffer++;
}

LC_HOT_LOOP void *lc_buffer(enum lc_role role, const char *name, lc_type type, size_t size,
                            size_t align, uint64_t count, const void *marker,
                            const struct lc_options *options)
{
    struct lc_case *c = lc_current;
    struct lc_pass *pass = &c->pass;
    const struct request request = {role, name, type, size, align, count, marker, options};
    struct lc_buffer *buffer =
        pass->is_first ? add_buffer(c, &request) : recall_buffer(c, &request);
    load(c, buffer);
    pass->shared_bytes +=
        role == LC_SCRATCH ? 0 : lc_packed_bytes(buffer) + LC_BLOCK * buffer->rows;
    if (options->stride)
        *options->stride = lc_stride_of(buffer);

    if (c->action == LC_ACTION_TIME)
        pass->call_start = lc_platform_ticks();
    return lc_block_of(buffer);
}
