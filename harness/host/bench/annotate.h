/* A traced call's disassembly, with counts, cycles, stalls and source lines, and its loops. */
#ifndef HOST_ANNOTATE_H
#define HOST_ANNOTATE_H

#include "row.h"

const struct annotation *annotate(const struct listing *listing, struct profile *profile);

#endif
