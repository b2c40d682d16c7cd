#include "../../model/bytes.h"
#include "../state/channel.h"
#include "driver.h"

/* A clock may tick more slowly than a call runs. The mean of a batch resolves less than a tick. */
enum { SAMPLES = 31, TICKS_PER_BATCH = 200000, LARGEST_BATCH = 256 };

static double idle_ticks(uint32_t batch)
{
    uint64_t ticks = 0;
    for (uint32_t i = 0; i < batch; i++) {
        const uint64_t start = lc_platform_ticks();
        ticks += lc_platform_ticks() - start;
    }
    return (double)ticks / batch;
}

enum lc_kind lc_time_case(struct lc_case *c, uint32_t function)
{
    const enum lc_clock clock = lc_platform_start_clock();
    if (lc_run_case(c, 1U << function) != LC_PASS || clock == LC_NO_CLOCK)
        return c->fault.kind;
    const uint32_t batch =
        (uint32_t)lc_clamp(TICKS_PER_BATCH / (c->pass.ticks + 1), 1, LARGEST_BATCH);
    c->is_verbose = false;
    for (int sample = 0; sample < SAMPLES; sample++) {
        uint64_t ticks = 0;
        for (uint32_t i = 0; i < batch; i++, ticks += c->pass.ticks)
            if (lc_run_case(c, 1U << function) != LC_PASS)
                return c->fault.kind;
        const double each = (double)ticks / batch - idle_ticks(batch) * c->pass.calls;
        LC_SEND(sample, .clock = clock, .ticks = lc_bits_of(each > 0 ? each : 0));
        lc_platform_limit_time(c->selection->time_limit);
    }
    return LC_PASS;
}
