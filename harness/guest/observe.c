#include "observe.h"

#include "buffer.h"
#include "bytes.h"
#include "case.h"
#include "narrate.h"

enum { MAX_CHECKPOINT_BYTES = 16 << 20 };

/* The outputs as the reference had left them before some call, packed one after another. */
struct checkpoint {
    struct checkpoint *next;
    uint32_t call;
    size_t bytes;
    uint8_t outputs[];
};

static struct checkpoint *first_checkpoint, **checkpoint_cursor;
static size_t checkpoint_bytes;

static struct result {
    struct lc_label label;
    uint64_t bits;
} results[LC_MAX_RESULTS];
static size_t result_count, result_cursor;

void lc_observe_begin_pass(void)
{
    if (lc_case.is_first_pass) {
        first_checkpoint = NULL;
        checkpoint_bytes = 0;
        result_count = 0;
    }
    checkpoint_cursor = &first_checkpoint;
    result_cursor = 0;
}

static struct lc_tolerance tolerance_of(const struct lc_options *options)
{
    return (struct lc_tolerance){options->ulp, options->abs};
}

static bool is_still_poison(const struct lc_buffer *buffer, size_t column, uint64_t actual)
{
    const struct lc_buffer *owner = buffer->owner;
    const size_t shift = column * lc_bytes_of(buffer->type) % 8 * 8;
    return !owner->filled && actual == (owner->poison >> shift & lc_all_bits(buffer->type));
}

static void compare(struct lc_buffer *buffer, const uint8_t *expected, bool is_final)
{
    const size_t start = lc_packed_difference(expected, buffer);
    if (start == lc_packed_bytes(buffer))
        return;
    struct lc_fault fault = {.kind = LC_MISMATCH, .buffer = buffer};
    for (size_t row = start / buffer->row_bytes; row < buffer->rows; row++) {
        for (size_t column = 0; column < buffer->width; column++) {
            const size_t index = row * buffer->width + column;
            const uint64_t actual = lc_load(buffer->type, lc_row(buffer, row), column);
            if (lc_matches(buffer->type, lc_load(buffer->type, expected, index), actual,
                           tolerance_of(&buffer->options)))
                continue;
            const bool is_unwritten = is_still_poison(buffer, column, actual);
            if ((is_final || !is_unwritten) && fault.b++ == 0) {
                fault.a = index;
                fault.cause = is_unwritten ? LC_ELEMENT_UNWRITTEN : LC_ELEMENT_DIFFERS;
            }
        }
    }
    if (fault.b > 0) {
        buffer->expected = expected;
        fault.subject = lc_label_text(buffer->label, NULL);
        lc_fail(fault);
    }
}

/* Call 0 stands for the end of the body. */
static void record_checkpoint(uint32_t call, size_t bytes)
{
    struct checkpoint *checkpoint = lc_case_memory(sizeof *checkpoint + bytes);
    *checkpoint = (struct checkpoint){.call = call, .bytes = bytes};
    *checkpoint_cursor = checkpoint;
    checkpoint_bytes += bytes;
}

static void visit_checkpoint(uint32_t call)
{
    size_t bytes = 0;
    for (size_t i = 0; i < lc_buffer_count; i++)
        bytes += lc_buffers[i].role & LC_OUT ? lc_packed_bytes(&lc_buffers[i]) : 0;
    if (lc_case.is_first_pass && (call == 0 || checkpoint_bytes + bytes <= MAX_CHECKPOINT_BYTES))
        record_checkpoint(call, bytes);
    lc_case.has_observed |= bytes > 0;

    struct checkpoint *checkpoint = *checkpoint_cursor;
    const bool is_due = checkpoint && checkpoint->call == call;
    if (is_due ? checkpoint->bytes != bytes : call == 0)
        lc_out_of_step("lc_call");
    if (!is_due)
        return;
    checkpoint_cursor = &checkpoint->next;

    uint8_t *packed = checkpoint->outputs;
    for (struct lc_buffer *buffer = lc_buffers; buffer < lc_buffers + lc_buffer_count; buffer++) {
        if (!(buffer->role & LC_OUT))
            continue;
        if (lc_case.is_first_pass)
            lc_pack(packed, buffer);
        else
            compare(buffer, packed, call == 0);
        if (lc_case.is_first_pass && call == 0 && lc_case.action == LC_ACTION_DUMP)
            lc_narrate_values(LC_VALUES_OUT, buffer, packed);
        packed += lc_packed_bytes(buffer);
    }
}

void lc_observe_between_calls(void)
{
    visit_checkpoint(lc_case.calls);
}

void lc_observe_end_pass(void)
{
    if (result_cursor < result_count)
        lc_out_of_step(results[result_cursor].label.text);
    visit_checkpoint(0);
}

static void observe_number(const char *name, lc_type type, uint64_t bits,
                           const struct lc_options *options)
{
    struct result *result = &results[result_cursor];
    if (lc_case.is_first_pass) {
        if (result_count == LC_MAX_RESULTS)
            lc_reject_spec(LC_TOO_MANY, "results in a case", LC_MAX_RESULTS, 0);
        *result = (struct result){lc_next_label(LC_NAMES_RESULT, name), bits};
        result_count++;
        if (lc_case.action == LC_ACTION_DUMP)
            lc_narrate_result(result->label, type, bits, tolerance_of(options));
    } else if (result_cursor == result_count || !lc_label_is(result->label, name)) {
        lc_out_of_step(name);
    } else if (!lc_matches(type, result->bits, bits, tolerance_of(options))) {
        lc_fail((struct lc_fault){.kind = LC_MISMATCH,
                                  .cause = LC_RESULT_DIFFERS,
                                  .subject = lc_label_text(result->label, NULL),
                                  .a = result->bits,
                                  .b = bits,
                                  .result_type = type});
    }
    result_cursor++;
    lc_case.has_observed = true;
}

/* Addresses differ between targets, so a pointer counts as a buffer's number (0 for NULL, -1 for
 * none) and a distance in elements. */
static void observe_pointer(const char *name, uintptr_t address, const struct lc_options *options)
{
    int64_t number = address ? -1 : 0, distance = 0;
    for (size_t i = 0; i < lc_buffer_count && number < 0; i++) {
        const struct lc_buffer *buffer = &lc_buffers[i];
        if (lc_arena_is_near(buffer->window, address)) {
            number = (int64_t)i + 1;
            distance = (intptr_t)(address - (uintptr_t)buffer->first_row) / (intptr_t)buffer->unit;
        }
    }
    observe_number(name, LC_SIGNED | 8, (uint64_t)distance, options);
    const struct lc_label label = {.text = results[result_cursor - 1].label.text};
    observe_number(lc_label_text(label, "buffer"), LC_SIGNED | 8, (uint64_t)number, options);
    if (number < 0 && lc_case.action != LC_ACTION_DUMP)
        observe_number(name, 8, address, options);
}

void lc_observe(const char *name, lc_type type, const void *value, const struct lc_options *options)
{
    if (type == LC_POINTER) {
        observe_pointer(name, (uintptr_t)lc_load(sizeof(void *), value, 0), options);
        return;
    }
    /* Integers are widened, so that a size_t or long is the same result on every target. */
    const uint64_t bits = lc_load(type, value, 0);
    if (type & LC_FLOAT)
        observe_number(name, type, bits, options);
    else if (type & LC_SIGNED)
        observe_number(name, LC_SIGNED | 8, (uint64_t)lc_sign_extend(type, bits), options);
    else
        observe_number(name, 8, bits, options);
}
