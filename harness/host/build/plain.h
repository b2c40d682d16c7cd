/* Builds a reference as scalar code when its file is not one for references.
 *
 * A file that holds code of references, and none of variants, is built plainly in place of the
 * usual way. A file that holds both is linked twice: the variants use the usual build, and the
 * references a plain copy. The copy has its own code, but uses the variables of the usual build. */
#pragma once

#include "../image/object.h"
#include "product.h"

struct roots {
    origin_list references, variants; /* as the kernels name them */
    /* Functions that they reach in ways that objects do not show, such as a table filled at run
     * time. */
    origin_list of_references, of_variants;
};

/* Whether this object of the product is C or C++ that the compiler may vectorise and fuse. */
bool is_built_as_usual(const struct product *product, const char *object);

struct plain_plan;

/* Adds the steps that build plainly each file that the references reach. */
struct plain_plan *plan_plain_builds(struct product *product, struct roots roots, step_list *steps);

/* After those have run. If they made a difference, this changes the product's objects and sets
 * `is_relinked`. Returns an error, or NULL. */
const char *bind_plain_builds(const struct plain_plan *plan);

/* The symbol of a reference's plain copy, if the image has one. */
const char *plain_alias(struct origin reference);

/* A plain build of one object, to compare with; or NULL if there can be none. Thread-safe. */
const char *build_plainly(const struct product *product, const char *object);

/* Whether the objects lead from one function to the other. */
bool can_reach(const struct product *product, struct origin from, struct origin to);
