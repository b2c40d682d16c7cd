#include "watch.h"

#include <string.h>

#include "../generate/fill.h"
#include "../guest/platform.h"
#include "../guest/state/case.h"
#include "../model/bytes.h"
#include "../model/hash.h"

/* Each region has its data in the first half of a slot, and their events in the second. QEMU's TLB
 * is slow when busy pages lie a power of two apart, so both are shifted. */
enum {
    SLOT_BYTES = 4 << 20,
    REGION_BYTES = SLOT_BYTES / 2 - (20 << 10),
    BYTES_BEFORE = 256 << 10,
    SHIFT_BYTES = 4 << 10,
    CHUNK_BYTES = 256
};

struct lc_watch lc_watch;
static uint8_t *slots;

void lc_open_region(uint32_t index, struct lc_probe_region given)
{
    if (!slots) {
        slots = lc_reserve(lc_current, (size_t)LC_MAX_PROBE_ITEMS * SLOT_BYTES);
        lc_platform_protect(slots, (size_t)LC_MAX_PROBE_ITEMS * SLOT_BYTES, LC_READ_WRITE);
    }
    uint8_t *origin = slots + (size_t)index * (SLOT_BYTES + SHIFT_BYTES) + BYTES_BEFORE;
    lc_watch.regions[index] =
        (struct lc_region){.given = given, .origin = origin, .events = origin + REGION_BYTES};
    lc_make_range(&lc_watch.regions[index].range, given.type,
                  &(const struct lc_options){
                      .min = given.min, .max = given.max, .normal = given.type & LC_FLOAT});
}

static void fill_chunk(struct lc_region *region, int32_t at)
{
    const struct lc_probe_region *given = &region->given;
    const uint32_t seed = lc_mix(lc_watch.request->seed, (uint32_t)(region - lc_watch.regions));
    struct lc_data data = {.pattern = (enum lc_pattern)given->pattern,
                           .seed = given->pattern == LC_DATA_CONSTANT ? seed & ~1U
                                                                      : lc_mix(seed, (uint32_t)at)};
    data.range = region->range;
    lc_fill(region->origin + at, CHUNK_BYTES / lc_bytes_of(given->type), &data);
    lc_paint(region->events + at, CHUNK_BYTES, 0);
}

__attribute__((noinline)) void lc_fill_region(struct lc_region *region, int32_t start, int32_t end)
{
    if (region->start == region->end)
        region->start = region->end = start & -CHUNK_BYTES;
    for (; region->start > start; region->start -= CHUNK_BYTES)
        fill_chunk(region, region->start - CHUNK_BYTES);
    for (; region->end < end; region->end += CHUNK_BYTES)
        fill_chunk(region, region->end);
}

static void give_up(bool is_stray)
{
    lc_watch.reply.end = is_stray ? LC_PROBE_STRAYED : LC_PROBE_TOO_LONG;
    lc_watch.give_up();
}

/* `width` is that of the instruction, or 1 for a copy. */
static inline __attribute__((always_inline)) void note_access(const void *address, size_t bytes,
                                                              uint32_t width, bool is_write)
{
    const uintptr_t place = (uintptr_t)address - (uintptr_t)slots, offset = place % SLOT_BYTES;
    if (place >= (uintptr_t)LC_MAX_PROBE_ITEMS * SLOT_BYTES || !lc_watch.write_event || bytes == 0)
        return;
    if (place / SLOT_BYTES >= lc_watch.request->region_count || bytes > REGION_BYTES ||
        offset + bytes > REGION_BYTES)
        give_up(true);
    struct lc_region *region = &lc_watch.regions[place / SLOT_BYTES];
    const int32_t start = (int32_t)((const uint8_t *)address - region->origin),
                  end = start + (int32_t)bytes;
    if (start < region->start || end > region->end)
        lc_fill_region(region, start, end);
    region->widest |= width;
    region->misalignment |= (uint32_t)start % width;
    for (uint8_t *events = region->events + start; bytes > 0; bytes--, events++)
        *events |= is_write                                      ? lc_watch.write_event
                   : *events & (LC_WRITTEN | LC_WRITTEN_BY_INIT) ? LC_READ_LATER
                                                                 : LC_READ_FIRST;
}

// NOLINTBEGIN(bugprone-reserved-identifier,misc-use-internal-linkage)
#define HOOK(name, parameters, body) \
    void name parameters;            \
    void name parameters             \
    {                                \
        body;                        \
    }
#define ACCESS_HOOKS(width)                                                    \
    HOOK(__tsan_read##width, (void *at), note_access(at, width, width, false)) \
    HOOK(__tsan_write##width, (void *at), note_access(at, width, width, true))
#define UNDEFINED_HOOK(name, bit) \
    HOOK(__ubsan_handle_##name, (void), lc_watch.reply.undefined |= (bit))

ACCESS_HOOKS(1)
ACCESS_HOOKS(2)
ACCESS_HOOKS(4)
ACCESS_HOOKS(8)
ACCESS_HOOKS(16)
HOOK(__tsan_read_range, (const void *at, size_t bytes), note_access(at, bytes, 1, false))
HOOK(__tsan_write_range, (void *at, size_t bytes), note_access(at, bytes, 1, true))
HOOK(__tsan_init, (void), )
HOOK(__tsan_vptr_update, (void), )
UNDEFINED_HOOK(shift_out_of_bounds, LC_BAD_SHIFT)
UNDEFINED_HOOK(divrem_overflow, LC_BAD_DIVISOR)
UNDEFINED_HOOK(float_cast_overflow, LC_BAD_FLOAT)
UNDEFINED_HOOK(add_overflow, LC_OVERFLOW)
UNDEFINED_HOOK(sub_overflow, LC_OVERFLOW)
UNDEFINED_HOOK(mul_overflow, LC_OVERFLOW)
UNDEFINED_HOOK(negate_overflow, LC_OVERFLOW)
UNDEFINED_HOOK(out_of_bounds, LC_BAD_INDEX)

/* Counting steps finds a hang at once, and at the same point on every machine. */
HOOK(__sanitizer_cov_trace_pc, (void), lc_watch.reply.steps++;
     if (lc_watch.write_event && lc_watch.reply.steps > lc_watch.request->most_steps)
         give_up(false))

void *lc_watched_memmove(void *to, const void *from, size_t bytes)
{
    __tsan_read_range(from, bytes);
    __tsan_write_range(to, bytes);
    return memmove(to, from, bytes);
}

void *lc_watched_memcpy(void *to, const void *from, size_t bytes)
{
    return lc_watched_memmove(to, from, bytes);
}

void *lc_watched_memset(void *to, int value, size_t bytes)
{
    __tsan_write_range(to, bytes);
    return memset(to, value, bytes);
}

int lc_watched_memcmp(const void *a, const void *b, size_t bytes)
{
    __tsan_read_range(a, bytes);
    __tsan_read_range(b, bytes);
    return memcmp(a, b, bytes);
}

void *lc_watched_memchr(const void *in, int value, size_t bytes)
{
    __tsan_read_range(in, bytes);
    return memchr(in, value, bytes);
}
// NOLINTEND(bugprone-reserved-identifier,misc-use-internal-linkage)
