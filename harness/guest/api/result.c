/* lc_result and lc_require. */
#include "../checks/observe.h"
#include "../memory/arena.h"
#include "../state/name.h"

/* Addresses differ between targets, so a pointer counts as a buffer's number (0 for NULL, -1 for
 * none) and a distance in elements. */
static void observe_pointer(struct lc_case *c, const char *name, uintptr_t address,
                            const struct lc_options *options)
{
    int64_t number = address ? -1 : 0, distance = 0;
    LC_EACH_BUFFER (buffer, c) {
        if (number < 0 && lc_arena_is_near(buffer->window, address)) {
            number = buffer - c->buffers + 1;
            distance =
                (intptr_t)(address - (uintptr_t)lc_block_of(buffer)) / (intptr_t)buffer->unit;
        }
    }
    lc_observe_number(c, name, LC_SIGNED | 8, (uint64_t)distance, options);
    const struct lc_label label = {.name = c->results[c->pass.next_result - 1].label.name};
    lc_observe_number(c, lc_label_text(label, "buffer"), LC_SIGNED | 8, (uint64_t)number, options);
    if (number < 0 && c->action != LC_ACTION_DUMP)
        lc_observe_number(c, name, 8, address, options);
}

void lc_observe(const char *name, lc_type type, const void *value, const struct lc_options *options)
{
    struct lc_case *c = lc_current;
    if (options->secret)
        LC_REJECT(c, name, LC_BAD_SECRET);
    if (type == LC_POINTER) {
        observe_pointer(c, name, (uintptr_t)lc_load(sizeof(void *), value, 0), options);
        return;
    }
    lc_observe_number(c, name, type, lc_load(type, value, 0), options);
}

void lc_require_that(bool condition, const char *text)
{
    struct lc_case *c = lc_current;
    /* A condition may well hold whatever the inputs are. */
    c->selection->has_output = c->selection->has_observed = c->selection->has_depended = true;
    if (!condition)
        LC_RAISE(c, text, .kind = LC_MISMATCH, .cause = LC_NOT_AS_REQUIRED);
}
