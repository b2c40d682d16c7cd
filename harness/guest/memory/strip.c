/* Most of a sweep's own time goes here, and under QEMU most of that into branches. So the length is
 * looked at once, and each stretch is then covered by pieces of which the last two overlap. */
#include "strip.h"

#include "../../model/bytes.h"

#define SPECIALISED static inline __attribute__((always_inline))

enum strip_action { UNPACK, PACK, MATCH_PACKED, PAINT, MATCH_PAINT };

struct strip_job {
    enum strip_action action;
    uint8_t *packed;
    uint64_t word;
};

/* In 32-bit code, the loop for a longer piece would not fit a Cortex-M board's 1 KiB page. */
enum {
    LONG_PIECE = 8 * sizeof(uintptr_t),
    LONGEST_PIECE = sizeof(uintptr_t) == 8 ? 256 : LONG_PIECE
};

/* These return the bits that differ. */
SPECIALISED uint64_t visit_piece(struct strip_job job, uint8_t *stretch, size_t at, size_t piece)
{
    const size_t unit = piece < sizeof job.word ? piece : sizeof job.word;
    const size_t units = piece / unit;
    uint64_t difference = 0;
#pragma GCC unroll 32
    for (size_t k = 0; k < units; k++) {
        uint8_t *place = stretch + at + k * unit;
        uint64_t value = 0, found = 0;
        if (job.action >= PAINT)
            __builtin_memcpy(&value, &job.word, unit);
        else
            __builtin_memcpy(&value, job.action == PACK ? place : job.packed + at + k * unit, unit);
        if (job.action == MATCH_PACKED || job.action == MATCH_PAINT) {
            __builtin_memcpy(&found, place, unit);
            difference |= value ^ found;
        } else {
            __builtin_memcpy(job.action == PACK ? job.packed + at + k * unit : place, &value, unit);
        }
    }
    return difference;
}

SPECIALISED uint64_t visit_in_pieces(struct strip_job job, struct lc_strip strip, size_t piece)
{
    const size_t last = strip.bytes - piece;
    const uint64_t last_word = lc_word_after(job.word, last);
    uint64_t difference = 0;
    for (size_t i = 0; i < strip.count; i++) {
        uint8_t *stretch = strip.start + (ptrdiff_t)i * strip.pitch;
        size_t at = 0;
        if (piece < LONG_PIECE) {
            difference |= visit_piece(job, stretch, 0, piece);
        } else {
            for (; LONGEST_PIECE > piece && at + LONGEST_PIECE <= last; at += LONGEST_PIECE)
                difference |= visit_piece(job, stretch, at, LONGEST_PIECE);
            for (; at < last; at += piece)
                difference |= visit_piece(job, stretch, at, piece);
        }
        difference |= visit_piece((struct strip_job){job.action, job.packed, last_word}, stretch,
                                  last, piece);
        if (job.action < PAINT)
            job.packed += strip.bytes;
    }
    return difference;
}

SPECIALISED uint64_t visit_strip(struct strip_job job, struct lc_strip strip)
{
    if (strip.bytes > LONG_PIECE)
        return visit_in_pieces(job, strip, LONG_PIECE);
    if (strip.bytes >= 8)
        return strip.bytes > 32   ? visit_in_pieces(job, strip, 32)
               : strip.bytes > 16 ? visit_in_pieces(job, strip, 16)
                                  : visit_in_pieces(job, strip, 8);
    return strip.bytes > 4   ? visit_in_pieces(job, strip, 4)
           : strip.bytes > 2 ? visit_in_pieces(job, strip, 2)
           : strip.bytes > 0 ? visit_in_pieces(job, strip, 1)
                             : 0;
}

LC_HOT_LOOP void lc_unpack_strip(const struct lc_strip *strip, const uint8_t *packed)
{
    visit_strip((struct strip_job){UNPACK, .packed = (uint8_t *)packed}, *strip);
}

LC_HOT_LOOP void lc_pack_strip(const struct lc_strip *strip, uint8_t *packed)
{
    visit_strip((struct strip_job){PACK, .packed = packed}, *strip);
}

LC_HOT_LOOP bool lc_strip_matches(const struct lc_strip *strip, const uint8_t *packed)
{
    return visit_strip((struct strip_job){MATCH_PACKED, .packed = (uint8_t *)packed}, *strip) == 0;
}

LC_HOT_LOOP void lc_paint_strip(const struct lc_strip *strip, uint64_t word)
{
    visit_strip((struct strip_job){PAINT, .word = word}, *strip);
}

LC_HOT_LOOP bool lc_strip_is_painted(const struct lc_strip *strip, uint64_t word)
{
    return visit_strip((struct strip_job){MATCH_PAINT, .word = word}, *strip) == 0;
}
