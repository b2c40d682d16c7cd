#include "hints.h"

#include <stdlib.h>

#include "numbers.h"

hint_list hints_for(const struct build *build, const struct kernel *kernel, uint32_t functions)
{
    const struct listing *listing = listing_of(build->image, build->recipe.target);
    const struct function *all = kernel->functions.items;
    LIST(instruction_list) stretches = {0};
    for (size_t i = 0; i < kernel->functions.count; i++) {
        if (!(functions >> i & 1))
            continue;
        const symbol_list own = own_functions(listing, all[i].address, all[0].address);
        EACH (function, own)
            PUSH(stretches, instructions_of(listing, *function));
        free(own.items);
    }
    const number_list numbers = numbers_in(listing, stretches.items, stretches.count);
    free(stretches.items);
    return (hint_list){numbers.items, numbers.count, numbers.capacity};
}
