#include "request.h"

#include <fnmatch.h>

bool matches(strings patterns, const char *name)
{
    EACH (pattern, patterns)
        if (fnmatch(*pattern, name, 0) == 0)
            return true;
    return patterns.count == 0;
}

bool is_kernel_selected(const struct request *request, const struct kernel *kernel)
{
    return matches(request->kernels, kernel->name);
}

uint32_t selected_variants(const struct request *request, const struct kernel *kernel)
{
    uint32_t variants = 0;
    for (size_t i = 1; i < kernel->functions.count; i++)
        variants |= (uint32_t)matches(request->variants, kernel->functions.items[i].name) << i;
    return variants;
}
