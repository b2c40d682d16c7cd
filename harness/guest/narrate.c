#include "narrate.h"

#include "bytes.h"
#include "case.h"
#include "layout.h"
#include "wire.h"

enum { SHOWN_LANES = 8 };

void lc_narrate_pass(void)
{
    lc_put_word("at");
    lc_put_number(lc_case.plan.serial);
    lc_put_number(lc_case.function);
    lc_put_end();
}

void lc_narrate_begin(void)
{
    lc_put_word("begin");
    lc_put_number(lc_case.plan.seed);
    lc_put_end();
}

void lc_narrate_draw(const struct lc_draw *draw)
{
    lc_put_word("draw");
    lc_put_text(lc_label_text(draw->label, draw->knob));
    lc_put_number(draw->kind);
    lc_put_number(draw->min);
    lc_put_number(draw->max);
    lc_put_number(draw->value);
    for (size_t i = 0; i < draw->choice_count; i++)
        lc_put_number((uint64_t)draw->choices[i]);
    lc_put_end();
}

void lc_narrate_buffer(const struct lc_buffer *buffer)
{
    lc_put_word("buffer");
    lc_put_text(lc_label_text(buffer->label, NULL));
    lc_put_number(buffer->role);
    lc_put_number(buffer->type);
    lc_put_number(buffer->width);
    lc_put_number(buffer->rows);
    lc_put_number((uint64_t)(int64_t)lc_stride_of(buffer));
    lc_put_number((uintptr_t)buffer->first_row);
    lc_put_number(buffer->filled ? buffer->pattern : LC_DATA_PATTERNS);
    lc_put_end();
}

static void put_values(enum lc_values which, struct lc_label label, lc_type type, size_t width,
                       size_t rows, struct lc_tolerance tolerance, const uint8_t *packed)
{
    lc_put_word("values");
    lc_put_number(which);
    lc_put_text(lc_label_text(label, NULL));
    lc_put_number(type);
    lc_put_number(width);
    lc_put_number(rows);
    lc_put_number(tolerance.ulp);
    lc_put_number(lc_bits_of(tolerance.abs));
    lc_put_text("");
    lc_put_bytes(packed, width * rows * lc_bytes_of(type));
    lc_put_end();
}

void lc_narrate_values(enum lc_values which, const struct lc_buffer *buffer, const uint8_t *packed)
{
    put_values(which, buffer->label, buffer->type, buffer->width, buffer->rows,
               (struct lc_tolerance){buffer->options.ulp, buffer->options.abs}, packed);
}

void lc_narrate_result(struct lc_label label, lc_type type, uint64_t bits,
                       struct lc_tolerance tolerance)
{
    put_values(LC_VALUES_RESULT, label, type, 1, 1, tolerance, (const uint8_t *)&bits);
}

static void begin_lanes(enum lc_lanes which, const char *name, lc_type type, size_t first)
{
    lc_put_word("lanes");
    lc_put_number(which);
    lc_put_text(name);
    lc_put_number(type);
    lc_put_number(first);
}

/* The lanes of one row around `index`, from `packed` or else from the buffer itself. */
static void put_lanes(enum lc_lanes which, const struct lc_buffer *buffer, const uint8_t *packed,
                      size_t index)
{
    const size_t column = index % buffer->width;
    const size_t first = index - column % SHOWN_LANES;
    const size_t end = (size_t)lc_min(first + SHOWN_LANES, index - column + buffer->width);
    begin_lanes(which, lc_label_text(buffer->label, NULL), buffer->type, first);
    for (size_t i = first; i < end; i++)
        lc_put_number(packed ? lc_load(buffer->type, packed, i) : lc_element(buffer, i));
    lc_put_end();
}

/* Inputs are shown where they line up with the output, or are short enough to show whole. */
static void put_input_lanes(const struct lc_buffer *output, size_t index)
{
    for (const struct lc_buffer *input = lc_buffers; input < lc_buffers + lc_buffer_count;
         input++) {
        if (!input->filled || lc_packed_bytes(input) == 0)
            continue;
        const bool was_copied =
            input->before_call && input->owner == input && !input->is_overwritten;
        const uint8_t *packed =
            was_copied && lc_case.calls > 0 ? input->before_call : input->filled;
        if (output && input->width == output->width && input->rows == output->rows)
            put_lanes(LC_LANES_INPUT, input, packed, index);
        else if (!output && input->rows == 1 && input->width <= SHOWN_LANES)
            put_lanes(LC_LANES_INPUT, input, packed, 0);
    }
}

static void put_mismatch(const struct lc_fault *fault)
{
    put_input_lanes(fault->buffer, (size_t)fault->a);
    if (fault->buffer) {
        put_lanes(LC_LANES_EXPECTED, fault->buffer, fault->buffer->expected, (size_t)fault->a);
        put_lanes(LC_LANES_ACTUAL, fault->buffer, NULL, (size_t)fault->a);
        return;
    }
    for (int which = LC_LANES_EXPECTED; which <= LC_LANES_ACTUAL; which++) {
        begin_lanes((enum lc_lanes)which, fault->subject_text, fault->result_type, 0);
        lc_put_number(which == LC_LANES_EXPECTED ? fault->a : fault->b);
        lc_put_end();
    }
}

void lc_narrate_fault(void)
{
    const struct lc_fault *fault = &lc_case.fault;
    if (!lc_case.narrates) {
        lc_narrate_begin();
        lc_draws_narrate();
        for (size_t i = 0; i < lc_buffer_count; i++)
            lc_narrate_buffer(&lc_buffers[i]);
    }
    if (fault->buffer || fault->cause == LC_RESULT_DIFFERS)
        put_mismatch(fault);
    lc_put_word("fault");
    lc_put_number(fault->kind);
    lc_put_number(fault->cause);
    lc_put_number(fault->function);
    lc_put_number(fault->in_call);
    lc_put_text(fault->subject_text);
    lc_put_number(fault->a);
    lc_put_number(fault->b);
    lc_put_number(fault->pc);
    lc_put_number(fault->lr);
    lc_put_end();
}
