#include "grid.h"

static bool has_name(grid whole, size_t count, const struct setting *setting)
{
    for (size_t i = 0; i < count; i++)
        if (is_same_name(whole.items[i].items, setting))
            return true;
    return false;
}

const char *add_to_grid(grid *to, settings list)
{
    const size_t given = to->count;
    EACH (setting, list) {
        if (has_name(*to, given, setting))
            continue;
        if (!has_name(*to, to->count, setting))
            PUSH(*to, (settings){0});
        settings *alternatives = &to->items[to->count - 1];
        EACH (earlier, *alternatives)
            if (equal(setting_value_text(earlier), setting_value_text(setting)))
                return format("'%s' has the value %s twice", setting->name,
                              setting_value_text(setting));
        PUSH(*alternatives, *setting);
        if (cases_in(*to) > MAX_GRID_CASES)
            return format(
                "there are more than %d combinations, which is the limit; leave out some values",
                MAX_GRID_CASES);
    }
    return NULL;
}

size_t cases_in(grid whole)
{
    size_t cases = 1;
    EACH (alternatives, whole)
        cases *= alternatives->count;
    return cases;
}

settings case_of_grid(grid whole, size_t index)
{
    settings one = {0};
    size_t rest = cases_in(whole);
    EACH (alternatives, whole) {
        rest /= alternatives->count;
        PUSH(one, alternatives->items[index / rest % alternatives->count]);
    }
    return one;
}

size_t alternatives_of(grid whole, const char *name)
{
    EACH (alternatives, whole)
        if (find_setting(*alternatives, name))
            return alternatives->count;
    return 1;
}
