#include "statics.h"

#include "../../model/bytes.h"
#include "../platform.h"

/* From targets/statics. */
extern uint8_t lc_data_begin[], lc_data_end[], lc_bss_begin[], lc_bss_end[];

/* Small static memory is watched in every case, and larger in the first and then now and then. */
enum { ALWAYS_WATCHED_BYTES = 256, WATCH_PERIOD = 32, WATCHED_CALLS = 8 };
enum { MAX_WATCHED_BYTES = 16 << 20, FENCE_BYTES = 32 };

static const uint64_t fence_canary = UINT64_C(0xd6e8feb86659fd93);
static const struct section {
    uint8_t *begin, *end;
} sections[LC_STATIC_SECTIONS] = {{lc_data_begin, lc_data_end}, {lc_bss_begin, lc_bss_end}};

static size_t size_of(const struct section *section)
{
    return (uintptr_t)section->end - (uintptr_t)section->begin;
}

static uint8_t *fence_of(const struct section *section, bool is_after)
{
    return is_after ? section->end : (uint8_t *)((uintptr_t)section->begin - FENCE_BYTES);
}

LC_RARE void lc_paint_fences(void)
{
    for (size_t i = 0; i < 2 * LC_STATIC_SECTIONS; i++)
        lc_paint(fence_of(&sections[i / 2], i % 2), FENCE_BYTES, fence_canary);
}

static void check_fences(struct lc_case *c)
{
    uint64_t changed = 0;
#pragma GCC unroll 16
    for (size_t i = 0; i < 2 * LC_STATIC_SECTIONS * FENCE_BYTES; i += 8) {
        const size_t fence = i / FENCE_BYTES;
        changed |=
            LC_WORD_AT(fence_of(&sections[fence / 2], fence % 2) + i % FENCE_BYTES) ^ fence_canary;
    }
    if (changed) {
        lc_paint_fences();
        LC_RAISE(c, "", .kind = LC_CRASH, .cause = LC_STATIC_OVERRUN);
    }
}

void lc_note_statics(struct lc_case *c)
{
    const size_t bytes = size_of(&sections[0]) + size_of(&sections[1]);
    const uint32_t serial = c->plan->serial;
    c->pass.has_noted_statics =
        bytes > 0 && bytes <= MAX_WATCHED_BYTES && c->pass.calls <= WATCHED_CALLS &&
        lc_is_watched(c, LC_STATIC_STATE) &&
        (bytes <= ALWAYS_WATCHED_BYTES || serial < WATCH_PERIOD || serial % WATCH_PERIOD == 0);
    if (!c->pass.has_noted_statics)
        return;
    if (!c->statics)
        c->statics = lc_case_memory(c, bytes);
    lc_copy(c->statics, sections[0].begin, size_of(&sections[0]));
    lc_copy(c->statics + size_of(&sections[0]), sections[1].begin, size_of(&sections[1]));
}

/* A spec may keep an out-parameter or a state in static memory of its own. */
static bool may_be_argument(const struct lc_case *c, const struct section *section,
                            uintptr_t address)
{
    const struct lc_arguments *arguments = &c->selection->arguments;
    const uintptr_t begin = (uintptr_t)section->begin, *stacked = (const uintptr_t *)lc_caller.sp;
    bool found = false;
    for (uint32_t used = arguments->used_core; used; used &= used - 1)
        found |= lc_caller.core[__builtin_ctz(used)] - begin <= address - begin;
    for (size_t i = 0; i < arguments->stack_bytes / sizeof *stacked; i++)
        found |= stacked[i] - begin <= address - begin;
    return found;
}

/* Memory that the reference changes too is part of what the kernel does, and gets no warning. */
LC_RARE static void warn_of_changes(struct lc_case *c, size_t index, const uint8_t *before)
{
    const struct section *section = &sections[index];
    struct lc_extent *shared = &c->selection->changed_by_reference[index];
    for (size_t at = 0; (at += lc_first_difference(before + at, section->begin + at,
                                                   size_of(section) - at)) < size_of(section);
         at++) {
        const uintptr_t address = (uintptr_t)section->begin + at;
        if (c->pass.function == 0) {
            shared->from = shared->to ? lc_min(shared->from, address & -8) : address & -8;
            shared->to = lc_max(shared->to, (address | 7) + 1);
        } else if (address >= shared->from && address < shared->to) {
            at = (size_t)lc_min(shared->to - (uintptr_t)section->begin, size_of(section)) - 1;
        } else {
            if (!may_be_argument(c, section, address))
                LC_WARN(c, "", .kind = LC_STATIC_STATE, .cause = LC_STATIC_CHANGED,
                        .address = address);
            return;
        }
    }
}

void lc_check_statics(struct lc_case *c)
{
    check_fences(c);
    const uint8_t *before = c->statics;
    for (size_t i = 0; i < LC_STATIC_SECTIONS && c->pass.has_noted_statics; i++) {
        const size_t bytes = size_of(&sections[i]);
        if (lc_first_difference(before, sections[i].begin, bytes) < bytes)
            warn_of_changes(c, i, before);
        before += bytes;
    }
}

static uint64_t hash_memory(uint64_t hash, struct section section)
{
    const size_t bytes = size_of(&section);
    for (size_t at = 0; at < bytes;) {
        const bool is_word = at + sizeof(uint64_t) <= bytes;
        hash =
            (hash ^ (is_word ? LC_WORD_AT(section.begin + at) : section.begin[at])) * fence_canary;
        hash ^= hash >> 32;
        at += is_word ? sizeof(uint64_t) : 1;
    }
    return hash;
}

LC_RARE uint64_t lc_hash_statics(void)
{
    uint64_t hash = hash_memory(hash_memory(1, sections[0]), sections[1]);
#ifdef __linux__
    extern _Thread_local uint8_t lc_tdata_begin[], lc_tdata_end[], lc_tbss_begin[], lc_tbss_end[];
    hash = hash_memory(hash, (struct section){lc_tdata_begin, lc_tdata_end});
    hash = hash_memory(hash, (struct section){lc_tbss_begin, lc_tbss_end});
#endif
    return hash;
}
