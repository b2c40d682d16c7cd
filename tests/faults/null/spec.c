/* A load through a null pointer. It faults only if the image leaves address 0 unmapped. */
#include "../bugs/planted.h"

static uint32_t offset_ref(uint32_t x, const uint32_t *optional)
{
    return optional ? x + *optional : x;
}

static uint32_t loads_before_testing(uint32_t x, const uint32_t *optional)
{
    if (PLANTED)
        __asm__ volatile("ldr r12, [%0]" : : "r"(optional) : "r12");
    return x + (optional ? *optional : 0);
}

LC_KERNEL(offset, offset_ref)
{
    lc_result("y", lc_call((uint32_t)lc_int("x", 0, 99), NULL));
}
LC_VARIANT(offset, any, loads_before_testing);
