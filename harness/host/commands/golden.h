/* `lanecheck golden`: verifies or rewrites the stored outputs of references. */
#ifndef HOST_GOLDEN_COMMAND_H
#define HOST_GOLDEN_COMMAND_H

#include "../session/request.h"

int golden_command(const struct request *request);

#endif
