/* A map from strings to values, for where a list would be too long to search. */
#pragma once

#include "text.h"

/* Zeroed, it is empty. It keeps the keys that it is given, without copying them. */
struct table {
    void *root;
};

/* NULL if the key is not there. */
void *look_up(const struct table *table, const char *key);
void store(struct table *table, const char *key, const void *value);

/* As a set. Returns false if the key was there already. */
bool add_key(struct table *table, const char *key);
void add_keys(struct table *table, strings keys);

/* Without repeats, in the same order. */
strings distinct(strings list);
