/* Whether the audit's fills of a secret reach the function. A spec may write over them. */
#pragma once

#include "../run/outcome.h"

/* What has been seen of one .secret input, in all cases. */
struct secret {
    const char *name;
    bool has_varied;      /* some element differed between two fills */
    bool has_fixed_value; /* some element did not; and then the latest such value */
    uint64_t fixed_value;
    bool has_fixed_values; /* more than one */
};

typedef LIST(struct secret) secret_list;
typedef LIST(values_list) fill_list;

/* `fills` has the secrets of one case as the function got them, for each of two fills or more. */
void note_fills(secret_list *secrets, fill_list fills);

/* The first secret that holds data of the spec's own, or NULL. One constant, such as a string's
 * terminator, leaks nothing and does not count. */
const char *overwritten_secret(secret_list secrets);
