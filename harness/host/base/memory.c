#include "memory.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "message.h"

void *allocate(size_t bytes)
{
    void *memory = calloc(1, bytes ? bytes : 1);
    if (!memory)
        die("out of memory");
    return memory;
}

void *grow(void *items, size_t *capacity, size_t needed, size_t item_bytes)
{
    if (items && needed <= *capacity)
        return items;
    *capacity = needed + needed / 2 + 4;
    items = reallocarray(items, *capacity, item_bytes);
    if (!items)
        die("out of memory");
    return items;
}

void sort_items(void *items, size_t count, size_t item_bytes,
                int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, item_bytes, compare);
}

__attribute__((always_inline)) inline uint64_t hash_pair(uint64_t first, uint64_t second)
{
    uint64_t hash = (first + 1) * UINT64_C(0x9e3779b97f4a7c15);
    hash = (hash ^ hash >> 32 ^ second) * UINT64_C(0xd6e8feb86659fd93);
    hash = (hash ^ hash >> 29) * UINT64_C(0xbf58476d1ce4e5b9);
    return hash ^ hash >> 32;
}

/* Eight bytes at a time, since the C library alone has megabytes. */
uint64_t hash_bytes(const void *bytes, size_t count)
{
    uint64_t hash = count, word = 0;
    const char *at = bytes;
    for (; count >= sizeof word; count -= sizeof word, at += sizeof word) {
        memcpy(&word, at, sizeof word);
        hash = hash_pair(hash, word);
    }
    for (word = 0; count > 0; count--)
        word = word << 8 | (uint8_t)*at++;
    return hash_pair(hash, word);
}

const void *intern_bytes(const void *bytes, size_t count)
{
    struct entry {
        struct entry *next;
        size_t count;
        char bytes[];
    };
    static struct entry *buckets[1 << 14];
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

    struct entry **link = &buckets[hash_bytes(bytes, count) % COUNT_OF(buckets)];
    pthread_mutex_lock(&lock);
    while (*link && ((*link)->count != count || memcmp((*link)->bytes, bytes, count) != 0))
        link = &(*link)->next;
    if (!*link) {
        *link = allocate(sizeof **link + count + 1);
        (*link)->count = count;
        memcpy((*link)->bytes, bytes, count);
    }
    const void *copy = (*link)->bytes;
    pthread_mutex_unlock(&lock);
    return copy;
}

const char *intern(const char *text)
{
    return intern_bytes(text, strlen(text));
}
