#include "memo.h"

#include <pthread.h>
#include <string.h>

#include "../../base/file.h"

/* A new answer replaces whichever had its slot, so the file never grows. */
enum { SLOTS = 1 << 16, MAX_MEMO_BYTES = 16 << 20 };

static struct slot {
    uint64_t key_xor_cycles, cycles; /* so that a damaged slot matches no key */
} slots[SLOTS];

static const char *path;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void load_memo(const char *build_directory)
{
    path = resolve_path(build_directory, "cycles.memo");
    const text contents = exists(path) ? read_file(path, MAX_MEMO_BYTES) : (text){0};
    if (contents.count == sizeof slots)
        memcpy(slots, contents.items, sizeof slots);
}

void save_memo(void)
{
    write_bytes(path, (const char *)slots, sizeof slots);
}

uint64_t recall_cycles(uint64_t key)
{
    pthread_mutex_lock(&lock);
    const struct slot slot = slots[(key >> 32) % SLOTS];
    pthread_mutex_unlock(&lock);
    return slot.key_xor_cycles == (key ^ slot.cycles) ? slot.cycles : 0;
}

void remember_cycles(uint64_t key, uint64_t cycles)
{
    pthread_mutex_lock(&lock);
    slots[(key >> 32) % SLOTS] = (struct slot){key ^ cycles, cycles};
    pthread_mutex_unlock(&lock);
}
