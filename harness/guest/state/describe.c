#include "describe.h"

#include "../../model/bytes.h"
#include "../platform.h"
#include "channel.h"
#include "name.h"

LC_RARE void lc_describe_pass(const struct lc_case *c)
{
    LC_SEND(at, .serial = c->plan->serial, .function = c->pass.function);
    lc_platform_limit_time(c->selection->time_limit);
}

LC_RARE void lc_describe_inside(bool is_in_call)
{
    LC_SEND(inside, .is_in_call = is_in_call);
}

LC_RARE void lc_describe_arguments(const struct lc_case *c)
{
    const uintptr_t *stack = (const uintptr_t *)lc_caller.sp;
    const size_t registers = lc_arch.core_arguments,
                 words = registers + c->selection->arguments.stack_bytes / sizeof *stack;
    struct lc_writer *record = lc_open_record("arguments");
    for (size_t i = 0; i < LC_REGISTER_ARGUMENTS; i++)
        lc_put_number(record, i < registers ? lc_caller.core[i]
                              : i < words   ? stack[i - registers]
                                            : 0);
    lc_send_record(record);
}

LC_RARE void lc_describe_begin(const struct lc_case *c)
{
    LC_SEND(begin, .seed = c->plan->seed);
}

LC_RARE void lc_describe_draw(const struct lc_draw *draw)
{
    struct lc_writer *record =
        LC_OPEN(draw, .kind = draw->kind, .knob = draw->knob, .is_pinned = draw->is_pinned,
                .min = draw->min, .max = draw->max, .value = draw->value);
    lc_put_text(record, lc_label_text(draw->label, NULL));
    for (size_t i = 0; i < draw->option_count; i++)
        lc_put_number(record, (uint64_t)draw->options[i]);
    lc_send_record(record);
}

static uint64_t element_number(const struct lc_fields *fields)
{
    return fields ? (uint64_t)(fields - lc_current->selection->elements) + 1 : 0;
}

LC_RARE void lc_describe_buffer(const struct lc_buffer *buffer)
{
    struct lc_writer *record = LC_OPEN(
        buffer, .role = buffer->role, .type = buffer->type, .width = buffer->width,
        .rows = buffer->rows, .stride = (uint64_t)(int64_t)lc_stride_of(buffer),
        .address = (uintptr_t)buffer->first_row,
        .pattern = buffer->filled ? buffer->pattern : LC_DATA_PATTERNS, .align = buffer->align,
        .is_secret = buffer->options.secret, .element = element_number(buffer->fields),
        .top = buffer->options.border.top, .left = buffer->options.border.left);
    lc_send_named(record, lc_label_text(buffer->label, NULL));
}

static void put_values(enum lc_values which, struct lc_label label, lc_type type,
                       const struct lc_fields *fields, size_t width, size_t rows,
                       struct lc_tolerance tolerance, const uint8_t *packed)
{
    struct lc_writer *record = LC_OPEN(
        values, .which = which, .type = type, .width = width, .rows = rows, .ulp = tolerance.ulp,
        .abs = lc_bits_of(tolerance.abs), .snr = lc_bits_of(tolerance.snr),
        .modulo = tolerance.modulo, .element = element_number(fields));
    lc_put_text(record, lc_label_text(label, NULL));
    lc_put_bytes(record, packed, width * rows * lc_bytes_of(type));
    lc_send_record(record);
}

LC_RARE void lc_describe_values(enum lc_values which, const struct lc_buffer *buffer,
                                const uint8_t *packed)
{
    put_values(which, buffer->label, buffer->type, buffer->fields, buffer->width, buffer->rows,
               lc_tolerance_of(&buffer->options), packed);
}

LC_RARE void lc_describe_result(struct lc_label label, lc_type type, uint64_t bits,
                                struct lc_tolerance tolerance)
{
    put_values(LC_VALUES_RESULT, label, type, NULL, 1, 1, tolerance, (const uint8_t *)&bits);
}

static struct lc_writer *open_lanes(enum lc_lanes which, const char *name, lc_type type,
                                    size_t first)
{
    struct lc_writer *record = LC_OPEN(lanes, .which = which, .type = type, .first = first);
    lc_put_text(record, name);
    return record;
}

/* The lanes of one row around `index`, from `packed` or else from the buffer itself. Of a struct,
 * just that number. */
static void put_lanes(enum lc_lanes which, const struct lc_buffer *buffer, const uint8_t *packed,
                      size_t index)
{
    const size_t row = index / buffer->width, column = index % buffer->width;
    const size_t first = buffer->fields ? column : column - column % LC_SHOWN_LANES;
    const size_t count = buffer->fields ? 1 : (size_t)lc_min(LC_SHOWN_LANES, buffer->width - first);
    const lc_type type = lc_type_at(buffer, index);
    const uint8_t *elements = packed ? packed + row * buffer->row_bytes : lc_row(buffer, row);
    struct lc_writer *record =
        open_lanes(which, lc_label_text(buffer->label, NULL), type, row * buffer->width + first);
    for (size_t i = 0; i < count; i++)
        lc_put_number(record, buffer->fields ? lc_load_field(lc_field_at(buffer->fields, index),
                                                             elements + first)
                                             : lc_load(type, elements, first + i));
    lc_send_record(record);
}

/* An input as the latest call got it, with its rows packed. */
static const uint8_t *as_given(const struct lc_buffer *input)
{
    return input->is_copied ? input->before_call : input->filled;
}

/* The lanes that line up with a wrong output, and the start of each input. */
static void put_inputs(const struct lc_case *c)
{
    const struct lc_buffer *output = c->difference.buffer;
    LC_EACH_BUFFER (input, c) {
        if (!input->filled || lc_packed_bytes(input) == 0)
            continue;
        if (output && input->width == output->width && input->rows == output->rows &&
            !input->fields && !output->fields)
            put_lanes(LC_LANES_INPUT, input, as_given(input), (size_t)c->fault.element.index);
        const size_t most = input->fields && input->unit <= LC_SHOWN_STRUCT_BYTES
                                ? LC_SHOWN_STRUCT_BYTES - LC_SHOWN_STRUCT_BYTES % input->unit
                                : LC_SHOWN_ELEMENTS;
        const size_t width = (size_t)lc_min(input->width, most);
        put_values(LC_VALUES_GIVEN, input->label, input->type,
                   width % input->unit ? NULL : input->fields, width,
                   (size_t)lc_min(input->rows, most / width), (struct lc_tolerance){0},
                   as_given(input));
    }
}

static void put_difference(const struct lc_case *c)
{
    const struct lc_fault *fault = &c->fault;
    const struct lc_buffer *buffer = c->difference.buffer;
    const struct lc_tolerance tolerance = c->difference.tolerance;
    LC_SEND(tolerance, .ulp = tolerance.ulp, .abs = lc_bits_of(tolerance.abs),
            .snr = lc_bits_of(tolerance.snr), .modulo = tolerance.modulo,
            .noise = lc_bits_of(c->difference.noise));
    if (buffer) {
        put_lanes(LC_LANES_EXPECTED, buffer, c->difference.expected, (size_t)fault->element.index);
        put_lanes(LC_LANES_ACTUAL, buffer, NULL, (size_t)fault->element.index);
        return;
    }
    for (enum lc_lanes which = LC_LANES_EXPECTED; which <= LC_LANES_ACTUAL; which++) {
        struct lc_writer *record = open_lanes(which, fault->subject, c->difference.result_type, 0);
        lc_put_number(record,
                      which == LC_LANES_EXPECTED ? fault->value.expected : fault->value.actual);
        lc_send_record(record);
    }
}

LC_RARE void lc_describe_fault(const struct lc_case *c)
{
    if (!c->is_verbose) {
        lc_describe_pass(c);
        lc_describe_begin(c);
        for (size_t i = 0; i < c->draw_count; i++)
            lc_describe_draw(&c->draws[i]);
        LC_EACH_BUFFER (buffer, c)
            lc_describe_buffer(buffer);
    }
    if (c->fault.kind != LC_DROPPED && c->fault.kind != LC_BAD_SPEC)
        put_inputs(c);
    if (c->difference.buffer || c->difference.result_type)
        put_difference(c);
    lc_send_record(lc_put_fault(lc_open_record(""), &c->fault));
}
