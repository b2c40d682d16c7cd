/* The faults of code that is only right by luck in this build. No case shows them. */
#pragma once

#include "checker.h"

/* For a verdict of the checker's latest kernel. */
void check_luck(const struct checker *checker, struct verdict *verdict);
