/* Each variant in this directory has one bug, and -DCORRECT builds its correct version from the
 * same lines. ../expected.txt says how each must be reported. */
#pragma once

#ifdef CORRECT
#define PLANTED 0
#else
#define PLANTED 1
#endif

#ifndef __ASSEMBLER__
#include <lanecheck.h>
#include <stddef.h>
#include <stdint.h>

/* The files without a feature in their name keep to the intrinsics that both sets have. */
#ifdef __ARM_FEATURE_MVE
#include <arm_mve.h>
#else
#include <arm_neon.h>
#endif

/* An access that the compiler must make, though it changes nothing. */
#define READ(element) ((void)*(const volatile __typeof__(element) *)&(element))
#define REWRITE(T, element) (*(volatile T *)&(element) = *(const volatile T *)&(element))
#endif
