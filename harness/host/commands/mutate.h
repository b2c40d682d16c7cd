/* `lanecheck mutate`: alters variants, and counts the mutants that the check catches. */
#pragma once

#include "../session/request.h"

int mutate_command(const struct request *request);
