/* Looks for proof that the outputs depend on the inputs. Without it, a variant that ignores its
 * inputs would pass. Nearly every kernel gives that proof in its first cases. */
#include "../../model/bytes.h"
#include "driver.h"

/* Runs the reference again on the same draws and other data. The usual comparison then tells
 * whether an output has moved by more than its tolerance. */
static void try_other_inputs(struct lc_case *c)
{
    const uint64_t work = c->work;
    const size_t paged_rows = c->paged_rows;
    c->has_other_inputs = true;
    const enum lc_kind kind = lc_run_pass(c, 0);
    c->has_other_inputs = false;
    if (kind != LC_BAD_SPEC && (kind == LC_PASS || c->fault.cause != LC_PATH_DIFFERS)) {
        c->selection->has_inputs = true;
        c->selection->has_depended |= kind != LC_PASS;
    }
    c->fault.kind = LC_PASS;
    c->work = work;
    c->paged_rows = paged_rows;
}

static bool is_new_value(struct lc_name *name, uint64_t bits)
{
    if (!name->has_value)
        name->first_value = bits;
    name->has_value = true;
    return bits != name->first_value;
}

/* Whether some output has had two values by now. */
static bool has_varied(const struct lc_case *c)
{
    for (size_t i = 0; i < c->result_count; i++)
        if (is_new_value(c->results[i].label.name, c->results[i].bits))
            return true;
    LC_EACH_BUFFER (buffer, c)
        for (size_t i = 0; (buffer->role & LC_OUT) && i < buffer->width * buffer->rows; i++)
            if (is_new_value(
                    buffer->label.name,
                    lc_load(buffer->type, lc_row(buffer, i / buffer->width), i % buffer->width)))
                return true;
    return false;
}

static bool draws_numbers(const struct lc_case *c)
{
    for (const struct lc_draw *draw = c->draws; draw < c->draws + c->draw_count; draw++)
        if ((draw->kind == LC_DRAW_INT || draw->kind == LC_DRAW_REAL) && draw->min != draw->max &&
            !draw->is_pinned)
            return true;
    return false;
}

LC_RARE void lc_test_dependence(struct lc_case *c)
{
    uint32_t roles = 0;
    bool has_data = false, has_edits = false;
    LC_EACH_BUFFER (buffer, c) {
        roles |= buffer->role;
        has_data |= buffer->filled && lc_packed_bytes(buffer) > 0;
        has_edits |= buffer->was_edited;
    }
    /* Where the draws make the input, as when the spec places a string's terminator or passes only
     * numbers, it is enough that the outputs differ between cases. */
    if (has_edits || (!roles && draws_numbers(c))) {
        c->selection->has_inputs = true;
        c->selection->has_depended = has_varied(c);
    }
    if (has_data && !c->selection->has_depended)
        try_other_inputs(c);
}
