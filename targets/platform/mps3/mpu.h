/* Page protection from the Armv8-M MPU. */
#pragma once

#include "../../../harness/guest/platform.h"

static inline volatile uint32_t *system_register(uint32_t address)
{
    return (volatile uint32_t *)address;
}

void lc_mpu_start(void);

/* Maps the address if it should be accessible and is not; then the access can be tried again. */
bool lc_mpu_map(uint32_t address);
