#include "explain.h"

#include <inttypes.h>
#include <string.h>

#include "../base/file.h"
#include "../base/process.h"
#include "mismatch.h"

const char *kind_name(enum lc_kind kind)
{
    return lc_kinds[kind].name;
}

const char *type_name(lc_type type)
{
    if (type & LC_BRAIN)
        return "bf16";
    return format("%c%zu",
                  type & LC_FLOAT    ? 'f'
                  : type & LC_SIGNED ? 's'
                                     : 'u',
                  8 * lc_bytes_of(type));
}

const char *element_text(lc_type type, uint64_t bits)
{
    /* Enough digits to tell any two values apart. */
    const int digits = lc_bytes_of(type) == 2 ? 5 : lc_bytes_of(type) == 4 ? 9 : 17;
    if (type & LC_FLOAT)
        return lc_is_nan(type, bits) ? "nan" : format("%.*g", digits, lc_to_double(type, bits));
    return type & LC_SIGNED ? format("%" PRId64, lc_sign_extend(type, bits))
                            : format("%" PRIu64, bits);
}

struct position position_of(const struct buffer *buffer, uint64_t index)
{
    if (!buffer || !buffer->width)
        return (struct position){.index = (int64_t)index, .field = ""};
    const uint64_t unit = width_of_element(buffer->element);
    struct position position = {.has_rows = buffer->stride != 0,
                                .row = (int64_t)(index / buffer->width - buffer->top),
                                .column = (int64_t)(index % buffer->width / unit - buffer->left),
                                .field =
                                    buffer->element ? field_name_at(buffer->element, index) : ""};
    position.index = position.has_rows ? (int64_t)(index / unit) : position.column;
    return position;
}

/* "dst[5]", "m[2].power", or "dst at row 1, column 3". */
static const char *faulty_element(const struct outcome *outcome)
{
    const char *name = outcome->fault.subject;
    const struct position position =
        position_of(find_buffer(outcome, name), outcome->fault.element.index);
    if (position.has_rows)
        return format("%s%s at row %" PRId64 ", column %" PRId64, name, position.field,
                      position.row, position.column);
    return format("%s[%" PRId64 "]%s", name, position.index, position.field);
}

static const char *struct_text(const struct element_type *element, const uint8_t *bytes)
{
    strings fields = {0};
    LC_EACH_FIELD (field, &element->fields) {
        strings numbers = {0};
        for (size_t i = 0; i < field->count; i++)
            PUSH(numbers,
                 element_text(field->type, lc_load_field(field, bytes + field->offset +
                                                                    i * lc_bytes_of(field->type))));
        const char *name = element->field_names.items[field - element->fields.items];
        PUSH(fields, format("%s%s%s", name + (*name == '.'), *name ? "=" : "", join(numbers, ",")));
    }
    return format("{%s}", join(fields, " "));
}

strings element_texts(const struct values *values)
{
    strings texts = {0};
    for (size_t i = 0; i < values->width * values->rows; i += width_of_element(values->element))
        PUSH(texts, values->element
                        ? struct_text(values->element, values->bytes + i)
                        : element_text(values->type, lc_load(values->type, values->bytes, i)));
    return texts;
}

static const char *outside_text(const struct outcome *outcome)
{
    const struct lc_fault *fault = &outcome->fault;
    const struct buffer *buffer = find_buffer(outcome, fault->subject);
    const struct lc_kind_traits *kind = &lc_kinds[fault->kind];
    return format("%s %s %s of %s%s", kind->is_write ? "wrote" : "read",
                  plural(fault->outside.bytes, "byte"),
                  kind->is_before ? "before the start" : "past the end",
                  buffer && buffer->stride
                      ? format("row %" PRId64 " of ", (int64_t)(fault->outside.row - buffer->top))
                      : "",
                  fault->subject);
}

static const char *address_text(const struct lc_fault *fault)
{
    if (fault->kind == LC_MISALIGNED)
        return "made an access that needs more alignment than the spec promises";
    return format("%s 0x%" PRIx64 ", which is in no buffer",
                  fault->address == fault->pc ? "jumped to" : "touched the address",
                  fault->address);
}

static const char *flags_text(uint64_t flags)
{
    strings names = {0};
    if (flags & LC_FP_INVALID)
        PUSH(names, "invalid");
    if (flags & LC_FP_DIVIDE)
        PUSH(names, "divide-by-zero");
    if (flags & LC_FP_OVERFLOW)
        PUSH(names, "overflow");
    return format("raised %s, which the reference does not", join(names, " and "));
}

/* What to add to "differs" where there is a tolerance. */
static const char *excess_text(const struct outcome *outcome)
{
    struct mismatch mismatch;
    return outcome->fault.kind != LC_ZERO_SIGN && read_mismatch(outcome, &mismatch) &&
                   mismatch.has_margin
               ? format(" by %s", margin_text(mismatch.margin))
               : "";
}

static const char *exit_text(const struct outcome *outcome)
{
    const char *how = wait_status_text((int)outcome->fault.wait_status);
    how = equal(outcome->left_by, "abort") ? "aborted"
          : outcome->left_by               ? how
                                           : format("the program %s", how);
    return outcome->last_words ? format("%s, after printing: %s", how, outcome->last_words) : how;
}

const char *fault_text(const struct outcome *outcome)
{
    const struct lc_fault *fault = &outcome->fault;
    const char *others =
        fault->element.count > 1
            ? format("; %" PRIu64 " elements %s in all", fault->element.count,
                     lc_is_tolerant(outcome->tolerance) ? "are too far off" : "differ")
            : "";
    const char *differs = fault->kind == LC_ZERO_SIGN ? "is a zero of the other sign"
                          : fault->kind == LC_FLUSH_TO_ZERO
                              ? "differs when the caller flushes subnormals"
                              : "differs";
    switch (fault->cause) {
    case LC_ELEMENT_DIFFERS:
        return format("%s %s%s%s", faulty_element(outcome), differs, excess_text(outcome), others);
    case LC_ELEMENT_UNWRITTEN:
        return format("%s was never written%s", faulty_element(outcome), others);
    case LC_RESULT_DIFFERS:
        return format("the result '%s' %s%s", fault->subject, differs, excess_text(outcome));
    case LC_PATH_DIFFERS:
        return format("the spec took another path than with the reference, at '%s'",
                      fault->subject);
    case LC_OUTSIDE:
        return outside_text(outcome);
    case LC_ELEMENT_CHANGED:
        return format("wrote to the input %s", faulty_element(outcome));
    case LC_REGISTER:
        return format("%s was not preserved: 0x%" PRIx64 " before the call, 0x%" PRIx64 " after",
                      fault->subject, fault->value.expected, fault->value.actual);
    case LC_ABOVE_ARGUMENTS:
        return format("wrote to the caller's frame, %s above its arguments",
                      plural(fault->outside.bytes, "byte"));
    case LC_ADDRESS:
        return address_text(fault);
    case LC_STACK_OVERFLOW:
        return format("overflowed the stack of %d KiB", LC_STACK_BYTES >> 10);
    case LC_TRAP:
        return "hit a trap or breakpoint";
    case LC_EXITED:
        return exit_text(outcome);
    case LC_NOT_AS_REQUIRED:
        return format("lc_require(%s) does not hold", fault->subject);
    case LC_STATIC_OVERRUN:
        return "wrote outside its static memory";
    case LC_STATIC_CHANGED:
        return "changed static memory, so two threads would collide";
    case LC_SME_STATE:
        return (fault->value.expected ^ fault->value.actual) & 1
                   ? "returned in another streaming mode than it was called in"
                   : "returned with ZA turned on or off";
    case LC_ZA_NOT_SAVED:
        return "took its caller's dormant ZA without the lazy save";
    case LC_BLOCK_LEFT_OPEN:
        return "returned inside a VPT block, so its caller's next vector instruction is predicated";
    case LC_NOT_EXTENDED:
        return format("returned its narrow result as 0x%" PRIx64 " in r0; callers rely on it being "
                      "extended to a word, 0x%" PRIx64,
                      fault->value.actual, fault->value.expected);
    case LC_FLAGS_RAISED:
        return flags_text(fault->fp_flags);
    case LC_AUDITED:
        return outcome->message;
    case LC_GARBLED:
        return "damaged the harness's own memory";
    case LC_TIMED_OUT:
        return format("did not return within %g s", (double)fault->milliseconds / 1000);
    default:
        return "ran an instruction that this target's CPU lacks, or that its mode forbids";
    }
}

static const char *range_text(const struct lc_fault *fault)
{
    const bool is_real =
        fault->cause == LC_SETTING_OUT_OF_REAL_RANGE || fault->cause == LC_EMPTY_REAL_RANGE;
    const lc_type type = (is_real                                        ? LC_FLOAT
                          : fault->cause == LC_SETTING_OUT_OF_SIZE_RANGE ? 0
                                                                         : LC_SIGNED) |
                         8;
    return format("%s..%s", element_text(type, fault->range.min),
                  element_text(type, fault->range.max));
}

static const char *mistake_text(const struct lc_fault *fault)
{
    const char *name = fault->subject;
    switch (fault->cause) {
    case LC_ASSUMED_AWAY:
        return "lc_assume drops nearly every case; draw values that fit, such as 4 * lc_size(...)";
    case LC_SETTING_OUT_OF_RANGE:
    case LC_SETTING_OUT_OF_SIZE_RANGE:
    case LC_SETTING_OUT_OF_REAL_RANGE:
        return format("the value set for '%s' is outside its range, %s", name, range_text(fault));
    case LC_SETTING_NOT_LISTED:
        return format("the value set for '%s' is not one that its lc_pick lists", name);
    case LC_SETTING_NOT_WHOLE:
        return format("the value set for '%s' must be a whole number", name);
    case LC_EMPTY_RANGE:
    case LC_EMPTY_REAL_RANGE:
        return format("the range of '%s' is empty: %s; the minimum comes first", name,
                      range_text(fault));
    case LC_EMPTY_ELEMENT_RANGE:
        return format("the range of the elements of '%s' is empty; check .min and .max", name);
    case LC_BUFFER_TOO_LARGE:
        return format("the buffer '%s' is too large: %" PRId64
                      " elements in %s exceed the limit of "
                      "%d MiB; lower the maximum of its size",
                      name, (int64_t)fault->shape.width, plural(fault->shape.rows, "row"),
                      LC_MAX_BUFFER_BYTES >> 20);
    case LC_CASE_TOO_LARGE:
        return format("the buffers of one case are too large: together they exceed the limit of %d "
                      "MiB; lower the maximum of a size",
                      LC_MAX_CASE_BYTES >> 20);
    case LC_NO_MEMORY:
        return format("the system refused %" PRIu64
                      " MiB of address space; raise the memory cap, such as 'ulimit -v'",
                      (fault->amount >> 20) + 1);
    case LC_TOO_MANY:
        return format("there are more than the limit of %" PRIu64 " %s", fault->amount, name);
    case LC_BAD_NAME:
        return format("the name '%s' must have 1 to %d bytes", name, LC_MAX_NAME);
    case LC_BAD_ALIGN:
        return format("the .align of '%s' is %" PRIu64 ", not a power of two up to %d", name,
                      fault->amount, LC_MAX_ALIGN);
    case LC_BAD_SLACK:
        return format("the .overread, .underread or .overwrite of '%s' is above the limit of %d",
                      name, LC_MAX_SLACK);
    case LC_NOT_NUMBERS:
        return format("the elements of '%s' have no field for its options: a range needs a number, "
                      "and a tolerance a floating one; a union or a pointer is only bytes, and so "
                      "is a struct past "
                      "the limit of %d fields",
                      name, LC_MAX_FIELDS);
    case LC_BAD_SECRET:
        return format("'%s' is no input, so .secret cannot be checked on it; mark the lc_in or "
                      "lc_inout that the spec makes it from",
                      name);
    case LC_BAD_STRIDE:
        return format("the stride %" PRId64 " does not suit the width or alignment of '%s'",
                      fault->stride, name);
    case LC_NO_STRIDE:
        return format("'%s' needs both .rows and one of .stride and .fixed_stride, or none of them "
                      "and no border above or below",
                      name);
    case LC_UNKNOWN_ALIAS:
        return format(".alias names '%s', but no buffer is called that", name);
    case LC_OBSERVES_IN_VAIN:
        return *name ? format("the spec observes nothing, since no value could exceed the "
                              "tolerance of '%s'; narrow it",
                              name)
                     : "every output is empty in these cases, so nothing was compared; allow "
                       "larger sizes with --set, or more --cases";
    case LC_NEVER_CALLS:
        return "the spec never calls the kernel; add lc_call(...)";
    default:
        return "the spec observes nothing; add lc_out, lc_inout or lc_result";
    }
}

void require_observation(struct outcome *outcome, bool is_single)
{
    if (outcome->has_called &&
        (is_single ? outcome->has_output && (outcome->has_observed || !outcome->vacuous.count)
                   : outcome->has_observed))
        return;
    outcome->fault = (struct lc_fault){.kind = LC_BAD_SPEC,
                                       .cause = !outcome->has_called  ? LC_NEVER_CALLS
                                                : outcome->has_output ? LC_OBSERVES_IN_VAIN
                                                                      : LC_OBSERVES_NOTHING};
    lc_set_subject(&outcome->fault, outcome->vacuous.count ? outcome->vacuous.items[0] : "");
}

const char *error_in(const struct kernel *kernel, const struct outcome *outcome)
{
    if (outcome->fault.kind == LC_NOT_RUN)
        return outcome->message;
    if (outcome->fault.kind != LC_BAD_SPEC && outcome->fault.kind != LC_DROPPED)
        return NULL;
    return format("%s:%d: %s: %s", shown_path(kernel->file), kernel->line, kernel->name,
                  mistake_text(&outcome->fault));
}

bool has_fault_in(const struct outcome *outcome, uint32_t function)
{
    const enum lc_kind kind = outcome->fault.kind;
    return kind != LC_PASS && kind != LC_NOT_RUN && kind != LC_BAD_SPEC && kind != LC_DROPPED &&
           outcome->fault.function == function;
}
