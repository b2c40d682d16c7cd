#include "fills.h"

#include <string.h>

/* "key" and "key[1]" are one secret. */
static struct secret *secret_named(secret_list *secrets, const char *label)
{
    const char *name = intern_bytes(label, strcspn(label, "["));
    EACH (secret, *secrets)
        if (secret->name == name)
            return secret;
    PUSH(*secrets, (struct secret){.name = name});
    return &secrets->items[secrets->count - 1];
}

static bool varies(fill_list fills, const struct values *first, size_t index)
{
    EACH (fill, fills)
        EACH (other, *fill)
            if (equal(other->name, first->name) && (byte_count(other) != byte_count(first) ||
                                                    lc_load(first->type, other->bytes, index) !=
                                                        lc_load(first->type, first->bytes, index)))
                return true;
    return false;
}

void note_fills(secret_list *secrets, fill_list fills)
{
    EACH (first, fills.items[0]) {
        for (size_t i = 0; i < first->width * first->rows; i++) {
            struct secret *secret = secret_named(secrets, first->name);
            const uint64_t value = lc_load(first->type, first->bytes, i);
            if (varies(fills, first, i)) {
                secret->has_varied = true;
                continue;
            }
            secret->has_fixed_values |= secret->has_fixed_value && value != secret->fixed_value;
            secret->has_fixed_value = true;
            secret->fixed_value = value;
        }
    }
}

const char *overwritten_secret(secret_list secrets)
{
    EACH (secret, secrets)
        if (!secret->has_varied || secret->has_fixed_values)
            return secret->name;
    return NULL;
}
