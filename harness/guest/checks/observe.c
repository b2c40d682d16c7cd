#include "observe.h"

#include "../../model/bytes.h"
#include "../memory/rows.h"
#include "../state/describe.h"
#include "../state/name.h"

enum { MAX_CHECKPOINT_BYTES = 32 << 20 };

/* Only a comparison that could fail counts as an observation. */
static void note_observation(struct lc_case *c, struct lc_label label, lc_type type,
                             const struct lc_options *options, bool is_empty)
{
    const bool is_strict =
        !options->ulp && !options->modulo && !lc_bits_of(options->abs) && !lc_bits_of(options->snr);
    const bool is_vacuous = !is_strict && lc_is_vacuous(type, lc_tolerance_of(options));
    label.name->was_vacuous |= is_vacuous;
    label.name->could_fail |= !is_vacuous;
    c->selection->has_output = true;
    c->selection->has_observed |= !is_vacuous && !is_empty;
}

static void note_error(struct lc_case *c, struct lc_label label, struct lc_tolerance tolerance,
                       struct lc_error error)
{
    struct lc_selection *selection = c->selection;
    struct lc_worst_error *worst = selection->errors, *end = worst + selection->error_count;
    while (worst < end && (worst->name != label.name || worst->function != c->pass.function))
        worst++;
    if (worst == selection->errors + LC_MAX_ERRORS || c->knobs[LC_KNOB_FP_MODE] ||
        c->has_other_inputs)
        return;
    if (worst == end) {
        *worst = (struct lc_worst_error){.name = label.name, .function = c->pass.function};
        selection->error_count++;
    }
    lc_keep_worst(&worst->margin, (struct lc_margin){error, tolerance});
}

LC_RARE static struct lc_comparison compare_elements(struct lc_case *c, struct lc_label label,
                                                     lc_type type, const struct lc_fields *fields,
                                                     const void *expected, const void *actual,
                                                     size_t count, const struct lc_options *options)
{
    struct lc_tolerance tolerance = lc_tolerance_of(options);
    /* A move keeps a subnormal that arithmetic flushes, and both are right. */
    const double flushed = type & LC_FLOAT ? lc_to_double(type, lc_smallest_normal(type)) : 0;
    if (c->knobs[LC_KNOB_FP_MODE] && tolerance.abs < flushed)
        tolerance.abs = flushed;
    struct lc_comparison found = fields
                                     ? lc_compare_fields(fields, expected, actual, count, tolerance)
                                     : lc_compare(type, expected, actual, count, tolerance);
    if (found.count == 0 && lc_is_tolerant(tolerance))
        note_error(c, label, tolerance, found.worst);
    /* An absolute tolerance says that nothing near zero matters. */
    if (tolerance.abs > 0 || tolerance.snr != 0)
        found.first_other_zero = 0;
    return found;
}

/* The type that its tolerances apply to. */
static lc_type tolerant_type(const struct lc_buffer *buffer)
{
    if (!buffer->fields)
        return buffer->type;
    return lc_float_type_of(buffer->fields) ? lc_float_type_of(buffer->fields) : sizeof(uint64_t);
}

static bool is_poison(const struct lc_buffer *buffer, lc_type type, const uint8_t *packed,
                      size_t offset)
{
    const struct lc_buffer *owner = buffer->owner;
    const uint64_t poison = lc_word_after(owner->poison, offset % buffer->row_bytes);
    return !lc_holds_input(owner) &&
           lc_load(type, packed + offset, 0) == (poison & lc_all_bits(type));
}

/* Before the last call, what is still poison may yet be written, so it passes as expected. */
LC_HOT_LOOP static void accept_unwritten(const struct lc_buffer *buffer, uint8_t *actual,
                                         const uint8_t *expected)
{
    const size_t size = lc_bytes_of(buffer->type), bytes = buffer->row_bytes;
    for (size_t row = 0; row < buffer->rows; row++) {
        for (size_t at = 0; at < bytes;) {
            const size_t offset = row * bytes + at;
            const uint64_t poison = lc_word_after(buffer->owner->poison, at);
            const size_t run =
                lc_first_unpainted(actual + offset, bytes - at, poison) / size * size;
            lc_copy(actual + offset, expected + offset, run);
            const size_t same = lc_first_difference(actual + offset + run, expected + offset + run,
                                                    bytes - at - run);
            at += (size_t)lc_max(run + same / size * size, size);
        }
    }
}

LC_RARE static void accept_unwritten_fields(const struct lc_buffer *buffer, uint8_t *actual,
                                            const uint8_t *expected)
{
    for (size_t start = 0; start < lc_packed_bytes(buffer); start += buffer->unit) {
        LC_EACH_FIELD (field, buffer->fields) {
            const size_t size = lc_bytes_of(field->type), first = start + field->offset;
            for (size_t at = first; at < first + field->count * size; at += size)
                if (is_poison(buffer, field->type, actual, at))
                    lc_copy(actual + at, expected + at, size);
        }
    }
}

LC_RARE static void compare_slowly(struct lc_case *c, const struct lc_buffer *buffer,
                                   const uint8_t *expected, bool is_final)
{
    const size_t memory_used = c->memory_used, bytes = lc_packed_bytes(buffer);
    uint8_t *actual = lc_case_memory(c, bytes);
    c->memory_used = memory_used;
    lc_pack(actual, buffer);
    if (!is_final && !lc_holds_input(buffer->owner))
        (buffer->fields ? accept_unwritten_fields : accept_unwritten)(buffer, actual, expected);
    const size_t count =
        lc_first_difference(expected, actual, bytes) < bytes ? buffer->width * buffer->rows : 0;
    const struct lc_comparison found =
        compare_elements(c, buffer->label, tolerant_type(buffer), buffer->fields, expected, actual,
                         count, &buffer->options);

    const struct lc_difference difference = {buffer, expected, 0, lc_tolerance_of(&buffer->options),
                                             found.worst.noise};
    if (found.count > 0)
        lc_raise(c, lc_label_text(buffer->label, NULL), &difference,
                 &(const struct lc_fault){
                     .kind = LC_MISMATCH,
                     .cause = is_poison(buffer, lc_type_at(buffer, found.first), actual,
                                        found.first * lc_bytes_of(buffer->type))
                                  ? LC_ELEMENT_UNWRITTEN
                                  : LC_ELEMENT_DIFFERS,
                     .element = {found.first, found.count}});
    else if (found.first_other_zero && is_final)
        lc_warn(c, lc_label_text(buffer->label, NULL), &difference,
                &(const struct lc_fault){.kind = LC_ZERO_SIGN,
                                         .cause = LC_ELEMENT_DIFFERS,
                                         .element = {found.first_other_zero - 1, 1}});
}

static void compare(struct lc_case *c, const struct lc_buffer *buffer, const uint8_t *expected,
                    bool is_final)
{
    const struct lc_options *options = &buffer->options;
    const bool is_tolerant = options->ulp | lc_bits_of(options->abs) | lc_bits_of(options->snr);
    if (is_tolerant || lc_packed_difference(expected, buffer) < lc_packed_bytes(buffer))
        compare_slowly(c, buffer, expected, is_final);
}

/* Padding may hold anything, so it is stored as zeros. */
LC_RARE static void dump_output(struct lc_case *c, const struct lc_buffer *buffer,
                                const uint8_t *packed)
{
    const size_t bytes = buffer->fields ? lc_packed_bytes(buffer) : 0;
    uint8_t *clean = lc_case_memory(c, bytes);
    lc_paint(clean, bytes, 0);
    for (size_t start = 0; start < bytes; start += buffer->unit)
        LC_EACH_FIELD (field, buffer->fields)
            for (size_t i = 0; i < field->count * lc_bytes_of(field->type); i++)
                clean[start + field->offset + i] |=
                    packed[start + field->offset + i] & (uint8_t)~field->padding;
    lc_describe_values(LC_VALUES_OUT, buffer, bytes ? clean : packed);
}

/* Call 0 stands for the end of the body. */
static void record_checkpoint(struct lc_case *c, uint32_t call, size_t bytes)
{
    struct lc_checkpoint *checkpoint = lc_case_memory(c, sizeof *checkpoint + bytes);
    *checkpoint = (struct lc_checkpoint){.call = call, .bytes = bytes};
    *c->pass.next_checkpoint = checkpoint;
    c->checkpoint_bytes += bytes;
}

static void visit_checkpoint(struct lc_case *c, uint32_t call)
{
    size_t bytes = 0;
    LC_EACH_BUFFER (buffer, c)
        bytes += buffer->role & LC_OUT ? lc_packed_bytes(buffer) : 0;
    if (c->pass.is_first && (call == 0 || c->checkpoint_bytes + bytes <= MAX_CHECKPOINT_BYTES))
        record_checkpoint(c, call, bytes);

    struct lc_checkpoint *checkpoint = *c->pass.next_checkpoint;
    const bool is_due = checkpoint && checkpoint->call == call;
    if (is_due ? checkpoint->bytes != bytes : call == 0)
        lc_out_of_step(c, "lc_call");
    if (!is_due)
        return;
    c->pass.next_checkpoint = &checkpoint->next;

    uint8_t *packed = checkpoint->outputs;
    LC_EACH_BUFFER (buffer, c) {
        if (!(buffer->role & LC_OUT))
            continue;
        if (c->pass.is_first)
            lc_pack(packed, buffer);
        else
            compare(c, buffer, packed, call == 0);
        if (c->pass.is_first && call == 0) {
            note_observation(c, buffer->label, tolerant_type(buffer), &buffer->options,
                             lc_packed_bytes(buffer) == 0);
            if (c->action == LC_ACTION_DUMP)
                dump_output(c, buffer, packed);
        }
        packed += lc_packed_bytes(buffer);
    }
}

LC_HOT_LOOP void lc_observe_between_calls(struct lc_case *c)
{
    visit_checkpoint(c, c->pass.calls);
}

void lc_observe_end_of_pass(struct lc_case *c)
{
    if (c->pass.next_result < c->result_count)
        lc_out_of_step(c, c->results[c->pass.next_result].label.name->text);
    visit_checkpoint(c, 0);
}

LC_RARE static void compare_result(struct lc_case *c, const struct lc_result *result, lc_type type,
                                   uint64_t bits, const struct lc_options *options)
{
    const struct lc_comparison found =
        compare_elements(c, result->label, type, NULL, &result->bits, &bits, 1, options);
    const struct lc_difference difference = {
        .result_type = type, .tolerance = lc_tolerance_of(options), .noise = found.worst.noise};
    const struct lc_fault fault = {.kind = found.count ? LC_MISMATCH : LC_ZERO_SIGN,
                                   .cause = LC_RESULT_DIFFERS,
                                   .value = {result->bits, bits}};
    if (found.count || found.first_other_zero)
        (found.count ? lc_raise : lc_warn)(c, lc_label_text(result->label, NULL), &difference,
                                           &fault);
}

LC_HOT_LOOP void lc_observe_number(struct lc_case *c, const char *name, lc_type own_type,
                                   uint64_t bits, const struct lc_options *options)
{
    /* Integers are widened, so that a size_t or long is the same result on every target. */
    const lc_type type = own_type & LC_FLOAT ? own_type : (own_type & LC_SIGNED) | 8;
    bits = own_type & LC_SIGNED ? (uint64_t)lc_sign_extend(own_type, bits) : bits;

    struct lc_result *result = &c->results[c->pass.next_result];
    if (c->pass.is_first) {
        if (c->result_count == LC_MAX_RESULTS)
            LC_REJECT(c, "results in a case", LC_TOO_MANY, .amount = LC_MAX_RESULTS);
        *result = (struct lc_result){lc_next_label(c, LC_NAMES_RESULT, name), bits};
        c->result_count++;
        note_observation(c, result->label, own_type, options, false);
        if (c->action == LC_ACTION_DUMP)
            lc_describe_result(result->label, type, bits, lc_tolerance_of(options));
    } else if (c->pass.next_result == c->result_count || !lc_label_is(result->label, name)) {
        lc_out_of_step(c, name);
    } else if (bits != result->bits || lc_is_tolerant(lc_tolerance_of(options))) {
        compare_result(c, result, type, bits, options);
    }
    c->pass.next_result++;
}
