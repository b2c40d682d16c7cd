/* `lanecheck golden`: verifies or rewrites the stored outputs of references. */
#pragma once

#include "../session/request.h"

int golden_command(const struct request *request);
