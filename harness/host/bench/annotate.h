/* A traced call's disassembly, with counts, cycles, stalls and source lines, and its loops. */
#pragma once

#include "row.h"

const struct annotation *annotate(const struct listing *listing, struct profile *profile);
