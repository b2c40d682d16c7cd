/* Turns what the audit finds into a verdict's failures and warnings. */
#pragma once

#include "checker.h"

/* The variant has passed `sweep`. A kind that the verdict has already is not added again. Returns
 * why the audit could not be made, or NULL. */
const char *add_audit(const struct checker *checker, const struct sweep *sweep, bool has_secrets,
                      struct verdict *verdict);

/* As a warning, as the verdict's fault, or as one more of those. */
void add_failure(const struct checker *checker, struct verdict *verdict,
                 const struct failure *failure);
