/* `lanecheck mutate`: alters variants, and counts the mutants that the check catches. */
#ifndef HOST_MUTATE_COMMAND_H
#define HOST_MUTATE_COMMAND_H

#include "../session/request.h"

int mutate_command(const struct request *request);

#endif
