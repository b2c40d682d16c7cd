/* The MPU has too few regions for a case's buffers, so they act as a cache of a page table: an
 * access to a page that is not mapped faults, and the handler maps it and resumes. What is in no
 * region is inaccessible, which makes the guards. */
#include "mpu.h"

#include "../../../harness/model/protocol.h"

#define MPU_TYPE system_register(0xe000ed90)
#define MPU_CTRL system_register(0xe000ed94)
#define MPU_RNR system_register(0xe000ed98)
#define MPU_RBAR system_register(0xe000ed9c)
#define MPU_RLAR system_register(0xe000eda0)
#define MPU_MAIR0 system_register(0xe000edc0)

enum { PAGE = 4096, FIXED_REGIONS = 3, MAX_REGIONS = 16 };
enum { RBAR_NO_EXECUTE = 1, RBAR_READ_ONLY = 4, RLAR_ENABLE = 1, NORMAL_MEMORY = 0xff };

/* The image, then the kernel's stack between its guards, then all that can be reserved. */
#define IMAGE_END 0x68000000U
#define STACK_START (IMAGE_END + LC_STACK_GUARD_BYTES)
#define POOL_START (STACK_START + 2U * LC_STACK_BYTES)
#define POOL_PAGES ((0xe0000000U - POOL_START) / PAGE)

extern const char lc_code_start[], lc_data_start[];

size_t lc_page_bytes = PAGE;
uint8_t *lc_kernel_stack = (uint8_t *)STACK_START;

static uint8_t page_access[POOL_PAGES];
static uint32_t reserved_pages;

static struct {
    uint32_t first, end; /* pages; equal when the region is free */
} regions[MAX_REGIONS];
static uint32_t region_count, next_victim = FIXED_REGIONS;

static void set_region(uint32_t number, uint32_t start, uint32_t end, uint32_t flags)
{
    *MPU_RNR = number;
    *MPU_RBAR = start | flags;
    *MPU_RLAR = (end - 32) | RLAR_ENABLE;
}

static void unmap(uint32_t first, uint32_t end)
{
    for (uint32_t i = FIXED_REGIONS; i < region_count; i++) {
        if (regions[i].first < end && first < regions[i].end) {
            *MPU_RNR = i;
            *MPU_RLAR = 0;
            regions[i].first = regions[i].end = 0;
        }
    }
}

static uint32_t region_to_reuse(void)
{
    for (uint32_t i = FIXED_REGIONS; i < region_count; i++)
        if (regions[i].first == regions[i].end)
            return i;
    next_victim = next_victim + 1 < region_count ? next_victim + 1 : FIXED_REGIONS;
    return next_victim;
}

bool lc_mpu_map(uint32_t address)
{
    const uint32_t page = (address - POOL_START) / PAGE;
    if (page >= POOL_PAGES || page_access[page] == LC_NO_ACCESS)
        return false;
    for (uint32_t i = FIXED_REGIONS; i < region_count; i++)
        if (regions[i].first <= page && page < regions[i].end)
            return false;

    uint32_t first = page, end = page + 1;
    while (first > 0 && page_access[first - 1] == page_access[page])
        first--;
    while (end < POOL_PAGES && page_access[end] == page_access[page])
        end++;
    unmap(first, end); /* where regions overlap, every access faults */
    const uint32_t number = region_to_reuse();
    regions[number].first = first;
    regions[number].end = end;
    set_region(number, POOL_START + first * PAGE, POOL_START + end * PAGE,
               RBAR_NO_EXECUTE | (page_access[page] == LC_READ_ONLY ? RBAR_READ_ONLY : 0));
    return true;
}

void lc_mpu_start(void)
{
    region_count = *MPU_TYPE >> 8 & 0xff;
    if (region_count > MAX_REGIONS)
        region_count = MAX_REGIONS;
    *MPU_MAIR0 = NORMAL_MEMORY;
    set_region(0, (uintptr_t)lc_code_start, (uintptr_t)lc_data_start, RBAR_READ_ONLY);
    set_region(1, (uintptr_t)lc_data_start, IMAGE_END, RBAR_NO_EXECUTE);
    set_region(2, STACK_START, STACK_START + LC_STACK_BYTES, RBAR_NO_EXECUTE);
    lc_platform_keep_quiet(false);
}

void lc_platform_keep_quiet(bool quiet)
{
    *MPU_CTRL = !quiet;
    __asm__ volatile("dsb\n\tisb" : : : "memory");
}

uint8_t *lc_platform_reserve(size_t bytes)
{
    const uint32_t first = reserved_pages, pages = (uint32_t)(bytes / PAGE);
    if (pages >= POOL_PAGES - first)
        return NULL;
    reserved_pages += pages + 1;
    return (uint8_t *)(POOL_START + first * PAGE);
}

void lc_platform_protect(uint8_t *start, size_t bytes, enum lc_access access)
{
    const uint32_t first = ((uintptr_t)start - POOL_START) / PAGE, end = first + bytes / PAGE;
    for (uint32_t page = first; page < end; page++)
        page_access[page] = (uint8_t)access;
    unmap(first, end);
    lc_mpu_map((uintptr_t)start); /* it is about to be used, and a fault is expensive */
    __asm__ volatile("dsb\n\tisb" : : : "memory");
}

bool lc_platform_has_few_regions(void)
{
    return true;
}
