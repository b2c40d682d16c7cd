/* `lanecheck bench`: exact instruction counts and modelled cycles. */
#ifndef HOST_BENCH_H
#define HOST_BENCH_H

#include "../session/request.h"

int bench_command(const struct request *request);

#endif
