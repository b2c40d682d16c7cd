#include "model.h"

void note_lacking(struct figure *figure, const char *instruction)
{
    if (!figure->why_none)
        figure->why_none = format("the model of %s lacks '%s'", figure->core, instruction);
}
