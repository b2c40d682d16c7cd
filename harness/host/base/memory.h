/* Allocation and growable lists.
 *
 * lanecheck is a short-lived command, so most of what it allocates lives until it exits. Code that
 * runs once per case or instruction reuses its lists and interns its strings instead. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define LIST(T)                 \
    struct {                    \
        T *items;               \
        size_t count, capacity; \
    }

#define PUSH(list, ...)                                                                        \
    do {                                                                                       \
        const __typeof__(*(list).items) pushed_ = (__VA_ARGS__);                               \
        (list).items = grow((list).items, &(list).capacity, (list).count + 1, sizeof pushed_); \
        (list).items[(list).count++] = pushed_;                                                \
    } while (0)

#define EACH(item, list)                                 \
    for (__typeof__(&*(list).items) item = (list).items; \
         item && item < (list).items + (list).count; item++)

#define PUSH_ALL(list, more)                   \
    do {                                       \
        const __typeof__(more) more_ = (more); \
        EACH (each_, more_)                    \
            PUSH(list, *each_);                \
    } while (0)

#define COPY_OF(list)                          \
    __extension__({                            \
        __typeof__((void)0, list) copy_ = {0}; \
        PUSH_ALL(copy_, list);                 \
        copy_;                                 \
    })

#define SORT(list, compare) sort_items((list).items, (list).count, sizeof *(list).items, compare)

/* In a list that is sorted by `field`, the index of the first item where that is at least `key`. */
#define FIRST_FROM(list, field, key)                   \
    __extension__({                                    \
        size_t low_ = 0, high_ = (list).count;         \
        while (low_ < high_) {                         \
            const size_t middle_ = (low_ + high_) / 2; \
            if ((list).items[middle_].field < (key))   \
                low_ = middle_ + 1;                    \
            else                                       \
                high_ = middle_;                       \
        }                                              \
        low_;                                          \
    })

typedef LIST(const char *) strings;

/* Zeroed. These exit when memory runs out. */
void *allocate(size_t bytes) __attribute__((returns_nonnull));
void *grow(void *items, size_t *capacity, size_t needed, size_t item_bytes)
    __attribute__((returns_nonnull));
void sort_items(void *items, size_t count, size_t item_bytes,
                int (*compare)(const void *, const void *));

/* One lasting copy of each distinct value, with a NUL after it. */
const void *intern_bytes(const void *bytes, size_t count);
const char *intern(const char *text);

uint64_t hash_bytes(const void *bytes, size_t count);
uint64_t hash_pair(uint64_t first, uint64_t second);

/* Of some numbers, in their order. */
#define HASH(...) \
    hash_bytes((const uint64_t[]){__VA_ARGS__}, sizeof((const uint64_t[]){__VA_ARGS__}))
