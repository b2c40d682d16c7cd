/* lc_testing and lc_twin: which function a pass is for. After either, a pass may have scratch
 * buffers of its own. */
#include "../../model/hash.h"
#include "../state/case.h"
#include "../state/name.h"

bool lc_is_reference(void)
{
    struct lc_case *c = lc_current;
    if (!c)
        return true; /* in LC_SETUP */
    c->passes_differ = true;
    return c->pass.function == 0;
}

bool lc_testing(const char *function)
{
    struct lc_case *c = lc_current;
    c->passes_differ = true;
    lc_next_label(c, LC_NAMES_TESTED, function).name->is_tested = true;
    return c->selection->functions[c->pass.function].name == lc_hash_text(function);
}
