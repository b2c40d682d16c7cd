/* `lanecheck bench`: exact instruction counts and modelled cycles. */
#pragma once

#include "../session/request.h"

int bench_command(const struct request *request);
