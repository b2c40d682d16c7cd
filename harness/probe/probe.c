#include "probe.h"

#include "../guest/state/channel.h"
#include "../guest/state/name.h"
#include "../guest/state/setting.h"
#include "../model/bytes.h"
#include "../model/hash.h"
#include "watch.h"

/* Also clears the flags for an invalid operation, a division by zero and an overflow, and returns
 * whether any was set. FPSCR has these bits where FPCR and FPSR do. */
static bool set_rounding(uintptr_t mode)
{
    enum { MODE_SHIFT = 22, FLAGS = 7 };
    const uintptr_t control = mode << MODE_SHIFT;
    uintptr_t status = 0;
#if defined __aarch64__
    __asm__ volatile("mrs %0, fpsr; msr fpsr, xzr; msr fpcr, %1"
                     : "=&r"(status)
                     : "r"(control)
                     : "memory");
#elif defined __ARM_FP
    __asm__ volatile("vmrs %0, fpscr" : "=r"(status) : : "memory");
    __asm__ volatile("vmsr fpscr, %0"
                     :
                     : "r"((status & ~(uintptr_t)(3 << MODE_SHIFT | FLAGS)) | control)
                     : "memory");
#else
    (void)control;
#endif
    return status & FLAGS;
}

static void send_bytes(const char *name, const void *bytes, size_t count)
{
    struct lc_writer *record =
        LC_OPEN(values, .which = LC_VALUES_OUT, .type = 1, .width = count, .rows = 1);
    lc_put_text(record, name);
    lc_put_bytes(record, bytes, count);
    lc_send_record(record);
}

/* A row may start a little to the left of the pointer's column. */
static void add_to_block(struct lc_probe_use *use, int32_t at, int32_t pitch)
{
    enum { ROWS_BEFORE = 1024 }; /* to divide a positive number */
    const int32_t row = (at + pitch / 4 + ROWS_BEFORE * pitch) / pitch - ROWS_BEFORE,
                  column = at - row * pitch;
    const bool is_first = use->touched == 0;
    use->top = is_first ? row : use->top;
    use->bottom = row + 1;
    use->left = is_first || column < use->left ? column : use->left;
    use->right = is_first || column >= use->right ? column + 1 : use->right;
}

LC_HOT_LOOP static struct lc_probe_use use_of(const struct lc_region *region)
{
    const uint32_t widest = region->widest ? 1U << (31 - __builtin_clz(region->widest)) : 1;
    struct lc_probe_use use = {.alignment = region->misalignment ? 1 : widest};
    for (int32_t at = region->start; at < region->end; at++) {
        if (at % 8 == 0 && !LC_WORD_AT(region->events + at))
            at += 7;
        const uint8_t events = region->events[at];
        if (!events)
            continue;
        if (region->given.pitch)
            add_to_block(&use, at, (int32_t)region->given.pitch);
        use.start = use.touched ? use.start : at;
        use.end = at + 1;
        use.touched++;
        use.events |= events;
        if (events & LC_WRITTEN) {
            use.written++;
            use.hash = use.hash * 31 + region->origin[at];
        }
    }
    return use;
}

/* Elements at even distances among those that were written. */
static void send_samples(const struct lc_region *region, struct lc_probe_use *use)
{
    static uint8_t samples[LC_PROBE_SAMPLES * LC_MAX_SAMPLED_BYTES];
    const uint32_t unit = region->given.unit,
                   step = (use->written / unit / LC_PROBE_SAMPLES + 1) | 1;
    uint32_t seen = 0;
    for (int32_t at = (use->end - 1) / (int32_t)unit * (int32_t)unit;
         at >= use->start && use->samples < LC_PROBE_SAMPLES; at -= (int32_t)unit) {
        const bool is_written = region->events[at] & LC_WRITTEN;
        if (is_written && seen % step == 0)
            lc_copy(samples + (size_t)use->samples++ * unit, region->origin + at, unit);
        seen += is_written;
    }
    send_bytes("samples", samples, (size_t)use->samples * unit);
}

static void send_reply(void)
{
    static struct lc_probe_use uses[LC_MAX_PROBE_ITEMS];
    lc_watch.write_event = 0;
    lc_watch.reply.undefined |= set_rounding(LC_TO_NEAREST) ? LC_BAD_FLOAT : 0;
    const uint32_t count =
        lc_watch.reply.end == LC_PROBE_RETURNED ? lc_watch.request->region_count : 0;
    lc_hold_records(true);
    send_bytes("reply", &lc_watch.reply, sizeof lc_watch.reply);
    for (uint32_t i = 0; i < count; i++) {
        const struct lc_region *region = &lc_watch.regions[i];
        uses[i] = use_of(region);
        if (region->given.unit)
            send_samples(region, &uses[i]);
        else if (region->given.pattern == LC_DATA_ZERO && uses[i].end > 0 && uses[i].start >= 0)
            send_bytes("events", region->events,
                       (size_t)lc_min((uint64_t)uses[i].end, LC_PROBE_MAPPED_BYTES));
        else
            send_bytes("nothing", NULL, 0);
    }
    send_bytes("uses", uses, count * sizeof *uses);
}

static void abandon_probe(void)
{
    send_reply();
    LC_FAIL(lc_current, "", .kind = LC_CRASH, .cause = LC_TRAP);
}

/* Stores the fields, and gives each argument its word. */
static void place_values(const struct lc_probe_value *values, uint32_t count,
                         union lc_word_of_call *words)
{
    for (uint32_t i = 0; i < count; i++) {
        const struct lc_probe_value *value = &values[i];
        words[i].integer = (int64_t)value->bits;
        if (value->pointee >= 0)
            words[i].pointer = lc_watch.regions[value->pointee].origin;
        if (value->holder < 0)
            continue;
        struct lc_region *holder = &lc_watch.regions[value->holder];
        lc_fill_region(holder, 0, (int32_t)(value->offset + value->bytes));
        lc_copy(holder->origin + value->offset, (const uint8_t *)&words[i], value->bytes);
    }
}

/* It runs in the variant's pass, where the host can say that a crash is known. The guest then
 * survives one, and the host sees no reply. */
void lc_run_probe(lc_thunk *const *thunks)
{
    static union lc_word_of_call words[4 * LC_MAX_PROBE_ITEMS];
    struct lc_case *c = lc_current;
    if (c->pass.is_first)
        return;
    const struct lc_probe *request =
        (const void *)lc_setting_for_data(c, lc_next_label(c, LC_NAMES_BUFFER, "request"))->data;
    const struct lc_probe_call *calls = (const void *)(request + 1);
    const struct lc_probe_region *regions = (const void *)(calls + request->call_count);
    lc_watch.request = request;
    lc_watch.reply = (struct lc_probe_reply){0};
    lc_watch.give_up = abandon_probe;
    for (uint32_t i = 0; i < request->region_count; i++) {
        lc_open_region(i, regions[i]);
        if (regions[i].pattern == LC_DATA_ZERO)
            lc_fill_region(&lc_watch.regions[i], 0, LC_PROBE_MAPPED_BYTES);
    }
    place_values((const void *)(regions + request->region_count), request->value_count, words);

    c->pass.in_call = true;
    for (uint32_t i = 0; i < request->call_count; i++) {
        lc_watch.reply.init_results |= (uint8_t)lc_watch.reply.result;
        lc_watch.reply.result = 0;
        lc_watch.write_event = i + 1 < request->call_count ? LC_WRITTEN_BY_INIT : LC_WRITTEN;
        set_rounding(request->rounding);
        thunks[calls[i].thunk](words + calls[i].first_value, &lc_watch.reply.result);
    }
    c->pass.in_call = false;
    lc_watch.reply.end = LC_PROBE_RETURNED;
    send_reply();
}
