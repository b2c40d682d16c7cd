/* Walks a block in tiles for the NEON kernels, in either execution state. Assumes little-endian
 * lanes and unaligned access. Widths are in bytes, whatever the sample.
 *
 * A tile is loaded whole before any of it is stored, which gives an in-order core independent work
 * to hide latency with. The compiler cannot reorder it so by itself, since `dst` may be a source.
 *
 * The including file supplies the arithmetic: struct factors before this header, and predict8 and
 * predict16 after it. `form` is a constant that chooses among its methods.
 */
#ifndef LK_WEIGHT_TILES_NEON_H
#define LK_WEIGHT_TILES_NEON_H

#include <arm_neon.h>

#include "../opaque.h"
#include "planes.h"
#include "weight.h"

LK_INLINE uint8x8_t predict8(int form, const struct factors *f, uint8x8_t a, uint8x8_t b);
LK_INLINE uint8x16_t predict16(int form, const struct factors *f, uint8x16_t a, uint8x16_t b);

/* AArch32 has no _high forms, since the upper half of a vector is a register of its own. */
#ifndef __aarch64__
#define vmull_high_u8(a, b) vmull_u8(vget_high_u8(a), vget_high_u8(b))
#define vmlal_high_u8(x, a, b) vmlal_u8(x, vget_high_u8(a), vget_high_u8(b))
#define vmlsl_high_u8(x, a, b) vmlsl_u8(x, vget_high_u8(a), vget_high_u8(b))
#define vmull_high_s16(a, b) vmull_s16(vget_high_s16(a), vget_high_s16(b))
#define vmlal_high_s16(x, a, b) vmlal_s16(x, vget_high_s16(a), vget_high_s16(b))
#endif

#ifdef __aarch64__
/* clip(x >> (8 - lift)) for 16 lanes, in an instruction less than by narrowing shifts. The shift
 * clips at 255 as it moves the result to the upper byte. */
LK_INLINE uint8x16_t shift_down(uint16x8_t low, uint16x8_t high, int16x8_t lift)
{
    return vuzp2q_u8(vreinterpretq_u8_u16(vqshlq_u16(low, lift)),
                     vreinterpretq_u8_u16(vqshlq_u16(high, lift)));
}

/* The same for x + bias, where the add clips at 0. */
LK_INLINE uint8x16_t add_and_shift(uint16x8_t low, uint16x8_t high, int16x8_t bias, int16x8_t lift)
{
    return shift_down(vsqaddq_u16(low, bias), vsqaddq_u16(high, bias), lift);
}
#endif

/* As on every AArch64 core with the dot product, but for the smallest. */
#if defined __aarch64__ && defined __ARM_FEATURE_DOTPROD
#define RUNS_OUT_OF_ORDER 1
#else
#define RUNS_OUT_OF_ORDER 0
#endif

/* With two sources, GCC would put all of a tile's multiplications first. That fills the queue of a
 * core with two vector pipes, and one of them idles. The cores with SVE2 mostly have four. */
#if RUNS_OUT_OF_ORDER && !LK_HAS_SVE2
#define FINISH_ROW(v) IN_ORDER(v)
#else
#define FINISH_ROW(v) (void)(v)
#endif

enum { MAX_TILE_ROWS = 8 };

LK_INLINE ptrdiff_t strides(const struct plane *p, int count)
{
    ptrdiff_t offset = count * p->stride;
    if (count > 1)
        OPAQUE_TO_GCC(offset); /* or it adds up each row's address */
    return offset;
}

/* The address of row y of a tile, whose rows are taken in order. AArch64 takes a register offset,
 * and AArch32 moves the pointer for free after an access. */
LK_INLINE void *take_row(struct plane *p, int y)
{
#ifdef __aarch64__
    if (y == 4) {
        p->at += strides(p, 4);
        OPAQUE(p->at);
    }
    return p->at + strides(p, y % 4);
#else
    if (y > 0)
        p->at += p->stride;
    return p->at;
#endif
}

/* After take_row for each row, moves to the first row below the tile. */
LK_INLINE void leave_tile(struct plane *p, int rows)
{
#ifdef __aarch64__
    p->at += strides(p, rows < 4 ? rows : 4);
#else
    (void)rows;
    p->at += p->stride;
#endif
    OPAQUE(p->at);
}

/* A row of 8 bytes fills a vector. Narrower ones share it in twos. */
LK_INLINE int rows_per_vector(int width, int rows)
{
    return width < 8 && rows > 1 ? 2 : 1;
}

LK_INLINE uint8x8_t load_narrow(struct plane *p, int y, int width, int rows)
{
    const void *first = take_row(p, y);
    const void *second = rows_per_vector(width, rows) == 2 ? take_row(p, y + 1) : first;
    switch (width) {
    case 8:
        return vld1_u8(first);
    case 4:
        return vreinterpret_u8_u32(vld1_lane_u32(second, vld1_dup_u32(first), 1));
    case 2:
        return vreinterpret_u8_u16(vld1_lane_u16(second, vld1_dup_u16(first), 1));
    default:
        return vld1_lane_u8(second, vld1_dup_u8(first), 1);
    }
}

LK_INLINE void store_narrow(struct plane *p, int y, int width, int rows, uint8x8_t v)
{
    void *first = take_row(p, y);
    if (width == 8)
        vst1_u8(first, v);
    else if (width == 4)
        vst1_lane_u32(first, vreinterpret_u32_u8(v), 0);
    else if (width == 2)
        vst1_lane_u16(first, vreinterpret_u16_u8(v), 0);
    else
        vst1_lane_u8(first, v, 0);
    if (rows_per_vector(width, rows) == 1)
        return;

    void *second = take_row(p, y + 1);
    if (width == 4)
        vst1_lane_u32(second, vreinterpret_u32_u8(v), 1);
    else if (width == 2)
        vst1_lane_u16(second, vreinterpret_u16_u8(v), 1);
    else
        vst1_lane_u8(second, v, 1);
}

/* Predicts a tile of constant size, and moves `p` below it. */
LK_INLINE void tile(int form, const struct factors *f, struct planes *p, int width, int rows)
{
    if (width == 16) {
        uint8x16_t v[MAX_TILE_ROWS];
        UNROLL
        for (int y = 0; y < rows; y++) {
            uint8x16_t a = vld1q_u8(take_row(&p->src0, y));
            uint8x16_t b = vld1q_u8(take_row(&p->src1, y));
            v[y] = predict16(form, f, a, b);
        }
        UNROLL
        for (int y = 0; y < rows; y++)
            vst1q_u8(take_row(&p->dst, y), v[y]);
    } else {
        int step = rows_per_vector(width, rows);
        uint8x8_t v[MAX_TILE_ROWS];
        UNROLL
        for (int y = 0; y < rows; y += step) {
            uint8x8_t a = load_narrow(&p->src0, y, width, rows);
            uint8x8_t b = load_narrow(&p->src1, y, width, rows);
            v[y] = predict8(form, f, a, b);
        }
        UNROLL
        for (int y = 0; y < rows; y += step)
            store_narrow(&p->dst, y, width, rows, v[y]);
    }
    leave_tile(&p->src0, rows);
    leave_tile(&p->src1, rows);
    leave_tile(&p->dst, rows);
}

/* GCC would hoist the addresses that the forms share above the choice, and run out of registers. */
LK_INLINE void keep_apart(struct plane *p, int form)
{
#ifdef __clang__
    (void)p, (void)form;
#else
    __asm__("" : "+r"(p->at), "+r"(p->stride) : "X"(form));
#endif
}

/* An H.264 partition, in tiles of at most so many rows. */
LK_INLINE void partition_in(int rows, int form, struct factors f, struct planes p, int width,
                            int height)
{
    rows = height < rows ? height : rows;
    keep_apart(&p.dst, form);
    keep_apart(&p.src0, form);
    keep_apart(&p.src1, form);
#pragma GCC unroll 1
    for (int y = 0; y < height; y += rows)
        tile(form, &f, &p, width, rows);
}

LK_INLINE void partition(int form, struct factors f, struct planes p, int width, int height)
{
    partition_in(width == 16 ? 4 : MAX_TILE_ROWS, form, f, p, width, height);
}

/* Predicts a row of tiles, then moves `p` below them. `width` is a multiple of 16, and not 0. */
LK_INLINE void band(int form, const struct factors *f, struct planes *p, int width, int rows)
{
    struct planes across = *p;
    do {
        struct planes down = across;
        tile(form, f, &down, 16, rows);
        move_right(&across, 16);
        OPAQUE(across.dst.at);
        OPAQUE(across.src0.at);
        OPAQUE(across.src1.at);
    } while (width -= 16);
    move_down(p, rows);
}

/* The columns that fill whole vectors, in row order for the cache's sake. */
LK_INLINE void body(int form, struct factors f, struct planes p, int width, int height)
{
    if (width < 16)
        return;
    for (; height >= 4; height -= 4)
        band(form, &f, &p, width & ~15, 4);
    for (; height > 0; height--)
        band(form, &f, &p, width & ~15, 1);
}

LK_INLINE void strip(int form, const struct factors *f, struct planes p, int width, int height)
{
    for (; height >= 4; height -= 4)
        tile(form, f, &p, width, 4);
    for (; height > 0; height--)
        tile(form, f, &p, width, 1);
}

/* The columns that `body` leaves, as strips of 8, 4, 2 and 1 bytes: 13 more bytes are 8 + 4 + 1. */
LK_INLINE void edge(int form, struct factors f, struct planes p, int width, int height,
                    int sample_size)
{
    move_right(&p, width & ~15);
    UNROLL
    for (int i = 0; i < 4; i++) {
        int bit = 8 >> i;
        if (bit >= sample_size && (width & bit)) {
            strip(form, &f, p, bit, height);
            move_right(&p, bit);
        }
    }
}

#endif
