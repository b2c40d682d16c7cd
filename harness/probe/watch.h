/* Records the accesses of code that was built with -fsanitize=thread, whose hooks this defines. */
#pragma once

#include <stdbool.h>

#include "../generate/range.h"
#include "../model/probe.h"

/* A region is filled only as far as it is touched, so its size costs nothing. */
struct lc_region {
    struct lc_probe_region given;
    struct lc_range range;
    uint8_t *origin, *events; /* what the pointer points to, and what has happened to that byte */
    int32_t start, end;       /* of what has been filled */
    uint32_t widest, misalignment;
};

struct lc_watch {
    const struct lc_probe *request;
    struct lc_probe_reply reply;
    struct lc_region regions[LC_MAX_PROBE_ITEMS];
    uint8_t write_event; /* 0 outside a call */
    void (*give_up)(void);
};

extern struct lc_watch lc_watch;

void lc_open_region(uint32_t index, struct lc_probe_region given);
void lc_fill_region(struct lc_region *region, int32_t start, int32_t end);

/* The C library has no hooks, so the references call these in its place. */
void *lc_watched_memmove(void *to, const void *from, size_t bytes);
void *lc_watched_memcpy(void *to, const void *from, size_t bytes);
void *lc_watched_memset(void *to, int value, size_t bytes);
int lc_watched_memcmp(const void *a, const void *b, size_t bytes);
void *lc_watched_memchr(const void *in, int value, size_t bytes);
