#include "table.h"

#include <search.h>

struct pair {
    const char *key; /* first, for compare_strings */
    const void *value;
};

static struct pair *find_pair(const struct table *table, const char *key)
{
    struct pair *const *found = tfind((const void *)&key, &table->root, compare_strings);
    return found ? *found : NULL;
}

void *look_up(const struct table *table, const char *key)
{
    const struct pair *pair = find_pair(table, key);
    return pair ? (void *)pair->value : NULL;
}

void store(struct table *table, const char *key, const void *value)
{
    struct pair *pair = find_pair(table, key);
    if (!pair) {
        pair = allocate(sizeof *pair);
        pair->key = key;
        if (!tsearch(pair, &table->root, compare_strings))
            die("out of memory");
    }
    pair->value = value;
}

bool add_key(struct table *table, const char *key)
{
    if (look_up(table, key))
        return false;
    store(table, key, key);
    return true;
}

void add_keys(struct table *table, strings keys)
{
    EACH (key, keys)
        add_key(table, *key);
}

strings distinct(strings list)
{
    struct table seen = {0};
    strings kept = {0};
    EACH (item, list)
        if (add_key(&seen, *item))
            PUSH(kept, *item);
    return kept;
}
