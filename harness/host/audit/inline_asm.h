/* Holds an asm statement's instructions to what it declares. Nothing has to run for that. */
#pragma once

#include "../run/build.h"
#include "rules.h"

/* Its message has all that is wrong with the statement, and its pc is the statement's start. */
struct violation check_constraints(const struct build *build, const struct statement *statement);
