#include "model.h"

void note_lacking(struct estimate *estimate, const char *instruction)
{
    if (!estimate->why_none)
        estimate->why_none = format("the model of %s lacks '%s'", estimate->core, instruction);
}
