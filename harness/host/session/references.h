/* Sees to it that each reference is scalar code, wherever its source lies. */
#pragma once

#include "../build/plain.h"
#include "../run/build.h"
#include "request.h"

/* Empty if the references that the request selects need no other build. */
struct roots roots_of(const struct request *request, const struct build *build);

/* Points the kernels of an image that was linked again at the plain copies of their references. */
void use_plain_copies(struct build *build);
