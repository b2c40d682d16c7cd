/* See arm_sve.h. */
