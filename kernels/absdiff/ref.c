/* References for absolute differences and their sums. */
#include "absdiff.h"

/* |x - y| always fits the unsigned type U, where the subtraction cannot overflow. */
#define DISTANCE(U, x, y) ((U)((x) > (y) ? (U)(x) - (U)(y) : (U)(y) - (U)(x)))

#define DEFINE_FORMS(t, T, U, UU)                                     \
    void lk_abd_##t##_ref(U *dst, const T *a, const T *b, size_t n)   \
    {                                                                 \
        for (size_t i = 0; i < n; i++)                                \
            dst[i] = DISTANCE(U, a[i], b[i]);                         \
    }                                                                 \
    void lk_abdl_##t##_ref(UU *dst, const T *a, const T *b, size_t n) \
    {                                                                 \
        for (size_t i = 0; i < n; i++)                                \
            dst[i] = DISTANCE(U, a[i], b[i]);                         \
    }                                                                 \
    void lk_aba_##t##_ref(U *acc, const T *a, const T *b, size_t n)   \
    {                                                                 \
        for (size_t i = 0; i < n; i++)                                \
            acc[i] += DISTANCE(U, a[i], b[i]);                        \
    }                                                                 \
    void lk_abal_##t##_ref(UU *acc, const T *a, const T *b, size_t n) \
    {                                                                 \
        for (size_t i = 0; i < n; i++)                                \
            acc[i] += DISTANCE(U, a[i], b[i]);                        \
    }
LK_INTEGER_TYPES(DEFINE_FORMS)

#define DEFINE_SAD(t, T)                                                                      \
    uint64_t lk_sad_##t##_ref(const T *a, ptrdiff_t a_stride, const T *b, ptrdiff_t b_stride, \
                              int width, int height)                                          \
    {                                                                                         \
        uint64_t sum = 0;                                                                     \
        for (int y = 0; y < height; y++)                                                      \
            for (int x = 0; x < width; x++)                                                   \
                sum += (unsigned)__builtin_abs(a[y * a_stride + x] - b[y * b_stride + x]);    \
        return sum;                                                                           \
    }
DEFINE_SAD(u8, uint8_t)
DEFINE_SAD(u16, uint16_t)

LK_INLINE uint32_t block_sad(const uint8_t *a, ptrdiff_t a_stride, const uint8_t *b,
                             ptrdiff_t b_stride, int width, int height)
{
    int sum = 0;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            sum += __builtin_abs(a[y * a_stride + x] - b[y * b_stride + x]);
    return (uint32_t)sum;
}

#define DEFINE_BLOCKS(W, H)                                                                      \
    uint32_t lk_sad_##W##x##H##_u8_ref(const uint8_t *a, ptrdiff_t a_stride, const uint8_t *b,   \
                                       ptrdiff_t b_stride)                                       \
    {                                                                                            \
        return block_sad(a, a_stride, b, b_stride, W, H);                                        \
    }                                                                                            \
    void lk_sad_x4_##W##x##H##_u8_ref(uint32_t sad[4], const uint8_t *cur, ptrdiff_t cur_stride, \
                                      const uint8_t *const refs[4], ptrdiff_t ref_stride)        \
    {                                                                                            \
        for (int i = 0; i < 4; i++)                                                              \
            sad[i] = block_sad(cur, cur_stride, refs[i], ref_stride, W, H);                      \
    }
LK_PARTITIONS(DEFINE_BLOCKS)

#if !LK_HAS_NEON && !LK_HAS_MVE
#define EXPORT_FORMS(t, T, U, UU) ABSDIFF_FORMS(LK_EXPORT, t, ref);
#define EXPORT_BLOCKS(W, H) BLOCK_FORMS(LK_EXPORT, W, H, ref);
LK_INTEGER_TYPES(EXPORT_FORMS)
LK_PARTITIONS(EXPORT_BLOCKS)
LK_EXPORT(lk_sad_u8, ref);
LK_EXPORT(lk_sad_u16, ref);
#endif
